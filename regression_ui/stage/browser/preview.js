// All the statistics in the browser: what a picture becomes while a pointer is down, from quantities that
// Python sent. A test holds each function to the core. Python's own answer replaces the result on release.
import { bounded, fixed, number, round, sumOfSquares } from "./format.js";

const NEGLIGIBLE = 1e-12; // of SSt: what is left of a zero after subtracting sums

// Case i of the scene moves to (x, y). It can move sideways only when the picture has `simple`.
export function movePoint(picture, i, x, y) {
  return picture.simple ? moveFreely(picture, i, x, y) : moveVertically(picture, i, y);
}

// One predictor: take the case out of the running sums, and put it back in elsewhere.
function moveFreely(picture, i, x, y) {
  const { scene, sums, simple } = picture;
  const { n } = sums;
  const [fromX, fromY] = [scene.x[i] - simple.meanX, scene.observed[i] - scene.mean];
  const [dx, dy] = [x - scene.x[i], y - scene.observed[i]];
  const keep = 1 - 1 / n;
  const ssX = simple.ssX + 2 * fromX * dx + keep * dx * dx;
  const total = sums.total + 2 * fromY * dy + keep * dy * dy;
  const products = simple.slope * simple.ssX + fromX * dy + fromY * dx + keep * dx * dy;
  if (ssX < NEGLIGIBLE * simple.ssX) return picture;
  const [meanX, mean, slope] = [simple.meanX + dx / n, scene.mean + dy / n, products / ssX];
  const moved = scene.x.with(i, x);
  const fitted = moved.map((value) => mean + slope * (value - meanX));
  const ends = Float64Array.of(Math.min(...moved), Math.max(...moved));
  const line = [ends, ends.map((value) => mean + slope * (value - meanX))];
  const changed = { x: moved, observed: scene.observed.with(i, y), fitted, mean, line };
  return { ...refitted(picture, changed, total, total - slope * products), simple: { meanX, ssX, slope } };
}

// Any model, and the simpler one that it may be set against.
function moveVertically(picture, i, y) {
  const { scene, sums, against } = picture;
  const { n } = sums;
  const dy = y - scene.observed[i];

  // The fitted values move along column i of the hat matrix, 1/n + basis · basis[i], and the line with them.
  function follow({ fitted, line }, basis, residual) {
    const k = basis.coordinates.length;
    const weight = (rows, j) => {
      let sum = 1 / n;
      for (let term = 0; term < k; term++) sum += rows[j * k + term] * basis.cases[i * k + term];
      return sum;
    };
    const moved = (values, rows) => values.map((value, j) => value + dy * weight(rows, j));
    return [
      { fitted: moved(fitted, basis.cases), line: basis.line && [line[0], moved(line[1], basis.line)] },
      { ...basis, coordinates: basis.coordinates.map((value, term) => value + dy * basis.cases[i * k + term]) },
      residual + 2 * dy * (scene.observed[i] - fitted[i]) + dy * dy * (1 - weight(basis.cases, i)),
    ];
  }

  const [marks, basis, residual] = follow(scene, picture.basis, sums.residual);
  const [simpler, simplerBasis, before] = against ? follow(scene.simpler, against.basis, against.before) : [null];
  const total = sums.total + 2 * dy * (scene.observed[i] - scene.mean) + dy * dy * (1 - 1 / n);
  const changed = { ...marks, simpler, observed: scene.observed.with(i, y), mean: scene.mean + dy / n };
  const moved = { ...picture, basis, against: against && { ...against, before, basis: simplerBasis } };
  const result = refitted(moved, changed, total, residual, rotated(basis.coordinates, picture.rotation));
  return result === moved ? picture : result;
}

// Generated data at other slopes and noise: a weighted sum of vectors. Null if nothing varies.
export function slide(picture, slopes, noise) {
  const { sliders, scene, simple } = picture;
  const weights = [1, ...slopes.map((slope, i) => slope - sliders.recipe.slopes[i]), noise - sliders.recipe.noise];
  const mix = (values) => weights.reduce((sum, weight, i) => sum + weight * values[i], 0);
  const blend = (vectors) =>
    vectors[0].map((_, j) => weights.reduce((sum, weight, i) => sum + weight * vectors[i][j], 0));
  const changed = {
    observed: blend(sliders.observed),
    fitted: blend(sliders.fitted),
    mean: mix(sliders.mean),
    line: sliders.line && [scene.line[0], blend(sliders.line)],
    trueLine: sliders.trueLine && [scene.trueLine[0], blend(sliders.trueLine)],
  };
  const [total, residual] = [sliders.total, sliders.residual].map((products) => mix(products.map(mix)));
  const result = refitted(picture, changed, total, residual, blend(sliders.coordinates));
  if (result === picture) return null;
  if (!simple) return result;
  const [xs, ys] = result.scene.line;
  return { ...result, simple: { ...simple, slope: (ys.at(-1) - ys[0]) / (xs.at(-1) - xs[0]) } };
}

