// The page's own elements, and the cover that stands before them while it loads or after a failure.

import { XzReadableStream } from "xz-decompress";
import { decode } from "./base91.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const canvas = /** @type {HTMLCanvasElement} */ (element("glcanvas"));
export const typing = /** @type {HTMLTextAreaElement} */ (element("typing"));
export const [describe, controls, spoken, inside] = ["describe", "controls", "spoken", "inside"].map(element);
export const download = /** @type {HTMLAnchorElement} */ (element("download"));

/** The page as it came, without what a platform or an extension has added. Call it before changing anything. */
export function source() {
  const own = (/** @type {string} */ part) =>
    Array.from(document.querySelectorAll(`${part} .own`), (found) => found.outerHTML).join("\n");
  return `<!doctype html>\n<html lang="en">\n<head>\n${own("head")}\n</head>\n<body>\n${own("body")}\n</body>\n</html>\n`;
}

/** The compiled program, which the page holds as xz in pieces of base 91. */
export function unpackProgram() {
  const pieces = Array.from(document.querySelectorAll(".program"), (piece) => {
    const bytes = decode(piece.textContent, Number(piece.getAttribute("data-bytes")));
    piece.remove();
    return bytes;
  });
  return new Response(new XzReadableStream(new Blob(pieces).stream())).arrayBuffer();
}

export function uncover() {
  element("cover").hidden = true;
}

/** @param {string} sentence */
export function cover(sentence) {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("status").textContent = sentence;
}
