// The first click of a double click may move things, and the second was not meant for what lies there then.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 16;

export function oncePerDoubleClick(root) {
  let last = null;
  let byFinger = false;

  // Not every browser counts taps in `detail`.
  const isSecondTap = ({ timeStamp, clientX, clientY }) =>
    timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;

  function notePointer({ pointerType }) {
    byFinger = pointerType === "touch";
  }

  function click(event) {
    const { detail, timeStamp, clientX, clientY } = event;
    const button = event.target.closest("button");
    const isRepeat = last && (detail > 1 || (detail === 1 && byFinger && isSecondTap(event)));
    if (!isRepeat) last = { button, timeStamp, clientX, clientY };
    else if (button && (button !== last.button || button.matches(".chip"))) event.stopPropagation();
  }

  root.addEventListener("pointerdown", notePointer, { capture: true });
  root.addEventListener("click", click, { capture: true });
}
