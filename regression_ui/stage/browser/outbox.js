// Gestures on their way to Python. Each is numbered, and is sent again until an answer bears its number.
import { heldNames } from "./pictures.js";

const RESEND_MS = 4000;
const BUSY_MS = 50;
const QUICK_MS = 150; // nobody makes a second drop within this time
// Sending again would start a slow fit all over, and so for ever.
const AT_WORK = '[data-test-script-state="running"][data-test-connection-state="CONNECTED"]';

// By stage. They outlive it, because Streamlit takes a stage off the page while it restores a visit.
const outboxes = new Map();

export function outboxOf(key) {
  if (!outboxes.has(key)) outboxes.set(key, new Outbox());
  return outboxes.get(key);
}

class Outbox {
  gestures = [];
  edition = null; // of the work that they are meant for
  seq = 0;
  deliver = () => true; // sends a message, or returns false if this is a bad moment
  #timer = 0;
  #addedAt = 0;
  #near = false; // whether Python has ever answered quickly; if so it need not answer two chips ahead

  add(gesture) {
    this.seq += 1;
    this.#addedAt = performance.now();
    this.gestures.push({ ...gesture, seq: this.seq, near: this.#near });
    // Sending makes Streamlit redraw its page, so it waits until the new numbers are on screen.
    requestAnimationFrame(() => this.#post(0));
  }

  answered(seq) {
    this.#near ||= this.gestures.at(-1)?.seq === seq && performance.now() - this.#addedAt < QUICK_MS;
    this.gestures = this.gestures.filter((gesture) => gesture.seq > seq);
    this.seq = Math.max(this.seq, seq);
  }

  #post(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const { gestures, edition, seq } = this;
      if (gestures.length === 0) return;
      if (delay === RESEND_MS && document.querySelector(AT_WORK)) return this.#post(RESEND_MS);
      // Streamlit drops what is sent while the connection is down, and ignores a message equal to the last.
      const delivered = this.deliver({ gestures: [...gestures], edition, seq, held: heldNames(), sent: Date.now() });
      this.#post(delivered ? RESEND_MS : BUSY_MS);
    }, delay);
  }
}
