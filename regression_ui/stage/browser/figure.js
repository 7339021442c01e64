// The three panels: their size, their colours, and the short animation from one picture to the next.
import { frameOf } from "./axes.js";
import { copyOf, setAttribute, setText, show } from "./dom.js";
import { fixed } from "./format.js";
import { geometryOf, place, sameGeometry, transition } from "./geometry.js";
import { paint, STEP_OF } from "./painter.js";
import { deviations, typicalLengths } from "./preview.js";

const ANIMATION_MS = 280;
const NEW_VIEW_MS = 650; // long enough to see a line grow into a plane, or part into lines
const GROUP_COLOURS = 6;
export const SUMS_AGAINST = { total: "before", residual: "residual", model: "gain" };
const COLOURS = {
  total: "--total",
  residual: "--residual",
  model: "--model",
  whatIf: "--what-if",
  muted: "--muted",
  grid: "--grid",
  edge: "--edge",
  floor: "--floor",
  ink: "--st-text-color",
  paper: "--st-background-color",
};

// Equal for scenes in which a place across the panel means the same.
export const placesOf = ({ view, xAxis, groups }) =>
  JSON.stringify([view, xAxis.title, xAxis.holdsGroups && xAxis.ticks, groups?.names]);

export function figure({ root, store, signal, find }) {
  const surfaces = [];
  const sizes = new ResizeObserver((entries) => {
    for (const each of surfaces) [each.width, each.height] = [each.plot.clientWidth, each.plot.clientHeight];
    readTheme();
    // The picture of F changes size with the sentence under it, which need not cost the panels a second painting.
    if (entries.some(({ target }) => target.matches(".plot"))) draw(performance.now());
    else if (store.answer) for (const follow of self.afterPaint) follow();
  });
  const panels = Object.keys(STEP_OF).map((name) => {
    const element = copyOf(find("#panel"));
    element.classList.add(name);
    element.dataset.testid = `panel-${name}`;
    element.setAttribute("aria-describedby", `about-${name} keys`);
    element.querySelector(".about").id = `about-${name}`;
    Object.assign(element.querySelector(".sum.usual").dataset, { testid: `ss-${name}`, number: name });
    Object.assign(element.querySelector(".sum.compared").dataset, {
      testid: `against-${name}`,
      number: SUMS_AGAINST[name],
    });
    return Object.assign(addSurface(element.querySelector("canvas")), { name, element });
  });
  find(".results").before(...panels.map(({ element }) => element));

  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const self = { panels, geometry: null, afterPaint: [], render, readTheme, addSurface, clear, viewNow };
  let turn = null;
  let scene = null;
  let target = null;
  let animation = null;
  let scheduled = false;
  let lastView = "";

  // Moving the window to a projector changes the pixel density without changing any size.
  window.addEventListener("resize", schedule, { signal });
  document.fonts.addEventListener("loadingdone", schedule, { signal });
  signal.addEventListener("abort", () => sizes.disconnect());

  // A canvas that fills its parent.
  function addSurface(canvas) {
    surfaces.push({ canvas, plot: canvas.parentElement, context: canvas.getContext("2d"), width: 0, height: 0 });
    sizes.observe(canvas.parentElement);
    return surfaces.at(-1);
  }

  // False if the surface is not on screen.
  function clear({ canvas, context, width, height }) {
    if (!width) return false;
    const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    context.setTransform(across / width, 0, 0, down / height, 0, 0);
    context.clearRect(0, 0, width, height);
    return true;
  }

  function readTheme() {
    const style = getComputedStyle(root);
    const theme = { font: style.fontFamily, unit: Number.parseFloat(style.fontSize) / 15 };
    if (self.theme?.ink === style.color && self.theme.unit === theme.unit) return;
    const probe = find(".probe");
    const colourIn = (variable) => {
      probe.style.color = `var(${variable})`;
      return getComputedStyle(probe).color;
    };
    for (const [name, variable] of Object.entries(COLOURS)) theme[name] = colourIn(variable);
    theme.groups = Array.from({ length: GROUP_COLOURS }, (_, group) => colourIn(`--group-${group}`));
    self.theme = theme;
    schedule();
  }

  function head(element, [symbol, title]) {
    const [, start, lowered = "", rest = ""] = symbol.match(/^(SS)(.)(.*)/) ?? [symbol, symbol];
    const written = element.querySelector(".symbol");
    [start, lowered, rest].forEach((text, i) => {
      setText(written.children[i], text);
    });
    setAttribute(written, "data-symbol", symbol);
    setText(element.querySelector(".title"), title);
    setAttribute(element, "aria-label", `${symbol}. ${title}`);
  }

  function render() {
    const { picture, state, ui, answer } = store;
    for (const { name, element } of panels) {
      show(element, answer.layout.panels.includes(name));
      element.classList.toggle("unrevealed", !store.reveals(STEP_OF[name]));
      if (picture.scene) head(element, picture.scene.headings[name]);
      if (!store.busy) setText(element.querySelector(".about"), describe(name, picture));
    }
    const next = picture.scene ?? null;
    const nextTurn = ui.turn ?? state.turn;
    const isNew = next !== scene || String(nextTurn) !== String(turn);
    if (isNew) {
      [scene, turn] = [next, nextTurn];
      const [from, last] = [self.geometry, target];
      target = scene && geometryOf(scene, turn, pinned());
      const follows = picture.live || picture.instant || ui.turn || stillness.matches;
      if (!from || !target || follows) animation = null;
      // Python's answer often repeats the picture that was sent ahead, and must not restart the journey to it.
      else if (animation && last && sameGeometry(last, target)) animation.at = transition(animation.from, target);
      else if (sameGeometry(from, target)) animation = null;
      else {
        const length = from.scene.view === scene.view ? ANIMATION_MS : NEW_VIEW_MS;
        animation = { from, at: transition(from, target), start: performance.now(), length };
      }
    }
    const { hovered, selected, step, masked, bestShown } = ui;
    const view = JSON.stringify([
      hovered,
      selected,
      step,
      masked,
      bestShown,
      state.squares,
      store.stepping,
      answer.layout,
    ]);
    if (isNew || view !== lastView) schedule();
    lastView = view;
  }

  // By row: where added cases were put, if that was in this view.
  function pinned() {
    const pins = store.state.whatIf.added.map(([row]) => [row, store.ui.pins?.[row]]);
    return new Map(pins.filter(([, pin]) => pin?.places === placesOf(scene)).map(([row, { x }]) => [row, x]));
  }

  function describe(name, picture) {
    if (picture.problem) return picture.problem;
    const { xAxis, yAxis, depth, groups, rows, headings, simpler } = picture.scene;
    const across = depth ? `${xAxis.title} and ${depth.axis.title}` : xAxis.title;
    const marked = groups ? ` in ${groups.names.length} groups` : "";
    const plot = `Scatterplot of ${yAxis.title} against ${across}, with ${rows.length} cases${marked}.`;
    if (!store.reveals(STEP_OF[name]) || store.ui.masked) return plot;
    const sum = picture.numbers[simpler ? SUMS_AGAINST[name] : name];
    return `${plot} ${headings[name][1]}. The segments' squares add up to ${sum}.`;
  }

  function schedule() {
    if (scheduled) return;
    scheduled = true;
    requestAnimationFrame((now) => {
      scheduled = false;
      draw(now);
    });
  }

  function draw(now) {
    if (signal.aborted || !store.answer) return;
    const progress = animation ? Math.max(0, now - animation.start) / animation.length : 1;
    if (progress >= 1) animation = null;
    self.geometry = animation ? animation.at(1 - (1 - progress) ** 3) : target;
    root.dataset.animating = Boolean(animation);
    const view = scene && viewNow();
    for (const panel of panels) {
      if (!clear(panel) || !view) continue;
      panel.frame = frameOf(panel, scene, self.theme);
      paint(panel, view, self.theme);
    }
    for (const follow of self.afterPaint) follow();
    if (animation) schedule();
  }

  // Everything that the painter shows besides the scene's own marks.
  function viewNow() {
    const { picture, state, ui } = store;
    const chosen = scene.rows.indexOf(ui.hovered ?? ui.selected);
    const lengths = {};
    for (const [name, length] of chosen >= 0 ? Object.entries(deviations(picture, chosen)) : []) {
      lengths[name] = `${length > 0 ? "+" : ""}${fixed(length, picture.decimals.y)}`;
    }

    const original = picture.ghost?.scene;
    const { moved, added, removed } = state.whatIf;
    const changedRows = [...moved, ...added].map(([row]) => row).concat(picture.live ? (ui.moving ?? []) : []);
    const placesIn = (rows, wanted) => [...new Set(wanted)].map((row) => rows.indexOf(row)).filter((i) => i >= 0);
    const placed = (xs, ys, zs) => place(scene, target.projection, xs, ys, zs);
    const ghosts = (original ? placesIn(original.rows, [...changedRows, ...removed]) : []).map((i) =>
      placed([original.x[i] + original.nudge[i]], original.observed[i], [original.depth?.cases[i]]).map(([at]) => at),
    );
    const originalLine = !picture.own && scene.shape !== "diagonal" && original?.line;
    const others = [
      {
        line: originalLine,
        depths: original?.depth?.line,
        text: scene.depth ? "original plane" : "original line",
        dash: [5, 4],
      },
      { line: !picture.own && scene.trueLine, text: "true line", dash: [2, 3] },
      { line: ui.bestShown && picture.own?.best.line, text: "best line", dash: [] },
    ];
    const drawable = (lines) =>
      lines
        .filter(({ line, depths }) => line && Boolean(depths) === Boolean(scene.depth))
        .map((other) => ({ ...other, line: placed(...other.line, other.depths) }));
    return {
      scene,
      geometry: self.geometry,
      reveals: (step) => store.reveals(step),
      squares: state.squares,
      masked: ui.masked,
      chosen,
      lengths,
      typical: typicalLengths(picture),
      ghosts,
      changed: placesIn(scene.rows, changedRows),
      others: drawable(others),
      earlier: drawable(ui.earlier).map(({ line }) => line),
    };
  }

  return self;
}
