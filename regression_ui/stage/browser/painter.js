// Paints one panel on its canvas.
import { paintAxes } from "./axes.js";
import { clamp } from "./dom.js";
import { shareOf } from "./geometry.js";
import { DASHED, nameGroups, paintDashes, paintLine, paintOutline, paintPlane, showsTop } from "./lines.js";
import { circle, label, marker, stroke } from "./pen.js";

// Each panel's segments run between these two, and appear at this step.
const SEGMENTS = { total: ["base", "observed"], residual: ["fitted", "observed"], model: ["base", "fitted"] };
export const STEP_OF = { total: "sst", residual: "ssr", model: "ssm" };
const CROWD = 500; // above this many cases, marks are rectangles of whole pixels: far quicker without a GPU
const MOST_SQUARES = 40;
const FEW_SQUARES = 10;
const BEHIND = 0.45; // the strength of a mark behind a plane

// In a crowd all the squares would be one blot, so only a few cases get one.
export const hasFewSquares = (n) => n > MOST_SQUARES;

// Against a simpler model the first panel is not SSt, so it does not get SSt's colour.
export const colourOf = (theme, scene, name) => (scene.simpler && name === "total" ? theme.muted : theme[name]);

export function paint({ context, frame, name }, shown, theme) {
  const { geometry, scene, reveals } = shown;
  const n = geometry.x.length;
  const radius = n > CROWD ? 1.5 : n > 60 ? 2.4 : 3.8;
  const view = { ...shown, radius: radius * theme.unit * (frame.isSmall ? 0.7 : 1) };
  const pen = { context, frame, theme, view, name, colour: colourOf(theme, scene, name) };
  paintAxes(pen);

  context.save();
  if (!geometry.plane) {
    context.beginPath();
    context.rect(frame.left, 0, frame.width - frame.left, frame.bottom);
    context.clip();
  }
  const hasLine = name !== "total" && reveals("line");
  const hasBase = name !== "residual" && reveals("mean");
  const hasSegments = reveals(STEP_OF[name]);
  const hasSquares = hasSegments && view.squares;
  const [behind, inFront] = sides(pen, name === "total" ? hasBase : hasLine);
  if (scene.depth && n <= CROWD) paintShadows(pen);
  if (hasLine) paintOtherLines(pen);
  if (hasSquares && !hasFewSquares(n)) paintSquares(pen, geometry.x.keys(), 0.11, 0.65);
  if (hasSegments) paintSegments(pen, behind, BEHIND);
  paintDots(pen, behind, BEHIND);
  if (hasBase && geometry.basePlane) paintPlane(pen, geometry.basePlane, true);
  if (hasLine && geometry.plane) paintPlane(pen, geometry.plane, false);
  if (hasSegments) paintSegments(pen, inFront, 1);
  if (hasBase) paintBase(pen);
  paintDots(pen, inFront, 1);
  if (hasSquares && hasFewSquares(n)) paintFewSquares(pen);
  if (hasLine) paintLine(pen);
  if (hasBase && !scene.simpler) nameMean(pen);
  if (!frame.isSmall || name !== "total") nameGroups(pen, hasLine);
  paintChangedCases(pen);
  if (view.chosen >= 0) paintChosenCase(pen);
  context.restore();
}

// The cases behind this panel's plane, and the others.
function sides({ view: { geometry, scene }, name }, hasPlane) {
  const plane = name === "total" ? geometry.basePlane : geometry.plane;
  const isTop = scene.depth && plane && hasPlane && name !== "model" && showsTop(plane, scene);
  const [from, to] = SEGMENTS[name].map((part) => geometry[part]);
  const [behind, inFront] = [[], []];
  for (let i = 0; i < to.length; i++) (isTop && to[i] < from[i] === isTop(i) ? behind : inFront).push(i);
  return [behind, inFront];
}

function segmentEnds({ frame, view, name }, i) {
  const [from, to] = SEGMENTS[name];
  return [frame.y(view.geometry[from][i]), frame.y(view.geometry[to][i])];
}

