// The model and the shelf; and a chip's tap and keyboard forms.
import { shadeOf } from "./bar.js";
import { copyOf, setAttribute, setText, show } from "./dom.js";

const SEARCH_FROM = 9;
const QUIET_MS = 200;
const BATCH = 20; // the shelf holds its chips in batches, so that the browser can skip those out of view
const LONG_LABEL = 40; // such a label keeps its last words in view, where a survey's questions differ

export function toggled(predictors, name) {
  return predictors.includes(name) ? predictors.filter((other) => other !== name) : [...predictors, name];
}

export function placed(predictors, name, position) {
  return predictors.filter((other) => other !== name).toSpliced(position, 0, name);
}

export function chips({ root, store, signal, find }) {
  const [rail, zone, shelf, search] = [".rail", ".zone", ".shelf", ".search"].map(find);
  const elements = new Map();
  const batches = [];
  let hinted = [];
  let drawnFor = [];
  let timer = 0;

  search.oninput = () => {
    render();
    askAheadForVisible();
  };
  shelf.onscroll = askAheadForVisible;
  signal.addEventListener("abort", () => clearTimeout(timer));

  rail.onclick = ({ target }) => {
    const name = target.closest(".chip")?.dataset.variable;
    if (name !== undefined && !store.ui.justDragged) store.setPredictors(toggled(store.state.predictors, name));
  };
  zone.onkeydown = (event) => {
    const direction = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    const name = event.target.dataset.variable;
    if (!direction || name === undefined) return;
    event.preventDefault();
    const { predictors } = store.state;
    store.setPredictors(placed(predictors, name, Math.max(0, predictors.indexOf(name) + direction)));
  };

  // A short list takes any touch as a drag. A long one scrolls, and is dragged by the grip or across.
  const overflow = new ResizeObserver(markOverflow);
  overflow.observe(shelf);
  overflow.observe(zone);
  function markOverflow() {
    for (const list of [zone, shelf]) {
      list.classList.toggle("scrolls-down", list.scrollHeight > list.clientHeight + 1);
      list.classList.toggle("scrolls-across", list.scrollWidth > list.clientWidth + 1);
    }
  }

  // With more chips than Python answers ahead, those in view go first.
  function askAheadForVisible() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const box = shelf.getBoundingClientRect();
      const inView = (chip) => {
        const { top, bottom, height } = chip.getBoundingClientRect();
        return height > 0 && bottom > box.top && top < box.bottom;
      };
      const first = [...shelf.querySelectorAll(".chip")].filter(inView).map((chip) => chip.dataset.variable);
      const unknown = first.some((name) => !store.lookUp(toggled(store.state.predictors, name)));
      if (unknown && !store.busy && !store.state.tool) store.adjust({ first });
    }, QUIET_MS);
  }

  function chipFor([name, label, kind]) {
    if (!elements.has(name)) {
      const chip = copyOf(find("#chip"));
      chip.dataset.variable = name;
      elements.set(name, chip);
    }
    const chip = elements.get(name);
    const [, start, ending] = (label.length > LONG_LABEL && label.match(/^(.+)( .{5,14})$/)) || [label, label, ""];
    setText(chip.querySelector(".name"), start);
    setText(chip.querySelector(".ending"), ending);
    chip.classList.toggle("product", kind === "interaction");
    setAttribute(chip, "title", kind === "category" ? `${label} (groups)` : label);
    return chip;
  }

  function arrange(list, names) {
    const wanted = names.map((name) => elements.get(name));
    const keep = new Set(wanted);
    for (const chip of list.querySelectorAll(".chip")) if (!keep.has(chip)) chip.remove();
    let next = list.querySelector(".chip");
    for (const chip of wanted) {
      if (chip === next) next = next.nextElementSibling;
      else list.insertBefore(chip, next).ariaPressed = list === zone;
    }
  }

  // A chip always returns to the same batch, so that a drop changes only one.
  function fillShelf(variables, isShown) {
    while (batches.length * BATCH < variables.length) batches.push(shelf.appendChild(copyOf(find("#batch"))));
    batches.forEach((batch, i) => {
      const own = variables.slice(i * BATCH, (i + 1) * BATCH);
      const names = own.filter(isShown).map(([name]) => name);
      arrange(batch, names);
      if (i) batch.style.setProperty("--chips", names.length); // the first is never skipped
    });
  }

  // What each chip would add to R², where Python has said so.
  function hint() {
    const { predictors } = store.state;
    const answered = store.answer.ahead.map(({ wanted }) => wanted.at(-1)).filter((name) => elements.has(name));
    for (const name of new Set([...hinted, ...answered])) {
      const step = predictors.includes(name) ? null : store.lookUp([...predictors, name]);
      setText(elements.get(name).querySelector(".hint"), step?.change?.hint ?? "");
    }
    hinted = answered;
  }

  function render() {
    const { answer, state } = store;
    const current = [answer, state, search.value];
    if (current.every((part, i) => part === drawnFor[i])) return;
    const newAnswer = answer !== drawnFor[0];
    drawnFor = current;
    root.classList.toggle("has-rail", answer.layout.chips);
    show(rail, answer.layout.chips);
    if (!answer.layout.chips) return;

    const { variables } = answer;
    if (newAnswer) variables.forEach(chipFor);
    setText(find(".source"), answer.name);
    show(search, variables.length > SEARCH_FROM);

    const focused = root.getRootNode().activeElement;
    const query = search.hidden ? "" : search.value.trim().toLowerCase();
    const isSpare = ([name]) => name !== state.outcome && !state.predictors.includes(name);
    const isFound = ([name, label]) => !query || `${name} ${label}`.toLowerCase().includes(query);
    arrange(zone, state.predictors);
    fillShelf(variables, (variable) => isSpare(variable) && isFound(variable));
    // A chip that moves loses the focus. Giving it back lays out the page, so that waits for the other parts.
    if (focused?.isConnected && focused !== root.getRootNode().activeElement)
      queueMicrotask(() => focused.focus({ preventScroll: true }));
    show(find(".zone .empty"), state.predictors.length === 0);
    show(find(".shelf .empty"), !shelf.querySelector(".chip"));
    setText(
      find(".shelf .empty"),
      variables.some(isSpare) ? "No variable has that name." : "Drag a predictor here to take it out.",
    );
    hint();
    requestAnimationFrame(markOverflow);
  }

  // In the model a chip has its share's colour, its b and its p.
  function describe() {
    const { picture, change } = store.shown;
    const parts = picture.parts ?? [];
    for (const chip of zone.querySelectorAll(".chip")) {
      const position = parts.findIndex(({ variable }) => variable === chip.dataset.variable);
      const { effect = "", p = "", variable } = parts[position] ?? {};
      const was = change?.was.find(([name]) => name === variable)?.[1];
      const said = [was ? `${effect} (was ${was})` : effect, p && store.answer.pKind + p];
      setText(chip.querySelector(".effect"), said.filter(Boolean).join(", "));
      chip.style.setProperty("--shade", `${shadeOf(Math.max(0, position))}%`);
      chip.classList.toggle("no-slope", position < 0);
    }
  }

  return () => {
    render();
    describe();
  };
}
