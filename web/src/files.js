// Files in, by the picker or by a drop, and files out as downloads.

import { download } from "./page.js";

/** All that comes at once is held in memory. */
const MOST_MIB = 256;
const MOST_FILES = 5000;
/** A download has so many milliseconds to begin. */
const DOWNLOAD_WAIT = 60_000;

/** @typedef {import("./program.js").Program} Program */
/** @typedef {{ name: string, file: File }} Named */

/** @param {Program} program */
export function listenForFiles(program) {
  let isAsking = false;
  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  document.body.append(picker);
  /** @param {File[]} files */
  const answer = (files) => {
    isAsking = false;
    return handOver(program, "picked", async () =>
      files.map((file) => ({ name: file.webkitRelativePath || file.name, file })).filter(isInSight),
    );
  };
  picker.addEventListener("change", () => answer([...(picker.files ?? [])]));
  picker.addEventListener("cancel", () => answer([]));
  // Not every browser tells of Cancel, or of a picker that it would not show.
  addEventListener("pointerdown", () => isAsking && answer([]));
  /** @param {{ accept: string, multiple: boolean, webkitdirectory: boolean }} kind */
  const ask = (kind) => {
    isAsking = true;
    Object.assign(picker, { ...kind, value: "" });
    queueMicrotask(() => picker.click());
  };
  program.wire.on("pick", ({ endings, many }) => {
    // Phones and tablets grey out files whose ending they do not know.
    const accept = matchMedia("(hover: none)").matches ? "" : endings.map((ending) => `.${ending}`).join();
    ask({ accept, multiple: many, webkitdirectory: false });
  });
  program.wire.on("pick_folder", () => ask({ accept: "", multiple: true, webkitdirectory: true }));

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    // The items can be read only until this listener returns.
    const items = [...(event.dataTransfer?.items ?? [])].map((item) => {
      // Chromium cannot read an entry from a page that is itself a file, so only a folder is taken as one.
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? entry : item.getAsFile();
    });
    handOver(program, "dropped", async () => (await Promise.all(items.map((item) => filesIn(item, "")))).flat());
  });

  let [hasWarned, hasJustDownloaded] = [false, false];
  download.addEventListener("click", () => (download.hidden = true));
  program.wire.on("download", ({ name }, bytes) => {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    // Safari drops the second of two downloads from one press, so there it gets a press of its own.
    if (hasJustDownloaded && navigator.vendor.startsWith("Apple")) {
      URL.revokeObjectURL(download.href);
      Object.assign(download, { href, download: name, hidden: false, textContent: `Download ${name} too` });
      return;
    }
    hasJustDownloaded = true;
    queueMicrotask(() => (hasJustDownloaded = false));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WAIT);
    // A frame cannot find out whether its platform lets it download.
    if (window.top !== window && !hasWarned) {
      hasWarned = true;
      program.remark("If no download began, this site blocks them. Open Wildgrid in a tab of its own.");
    }
  });
}

/**
 * A folder's hidden files are left out.
 * @param {Named} named
 */
const isInSight = ({ name }) => !name.includes("/.");

/**
 * @param {Program} program
 * @param {"picked" | "dropped"} kind
 * @param {() => Promise<Named[]>} list
 */
async function handOver(program, kind, list) {
  try {
    const files = await list();
    if (files.length > MOST_FILES || files.reduce((sum, { file }) => sum + file.size, 0) > MOST_MIB * 2 ** 20) {
      program.remark(`In a browser, the limit is ${MOST_MIB} MiB and ${MOST_FILES} files at a time.`);
    } else {
      const contents = await Promise.all(files.map(({ file }) => file.arrayBuffer()));
      for (const [place, { name }] of files.entries()) program.tell("file", { name }, new Uint8Array(contents[place]));
    }
  } catch {
    program.remark("The browser could not read that. For a folder, open it and take the files inside.");
  }
  program.tell(kind);
}

/**
 * A dropped file, or all in a dropped folder but its hidden files.
 * @param {FileSystemEntry | File | null} entry
 * @param {string} folder
 * @returns {Promise<Named[]>}
 */
async function filesIn(entry, folder) {
  if (!entry || (folder && entry.name.startsWith("."))) return [];
  const name = folder + entry.name;
  if (entry instanceof File) return [{ name, file: entry }];
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [{ name, file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  while (files.length <= MOST_FILES) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) break;
    for (const inner of batch) files.push(...(await filesIn(inner, `${name}/`)));
  }
  return files;
}
