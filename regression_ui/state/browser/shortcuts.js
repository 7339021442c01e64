// Keys and clicks that work the same on every page.
const TEXT_FIELD = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const BUTTON = ":is(.stButton, .stFormSubmitButton, .stDownloadButton) button";

function stepOf({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return ctrlKey && key.toLowerCase() === "y" ? "redo" : null;
}

document.addEventListener("keydown", (event) => {
  const step = stepOf(event);
  const [focused] = event.composedPath(); // the target would stop at a shadow root
  if (!step || event.defaultPrevented || focused.matches?.(TEXT_FIELD)) return;
  event.preventDefault();
  document.querySelector(`.st-key-repeat-${step} button`)?.click();
});

// The second click of a double click would act twice, or press whatever has taken the button's place.
let firstButton = null;
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest?.(BUTTON);
    if (event.detail < 2) firstButton = button;
    if (event.detail < 2 || !(button || firstButton)) return;
    if (button?.closest(".stElementContainer").className.includes("repeat")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
