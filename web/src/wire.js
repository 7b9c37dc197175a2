// Messages to and from the compiled program: a head of JSON, and a body of bytes.

export const NOTHING = new Uint8Array(0);

/** One instance of the program, in the page or in a worker. */
export class Wire {
  /** @type {Map<string, (head: never, body: Bytes) => void>} */
  #listeners = new Map();

  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, unknown>} env The graphics, which a worker does without.
   */
  async connect(module, env) {
    const own = { wildgrid_now: () => performance.now(), wildgrid_say: this.#receive.bind(this) };
    /** @type {Record<string, Record<string, any>>} */
    const imports = { env: { ...env, ...own } };
    // Some crates ask for wasm-bindgen's functions, and never call them.
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      (imports[group] ??= {})[name] ??= () => unavailable(name);
    }
    const instance = await WebAssembly.instantiate(module, imports);
    this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  }

  /** @type {Exports | undefined} */
  #exports;

  get exports() {
    return this.#exports ?? unavailable("The program");
  }

  /**
   * A listener runs in the middle of the program, and so must not call it.
   * @template {keyof Said} Kind
   * @param {Kind} kind
   * @param {(head: Said[Kind], body: Bytes) => void} listener
   */
  on(kind, listener) {
    this.#listeners.set(kind, listener);
  }

  /**
   * @param {string} kind
   * @param {object} fields
   * @param {Uint8Array} body
   */
  tell(kind, fields = {}, body = NOTHING) {
    const head = new TextEncoder().encode(JSON.stringify({ kind, ...fields }));
    this.fillInbox(head, body);
    this.exports.wildgrid_hear(head.length);
  }

  /**
   * @param {Uint8Array} first
   * @param {Uint8Array} second
   */
  fillInbox(first, second) {
    const start = this.exports.wildgrid_inbox(first.length + second.length) >>> 0;
    const inbox = new Uint8Array(this.exports.memory.buffer, start);
    inbox.set(first);
    inbox.set(second, first.length);
  }

  /** @param {number[]} places The start and the length of the head, and of the body. */
  #receive(...places) {
    const [head, body] = [0, 2].map((at) =>
      new Uint8Array(this.exports.memory.buffer, places[at] >>> 0, places[at + 1] >>> 0).slice(),
    );
    const message = JSON.parse(new TextDecoder().decode(head));
    this.#listeners.get(message.kind)?.(/** @type {never} */ (message), body);
  }
}

/**
 * @param {string} name
 * @returns {never}
 */
function unavailable(name) {
  throw new Error(`${name} is not available here`);
}
