// The numbers: the card beside the panels, each panel's sum, and what a screen reader is told.
import { openDialog, setText, show } from "./dom.js";
import { number } from "./format.js";
import { coefficients } from "./preview.js";

export function results({ root, store, find }) {
  const slots = [...root.querySelectorAll("[data-number]")];
  const staged = [...root.querySelectorAll("[data-step]")];
  const card = find(".results");
  const [equation, sentence, problem] = [".equation", ".sentence", ".problem"].map(find);
  find(".show-details").onclick = () => openDialog(find(".details"));

  function equationOf(picture) {
    const { scene, own, simple, live, words } = picture;
    if (!own && !live) return words.equation;
    if (!simple) return `Predicted ${scene.yAxis.title} = …`;
    const [b0, b1] = own ? [picture.numbers.b0, picture.numbers.b1] : coefficients(picture).map((b) => number(b));
    const slope = b1.startsWith("−") ? `− ${b1.slice(1)}` : `+ ${b1}`;
    return `${own ? "Your line:" : "Predicted"} ${scene.yAxis.title} = ${b0} ${slope} × ${scene.xAxis.title}`;
  }

  // The one thing to notice.
  function sentenceOf({ against, live, own, parts, words }, change) {
    if (own) return "";
    if (live) return "Let go to see p, and what the numbers mean.";
    if (against) return against.words;
    if (change?.sentence) return change.sentence;
    const isPlain = parts.length < 2 || !store.picture.chance || !store.answer.layout.chips;
    return isPlain ? words.summary : "Shares are in order of entry: reorder the chips and SSm stays the same.";
  }

  function announcement({ numbers, own, problem: fault }) {
    if (fault) return fault;
    if (store.ui.masked || !store.reveals("f")) return "";
    if (own) return `Your SSr is ${numbers.residual}, which is ${numbers.excess} above the minimum.`;
    return `R squared is ${numbers.r2}. ${numbers.p ? `F is ${numbers.f}, ${numbers.p}.` : "There is no F."} ${store.shown.change?.sentence ?? ""}`;
  }

  return () => {
    const { picture, shown, ui, answer } = store;
    const { numbers = {}, words = {}, own, live } = picture;
    show(card, answer.layout.results);
    root.classList.toggle("masked", Boolean(ui.masked));
    root.classList.toggle("live", Boolean(live));
    root.classList.toggle("has-problem", Boolean(picture.problem));
    root.classList.toggle("has-own-line", Boolean(own));
    root.classList.toggle("against", Boolean(picture.against));
    for (const slot of slots) setText(slot, ui.masked ? "?" : (numbers[slot.dataset.number] ?? ""));
    for (const part of staged) part.classList.toggle("unrevealed", !store.reveals(part.dataset.step));
    setText(problem, picture.problem ?? "");
    setText(find(".cases"), words.cases ?? "");
    setText(find(".left-out"), words.leftOut ?? "");
    setText(find(".drawing"), picture.scene?.note ?? "");
    if (!store.busy && !store.stale && !live) setText(find(".announcer"), announcement(picture));
    if (picture.problem) return;

    setText(equation, equationOf(picture));
    equation.classList.toggle("long", equation.textContent.length > 64);
    setText(sentence, sentenceOf(picture, shown.change));
    sentence.classList.toggle("news", Boolean(shown.change?.sentence) && !live && !picture.against);
    setText(find(".change"), live || own ? "" : (shown.change?.test ?? ""));
    setText(find(".whole-equation"), words.equation);
    setText(find(".summary"), words.summary);
    setText(find(".remarks"), picture.scene.remarks);
    setText(find(".best"), own && ui.bestShown ? `Best line: ${words.equation}` : "");
  };
}