// The student's own line. Its SSr is the minimum plus its squared distance from the best line.
export function ownLine(picture, b0, b1) {
  const { scene, sums, simple, own } = picture;
  const lift = sums.n * (b0 + b1 * simple.meanX - scene.mean) ** 2;
  const excess = lift + simple.ssX * (b1 - simple.slope) ** 2;
  const [residual, model] = [own.minimum + excess, lift + simple.ssX * b1 ** 2];
  const shown = { residual, model, excess, both: model + residual, gap: model + residual - sums.total };
  const onLine = (x) => b0 + b1 * x;
  return {
    ...picture,
    live: true,
    scene: { ...scene, fitted: scene.x.map(onLine), line: [scene.line[0], scene.line[0].map(onLine)] },
    sums: { ...sums, residual, model },
    numbers: { ...picture.numbers, ...written(shown, sums.total), b0: number(b0), b1: number(b1) },
    own: { ...own, b0, b1 },
  };
}

// The intercept and slope of a picture that has `simple`.
export function coefficients({ scene, simple }) {
  return [scene.mean - simple.slope * simple.meanX, simple.slope];
}

// One case's deviations, from rounded values so that what is printed adds up. `base` is the mean, or what a
// simpler model predicts.
export function deviations({ scene, decimals }, i) {
  const values = [scene.observed[i], scene.fitted[i], scene.simpler?.fitted[i] ?? scene.mean];
  const [y, fitted, base] = values.map((value) => round(value, decimals.y));
  return { y, fitted, base, total: y - base, model: fitted - base, residual: y - fitted };
}

function panelSums({ sums, against }) {
  return against ? { ...sums, total: against.before, model: Math.max(0, against.before - sums.residual) } : sums;
}

// The side of each panel's average square.
export function typicalLengths(picture) {
  const { n, total, residual, model } = panelSums(picture);
  return { total: Math.sqrt(total / n), residual: Math.sqrt(residual / n), model: Math.sqrt(model / n) };
}

// The two pieces whose ratio is F, or F-change.
export function meanSquares(picture) {
  const { n, dfModel, model, residual } = panelSums(picture);
  return { model: model / (picture.against?.df ?? dfModel), residual: residual / (n - dfModel - 1) };
}

function rotated(coordinates, rotation) {
  const k = coordinates.length;
  const along = (_, term) => coordinates.reduce((sum, value, i) => sum + value * rotation[i * k + term], 0);
  return rotation ? coordinates.map(along) : coordinates;
}

// The squared coordinates add up to SSm, term by term in the order of entry.
function partsFrom(parts, squares) {
  const left = [...squares];
  return parts.map((part) => ({ ...part, ss: left.splice(0, part.df).reduce((sum, square) => sum + square) }));
}

function refitted(picture, changed, total, leftOver, coordinates) {
  const { n, dfModel } = picture.sums;
  if (total < NEGLIGIBLE * picture.sums.total) return picture;
  const exact = (value) => (value > NEGLIGIBLE * total ? value : 0);
  const [residual, model] = [exact(leftOver), exact(total - leftOver)];
  const sums = { n, dfModel, total, residual, model, r2: model / total };
  sums.f = dfModel && residual ? model / dfModel / (residual / (n - dfModel - 1)) : null;
  const scene = { ...picture.scene, ...changed };
  if (scene.shape === "diagonal") {
    const ends = Float64Array.of(Math.min(...scene.fitted), Math.max(...scene.fitted));
    Object.assign(scene, { x: scene.fitted, line: [ends, ends] });
  }
  scene.meanLabel = number(scene.mean, 3, Math.max(0, picture.decimals.y - 1));
  const numbers = { ...written({ total, residual, model }, total), r2: bounded(sums.r2), f: fixed(sums.f), p: "" };
  const parts = partsFrom(picture.parts, coordinates?.map((value) => value ** 2) ?? [model]);
  const result = { ...picture, live: true, scene, sums, parts, numbers: { ...picture.numbers, ...numbers } };
  if (picture.against) {
    const [{ total: before, model: gain }, pieces] = [panelSums(result), meanSquares(result)];
    const change = { r2Change: bounded(gain / total), fChange: fixed(pieces.model / pieces.residual), pChange: "" };
    Object.assign(result.numbers, written({ before, gain }, total), change);
  }
  return result;
}

function written(sums, total) {
  return Object.fromEntries(Object.entries(sums).map(([name, value]) => [name, sumOfSquares(value, total)]));
}
