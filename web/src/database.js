// IndexedDB, with a connection that is opened again whenever the browser closes it.

const FILES = "files";
/** What the browser has not done after so many milliseconds is given up. */
const PATIENCE = 20_000;

/**
 * @typedef {object} Kept
 * @property {string} name
 * @property {Bytes} bytes
 * @property {number} written The time, which also tells one writing of a file from the next.
 */

export class Database {
  /** @type {IDBDatabase | null} */
  #connection = null;
  /** @type {Promise<IDBDatabase> | null} */
  #opening = null;

  #afterClosing;

  /** @param {() => void} afterClosing It is called when the browser has closed the connection. */
  constructor(afterClosing) {
    this.#afterClosing = afterClosing;
  }

  /** @returns {Promise<Kept[]>} */
  all() {
    return this.#transact("readonly", (files) => files.getAll());
  }

  /**
   * @param {string} name
   * @returns {Promise<Kept | undefined>}
   */
  get(name) {
    return this.#transact("readonly", (files) => files.get(name));
  }

  /** @param {Kept} kept */
  put(kept) {
    return this.#transact("readwrite", (files) => {
      const request = files.put(kept);
      // A page that is closing would not live to commit it by itself.
      files.transaction.commit();
      return request;
    });
  }

  /**
   * Deletes a file, unless it has been written again.
   * @param {string} name
   * @param {number} written
   */
  delete(name, written) {
    return this.#transact("readwrite", (files) => {
      const request = files.get(name);
      request.onsuccess = () => request.result?.written === written && files.delete(name);
      return request;
    });
  }

  /**
   * It ends only once the browser has committed the work. With a connection, the work is begun before this returns.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(files: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<T>}
   */
  async #transact(mode, work) {
    try {
      const transaction = this.#begin(mode) ?? (await this.#connect()).transaction(FILES, mode);
      const request = work(transaction.objectStore(FILES));
      return await patiently((done, fail) => {
        transaction.oncomplete = () => done(request.result);
        transaction.onabort = () => fail(transaction.error);
      });
    } catch (error) {
      // The next write may come as the page closes, with no time to connect.
      this.#disconnect();
      this.#connect().catch(() => {});
      throw error;
    }
  }

  /**
   * A connection may have been closed with no word of it.
   * @param {IDBTransactionMode} mode
   */
  #begin(mode) {
    try {
      return this.#connection?.transaction(FILES, mode);
    } catch {
      this.#disconnect();
      return undefined;
    }
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = null;
  }

  #connect() {
    this.#opening ??= patiently((done, fail) => {
      const request = indexedDB.open("wildgrid", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: "name" });
      request.onerror = () => fail(request.error);
      request.onsuccess = () => {
        this.#disconnect();
        this.#connection = request.result;
        this.#connection.onversionchange = () => this.#disconnect();
        this.#connection.onclose = this.#afterClosing;
        done(request.result);
      };
    }).finally(() => (this.#opening = null));
    return this.#opening;
  }
}

/**
 * A promise that fails if it is neither kept nor broken in time.
 * @param {(done: (value: any) => void, fail: (error: unknown) => void) => void} begin
 * @returns {Promise<any>}
 */
function patiently(begin) {
  let timer = 0;
  return new Promise((done, fail) => {
    timer = window.setTimeout(() => fail(new DOMException("", "TimeoutError")), PATIENCE);
    begin(done, fail);
  }).finally(() => clearTimeout(timer));
}
