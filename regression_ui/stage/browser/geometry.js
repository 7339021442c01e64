// A scene in shares of a panel, from 0 to 1, so that any two scenes can be blended.

export const shareOf = (axis, value) => (value - axis.low) / (axis.high - axis.low);
export const valueAt = (axis, share) => axis.low + share * (axis.high - axis.low);

const FLAT = { scale: 1, across: (x) => x, lift: () => 0 };

// From shares of the floor to the panel. There is no perspective: a height is `scale` times as long everywhere.
export function projectionOf(scene, turn) {
  if (!scene.depth) return FLAT;
  const [round, tilt] = (turn ?? scene.depth.turn).map((degrees) => (degrees * Math.PI) / 180);
  const [cos, sin] = [Math.cos(round) / Math.SQRT2, Math.sin(round) / Math.SQRT2];
  const rise = 0.9 * Math.sin(tilt); // from the floor's nearest corner to its farthest
  return {
    scale: 1 - 0.6 * rise,
    across: (x, z) => 0.5 + (x - 0.5) * cos - (z - 0.5) * sin,
    lift: (x, z) => rise * (0.2 + (x - 0.5) * sin + (z - 0.5) * cos),
    // The middle of the stretch of floor that lies under one place across the panel.
    floorAt(across) {
      const [x, z] = [2 * (across - 0.5) * cos, -2 * (across - 0.5) * sin];
      const reach = (from, step) => [(-0.5 - from) / step, (0.5 - from) / step].sort((a, b) => a - b);
      const [[a, b], [c, d]] = [reach(x, sin), reach(z, cos)];
      const middle = (Math.max(a, c) + Math.min(b, d)) / 2 || 0;
      return [0.5 + x + middle * sin, 0.5 + z + middle * cos];
    },
  };
}

// Points in the data's units, as [across, up] in a scene's panel. `ys` may be one height for all.
export function place({ xAxis, yAxis, depth }, projection, xs, ys, zs) {
  const [across, up] = [new Float64Array(xs.length), new Float64Array(xs.length)];
  for (let i = 0; i < xs.length; i++) {
    const [x, z] = [shareOf(xAxis, xs[i]), depth ? shareOf(depth.axis, zs[i]) : 0];
    across[i] = projection.across(x, z);
    up[i] = projection.lift(x, z) + projection.scale * shareOf(yAxis, ys[i] ?? ys);
  }
  return [across, up];
}

// `base` is the mean, or the simpler model in its place. `pins` holds where added cases stand among their ties.
export function geometryOf(scene, turn, pins) {
  const { depth, line, simpler, mean, rows, xAxis } = scene;
  const projection = projectionOf(scene, turn);
  const xs = scene.x.map((x, i) => pins.get(rows[i]) ?? x + scene.nudge[i]);
  const cases = (ys) => place(scene, projection, xs, ys, depth?.cases);
  const placed = (points) => points && place(scene, projection, ...points, depth?.line);
  const [x, observed] = cases(scene.observed);
  const level = [depth ? line[0] : [xAxis.low, xAxis.high], mean];
  const [fittedLine, baseLine] = [placed(line), placed(simpler ? simpler.line : level)];
  return {
    scene,
    projection,
    rows,
    x,
    observed,
    fitted: cases(scene.fitted)[1],
    base: cases(simpler?.fitted ?? mean)[1],
    line: depth ? null : fittedLine,
    baseLine: depth ? null : baseLine,
    plane: depth ? fittedLine : null,
    basePlane: depth ? baseLine : null,
    lineOpacity: 1,
    planeOpacity: 1,
    axesOpacity: 1,
  };
}

// The height of a single line at some place across the panel.
function heightOn([xs, ys], x) {
  const next = xs.findIndex((other) => other >= x);
  const i = next < 0 ? xs.length - 1 : Math.max(1, next);
  return ys[i - 1] + ((ys[i] - ys[i - 1]) * (x - xs[i - 1])) / (xs[i] - xs[i - 1] || 1);
}

const isSingleLine = ({ scene }) => ["straight", "curve"].includes(scene.shape);

// A plane as a flat view has it: edge-on along the diagonal, or folded into the line of one of its predictors.
function flattened({ scene }, flat) {
  const { xAxis, yAxis, shape, xVariable, mean } = flat.scene;
  const [xs, ys] = scene.line;
  const values = shape === "diagonal" ? ys : xVariable === scene.depth.variable ? scene.depth.line : xs;
  const isOnAxis = shape === "diagonal" || [scene.xVariable, scene.depth.variable].includes(xVariable);
  const across = values.map((value) => shareOf(isOnAxis ? xAxis : scene.xAxis, value));
  const up = isSingleLine(flat) ? across.map((x) => heightOn(flat.line, x)) : ys.map((y) => shareOf(yAxis, y));
  return { plane: [across, up], basePlane: [across, across.map(() => shareOf(yAxis, mean))] };
}

// The two ends of a line's journey, or null if it can only fade in. One line parts into a line a group.
function journey(from, to) {
  if (!from.line || !to.line) return null;
  if (from.line[0].length === to.line[0].length) return [from.line, to.line];
  if (from.scene.xVariable !== to.scene.xVariable || !isSingleLine(from)) return null;
  return [[to.line[0], to.line[0].map((x) => heightOn(from.line, x))], to.line];
}

// A function from progress, 0 to 1, to the geometry on the way. Each case travels from where its row was.
export function transition(from, to) {
  const before = new Map();
  for (let i = 0; i < from.rows.length; i++) before.set(from.rows[i], i);
  const starts = Array.from(to.rows, (row) => before.get(row));
  const [wasDeep, isDeep] = [Boolean(from.scene.depth), Boolean(to.scene.depth)];
  const first = isDeep && !from.plane ? flattened(to, from) : from;
  const last = wasDeep && !isDeep ? flattened(from, to) : to;
  const lines = journey(from, to);
  return (progress) => {
    const mix = (start, end) => (Number.isFinite(start) ? start + (end - start) * progress : end);
    const cases = (name) => {
      const [start, now] = [from[name], to[name].slice()];
      for (let i = 0; i < now.length; i++) now[i] = mix(start[starts[i]], now[i]);
      return now;
    };
    const points = (start, end) =>
      end && start?.[0].length === end[0].length
        ? end.map((values, axis) => values.map((value, i) => mix(start[axis][i], value)))
        : end;
    return {
      ...to,
      x: cases("x"),
      observed: cases("observed"),
      fitted: cases("fitted"),
      base: cases("base"),
      line: lines ? points(...lines) : to.line,
      baseLine: wasDeep ? null : points(from.baseLine, to.baseLine),
      plane: points(first.plane, last.plane),
      basePlane: points(first.basePlane, last.basePlane),
      lineOpacity: lines ? 1 : progress ** 3,
      planeOpacity: isDeep ? 1 : 1 - progress ** 12,
      axesOpacity: wasDeep === isDeep ? 1 : progress ** 3,
    };
  };
}

export function sameGeometry(a, b) {
  const same = (name) => a[name].every((value, i) => Math.abs(value - b[name][i]) < 1e-6);
  return a.x.length === b.x.length && ["x", "observed", "fitted", "base"].every(same);
}
