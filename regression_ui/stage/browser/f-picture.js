// F as a picture: one piece of SSm over one piece of SSr, and where their ratio falls on the curve of chance.
import { clamp, setAttribute, show } from "./dom.js";
import { setFont } from "./pen.js";
import { meanSquares } from "./preview.js";
import { isCompact } from "./screens.js";

const MOST_CUTS = 45; // the model's piece shows how many residual pieces fit in it, up to this many

export function paintF(context, { width, height }, picture, theme) {
  const { unit } = theme;
  const { chance } = picture;
  const { model, residual } = meanSquares(picture);
  const f = model / residual;
  const write = (text, x, y, colour, align = "left", weight = 400) => {
    setFont({ context, theme }, 12, weight);
    Object.assign(context, { fillStyle: colour, textAlign: align });
    context.fillText(text, x, y);
  };

  const [left, thick] = [34 * unit, 11 * unit];
  const perUnit = (width - left) / Math.max(model, residual);
  const pieces = [
    [picture.against ? "Gain" : "MSm", model, theme.model],
    ["MSr", residual, theme.residual],
  ];
  pieces.forEach(([name, size, colour], row) => {
    const top = (2 + 15 * row) * unit;
    write(name, 0, top + thick / 2, colour, "left", 600);
    context.fillRect(left, top, Math.max(1, size * perUnit), thick);
  });
  context.fillStyle = theme.paper;
  for (let cut = 1; cut < f && f <= MOST_CUTS; cut++) {
    context.fillRect(left + cut * residual * perUnit - 0.35 * unit, 2 * unit, 0.7 * unit, thick);
  }

  const [top, floor] = [38 * unit, height - 16 * unit];
  const across = (value) => (value / chance.end) * width;
  const fillCurve = (from, opacity) => {
    context.save();
    context.beginPath();
    context.rect(across(from), 0, width, height);
    context.clip();
    context.beginPath();
    context.moveTo(0, floor);
    chance.heights.forEach((share, i) => {
      context.lineTo((i / (chance.heights.length - 1)) * width, floor - share * (floor - top));
    });
    context.lineTo(width, floor);
    Object.assign(context, { fillStyle: theme.muted, globalAlpha: opacity });
    context.fill();
    context.restore();
  };
  fillCurve(0, 0.28);
  fillCurve(chance.critical, 1);
  context.fillStyle = theme.muted;
  context.fillRect(0, floor, width, 1);
  context.fillRect(across(chance.critical), floor - 4 * unit, 1, 7 * unit);
  write(`5% past ${chance.criticalLabel}`, across(chance.critical), floor + 10 * unit, theme.muted, "center");
  write("0", 0, floor + 10 * unit, theme.muted);
  write("F by chance", width, top + 5 * unit, theme.muted, "right");

  const mark = floor - 19 * unit;
  if (f > chance.end) return write("yours →", width, floor - 9 * unit, theme.ink, "right", 700);
  write("yours", clamp(across(f), 16 * unit, width - 16 * unit), mark - 6 * unit, theme.ink, "center", 700);
  context.fillRect(clamp(across(f) - unit, 0, width - 2 * unit), mark, 2 * unit, floor - mark);
}

export function fPicture({ store, figure, find }) {
  const holder = find(".f-picture");
  const surface = figure.addSurface(holder.firstElementChild);
  figure.afterPaint.push(() => {
    if (figure.clear(surface) && store.picture.chance) paintF(surface.context, surface, store.picture, figure.theme);
  });
  return () => {
    const { chance, numbers, against } = store.picture;
    // A small card has no room for it, so there it is one of the details.
    const next = find(isCompact(store) ? ".details form" : ".ratios .own");
    if (holder.nextElementSibling !== next) next.before(holder);
    show(holder, chance);
    if (!chance || store.busy) return;
    const ratio = `One piece of the ${against ? "gain" : "model"} is ${against ? numbers.fChange : numbers.f} times one residual piece.`;
    const words = `${ratio} By chance alone, 5% of samples pass ${chance.criticalLabel}.`;
    for (const name of ["aria-label", "data-hint"]) setAttribute(holder, name, words);
  };
}
