// Show me: a lecture's eight steps, with a line of text each. Everything else keeps working meanwhile.
import { setText, show } from "./dom.js";
import { STEPS } from "./store.js";

export function tourText({ picture: { scene, numbers }, ui, state }) {
  const it = scene.depth ? "plane" : ["straight", "diagonal"].includes(scene.shape) ? "line" : "model";
  const outcome = scene.yAxis.title;
  return {
    data: `Each dot is one case. The higher the dot, the higher its ${outcome}. Why do the cases differ?`,
    mean: `If you know nothing else about a case, your best guess is the mean: ${scene.meanLabel}.`,
    sst: `That guess misses. Square each miss and add them up: SSt = ${numbers.total}, all there is to explain.`,
    line: state.predictors.length
      ? `The ${it} uses what is in the model to guess better. It keeps the squared misses as small as it can.`
      : "Without a predictor the model can only guess the mean. Add one, and watch the guesses change.",
    ssr: `Square and add what the ${it} still misses: SSr = ${numbers.residual}, the part that is left over.`,
    ssm: `From the mean to the ${it} is what you gained. Squared and added: SSm = ${numbers.model}, the part explained.`,
    r2: `R² is the explained share of the whole: SSm ÷ SSt = ${numbers.r2}. It runs from 0 (nothing) to 1 (everything).`,
    f: "F sets explained against left over, each per degree of freedom. By chance alone it is usually near 1.",
  }[ui.step];
}

export function tour({ root, store, find }) {
  const [start, controls, lesson] = ['[data-tool="tour"]', ".tour", ".lesson"].map(find);
  const [back, next, close] = [".tour-back", ".tour-next", ".tour-close"].map(find);
  let isSeen = false;

  // Streamlit may drop this, so each step says it again until Python knows.
  function markSeen() {
    isSeen = true;
    if (!store.answer.layout.tourSeen) store.streamlit.setTriggerValue("tour", "seen");
  }
  for (const button of [start, next, close]) button.addEventListener("click", markSeen);

  start.onclick = () => {
    store.note({ touring: true, step: STEPS[0], enlarged: null, selected: null, adding: false, message: "" });
    next.focus({ preventScroll: true });
  };
  back.onclick = () => store.advance(-1);
  next.onclick = () => {
    store.advance(1);
    if (next.hidden) lesson.focus({ preventScroll: true });
  };
  lesson.onclick = () => store.streamlit.setTriggerValue("tour", "lesson");
  close.onclick = () => {
    store.note({ touring: false });
    start.focus({ preventScroll: true });
  };

  return () => {
    const { state, picture, ui, answer } = store;
    // The text is about the best fit, set against the mean.
    const applies = !(state.lecture || state.tool || picture.against || picture.problem);
    ui.touring &&= applies;
    const step = STEPS.indexOf(ui.step);
    root.classList.toggle("touring", Boolean(ui.touring));
    show(start, answer.layout.tools.includes("tour") && applies && !ui.touring);
    start.classList.toggle("loud", !isSeen && !answer.layout.tourSeen);
    show(controls, ui.touring);
    setText(find(".tour-step"), `${step + 1}/${STEPS.length}`);
    back.disabled = step === 0;
    show(next, step < STEPS.length - 1);
    show(lesson, next.hidden);
  };
}
