// A chip's menu: its square, log or centred form, and its interaction with another chip in the model.
import { openDialog } from "./dom.js";

const FORMS = { square: "Add its square", log: "Use its logarithm", centred: "Centre it" };
const MAKING = {
  square: "Squaring",
  log: "Taking the logarithm of",
  centred: "Centring",
  interaction: "Adding the interaction of",
};

// A new variable is never answered ahead, so the status line says what is on its way.
export function makeTerm(store, kind, sources) {
  store.commit({}, null, { term: [kind, sources] });
  const message = `${MAKING[kind]} ${sources.map((name) => store.label(name)).join(" and ")}…`;
  store.note({ awaited: { state: store.state, message } });
}

export const canInteract = (store, one, other) =>
  one !== other && [one, other].every((name) => store.kind(name) !== "interaction");

export function chipMenu({ store, find }) {
  const [zone, menu] = [".zone", ".menu"].map(find);

  function open(chip) {
    const name = chip.dataset.variable;
    const forms = store.kind(name) === "number" ? Object.entries(FORMS) : [];
    const partners = store.state.predictors.filter((other) => canInteract(store, name, other));
    const choices = [
      ...partners.map((other) => [
        `Interact with ${store.label(other)}`,
        () => makeTerm(store, "interaction", [name, other]),
      ]),
      ...forms.map(([kind, text]) => [text, () => makeTerm(store, kind, [name])]),
      ["Take it out", () => store.setPredictors(store.state.predictors.filter((other) => other !== name))],
    ];
    menu.replaceChildren(
      ...choices.map(([textContent, act]) => {
        const onclick = () => {
          menu.close();
          act();
        };
        return Object.assign(document.createElement("button"), {
          type: "button",
          textContent,
          onclick,
        });
      }),
    );
    chip.focus({ preventScroll: true }); // the menu hands the focus back when it closes
    openDialog(menu);
    const { left, bottom } = chip.getBoundingClientRect();
    menu.style.left = `${Math.max(4, Math.min(left + 24, innerWidth - menu.offsetWidth - 4))}px`;
    menu.style.top = `${Math.max(4, Math.min(bottom + 2, innerHeight - menu.offsetHeight - 4))}px`;
  }

  zone.addEventListener("click", (event) => {
    if (!event.target.closest(".more") || store.ui.justDragged) return;
    event.stopPropagation();
    open(event.target.closest(".chip"));
  });
  zone.addEventListener("keydown", (event) => {
    const asks = ["m", "M", "ContextMenu"].includes(event.key) && !event.ctrlKey && !event.metaKey;
    if (!asks || !event.target.matches(".chip")) return;
    event.preventDefault();
    open(event.target);
  });
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...menu.children];
    items.at((items.indexOf(event.target) + step) % items.length).focus();
  };
}
