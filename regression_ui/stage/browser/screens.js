// What a screen has room for: a small one folds the tools away, and one panel may fill the space of all three.
import { setAttribute, show } from "./dom.js";

const SMALL = matchMedia("(width < 860px), (height < 500px)");
const UPRIGHT = matchMedia("(width < 560px), (width < 860px) and (orientation: portrait)");
const DISCUSSED = { data: "total", mean: "total", sst: "total", line: "residual", ssr: "residual", ssm: "model" };

// The Lab on a small screen.
export const isCompact = (store) => SMALL.matches && store.answer.layout.fillsWindow;

export const canEnlarge = (store) => isCompact(store) && !enlargedPanel(store);

function enlargedPanel(store) {
  const { ui, state } = store;
  if (store.stepping && ui.step in DISCUSSED) return DISCUSSED[ui.step];
  return isCompact(store) ? (ui.enlarged ?? (state.tool === "own-line" ? "residual" : "")) : "";
}

export function screens({ root, store, figure, signal, find }) {
  const [opener, drawer, panelSwitch] = [".open-tools", ".drawer", ".switch"].map(find);
  const choices = [...panelSwitch.children];

  for (const query of [SMALL, UPRIGHT]) query.addEventListener("change", () => store.note({}), { signal });
  for (const choice of choices) choice.onclick = () => store.note({ enlarged: choice.value });

  const closeTools = () => store.ui.toolsOpen && store.note({ toolsOpen: false });
  opener.onclick = () => store.note({ toolsOpen: !store.ui.toolsOpen });
  drawer.addEventListener("click", ({ target }) => target.closest("button") && closeTools());
  drawer.addEventListener("change", closeTools);
  root.addEventListener("pointerdown", ({ target }) => target.closest(".drawer, .open-tools") || closeTools());
  root.addEventListener("keydown", ({ key }) => key === "Escape" && closeTools());

  return () => {
    const [compact, enlarged] = [isCompact(store), enlargedPanel(store)];
    const isOpen = Boolean(store.ui.toolsOpen);
    if (compact && !isOpen && drawer.matches(":focus-within")) opener.focus({ preventScroll: true });
    root.classList.toggle("small", SMALL.matches);
    root.classList.toggle("compact", compact);
    root.classList.toggle("upright", compact && UPRIGHT.matches);
    root.classList.toggle("one-panel", Boolean(enlarged));
    root.classList.toggle("stepping", store.stepping);
    show(opener, compact);
    setAttribute(opener, "aria-expanded", isOpen);
    show(drawer, !compact || isOpen);
    show(panelSwitch, enlarged && !(store.stepping && store.ui.step in DISCUSSED));
    for (const choice of choices) setAttribute(choice, "aria-pressed", choice.value === enlarged);
    for (const { name, element } of figure.panels) element.classList.toggle("enlarged", name === enlarged);
  };
}
