// This tab's side of browser_copy.py. Each note says what the server knows and needs, and the tab sends the
// difference until a note shows that it has arrived. It never looks inside a record.
const POINTER = "regression-lab-work";
const PIECE_BYTES = 1_500_000;
const MOST_RECENT = 12;
const RESEND_MS = 4000;
const QUIET_MS = 600;

const app = () => document.querySelector('[data-testid="stApp"]');
const isConnected = () => app().dataset.testConnectionState === "CONNECTED";

// Which work this tab showed last: it tells a reload from a new tab. Blocked storage throws.
function pointer(act) {
  try {
    return act(sessionStorage);
  } catch {
    return null;
  }
}

function base64(bytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export class Tab {
  #storage;
  #queue;
  #send = null;
  #note = null;
  // New with each page load, so that no two tabs write to the same row, not even a tab and its duplicate.
  #name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #pointedAt = pointer((kept) => kept.getItem(POINTER));
  #work = null; // the newest that this page was sent
  #progress = new Map(); // likewise
  #table = null; // the one on its way to the server
  #handed = null; // the text of the stored work that the server was given last
  #sent = { text: "", at: 0, patience: 0 };
  #timer = 0;
  #lastInput = 0;
  #lastNote = 0;
  #isForgotten = false;
  #otherTabs = new BroadcastChannel("regression-lab-forget");

  constructor(storage) {
    this.#storage = storage;
    this.#queue = storage.tidy();
    this.#otherTabs.onmessage = () => this.#inTurn(() => this.#forget());
    // After a reconnection Streamlit goes on showing the old page, though its visit may be gone.
    new MutationObserver(() => isConnected() && this.#send({})).observe(app(), {
      attributeFilter: ["data-test-connection-state"],
    });
    for (const type of ["pointermove", "pointerdown", "pointerup", "keydown"]) {
      addEventListener(type, (event) => this.#notice(event), { capture: true, passive: true });
    }
    addEventListener("beforeunload", (event) => {
      const hasWork = this.#work?.worth_keeping || this.#progress.size > 0;
      if (hasWork && !storage.keeps && !this.#isForgotten) event.preventDefault();
    });
  }

  receive(note, table, send) {
    this.#send = send;
    this.#lastNote = Date.now();
    this.#inTurn(async () => {
      this.#note = note;
      if (note.forget) {
        this.#otherTabs.postMessage(null);
        return this.#forget();
      }
      if (note.work) await this.#keepWork(note.work, note.continues);
      if (note.table) await this.#storage.put("tables", { id: note.table, bytes: table.slice().buffer });
      await this.#keepProgress(note.progress);
      await this.#reply();
    });
  }

  #inTurn(task) {
    this.#queue = this.#queue.then(() => this.#isForgotten || task()).catch(reportError);
  }

  async #keepWork(work, continues) {
    const id = `${this.#name}/${work.source}`;
    if (work.text === this.#work?.text) return;
    this.#work = { ...work, id, used: Date.now() };
    if (!work.worth_keeping) return pointer((kept) => kept.removeItem(POINTER));
    await this.#storage.put("works", this.#work);
    pointer((kept) => kept.setItem(POINTER, id));
    const parent = continues && continues !== id && (await this.#storage.get("works", continues));
    // If another tab has changed it since, it is that tab's work and stays on the list.
    const isSuperseded = parent?.source === work.source && !parent.continued && parent.text === this.#handed;
    if (isSuperseded && this.#storage.keeps) await this.#storage.put("works", { ...parent, continued: true });
  }

  async #keepProgress({ entries, drafts }) {
    for (const [id, text] of Object.entries(entries)) {
      if (text === this.#progress.get(id)) continue;
      this.#progress.set(id, text);
      if (text === null) await this.#storage.delete("progress", id);
      else await this.#storage.put("progress", { id, text, used: Date.now(), private: id.startsWith(drafts) });
    }
  }

  async #forget() {
    this.#isForgotten = true;
    await this.#storage.clear();
    pointer((kept) => kept.removeItem(POINTER));
    location.replace(location.pathname);
  }

  async #reply() {
    clearTimeout(this.#timer);
    const later = (wait) => {
      this.#timer = setTimeout(() => this.#inTurn(() => this.#reply()), wait);
    };
    const message = await this.#difference(this.#note);
    const text = JSON.stringify(message, (key, value) => (key === "content" ? undefined : value));
    const isRepeat = text === this.#sent.text;
    const due = isRepeat ? this.#sent.at + this.#sent.patience - Date.now() : 0;
    if (text === "{}") {
      this.#sent.text = "";
    } else if (due > 0 || !(this.#note.need || this.#isQuiet())) {
      later(Math.max(due, 100));
    } else {
      // Streamlit drops a trigger that meets another run, or a connection that is down.
      this.#sent = { text, at: Date.now(), patience: isRepeat ? 2 * this.#sent.patience : RESEND_MS };
      this.#send(message);
      later(this.#sent.patience);
    }
  }

  // A message starts a run, which would cut short the student's own, or close their dialog.
  #isQuiet() {
    const isIdle = app().dataset.testScriptState === "notRunning" && Date.now() - this.#lastInput > QUIET_MS;
    return isIdle && isConnected() && !document.querySelector('[data-testid="stDialog"]');
  }

  // The server may have dropped an idle visitor's table. Their first move brings it back, ahead of their click.
  #notice(event) {
    if (this.#note?.idle_seconds && Date.now() - this.#lastNote > 1000 * this.#note.idle_seconds && this.#isQuiet()) {
      this.#lastNote = Date.now();
      this.#send({});
    }
    if (event.type !== "pointermove" || event.buttons) this.#lastInput = Date.now();
  }

  async #difference({ need, greeted, unconfirmed, listed, keeps, wants_private }) {
    const message = {};
    if (!greeted) {
      const hello = await this.#hello(wants_private);
      if (need || hello.work || Object.keys(hello.progress).length > 0) message.hello = hello;
    }
    if (!greeted || listed !== null) {
      const recent = await this.#recent();
      const stamp = recent.map(({ id, model }) => id + model).join();
      if (stamp !== (listed ?? "")) message.recent = { stamp, works: recent };
    }
    if (need?.work) message.work = await this.#hand(need.work);
    if (need?.table) message.piece = await this.#piece(need);
    else this.#table = null;
    for (const id of unconfirmed) message.held = { ...message.held, [id]: await this.#storage.has("tables", id) };
    if (keeps !== this.#storage.keeps) message.keeps = this.#storage.keeps;
    return message;
  }

  async #hello(wantsPrivate) {
    const rows = (await this.#storage.all("progress")).filter(({ text }) => typeof text === "string");
    const progress = Object.fromEntries(rows.map(({ id, text }) => [id, text]));
    if (this.#work && this.#note.need && !this.#note.drawn) {
      return { progress, work: { id: this.#work.id, text: this.#work.text }, was_open: true };
    }
    let id = this.#pointedAt;
    if (wantsPrivate && (!id || (await this.#storage.get("works", id))?.linkable)) {
      id = (await this.#storage.all("works")).find((work) => !work.linkable)?.id;
    }
    return { progress, work: id ? await this.#hand(id) : null };
  }

  async #hand(id) {
    const work = await this.#storage.get("works", id);
    this.#handed = work?.text;
    return { id, text: work ? String(work.text) : null };
  }

  async #recent() {
    const listed = new Map();
    for (const work of await this.#storage.all("works")) {
      // Two tabs may each have a model of the same own data. Of an example, the latest is enough.
      const kind = work.linkable ? work.source : work.source + work.model;
      if (!work.continued && !listed.has(kind)) listed.set(kind, work);
    }
    const others = [...listed.values()].filter(({ id }) => id !== this.#work?.id).slice(0, MOST_RECENT);
    return others.map(({ id, name, model }) => ({ id, name: String(name), model: String(model) }));
  }

  async #piece({ table, start }) {
    if (this.#table?.id !== table) this.#table = await this.#storage.get("tables", table);
    const bytes = this.#table?.bytes;
    if (!(bytes instanceof ArrayBuffer)) return { table, start, size: 0, content: "" };
    return { table, start, size: bytes.byteLength, content: await base64(bytes.slice(start, start + PIECE_BYTES)) };
  }
}
