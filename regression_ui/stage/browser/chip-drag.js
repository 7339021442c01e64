// Dragging a chip, by mouse, touch or pen. Held over a place, it previews what the drop would do.
import { canInteract, makeTerm } from "./chip-menu.js";
import { placed, toggled } from "./chips.js";
import { drag } from "./dom.js";
import { setOutcome } from "./outcome.js";

const MARGIN = 6;
// An interaction takes a rest on the middle of a chip, so that passing over one while reordering makes none.
const REST_MS = 400;
const MIDDLE = 0.3; // of the chip's size, to either side of its centre

export function chipDrag({ root, store, find }) {
  const [zone, shelf, outcome, board] = [".zone", ".shelf", ".outcome", ".board"].map(find);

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
    let resting = { on: null, timer: 0, joins: false };
    const partners = others.filter((other) => canInteract(store, name, other.dataset.variable));

    // A chip from the shelf is often held over the model for its preview, so it has to rest on the × itself.
    const partnerAt = ({ clientX: x, clientY: y }) =>
      partners.find((other) => {
        const { left, top, width, height } = (inModel ? other : other.querySelector(".pad")).getBoundingClientRect();
        const [across, down] = [Math.abs((x - left) / width - 0.5), Math.abs((y - top) / height - 0.5)];
        const [alongList, acrossList] = isRow() ? [across, down] : [down, across];
        return alongList < (inModel ? MIDDLE : 0.5) && acrossList < 0.5;
      }) ?? null;
    const isRow = () => getComputedStyle(zone).flexDirection === "row";
    const rest = (on) => {
      clearTimeout(resting.timer);
      resting.on?.classList.remove("joins");
      copy.classList.remove("joining");
      resting = { on, joins: false, timer: on && setTimeout(offerInteraction, REST_MS) };
    };
    const offerInteraction = () => {
      resting.joins = true;
      resting.on.classList.add("joins");
      copy.classList.add("joining");
      mark(over, null);
      const both = `${store.label(name)} and ${store.label(resting.on.dataset.variable)}`;
      store.preview({ ...store.resting, message: `Let go to add the interaction of ${both}.` });
    };

    // Outside the model and the outcome, a chip is on its way to the shelf.
    const placeOf = ({ clientX: x, clientY: y }) =>
      boxes.find(([, { left, right, top, bottom }]) => {
        return x > left - MARGIN && x < right + MARGIN && y > top - MARGIN && y < bottom + MARGIN;
      })?.[0] ?? shelf;
    const positionOf = ({ clientX: x, clientY: y }) => {
      const inRow = isRow();
      const passed = (box) =>
        inRow ? y > box.bottom || (y > box.top && x > box.left + box.width / 2) : y > box.top + box.height / 2;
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
        // A new chip that is dropped on the figure enters the model too.
        if (!inModel) boxes.push(...[...board.children].map((part) => [board, part.getBoundingClientRect()]));
        for (const partner of partners) partner.classList.add("partner");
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
        const partner = place === zone ? partnerAt(event) : null;
        const entered = place !== over || (resting.joins && partner !== resting.on);
        if (partner !== resting.on) rest(partner);
        if (resting.joins) return;
        const before = place === zone ? others[positionOf(event)] : undefined;
        if (entered || before !== marked) mark(place, before);
        if (!entered) return;
        const step =
          (inModel ? [shelf] : [zone, board]).includes(place) && store.lookUp(toggled(store.state.predictors, name));
        const message = `Preview: ${step?.notice || `let go to ${inModel ? "take out" : "add"} ${store.label(name)}.`}`;
        store.preview(step ? { ...step, message } : null);
      },
      end(release) {
        const place = release && placeOf(release);
        const position = place === zone ? positionOf(release) : others.length;
        const partner = release && resting.joins ? resting.on.dataset.variable : null;
        rest(null);
        for (const other of partners) other.classList.remove("partner");
        mark(null, null);
        copy.remove();
        chip.classList.remove("lifted");
        // The browser may follow the release with a click on the chip.
        store.ui.justDragged = true;
        window.addEventListener("pointerdown", allowClicks, { once: true, capture: true });
        window.addEventListener("keydown", allowClicks, { once: true, capture: true });

        const { predictors } = store.state;
        if (partner !== null) store.end(() => makeTerm(store, "interaction", [partner, name]));
        else if (place === zone || place === board)
          store.end(() => store.setPredictors(placed(predictors, name, position)));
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
