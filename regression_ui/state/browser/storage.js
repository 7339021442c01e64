// IndexedDB. What it refuses stays in memory, so that the work still outlives a restart of the server.
//
// Users store these rows, so a later release must still read them: see docs/formats.md.
const DATABASE = "regression-lab";
const STORES = ["works", "tables", "progress"];
const PRIVATE_MS = 30 * 24 * 60 * 60 * 1000;
const MOST_SPARE_WORKS = 40;
const LONGEST_OPENING_MS = 8000;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const latestFirst = (one, other) => other.used - one.used;

function openDatabase(onAnswer) {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => STORES.map((name) => request.result.createObjectStore(name, { keyPath: "id" }));
  const tooLate = new Promise((_, reject) => setTimeout(reject, LONGEST_OPENING_MS));
  return Promise.race([result(request).finally(onAnswer), tooLate]);
}

export class Storage {
  #database = null;
  #isBlocked = false;
  #opening = null;
  #refused = Object.fromEntries(STORES.map((name) => [name, new Map()]));

  get keeps() {
    return !this.#isBlocked && STORES.every((name) => this.#refused[name].size === 0);
  }

  async get(name, id) {
    return this.#refused[name].get(id) ?? (await this.#read(name, (store) => store.get(id)));
  }

  async has(name, id) {
    return this.#refused[name].has(id) || (await this.#read(name, (store) => store.count(id))) > 0;
  }

  async all(name) {
    const stored = (await this.#read(name, (store) => store.getAll())) ?? [];
    return [...stored.filter(({ id }) => !this.#refused[name].has(id)), ...this.#refused[name].values()].sort(
      latestFirst,
    );
  }

  async put(name, row) {
    if (await this.#write((stores) => stores[name].put(row))) this.#refused[name].delete(row.id);
    else this.#refused[name].set(row.id, row);
  }

  async delete(name, id) {
    this.#refused[name].delete(id);
    await this.#write((stores) => stores[name].delete(id));
  }

  clear() {
    return this.#write((stores) => STORES.map((name) => stores[name].clear()));
  }

  // Removes own data that went unused, the oldest work that nobody will miss, and tables that no work names.
  tidy() {
    const hasExpired = (row) => row.private && Date.now() - row.used > PRIVATE_MS;
    return this.#write(async ({ works, tables, progress }) => {
      const all = (await result(works.getAll())).sort(latestFirst);
      const spare = [all.filter((work) => work.continued), all.filter((work) => !work.continued && !work.private)];
      const gone = new Set([...all.filter(hasExpired), ...spare.flatMap((some) => some.slice(MOST_SPARE_WORKS))]);
      const named = new Set(all.filter((work) => !gone.has(work)).flatMap((work) => work.tables));
      for (const { id } of gone) works.delete(id);
      for (const id of await result(tables.getAllKeys())) if (!named.has(id)) tables.delete(id);
      for (const { id } of (await result(progress.getAll())).filter(hasExpired)) progress.delete(id);
    });
  }

  async #read(name, ask) {
    try {
      return await result(ask((await this.#begin(name, "readonly")).objectStore(name)));
    } catch {
      return undefined;
    }
  }

  // Whether it was written.
  async #write(act) {
    try {
      const transaction = await this.#begin(STORES, "readwrite");
      const ended = new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => resolve(false);
      });
      await act(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
      return await ended;
    } catch {
      return false;
    }
  }

  async #begin(names, mode) {
    try {
      return (await this.#database).transaction(names, mode);
    } catch {
      // It is not open yet, or a phone closed it while the page was in the background.
      this.#database = this.#open();
      return (await this.#database).transaction(names, mode);
    }
  }

  async #open() {
    this.#isBlocked = true;
    // A request may never be answered. Until it is, nobody waits for it a second time.
    this.#opening ??= openDatabase(() => {
      this.#opening = null;
    });
    const database = await this.#opening;
    database.onversionchange = () => database.close();
    this.#isBlocked = false;
    return database;
  }
}