function paintSegments(pen, cases, strength) {
  const { context, frame, theme, view, name } = pen;
  const { x } = view.geometry;
  const width = (x.length > 150 ? 1 : 2) * theme.unit;
  const givesWay = view.chosen >= 0 || (view.squares && hasFewSquares(x.length));
  const crowding = clamp((view.scene.groups ? 190 : 300) / x.length, 0.35, 1);
  context.fillStyle = pen.colour;
  context.globalAlpha = strength * crowding * (givesWay ? 0.45 : 1);
  const [starts, ends] = SEGMENTS[name].map((part) => view.geometry[part]);
  const snap = x.length > CROWD ? Math.round : Number;
  for (const i of cases) {
    const top = snap(frame.y(starts[i]));
    context.fillRect(Math.round(frame.x(x[i]) - width / 2), top, snap(width), snap(frame.y(ends[i])) - top);
  }
  context.globalAlpha = 1;
}

function paintSquare({ context, colour }, left, top, side, fill, edge) {
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = fill;
  context.fillRect(left, top, side, side);
  context.globalAlpha = edge;
  context.lineWidth = 1;
  context.strokeRect(Math.round(left) + 0.5, Math.round(top) + 0.5, Math.round(side), Math.round(side));
  context.globalAlpha = 1;
}

// A square opens towards the middle of the panel, where there is room for it.
function paintSquares(pen, cases, fill, edge) {
  const { geometry, chosen } = pen.view;
  for (const i of cases) {
    const [from, to] = segmentEnds(pen, i);
    const [x, side] = [pen.frame.x(geometry.x[i]), Math.abs(to - from)];
    paintSquare(pen, geometry.x[i] > 0.5 ? x - side : x, Math.min(from, to), side, i === chosen ? 0.35 : fill, edge);
  }
}

// For the chosen case, and those nearest to evenly spaced places along the horizontal axis.
function paintFewSquares(pen) {
  const { scene, chosen } = pen.view;
  const nearest = new Map();
  scene.x.forEach((x, i) => {
    const place = FEW_SQUARES * shareOf(scene.xAxis, x + scene.nudge[i]);
    const [slot, off] = [Math.floor(place), Math.abs((place % 1) - 0.5)];
    if (off < (nearest.get(slot)?.off ?? 1)) nearest.set(slot, { i, off });
  });
  const few = new Set([...nearest.values()].map(({ i }) => i));
  paintSquares(pen, chosen < 0 ? few : few.add(chosen), 0.2, 1);
  paintAverageSquare(pen);
}

// It stands for the squares that are not drawn: N of them make the panel's sum.
function paintAverageSquare(pen) {
  const { context, frame, theme, view, name, colour } = pen;
  const { yAxis, depth } = view.scene;
  const share = view.geometry.projection.scale * shareOf(yAxis, yAxis.low + view.typical[name]);
  const side = share * (frame.bottom - frame.top);
  // A floor's ticks take the bottom corner.
  const [left, top] = [frame.right - side - 1, depth ? frame.top : frame.bottom - side - 2];
  context.fillStyle = theme.paper;
  context.fillRect(left, top, side, side);
  paintSquare(pen, left, top, side, 0.45, 1);
  const y = depth ? frame.top + 6 * theme.unit : frame.bottom - 10 * theme.unit;
  label(pen, "average square", left - 5 * theme.unit, y, colour, "end", 600);
}

const floorUnder = ({ geometry, scene }, i) =>
  geometry.observed[i] - geometry.projection.scale * shareOf(scene.yAxis, scene.observed[i]);

// On the floor, they show how the two predictors go together.
function paintShadows({ context, frame, theme, view }) {
  const { x, axesOpacity } = view.geometry;
  context.fillStyle = theme.muted;
  context.globalAlpha = 0.25 * axesOpacity;
  for (const i of x.keys()) {
    context.fillRect(
      frame.x(x[i]) - 2 * theme.unit,
      frame.y(floorUnder(view, i)) - theme.unit,
      4 * theme.unit,
      2 * theme.unit,
    );
  }
  context.globalAlpha = 1;
}

