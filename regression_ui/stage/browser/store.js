// The stage's state, and its conversation with Python.
//
// A gesture changes the state at once and sends all of it. An answer to an older gesture never replaces the
// state, though its pictures are used if they still apply.
import { clamp } from "./dom.js";
import { outboxOf } from "./outbox.js";

const TOO_LATE = "Your last change was not made: the data or the model had changed in the meantime.";
export const NO_EDITS = { moved: [], added: [], removed: [] };
export const STEPS = ["data", "mean", "sst", "line", "ssr", "ssm", "r2", "f"];

const keyOf = (predictors) => JSON.stringify(predictors.toSorted());

export class Store {
  state = null;
  answer = null;
  resting = null; // { picture, change } for the state, as far as it is known
  stale = false; // whether it is still the one for an earlier state
  peek = null; // { picture, change, message, stale } while a pointer is down
  busy = false; // a gesture is under way
  ui = {}; // what only the browser needs to know
  #heldAnswer = null;
  #outbox = null;
  #signal;

  constructor(signal) {
    this.#signal = signal;
  }

  get shown() {
    return this.peek ?? this.resting;
  }

  get picture() {
    return this.shown.picture;
  }

  get settled() {
    return this.#outbox.gestures.length === 0;
  }

  get edited() {
    return Object.values(this.state.whatIf).some((edits) => edits.length > 0);
  }

  // Whether the figure is being built step by step.
  get stepping() {
    return Boolean(this.state.lecture || this.ui.touring);
  }

  advance(by) {
    const step = STEPS[clamp(STEPS.indexOf(this.ui.step) + by, 0, STEPS.length - 1)];
    this.note({ step, enlarged: null, ...(this.ui.touring && { selected: null, message: "" }) });
  }

  reveals(step) {
    return STEPS.indexOf(step) <= STEPS.indexOf(this.stepping ? this.ui.step : this.answer.layout.reveal);
  }

  label(name) {
    return this.answer.variables.find(([variable]) => variable === name)?.[1] ?? name;
  }

  kind(name) {
    return this.answer.variables.find(([variable]) => variable === name)?.[2];
  }

  receive(answer) {
    if (this.busy) {
      this.#heldAnswer = answer;
      return;
    }
    const before = this.answer;
    const outbox = this.#outbox ?? this.#connect(answer.key);
    const restarted = Boolean(before) && answer.session !== before.session;
    // A restarted server that got the same data from the address lacks only what the stage did to them.
    const sameWork =
      answer.edition === outbox.edition || (restarted && answer.source && answer.source === before.source);
    this.answer = answer;
    outbox.edition = answer.edition;
    outbox.answered(answer.seq);

    const tooLate = !sameWork && !this.settled;
    if (!sameWork) outbox.gestures = [];
    if (!sameWork || !before) {
      const { step = "data", masked, hintless, guess, touring, enlarged } = this.ui; // a lecture goes on after Undo
      this.ui = { step, masked, hintless, guess, touring, enlarged, earlier: [] };
    }

    if (sameWork && restarted) this.#resume(this.state);
    else if (this.settled) this.#adopt(before);
    else if (!before) this.#resume(outbox.gestures.at(-1).state);
    else if (answer.state.context === this.state.context) this.#catchUp();
    if (tooLate) this.ui.message = TOO_LATE;
    this.onChange();
  }

  // What Python has sent for these predictors, if anything. Only for one step from the answer's own model does
  // it know the sentence, and what the model's rules make of them.
  lookUp(wanted, from = this.state.predictors) {
    const { state, picture, ahead } = this.answer;
    if (state.context !== this.state.context) return null;
    const key = keyOf(wanted);
    if (key === keyOf(state.predictors)) return { picture, change: this.#isAnswered(from) ? this.answer.change : null };
    if (this.#isAnswered(from)) return ahead.find((step) => keyOf(step.wanted) === key) ?? null;
    const step = ahead.find(({ predictors }) => keyOf(predictors) === key);
    return step ? { picture: step.picture } : null;
  }

  setPredictors(wanted) {
    const current = this.state.predictors;
    if (keyOf(wanted) === keyOf(current)) {
      this.adjust({ predictors: wanted });
      return;
    }
    const known = this.lookUp(wanted);
    this.ui = { ...this.ui, earlier: [], bestShown: false, previous: current };
    this.#send({ predictors: wanted, ownLine: null });
    this.#arrive(known);
    this.onChange();
  }

  // A change that makes every picture sent so far useless. `picture` stands in until Python answers.
  commit(patch, picture = null, action = {}) {
    this.#rest(picture && { picture });
    this.#send({ ...patch, context: this.state.context + 1 }, action);
    this.onChange();
  }

  // A change that leaves the numbers as they are.
  adjust(patch) {
    this.#send(patch);
    this.onChange();
  }

  note(ui) {
    Object.assign(this.ui, ui);
    this.onChange();
  }

  begin() {
    this.busy = true;
  }

  preview(shown) {
    this.peek = shown;
    this.onChange();
  }

  // Ends a gesture. `conclude` makes its change, if it has one.
  end(conclude) {
    const held = this.#heldAnswer;
    this.busy = false;
    this.peek = this.#heldAnswer = null;
    if (held && held.edition !== this.answer.edition) {
      this.receive(held);
      return;
    }
    conclude?.();
    if (held) this.receive(held);
    else if (!conclude) this.onChange();
  }

  #isAnswered(predictors) {
    return Boolean(predictors) && keyOf(predictors) === keyOf(this.answer.state.predictors);
  }

  #rest(shown) {
    this.stale = !shown;
    this.resting = shown ?? this.resting;
  }

  #connect(key) {
    this.#outbox = outboxOf(key);
    this.#outbox.deliver = (message) => {
      if (this.#signal.aborted) return true;
      if (!this.busy) this.streamlit.setStateValue("message", message);
      return !this.busy;
    };
    return this.#outbox;
  }

  #send(patch, action = {}) {
    const before = this.state.predictors;
    this.state = { ...this.state, ...patch };
    this.ui.message = "";
    this.#outbox.add({ state: this.state, before, ...action });
  }

  #adopt(earlier) {
    const { state, picture, change, notice, seq, edition } = this.answer;
    this.state = state;
    this.#rest({ picture, change });
    const isRepeat = seq === earlier?.seq && edition === earlier.edition && notice === earlier.notice;
    if (notice && !isRepeat) this.ui.message = notice;
  }

  // The answer has every edit, and is behind only in predictors or looks. A next drag starts from its picture.
  #catchUp() {
    const { whatIf, seen } = this.answer.state;
    this.state = { ...this.state, whatIf, seen };
    const known = this.lookUp(this.state.predictors, this.ui.previous ?? null);
    if (known && (this.stale || this.resting.picture.live)) this.#arrive(known);
  }

  #arrive(step) {
    this.#rest(step);
    if (!step?.notice) return;
    this.state = { ...this.state, predictors: step.predictors };
    this.ui.message = step.notice;
  }

  // Tells Python where the stage stands, when it may have missed that.
  #resume(state) {
    const { picture, state: theirs } = this.answer;
    this.resting ??= { picture };
    this.stale = true;
    this.state = state;
    this.#send({ context: Math.max(state.context, theirs.context) + 1 }, this.settled ? { before: null } : {});
  }
}
