// The choice of view: the model's own, the predicted value, one predictor or case order; and the mean or a simpler model.
import { fillSelect, setAttribute, setText, show } from "./dom.js";

const NAMES = { line: "Line", groups: "Groups", "group-lines": "Lines by group", plane: "Plane" };

export function views({ root, store, find }) {
  const [own, predicted, list] = [".own-view", ".predicted-view", ".views select"].map(find);
  const against = find('[data-tool="against"]');

  function choose(axis) {
    if (axis === store.state.axis) return;
    store.ui.earlier = [];
    store.commit({ axis });
  }

  own.onclick = () => choose("");
  predicted.onclick = () => choose(store.picture.ownView === "predicted" ? "" : "predicted");
  list.onchange = () => choose(list.value);
  against.onclick = () => store.commit({ against: !store.state.against });

  return () => {
    const { picture, state } = store;
    const { scene, ownView, axes = [] } = picture;
    setAttribute(root, "data-view", scene?.view ?? "");
    setAttribute(against, "aria-pressed", state.against);

    // With one variable there is little to choose, and the list holds all of it.
    const hasButtons = axes.length > 1;
    const others = [...axes.map((name) => [`x:${name}`, store.label(name)]), ["cases", "Case order"]];
    const chosen = others.some(([value]) => value === state.axis) ? state.axis : "";
    show(own, hasButtons && ownView in NAMES);
    show(predicted, hasButtons);
    setText(own, NAMES[ownView] ?? "");
    setAttribute(own, "aria-pressed", !chosen && state.axis !== "predicted");
    setAttribute(predicted, "aria-pressed", !chosen && (state.axis === "predicted" || ownView === "predicted"));
    list.classList.toggle("chosen", hasButtons && Boolean(chosen));
    if (hasButtons) fillSelect(list, [["", chosen ? "The whole model" : "One predictor"], ...others], chosen);
    else {
      const options = [["", NAMES[ownView] ?? "Automatic"], ["predicted", "Predicted value"], ...others];
      const isOwn = ([value]) => scene?.shape !== "curve" && value.startsWith("x:") && value !== chosen;
      fillSelect(
        list,
        options.filter((option) => !isOwn(option)),
        state.axis === "predicted" ? state.axis : chosen,
      );
    }
  };
}
