// Recovery saves and preferences, in IndexedDB. The program is given them all at the start, and tells of each change.

const FILES = "files";
/** A browser that has not opened its storage after so many milliseconds is taken to have none. */
const PATIENCE = 5000;

/** @typedef {{ name: string, bytes: Bytes, written: number }} Kept */

/**
 * It tells whether there is any storage.
 * @param {import("./program.js").Program} program
 */
export async function openStorage(program) {
  /** @type {IDBDatabase} */
  let database;
  /** @type {Kept[]} */
  let kept;
  try {
    const opening = indexedDB.open("wildgrid", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "name" });
    database = await Promise.race([outcome(opening), new Promise((_, fail) => setTimeout(fail, PATIENCE))]);
    kept = await outcome(database.transaction(FILES).objectStore(FILES).getAll());
  } catch {
    program.wire.tell("remark", {
      sentence: "This browser keeps nothing for the page, so your work lasts only until it closes. Save still works.",
    });
    return false;
  }
  for (const { name, bytes, written } of kept) {
    program.wire.tell("kept", { name, age: Math.max(0, Date.now() - written) }, bytes);
  }

  let hasComplained = false;
  const complain = () => {
    if (!hasComplained) program.remark("The browser's storage is full or blocked, so use Save to keep your work.");
    hasComplained = true;
  };
  /** @param {(files: IDBObjectStore) => void} make */
  const change = (make) => {
    try {
      const transaction = database.transaction(FILES, "readwrite");
      transaction.onabort = complain;
      make(transaction.objectStore(FILES));
      // A page that is closing would not live to commit it by itself.
      transaction.commit();
    } catch {
      complain();
    }
  };
  program.wire.on("store", ({ name }, bytes) => change((files) => files.put({ name, bytes, written: Date.now() })));
  program.wire.on("discard", ({ name }) => change((files) => files.delete(name)));
  return true;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}
