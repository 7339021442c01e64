// Dragging a chip, by mouse, touch or pen. Held over a place, it previews what the drop would do.
import { placed, toggled } from "./chips.js";
import { drag } from "./dom.js";
import { setOutcome } from "./outcome.js";

const MARGIN = 6;

export function chipDrag({ root, store, find }) {
  const [zone, shelf, outcome] = [".zone", ".shelf", ".outcome"].map(find);

  find(".rail").addEventListener("pointerdown", (down) => {
    const chip = down.target.closest(".chip");
    if (!chip || down.button !== 0 || store.busy) return;
    const name = chip.dataset.variable;
    const inModel = store.state.predictors.includes(name);
    const others = [...zone.querySelectorAll(".chip")].filter((other) => other !== chip);
    const copy = chip.cloneNode(true);
    let boxes = [];
    let over = null;
    let marked = null;

    // Outside the model and the outcome, a chip is on its way to the shelf.
    const placeOf = ({ clientX: x, clientY: y }) =>
      boxes.find(([, { left, right, top, bottom }]) => {
        return x > left - MARGIN && x < right + MARGIN && y > top - MARGIN && y < bottom + MARGIN;
      })?.[0] ?? shelf;
    const positionOf = ({ clientX: x, clientY: y }) => {
      const inRow = getComputedStyle(zone).flexDirection === "row";
      const passed = (box) => (inRow ? x > box.left + box.width / 2 : y > box.top + box.height / 2);
      return others.filter((other) => passed(other.getBoundingClientRect())).length;
    };
    const mark = (place, before) => {
      over?.classList.remove("target");
      marked?.classList.remove("gives-way");
      [over, marked] = [place, before];
      over?.classList.add("target");
      marked?.classList.add("gives-way");
    };

    drag(down, {
      start() {
        store.begin();
        boxes = [zone, outcome].map((place) => [place, place.getBoundingClientRect()]);
        const { left, top, width } = chip.getBoundingClientRect();
        copy.classList.add("carried");
        copy.removeAttribute("data-testid");
        copy.removeAttribute("data-variable");
        Object.assign(copy.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
        copy.inert = true;
        root.append(copy);
        chip.classList.add("lifted");
      },
      move(dx, dy, event) {
        copy.style.transform = `translate(${dx}px, ${dy}px)`;
        const place = placeOf(event);
        const before = place === zone ? others[positionOf(event)] : undefined;
        const entered = place !== over;
        if (entered || before !== marked) mark(place, before);
        if (!entered) return;
        const step = place === (inModel ? shelf : zone) && store.lookUp(toggled(store.state.predictors, name));
        const message = `Preview: ${step?.notice || `let go to ${inModel ? "take out" : "add"} ${store.label(name)}.`}`;
        store.preview(step ? { ...step, message } : null);
      },
      end(release) {
        const place = release && placeOf(release);
        const position = place === zone ? positionOf(release) : 0;
        mark(null, null);
        copy.remove();
        chip.classList.remove("lifted");
        // The browser may follow the release with a click on the chip.
        store.ui.justDragged = true;
        window.addEventListener("pointerdown", allowClicks, { once: true, capture: true });
        window.addEventListener("keydown", allowClicks, { once: true, capture: true });

        const { predictors } = store.state;
        if (place === zone) store.end(() => store.setPredictors(placed(predictors, name, position)));
        else if (place === outcome) store.end(() => setOutcome(store, name));
        else if (place && inModel) store.end(() => store.setPredictors(toggled(predictors, name)));
        else store.end();
      },
    });
  });

  function allowClicks() {
    store.ui.justDragged = false;
  }
}
