// Puts the stage together. Each part draws from the store and turns its own gestures into new states.
import { bar } from "./bar.js";
import { cases } from "./cases.js";
import { chipDrag } from "./chip-drag.js";
import { chipMenu } from "./chip-menu.js";
import { chips } from "./chips.js";
import { oncePerDoubleClick } from "./double-click.js";
import { fPicture } from "./f-picture.js";
import { figure } from "./figure.js";
import { guess } from "./guess.js";
import { lecture } from "./lecture.js";
import { outcome } from "./outcome.js";
import { ownLine } from "./own-line.js";
import { results } from "./results.js";
import { saveImage } from "./save-image.js";
import { screens } from "./screens.js";
import { sliders } from "./sliders.js";
import { status } from "./status.js";
import { Store } from "./store.js";
import { toolbar } from "./toolbar.js";
import { tour } from "./tour.js";
import { turning } from "./turning.js";
import { views } from "./views.js";

export { unpack } from "./pictures.js";

export function mount(parent, code) {
  const holder = document.createElement("div");
  holder.innerHTML = `<style>${code.files["stage.css"]}${code.files["screens.css"]}${code.files["small.css"]}</style>${code.files["stage.html"]}`;
  parent.append(holder);
  const root = holder.querySelector(".stage");
  const leaving = new AbortController();
  const store = new Store(leaving.signal);
  const stage = { root, store, code, signal: leaving.signal, find: (selector) => root.querySelector(selector) };

  stage.figure = figure(stage);
  for (const gesture of [chipDrag, chipMenu, saveImage]) gesture(stage);
  oncePerDoubleClick(root);
  const parts = [
    tour,
    lecture,
    screens,
    outcome,
    chips,
    toolbar,
    views,
    sliders,
    results,
    bar,
    guess,
    fPicture,
    cases,
    turning,
    ownLine,
    status,
  ].map((part) => part(stage));
  store.onChange = () => {
    const { layout } = store.answer;
    root.classList.toggle("fills", layout.fillsWindow);
    root.classList.toggle("stale", Boolean((store.peek ?? store).stale));
    root.dataset.settled = store.settled;
    for (const render of parts) render();
    stage.figure.render();
  };
  return {
    receive(answer, streamlit) {
      store.streamlit = streamlit;
      stage.figure.readTheme();
      store.receive(answer);
    },
    unmount() {
      leaving.abort();
      holder.remove();
    },
  };
}
