// The toolbar's buttons, and the controls for what-if changes.
import { canEdit } from "./cases.js";
import { setAttribute, setText, show } from "./dom.js";
import * as whatIf from "./what-if.js";

export function toolbar({ root, store, figure, find }) {
  const tools = Object.fromEntries(
    [...root.querySelectorAll("[data-tool]:not([data-tool=tour])")].map((tool) => [tool.dataset.tool, tool]),
  );

  function toggleTool(name) {
    const tool = store.state.tool === name ? "" : name;
    // Sliders make new data, to which the what-if changes do not apply. Undo brings them back.
    if (tool === "sliders" && !store.answer.slidersObstacle) whatIf.reset(store);
    Object.assign(store.ui, { adding: false, selected: null, bestShown: false, enlarged: null, earlier: [] });
    store.commit({ tool, ownLine: null });
  }

  tools.squares.onclick = () => store.adjust({ squares: !store.state.squares });
  tools["own-line"].onclick = () => toggleTool("own-line");
  tools.sliders.onclick = () => toggleTool("sliders");
  tools.share.onclick = () => store.streamlit.setTriggerValue("share", true);
  tools.add.onclick = () => {
    if (store.state.tool) toggleTool(store.state.tool);
    store.note({ adding: !store.ui.adding, selected: null });
    if (store.ui.adding) figure.panels.find(({ width }) => width).element.focus({ preventScroll: true });
  };
  find(".reveal-best").onclick = () => store.note({ bestShown: !store.ui.bestShown });
  find(".remove").onclick = () => canEdit(store) && whatIf.remove(store, store.ui.selected);
  find(".reset").onclick = () => whatIf.reset(store);
  tools.keep.onclick = () => whatIf.keep(store);

  return () => {
    const { state, picture, answer, ui } = store;
    const offered = (name) => answer.layout.tools.includes(name);
    const applies = {
      sliders: state.recipe,
      axis: picture.axes?.length || state.axis,
      against: state.predictors.length > 1 && !state.tool,
      "own-line": state.predictors.length < 2 || state.tool === "own-line",
      save: picture.scene,
      share: !state.lecture,
      keep: store.edited,
    };
    for (const [name, tool] of Object.entries(tools))
      show(tool, offered(name) && (name in applies ? applies[name] : true));
    const pressed = {
      squares: state.squares,
      add: ui.adding,
      sliders: state.tool === "sliders",
      "own-line": state.tool === "own-line",
    };
    for (const [name, on] of Object.entries(pressed)) setAttribute(tools[name], "aria-pressed", Boolean(on));

    show(find(".reveal-best"), picture.own && store.answer.layout.tellsBestLine);
    setText(find(".reveal-best"), ui.bestShown ? "Hide the best line" : "Reveal the best line");
    const imagined = store.edited || picture.ghost;
    root.classList.toggle("imagined", Boolean(imagined));
    show(find(".what-if"), imagined);
    const original = picture.ghost && store.reveals("r2") && answer.layout.results && !picture.own && !ui.masked;
    setText(find(".what-if .mark"), original ? `What if (real R² = ${picture.ghost.r2})` : "What if");
    show(find(".toolbar"), answer.layout.tools.length || answer.layout.movable || state.tool);
  };
}
