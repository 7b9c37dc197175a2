// Kept work and preferences. The program has a copy of them all, which is kept up to date with what any tab commits.

import { Database } from "./database.js";

/** The page starts after so many milliseconds, even if its storage has yet to open. */
const WAIT_AT_START = 5000;
/** A read that failed is tried again after so many. */
const RETRY = 2000;
/** @type {Record<string, string>} */
const FAILURES = { QuotaExceededError: "full", TimeoutError: "unanswered" };

/** @typedef {import("./database.js").Kept} Kept */

export class Storage {
  #program;
  /** A browser closes the connection when it clears the storage, and open work is then written again. */
  #database = new Database(() => this.#catchUp());
  /**
   * Each tab says here which file it has changed.
   * @type {BroadcastChannel | undefined}
   */
  #tabs;
  /**
   * When each file that the program has was written.
   * @type {Map<string, number>}
   */
  #known = new Map();
  #lastWritten = 0;
  #retry = 0;

  /** @param {import("./program.js").Program} program */
  constructor(program) {
    this.#program = program;
    program.wire.on("store", ({ name }, bytes) => this.#store(name, bytes));
    program.wire.on("discard", ({ name, stamp }) => this.#discard(name, stamp));
    program.wire.on("persist", () => navigator.storage?.persist?.().catch(() => {}));
  }

  /** Gives the program what is there, and tells whether there is any storage. */
  async open() {
    const isSlow = new Promise((done) => setTimeout(done, WAIT_AT_START));
    try {
      await Promise.race([this.#readAll(), isSlow]);
      this.#tabs = new BroadcastChannel("wildgrid");
    } catch {
      this.#program.remark(
        "This browser keeps nothing for the page, so your work lasts only until it closes. Save still works.",
      );
      return false;
    }
    this.#tabs.onmessage = ({ data }) => this.#read(data);
    // A tab that was frozen has missed what the others said.
    document.addEventListener("visibilitychange", () => document.hidden || this.#catchUp());
    return true;
  }

  /** Storage that is being cleared cannot be read at once. */
  #catchUp() {
    clearTimeout(this.#retry);
    this.#readAll().catch(() => (this.#retry = window.setTimeout(() => this.#catchUp(), RETRY)));
  }

  async #readAll() {
    const all = new Map((await this.#database.all()).map((kept) => [kept.name, kept]));
    for (const name of new Set([...this.#known.keys(), ...all.keys()])) this.#note(name, all.get(name));
    this.#program.tell("listed");
  }

  /**
   * If it cannot be read, the program's copy is only out of date, which loses nothing.
   * @param {string} name
   */
  async #read(name) {
    await this.#database.get(name).then(
      (kept) => this.#note(name, kept),
      () => {},
    );
    this.#program.tell("listed");
  }

  /**
   * @param {string} name
   * @param {Kept | undefined} kept
   */
  #note(name, kept) {
    if (!kept) {
      this.#known.delete(name);
      this.#program.tell("removed", { name });
    } else if (this.#known.get(name) !== kept.written) {
      this.#known.set(name, kept.written);
      const age = Math.max(0, Date.now() - kept.written);
      this.#program.tell("kept", { name, stamp: kept.written, age }, kept.bytes);
    }
  }

  /**
   * @param {string} name
   * @param {Bytes} bytes
   */
  async #store(name, bytes) {
    // Some browsers round the time, and no two writings may have the same.
    this.#lastWritten = Math.max(Date.now(), this.#lastWritten + 1);
    const kept = { name, bytes, written: this.#lastWritten };
    let failure = null;
    try {
      await this.#database.put(kept);
      this.#note(name, kept);
      this.#tabs?.postMessage(name);
    } catch (error) {
      failure = FAILURES[/** @type {Error | null} */ (error)?.name ?? ""] ?? "refused";
    }
    this.#program.tell("stored", { name, failure });
  }

  /**
   * A file that stays comes back to the program, and so to Resume.
   * @param {string} name
   * @param {number} written
   */
  async #discard(name, written) {
    this.#known.delete(name);
    await this.#database.delete(name, written).catch(() => {});
    this.#tabs?.postMessage(name);
    await this.#read(name);
  }
}
