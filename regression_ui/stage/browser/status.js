// The line under the toolbar: it explains a tool or a symbol, or does one case's arithmetic.
import { canEdit } from "./cases.js";
import { setText, show } from "./dom.js";
import { fixed } from "./format.js";
import { hasFewSquares } from "./painter.js";
import { deviations } from "./preview.js";
import { canEnlarge, isCompact } from "./screens.js";
import { tourText } from "./tour.js";

export function status({ root, store, code, find }) {
  const [line, arithmetic] = [".message", ".arithmetic"].map(find);

  const explanationOf = ({ target }) => {
    const source = target.closest("[data-symbol], [data-hint]");
    return source ? (source.dataset.hint ?? code.symbols[source.dataset.symbol] ?? "") : "";
  };
  const explain = (explanation) => {
    if (!store.busy && explanation !== (store.ui.explanation ?? "")) store.note({ explanation });
  };
  root.addEventListener("pointerover", (event) => explain(explanationOf(event)));
  root.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && explain(""));
  root.addEventListener("focusin", (event) => explain(explanationOf(event)));
  // Once a tool is chosen, what to do with it matters more than what it is.
  root.addEventListener("click", ({ target }) => target.closest("button") && explain(""));

  function guidance() {
    const { state, picture, ui, answer } = store;
    if (picture.problem) return answer.layout.results ? "" : picture.problem;
    if (ui.adding) {
      const rest = picture.simple ? "" : " Its other values are copied from the nearest case.";
      return `Click or tap a panel where the new point should go, or press Enter.${rest}`;
    }
    if (ui.touring) return tourText(store);
    if (state.tool === "own-line") {
      if (picture.own || store.stale) return "Drag the two handles until SSr is as small as you can get it.";
      return "To fit a line yourself, put exactly one numeric predictor in the model and on the axis.";
    }
    if (state.tool === "sliders") {
      const earlier = ui.earlier.slice(-6).map(({ r2 }) => r2);
      if (earlier.length && !ui.masked && store.reveals("r2"))
        return `Same population, other cases. R² in earlier samples: ${earlier.join(", ")}.`;
      if (answer.slidersObstacle) return answer.slidersObstacle;
      return store.edited
        ? "Sliders make new data: reset your what-if changes first."
        : "Change the population and watch the sample follow.";
    }
    // A lecture's card, like a small one, has no room for the sentence.
    const news = picture.live ? "" : (picture.against?.words ?? store.shown.change?.sentence ?? "");
    if (state.lecture) return store.reveals("f") && !ui.masked ? news : "";
    if (!answer.layout.panels.length) return "";
    if (state.squares) {
      const rest = hasFewSquares(picture.scene.rows.length)
        ? "In this crowd only a few are drawn; N average squares make a panel's sum."
        : "A panel's areas add up to its sum.";
      return `Each square's area is one squared distance. ${rest}`;
    }
    if (isCompact(store) && news) return news;
    if (canEnlarge(store))
      return "Tap a panel to enlarge it. Tap a variable to put it in the model, or to take it out.";
    if (picture.scene.depth)
      return `Drag the background to turn the figure.${answer.layout.movable ? " Drag a dot to ask: what if?" : ""}`;
    return answer.layout.movable ? "Point at a dot, or tap it, to follow that case. Drag it to ask: what if?" : "";
  }

  function showCase(picture, i) {
    const values = deviations(picture, i);
    const text = (name) => fixed(values[name], picture.decimals.y);
    const row = picture.scene.rows[i];
    const name = picture.names?.[i];
    const { groups, simpler } = picture.scene;
    const group = groups ? `, ${groups.names[groups.cases[i]]}` : "";
    setText(find(".who"), (name ? `${name} (row ${row})` : `Row ${row}`) + group);
    for (const base of arithmetic.querySelectorAll(".base")) setText(base, simpler ? "ŷ before" : "ȳ");
    const complete = store.reveals("ssm") && !store.ui.masked;
    show(find(".identity"), complete);
    for (const slot of arithmetic.querySelectorAll("[data-deviation]")) {
      const value = text(slot.dataset.deviation);
      setText(slot, slot.dataset.deviation === "residual" && value.startsWith("−") ? `(${value})` : value);
    }
    const it = picture.scene.depth ? "the plane" : "the line";
    const side = [`Negative residual: below ${it}.`, `On ${it}.`, `Positive residual: above ${it}.`];
    const facts = [`y = ${text("y")}`];
    if (store.reveals("line")) facts.push(`ŷ = ${text("fitted")}`);
    if (store.reveals("mean") && !complete && !simpler) facts.push(`ȳ = ${text("base")}`);
    setText(find(".facts"), store.ui.masked ? "" : `${facts.join(", ")}.`);
    setText(find(".side"), store.reveals("line") ? side[Math.sign(values.residual) + 1] : "");
  }

  return () => {
    const { picture, shown, ui } = store;
    const message = ui.hovered ? "" : ui.message;
    const awaited = ui.awaited?.state === store.state ? ui.awaited.message : "";
    const urgent = shown.message || awaited || message || (store.busy ? "" : ui.explanation);
    const concerns = ui.adding || ui.touring ? "" : picture.words?.concerns;
    const i = urgent || ui.adding ? -1 : (picture.scene?.rows.indexOf(ui.hovered ?? ui.selected) ?? -1);
    show(arithmetic, i >= 0);
    show(line, i < 0);
    if (i >= 0) showCase(picture, i);
    else setText(line, urgent || concerns || guidance());
    show(find(".remove"), i >= 0 && !store.busy && picture.scene.rows[i] === ui.selected && canEdit(store));
    const bar = find(".status");
    bar.classList.toggle("speaking", Boolean(urgent || ui.adding) || i >= 0);
    bar.classList.toggle("concerned", Boolean(concerns) && !urgent);
    bar.ariaLive = store.busy || ui.hovered ? "off" : "polite";
  };
}
