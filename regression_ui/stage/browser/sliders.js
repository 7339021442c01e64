// Live sliders for generated data, and new samples that leave their lines behind.
import { copyOf, setAttribute, setText, show } from "./dom.js";
import { decimalsIn, fixed } from "./format.js";
import { slide } from "./preview.js";

const EARLIER_KEPT = 30;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// For each slider: its name and label, its range or its stops, and how it reads and writes a recipe.
function slidersOf({ slopes, slopeLabels, noise, sizes, correlations }) {
  const setting = (name) => ({ name, read: (recipe) => recipe[name], patch: (_, value) => ({ [name]: value }) });
  const slope = (range, i) => ({
    name: i ? `slope${i + 1}` : "slope",
    label: slopes.length > 1 ? `Slope of ${slopeLabels[i]}` : "True slope",
    range,
    read: (recipe) => recipe.slopes[i],
    patch: (recipe, value) => ({ slopes: recipe.slopes.with(i, value) }),
  });
  return [
    ...slopes.map(slope),
    ...(correlations.length ? [{ ...setting("correlation"), label: "Their correlation", stops: correlations }] : []),
    { ...setting("noise"), label: "Noise", range: noise },
    { ...setting("n"), label: "N", stops: sizes },
  ];
}

export function sliders({ store, find }) {
  const [strip, newSample] = [".sliders", ".new-sample"].map(find);
  let sliding = null; // { recipe, picture } under the pointer
  let settings = null; // the last that Python sent: it sends none for data that cannot be fitted
  let inputs = [];

  // The picture for a recipe, if what Python last sent reaches that far.
  function pictureFor(recipe) {
    const { picture, state } = store.answer;
    if (!picture.sliders) return null;
    const { recipe: sent, sizes, correlations } = picture.sliders;
    const sameModel = ["outcome", "predictors", "axis"].every((name) => same(store.state[name], state[name]));
    const moved = Object.keys(sent).filter((name) => !same(recipe[name], sent[name]));
    if (!sameModel) return null;
    if (moved.every((name) => name === "slopes" || name === "noise"))
      return slide(picture, recipe.slopes, recipe.noise);
    const stops = moved.length === 1 && { n: sizes, correlation: correlations }[moved[0]];
    const found = stops ? stops.find(({ value }) => value === recipe[moved[0]])?.picture : null;
    return found ? { ...found, instant: moved[0] === "n" } : null;
  }

  function inputFor({ name }, position) {
    const label = copyOf(find("#slider"));
    const input = Object.assign(label.querySelector("input"), { name });
    newSample.before(label);
    input.oninput = () => {
      const { patch, stops } = slidersOf(settings)[position];
      const { recipe: before } = store.state;
      const recipe = { ...before, ...patch(before, stops ? stops[input.valueAsNumber].value : input.valueAsNumber) };
      sliding = { recipe, picture: pictureFor(recipe) };
      store.begin();
      store.ui.earlier = [];
      store.preview(sliding.picture ? { picture: sliding.picture } : { ...store.resting, stale: true });
    };
    // A slide that ends where it began fires no change event.
    for (const type of ["change", "pointerup", "pointercancel", "blur"]) input.addEventListener(type, release);
    return input;
  }

  function release() {
    if (!sliding) return;
    const { recipe, picture } = sliding;
    sliding = null;
    store.end(() => store.commit({ recipe }, picture));
  }

  newSample.onclick = () => {
    const { picture, state, ui } = store;
    if (!store.stale && picture.scene) {
      const { shape, line, depth } = picture.scene;
      const left = { line: shape === "diagonal" ? null : line, depths: depth?.line, r2: picture.numbers.r2 };
      ui.earlier = [...ui.earlier, left].slice(-EARLIER_KEPT);
    }
    store.commit({ recipe: { ...state.recipe, seed: state.recipe.seed + 1 } });
  };

  return () => {
    const { picture, slidersObstacle } = store.answer;
    // Slid to no slope and no noise there is nothing to fit, and the sliders are the way back.
    if (!picture.problem || slidersObstacle || !store.state.recipe) settings = picture.sliders;
    show(strip, store.state.tool === "sliders" && settings);
    if (strip.hidden) return;
    const wanted = slidersOf(settings);
    if (wanted.length !== inputs.length) {
      for (const input of inputs) input.parentElement.remove();
      inputs = wanted.map(inputFor);
    }
    wanted.forEach(({ label, read, stops, range = { min: 0, max: stops.length - 1, step: 1 } }, position) => {
      const [input, value] = [inputs[position], read(sliding?.recipe ?? store.state.recipe)];
      const text = fixed(value, Math.max(decimalsIn(range.step), decimalsIn(value)));
      setText(input.previousElementSibling, label);
      setText(input.nextElementSibling, text);
      setAttribute(input, "aria-valuetext", text);
      if (sliding) return;
      Object.assign(input, range);
      input.value = stops ? stops.findIndex((stop) => stop.value === value) : value;
    });
  };
}
