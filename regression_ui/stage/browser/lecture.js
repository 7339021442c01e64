// Lecture mode: the stage fills the screen, and a clicker's keys reveal it step by step.
import { setAttribute, setText, show } from "./dom.js";
import { STEPS } from "./store.js";

const CAPTIONS = ["The data", "The mean", "SSt", "The line", "SSr", "SSm", "R²", "F"];
const MOVES = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: 99,
  Home: -99,
};
const MASKS = ["n", "b", "."]; // b and . are a clicker's blank button
const TEXT_FIELD = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]";

export function lecture({ root, store, signal, find }) {
  const button = find('[data-tool="lecture"]');

  function setLecture(on) {
    Object.assign(store.ui, {
      step: STEPS[0],
      masked: false,
      hintless: false,
      guess: null,
      selected: null,
      explanation: "",
    });
    store.adjust({ lecture: on });
    root.focus({ preventScroll: true });
    // Where the browser refuses, as on an iPhone, the stage still fills the window.
    if (on) root.requestFullscreen?.().catch(() => {});
  }

  const toggle = (name) => store.note({ [name]: !store.ui[name] });
  button.onclick = () => setLecture(!store.state.lecture);
  find(".back").onclick = () => store.advance(-1);
  find(".forward").onclick = () => store.advance(1);
  find(".mask").onclick = () => toggle("masked");
  find(".hintless").onclick = () => toggle("hintless");
  find(".undo").onclick = () => document.querySelector(".st-key-repeat-undo button").click(); // the page's own is covered

  const left = () => !document.fullscreenElement && store.state.lecture && setLecture(false);
  document.addEventListener("fullscreenchange", left, { signal });

  // A control that was reached with Tab keeps its own keys. One that was merely clicked must not stop a clicker.
  let clicked = [];
  root.addEventListener("pointerdown", (down) => {
    clicked = down.composedPath();
  });

  function turnsStep({ key, shiftKey }, target) {
    if (!(key in MOVES) || shiftKey) return false;
    if (key.startsWith("Page")) return true;
    if (target.matches(TEXT_FIELD)) return false;
    const usesKey = key === " " ? "button, select" : "input, select, .zone *, .panel, .line-handle, .guess";
    return clicked.includes(target) || !target.matches(usesKey);
  }

  function key(event) {
    const [target] = event.composedPath();
    const { lecture: on } = store.state;
    if (event.key === "Tab") clicked = [];
    if (event.ctrlKey || event.metaKey || event.altKey || store.busy) return;
    if (target.closest("[role=dialog], dialog")) return;
    const isTyping = target.matches(TEXT_FIELD) || (target.matches("select") && !clicked.includes(target));
    const letter = isTyping ? "" : event.key.toLowerCase();
    const hasCase = target.matches(".panel") && (store.ui.selected || store.ui.adding); // Escape lets go of that first
    if (letter === "l" && store.answer.layout.tools.includes("lecture")) setLecture(!on);
    else if (!on) return;
    else if (turnsStep(event, target)) store.advance(MOVES[event.key]);
    else if (letter === "escape" && !hasCase) setLecture(false);
    else if (MASKS.includes(letter)) toggle("masked");
    else if (letter === "h") toggle("hintless");
    else if (event.key !== "F5") return; // a clicker's start button: a reload would cost the lecturer an upload
    event.preventDefault();
    event.stopPropagation();
  }
  document.addEventListener("keydown", key, { signal, capture: true });

  return () => {
    const { state, ui } = store;
    if (!state.lecture && root.matches(":fullscreen")) document.exitFullscreen().catch(() => {});
    // In a frame, keys go to the page around it until something in here has the focus.
    if (state.lecture && !root.matches(".lecture")) root.focus({ preventScroll: true });
    root.classList.toggle("lecture", state.lecture);
    root.classList.toggle("no-hints", Boolean(ui.hintless || ui.masked) || !store.reveals("r2"));
    show(find(".steps"), state.lecture);
    setText(button, state.lecture ? "Leave" : "Lecture");
    const step = STEPS.indexOf(ui.step);
    setText(find(".caption"), `${step + 1}/${STEPS.length} ${CAPTIONS[step]}`);
    setAttribute(find(".mask"), "aria-pressed", Boolean(ui.masked));
    setAttribute(find(".hintless"), "aria-pressed", Boolean(ui.hintless));
  };
}
