// Puts the stage together. Each part draws from the store and turns its own gestures into new states.
import { cases } from "./cases.js";
import { chipDrag } from "./chip-drag.js";
import { chips } from "./chips.js";
import { oncePerDoubleClick } from "./double-click.js";
import { figure } from "./figure.js";
import { lecture } from "./lecture.js";
import { outcome } from "./outcome.js";
import { ownLine } from "./own-line.js";
import { results } from "./results.js";
import { sliders } from "./sliders.js";
import { status } from "./status.js";
import { Store } from "./store.js";
import { toolbar } from "./toolbar.js";

export function mount(parent, code) {
  const holder = document.createElement("div");
  holder.innerHTML = `<style>${code.files["stage.css"]}${code.files["screens.css"]}</style>${code.files["stage.html"]}`;
  parent.append(holder);
  const root = holder.querySelector(".stage");
  const leaving = new AbortController();
  const store = new Store(leaving.signal);
  const stage = { root, store, code, signal: leaving.signal, find: (selector) => root.querySelector(selector) };

  stage.figure = figure(stage);
  chipDrag(stage);
  oncePerDoubleClick(root);
  const parts = [lecture, outcome, chips, toolbar, sliders, results, cases, ownLine, status].map((part) => part(stage));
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
