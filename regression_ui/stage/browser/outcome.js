// The outcome's list.
import { fillSelect } from "./dom.js";

const BY_KEY_MS = 150; // a closed list reports a change straight after each arrow key or letter

export function setOutcome(store, outcome) {
  const [, label, kind] = store.answer.variables.find(([name]) => name === outcome);
  if (kind !== "number") {
    store.note({ message: `“${label}” cannot be the outcome: an outcome has to be a measured number.` });
    return;
  }
  const predictors = store.state.predictors.filter((name) => name !== outcome);
  Object.assign(store.ui, { earlier: [], bestShown: false, previous: null });
  store.commit({ outcome, predictors, ownLine: null });
}

// A new outcome leaves the predictors, so one that the keys merely pass is not chosen until Enter or Tab.
export function outcome({ store, find }) {
  const list = find(".outcome select");
  let keyAt = Number.NEGATIVE_INFINITY;
  let drawnFor = [];

  function choose(name) {
    Object.assign(store.ui, { passing: null, message: "" });
    if (name === store.state.outcome) store.note({});
    else setOutcome(store, name);
  }

  list.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") keyAt = performance.now();
    else if (store.ui.passing) {
      event.preventDefault();
      choose(event.key === "Enter" ? store.ui.passing : store.state.outcome);
    }
  };
  list.onchange = () => {
    const name = list.value;
    if (performance.now() - keyAt > BY_KEY_MS || name === store.state.outcome) choose(name);
    else store.note({ passing: name, message: `Press Enter to make ${store.label(name)} the outcome.` });
  };
  list.onblur = () => store.ui.passing && choose(store.ui.passing);

  return () => {
    const current = [store.answer, store.ui.passing ?? store.state.outcome];
    if (current.every((part, i) => part === drawnFor[i])) return;
    drawnFor = current;
    const numbers = store.answer.variables.filter(([, , kind]) => kind === "number");
    const options = numbers.map(([name, label]) => [name, label]);
    fillSelect(list, options, current[1]);
  };
}
