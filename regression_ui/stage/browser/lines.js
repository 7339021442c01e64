// What a model predicts: a line, a named line a group, or a plane.
import { clamp } from "./dom.js";
import { ink, label, marker, setFont, shorten, stroke, trace } from "./pen.js";

export const DASHED = [6, 4];
const MESH_EVERY = 2; // of a plane's points, these carry a line of its grid

const range = (length, start, step) => Array.from({ length }, (_, i) => start + i * step);
const sideOf = ([xs]) => Math.sqrt(xs.length);

// The points round a square part of a plane, from its corner `first`.
function outline(side, first = 0, steps = side - 1) {
  const [across, back] = [steps, steps * side];
  return [
    ...range(steps, first, 1),
    ...range(steps, first + across, side),
    ...range(steps, first + across + back, -1),
    ...range(steps + 1, first + back, -side),
  ];
}

// Whether we look at the top of the plane where case i stands: that cell's corners then run the same way round as
// the floor's. A twisted plane shows both sides.
export function showsTop(plane, { x, line, depth }) {
  const [[xs, ys], side] = [plane, sideOf(plane)];
  const cellAlong = (ends) => {
    const [start, perUnit] = [ends[0], (side - 1) / (ends.at(-1) - ends[0])];
    return (value) => clamp(Math.floor((value - start) * perUnit), 0, side - 2);
  };
  const [row, column] = [depth.line, line[0]].map(cellAlong);
  return (i) => {
    const a = row(depth.cases[i]) * side + column(x[i]);
    return (xs[a + 1] - xs[a]) * (ys[a + side] - ys[a]) >= (ys[a + 1] - ys[a]) * (xs[a + side] - xs[a]);
  };
}

// A line, or the edge of a plane.
export function paintOutline(pen, points, isPlane, colour, width, dash) {
  stroke(pen, points, colour, width, dash, isPlane ? outline(sideOf(points)) : undefined);
}

// The model's plane has a grid. The mean's, or the simpler model's, is dashed.
export function paintPlane(pen, plane, isBase) {
  const { context, theme, view } = pen;
  const [side, opacity] = [sideOf(plane), view.geometry.planeOpacity];
  const lines = range((side - 1) / MESH_EVERY, 0, MESH_EVERY);
  // Cell by cell, so that a twisted plane is darker where it folds over itself.
  context.fillStyle = theme.muted;
  context.globalAlpha = opacity * (isBase ? 0.07 : 0.14);
  const cells = isBase
    ? [outline(side)]
    : lines.flatMap((row) => lines.map((x) => outline(side, row * side + x, MESH_EVERY)));
  for (const cell of cells) {
    context.beginPath();
    trace(pen, plane, cell);
    context.fill();
  }
  if (!isBase) {
    context.beginPath();
    for (const at of lines.slice(1)) {
      trace(pen, plane, range(side, at, side));
      trace(pen, plane, range(side, at * side, 1));
    }
    context.globalAlpha = opacity * 0.4;
    ink(pen, theme.muted, 0.8);
  }
  context.globalAlpha = opacity;
  paintOutline(pen, plane, true, theme.ink, isBase ? 1.1 : 1.5, isBase ? DASHED : []);
  context.globalAlpha = 1;
}

// Without a line, a dash at each case's predicted value.
export function paintDashes({ context, frame, theme, view }, heights, colour) {
  const reach = view.radius * 1.5;
  context.fillStyle = colour;
  view.geometry.x.forEach((x, i) => {
    context.fillRect(frame.x(x) - reach, frame.y(heights[i]) - theme.unit, 2 * reach, 2 * theme.unit);
  });
}

// The points of each group's stretch of the line.
function piecesOf([xs], { pieces }) {
  const length = xs.length / pieces.length;
  return pieces.map((group, i) => ({ group, points: range(length - 1, i * length, 1) }));
}

export function paintLine(pen) {
  const { context, theme, view } = pen;
  const { line, lineOpacity, fitted } = view.geometry;
  const { groups, depth } = view.scene;
  if (depth) return;
  context.globalAlpha = lineOpacity;
  if (!line) paintDashes(pen, fitted, theme.model);
  else if (!groups?.pieces.length) stroke(pen, line, theme.ink, 2.2);
  else {
    const pieces = piecesOf(line, groups);
    // All halos first, so that none hides a line that runs close by.
    if (groups.marked) for (const { points } of pieces) stroke(pen, line, theme.paper, 4.6, [], points);
    for (const { group, points } of pieces) {
      const isFollowed = groups.cases[view.chosen] === group;
      if (groups.marked) stroke(pen, line, theme.groups[group], 2.6, [], points);
      else stroke(pen, line, isFollowed ? theme.ink : theme.muted, isFollowed ? 2.6 : 1, [], points);
    }
  }
  context.globalAlpha = 1;
}

// At the end of each group's line, or else in a row along the top.
export function nameGroups(pen, hasLine) {
  const { context, frame, theme, view } = pen;
  const { groups, shape } = view.scene;
  if (!groups?.marked) return;
  const { unit } = theme;
  setFont(pen, 13.5, 600);
  const across = frame.right - frame.left;
  const byLines = hasLine && shape === "lines";
  const room = byLines ? across / 3 : across / groups.names.length - 22 * unit;
  const names = groups.names.map((name) => shorten(context, name, room));
  const widths = names.map((name) => context.measureText(name).width);
  const write = (group, x, y) => {
    label(pen, names[group], x + 11 * unit, y, theme.groups[group], "left", 600);
    marker(context, group, x + 4 * unit, y, 3.2 * unit);
  };
  if (!byLines) {
    let x = frame.left + 4 * unit;
    for (const group of names.keys()) {
      write(group, x, frame.top + 7 * unit);
      x += widths[group] + 22 * unit;
    }
    return;
  }
  const { line } = view.geometry;
  const spots = piecesOf(line, groups).map(({ group, points }) => {
    const [x, y] = [frame.x(line[0][points.at(-1)]), frame.y(line[1][points.at(-1)])];
    const left = Math.min(x + 4 * unit, frame.width - widths[group] - 14 * unit);
    return { group, x: left, y: clamp(left < x ? y - 12 * unit : y, frame.top + 7 * unit, frame.bottom - 8 * unit) };
  });
  spots.sort((a, b) => a.y - b.y);
  spots.forEach((spot, i) => {
    for (const above of spots.slice(0, i)) {
      const meets =
        spot.x < above.x + widths[above.group] + 14 * unit && above.x < spot.x + widths[spot.group] + 14 * unit;
      if (meets) spot.y = Math.max(spot.y, above.y + 14 * unit);
    }
    write(spot.group, spot.x, spot.y);
  });
}
