// Turning a plane, in all three panels together: by dragging the background, or with A, D, W and S.
import { clamp, drag } from "./dom.js";

const STEEPEST = 45;
const DEGREES_PER_PIXEL = [0.45, 0.25];
const KEYS = { a: [-5, 0], d: [5, 0], w: [0, -3], s: [0, 3] };

export function turning({ store, figure }) {
  const current = () => store.ui.turn ?? store.state.turn ?? store.picture.scene.depth.turn;
  const turned = ([round, tilt], by, up) => [Math.round(round + by) % 360, Math.round(clamp(tilt + up, 0, STEEPEST))];

  function conclude() {
    const { turn } = store.ui;
    store.ui.turn = null;
    if (turn) store.adjust({ turn });
  }

  for (const { plot, element } of figure.panels) {
    plot.addEventListener("pointerdown", (down) => {
      if (down.button !== 0 || down.takenByCase || store.busy || !store.picture.scene?.depth) return;
      const from = current();
      drag(down, {
        start: () => store.begin(),
        move: (dx, dy) => store.note({ turn: turned(from, dx * DEGREES_PER_PIXEL[0], dy * DEGREES_PER_PIXEL[1]) }),
        end(release) {
          store.ui.justMoved = true;
          if (!release) store.ui.turn = null;
          store.end(store.ui.turn ? conclude : null);
        },
      });
    });
    element.addEventListener("keydown", (event) => {
      const step = KEYS[event.key.toLowerCase()];
      if (!step || event.ctrlKey || event.metaKey || event.altKey || store.busy || !store.picture.scene?.depth) return;
      store.note({ turn: turned(current(), ...step) });
    });
    for (const type of ["keyup", "blur"]) element.addEventListener(type, () => store.busy || conclude());
  }

  return () => {
    for (const { plot } of figure.panels) plot.classList.toggle("turnable", Boolean(store.picture.scene?.depth));
  };
}
