// A panel's axes: two flat ones, or a floor with the outcome's axis on its leftmost corner.
import { clamp } from "./dom.js";
import { shareOf } from "./geometry.js";
import { ink, setFont, shorten, trace } from "./pen.js";

const NARROWEST = 0.75; // a group's name is squeezed this far before it is cut

// Where the axes are on a canvas, in CSS pixels. `unit` is 1 at the usual text size.
export function frameOf({ context, width, height }, scene, theme) {
  const { unit } = theme;
  setFont({ context, theme }, 13);
  const labels = Math.max(0, ...scene.yAxis.ticks.map(([, label]) => context.measureText(label).width));
  // A small panel has one line of text below it, and no title beside it.
  const isSmall = width < 250 * unit || height < 150 * unit;
  const [left, top] = [Math.ceil(labels + (isSmall ? 11 : 30) * unit), 7 * unit];
  const floorCorner = scene.depth ? Math.max(0, 0.1 * height - (isSmall ? 8 : 22) * unit) : 0; // it hangs lower
  const [right, bottom] = [width - 10 * unit, height - (isSmall ? 22 : 40) * unit - floorCorner];
  const x = (share) => left + share * (right - left);
  const y = (share) => bottom - share * (bottom - top);
  return { left, right, top, bottom, width, height, isSmall, x, y };
}

export function paintAxes(pen) {
  const { context, view } = pen;
  setFont(pen, 13);
  context.globalAlpha = view.geometry.axesOpacity;
  (view.scene.depth ? paintFloor : paintFlatAxes)(pen, view.scene);
  context.globalAlpha = 1;
}

// `at` gives the height on the canvas of a share of the axis, which stands at `x`.
function paintOutcomeAxis({ context, frame, theme }, yAxis, x, at, gridWidth) {
  const { unit } = theme;
  const every = Math.ceil((15 * unit * yAxis.ticks.length) / (at(0) - at(1)));
  context.textAlign = "right";
  yAxis.ticks.forEach(([value, text], i) => {
    if (i % every) return;
    const y = at(shareOf(yAxis, value));
    context.fillStyle = theme.grid;
    context.fillRect(x, Math.round(y), gridWidth, 1);
    context.fillStyle = theme.muted;
    context.fillText(text, x - 6 * unit, y);
  });
  context.textAlign = "center";
  if (frame.isSmall) return;
  context.save();
  context.translate(x - frame.left + 10 * unit, at(0.5));
  context.rotate(-Math.PI / 2);
  context.fillText(shorten(context, yAxis.title, frame.bottom - frame.top), 0, 0);
  context.restore();
}

const widestTick = (context, axis) => Math.max(...axis.ticks.map(([, text]) => context.measureText(text).width)) + 8;

function paintFlatAxes(pen, { xAxis, yAxis }) {
  const { context, frame, theme } = pen;
  const { unit } = theme;
  const across = frame.right - frame.left;
  paintOutcomeAxis(pen, yAxis, frame.left, frame.y, across);

  const [room, longest] = [across / xAxis.ticks.length, widestTick(context, xAxis)];
  const cutsNames = xAxis.holdsGroups && room >= 44 * unit; // rather than leave a few groups without one
  const every = cutsNames ? 1 : Math.ceil((xAxis.holdsGroups ? Math.min(longest, 90 * unit) : longest) / room);
  const hasTicks = !frame.isSmall || xAxis.holdsGroups;
  xAxis.ticks.forEach(([value, text], i) => {
    if (i % every || !hasTicks) return;
    const [x, width] = [frame.x(shareOf(xAxis, value)), room * every - 4];
    const shown = shorten(context, text, width / NARROWEST);
    const half = Math.min(width, context.measureText(shown).width) / 2;
    if (x + half <= frame.width) context.fillText(shown, x, frame.bottom + 11 * unit, width);
  });
  if (frame.isSmall && hasTicks) return;
  context.fillText(shorten(context, xAxis.title, across), frame.x(0.5), frame.height - 11 * unit);
}

function paintFloor(pen, { xAxis, yAxis, depth }) {
  const { context, frame, theme, view } = pen;
  const { across, lift, scale } = view.geometry.projection;
  const onFloor = (...points) => [points.map((point) => across(...point)), points.map((point) => lift(...point))];
  const corners = onFloor([0, 0], [1, 0], [1, 1], [0, 1]);
  context.beginPath();
  trace(pen, corners);
  context.closePath();
  context.fillStyle = theme.floor;
  context.fill();
  ink(pen, theme.edge, 1);

  const sides = [
    [xAxis, (share, side) => [share, side]],
    [depth.axis, (share, side) => [side, share]],
  ];
  context.beginPath();
  for (const [axis, point] of sides) {
    for (const [value] of axis.ticks)
      trace(pen, onFloor(point(shareOf(axis, value), 0), point(shareOf(axis, value), 1)));
  }
  ink(pen, theme.grid, 1);

  const corner = corners[0].indexOf(Math.min(...corners[0]));
  const [x, at] = [frame.x(corners[0][corner]), (share) => frame.y(corners[1][corner] + scale * share)];
  context.fillStyle = theme.edge;
  context.fillRect(Math.round(x), at(1), 1, at(0) - at(1));
  paintOutcomeAxis(pen, yAxis, x, at, 0);
  for (const [axis, point] of sides) {
    const side = lift(...point(0.5, 0)) <= lift(...point(0.5, 1)) ? 0 : 1;
    paintEdge(pen, axis, (share) => [frame.x(across(...point(share, side))), frame.y(lift(...point(share, side)))]);
  }
}

// The ticks and the title along one of the floor's two nearest edges.
function paintEdge({ context, frame, theme }, axis, at) {
  const { unit } = theme;
  const [[start, startHeight], [middle, height], [end]] = [0, 0.5, 1].map(at);
  const length = Math.abs(end - start);
  if (length < 45 * unit) return; // seen end-on
  const outwards = Math.sign(middle - frame.x(0.5));
  if (frame.isSmall) {
    const name = shorten(context, axis.title, frame.width / 2 - 6 * unit);
    context.fillText(name, frame.width * (outwards < 0 ? 0.25 : 0.75), frame.height - 10 * unit);
    return;
  }
  const every = Math.ceil(((widestTick(context, axis) + 14 * unit) * axis.ticks.length) / length);
  const ticks = axis.ticks.map(([value, text]) => [text, ...at(shareOf(axis, value))]);
  const clearOfCorners = ticks.filter(([, x]) => Math.min(Math.abs(x - start), Math.abs(x - end)) >= 9 * unit);
  clearOfCorners.forEach(([text, x, y], i) => {
    if (i % every === 0) context.fillText(text, x + outwards * 4 * unit, y + 11 * unit);
  });
  const title = shorten(context, axis.title, length + 30 * unit);
  const half = context.measureText(title).width / 2;
  const steepness = Math.min(1, (2 * Math.abs(height - startHeight)) / length); // a steep edge has its ticks beside it
  const x = clamp(middle + outwards * (18 * unit + half * steepness), half, frame.width - half);
  context.fillText(title, x, Math.min(height + 30 * unit, frame.height - 9 * unit));
}