function paintDots({ context, frame, theme, view, name }, cases, strength) {
  const { x, observed } = view.geometry;
  const { radius, scene } = view;
  const side = Math.round(2 * radius);
  const groups = scene.groups?.marked ? scene.groups.cases : null;
  context.globalAlpha = strength * (name === "model" ? 0.22 : 1) * clamp(260 / x.length, 0.45, 1);
  // Group by group, because setting a colour costs more than painting a dot.
  for (const group of groups ? scene.groups.names.keys() : [0]) {
    context.fillStyle = theme.groups[group];
    for (const i of cases) {
      if (groups && groups[i] !== group) continue;
      const across = frame.x(x[i]);
      const up = frame.y(observed[i]);
      if (x.length <= CROWD) marker(context, group, across, up, radius);
      else context.fillRect(Math.round(across - radius), Math.round(up - radius), side, side);
    }
  }
  context.globalAlpha = 1;
}

function paintBase(pen) {
  const { geometry, scene } = pen.view;
  if (geometry.baseLine) stroke(pen, geometry.baseLine, pen.theme.ink, 1.5, DASHED);
  else if (scene.simpler && !scene.simpler.line) paintDashes(pen, geometry.base, pen.theme.muted);
}

function nameMean(pen) {
  const { frame, theme, view } = pen;
  const points = view.geometry.baseLine ?? view.geometry.basePlane;
  if (!points) return;
  const i = points[0].indexOf(Math.min(...points[0]));
  const text = view.masked || frame.isSmall ? "mean" : `mean ${view.scene.meanLabel}`;
  label(pen, text, frame.x(points[0][i]) + 4, frame.y(points[1][i]) - 11 * theme.unit);
}

// Earlier samples, the line before what-if changes, the true line, and the best line beside the student's.
function paintOtherLines(pen) {
  const { context, frame, theme, view, name } = pen;
  const isPlane = Boolean(view.scene.depth);
  context.globalAlpha = 0.3;
  for (const line of view.earlier) paintOutline(pen, line, isPlane, theme.muted, isPlane ? 1 : 1.5);
  context.globalAlpha = 1;
  view.others.forEach(({ line, text, dash }, position) => {
    paintOutline(pen, line, isPlane, theme.whatIf, isPlane ? 1.3 : 2, dash);
    if (name !== "residual") return;
    const up = 1 - (0.045 + 0.075 * (position + (view.scene.groups && view.scene.shape !== "lines" ? 1 : 0)));
    stroke(pen, [[0.015, 0.075], Array(2).fill(up)], theme.whatIf, 2, dash);
    label(pen, text, frame.x(0.085), frame.y(up), theme.whatIf);
  });
}

// A ring where a case really is, and the what-if colour on where it was put.
function paintChangedCases({ context, frame, theme, view }) {
  const radius = Math.max(4.2 * theme.unit, view.radius);
  context.strokeStyle = context.fillStyle = theme.whatIf;
  context.lineWidth = 1.5 * theme.unit;
  for (const [x, y] of view.ghosts) {
    circle(context, frame.x(x), frame.y(y), radius);
    context.stroke();
  }
  for (const i of view.changed) {
    circle(context, frame.x(view.geometry.x[i]), frame.y(view.geometry.observed[i]), radius);
    context.fill();
  }
}

function paintChosenCase(pen) {
  const { context, frame, theme, view, name, colour } = pen;
  const { geometry, chosen, scene } = view;
  const { unit } = theme;
  const [across, up] = [geometry.x[chosen], geometry.observed[chosen]];
  const x = frame.x(across);
  if (scene.depth) {
    const floor = floorUnder(view, chosen);
    stroke(pen, [Array(2).fill(across), [floor, up]], theme.muted, 1, [2, 3]);
    context.fillStyle = theme.muted;
    marker(context, 0, x, frame.y(floor), 2.5 * unit);
  }
  if (view.reveals(STEP_OF[name])) {
    const [from, to] = segmentEnds(pen, chosen);
    context.fillStyle = colour;
    context.fillRect(x - 2 * unit, Math.min(from, to), 4 * unit, Math.abs(to - from));
    const [side, align] = across > 0.85 ? [-1, "end"] : [1, "left"];
    const y = clamp((from + to) / 2, frame.top + 8, frame.bottom - 8);
    if (!view.masked) label(pen, view.lengths[name], x + side * 12 * unit, y, colour, align, 700);
  }
  context.strokeStyle = theme.ink;
  context.lineWidth = 2 * unit;
  circle(context, x, frame.y(up), 7.5 * unit);
  context.stroke();
}
