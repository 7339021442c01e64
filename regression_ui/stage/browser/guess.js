// The room's guess at R²: put on the bar while that is hidden in a lecture, and left there when it is revealed.
import { clamp, drag, setAttribute, setText, show } from "./dom.js";

const KEYS = { ArrowLeft: -5, ArrowDown: -5, ArrowRight: 5, ArrowUp: 5 };

export function guess({ store, find }) {
  const [cover, mark] = [".guess", ".guess-mark"].map(find);
  const put = (percent) => store.note({ guess: clamp(Math.round(percent), 0, 100) });

  function putAt({ clientX }) {
    const { left, width } = cover.getBoundingClientRect();
    put((100 * (clientX - left)) / width);
  }

  cover.onpointerdown = (down) => {
    if (down.button !== 0 || store.busy) return;
    putAt(down);
    drag(down, { start() {}, move: (_dx, _dy, event) => putAt(event), end() {} });
  };
  cover.onkeydown = (event) => {
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    put((store.ui.guess ?? 50) + KEYS[event.key]);
  };

  return () => {
    const { state, picture, ui } = store;
    const applies = state.lecture && store.reveals("sst") && !picture.own;
    const isMade = Number.isFinite(ui.guess);
    show(cover, applies && (ui.masked || !store.reveals("ssm")));
    show(cover.firstElementChild, !isMade);
    setAttribute(cover, "aria-valuenow", ui.guess ?? 50);
    show(mark, applies && isMade);
    if (!isMade) return;
    mark.parentElement.style.setProperty("--guess", `${ui.guess}%`);
    mark.classList.toggle("past-half", ui.guess > 50);
    setText(mark.firstElementChild, `Guess: ${ui.guess}%`);
  };
}
