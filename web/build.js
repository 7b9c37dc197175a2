// Puts the compiled program, miniquad's gl.js and our own script into one page.
// Usage: node build.js PROGRAM.wasm GL.js OUT.html

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync, transformSync } from "esbuild";
import { encode } from "./src/base91.js";

const MOST_BYTES = 6_000_000;
/** The program comes in so many pieces, and the progress bar moves after each. */
const PIECES = 20;

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
function bundle(entry, define = {}) {
  const options = {
    entryPoints: [beside(entry)],
    bundle: true,
    minify: true,
    target: "es2020",
    define,
    alias: { "stream/web": beside("src/streams.js") },
  };
  return buildSync({ ...options, write: false }).outputFiles[0].text;
}

/** @param {Buffer} wasm */
function pieces(wasm) {
  // A browser can undo gzip by itself, but the page would then be half as large again.
  // WebAssembly is not aligned, so a byte's place says nothing of it, and the byte before says much.
  const options = ["--check=crc32", "--threads=1", "--lzma2=preset=6,dict=32MiB,pb=0,lc=4,nice=273"];
  const packed = execFileSync("xz", options, { input: wasm, maxBuffer: Infinity });
  const size = Math.ceil(packed.length / PIECES);
  const piece = (/** @type {number} */ place) => {
    const bytes = packed.subarray(place * size, (place + 1) * size);
    return (
      `<script class="program" type="text/plain" data-bytes="${bytes.length}">${encode(bytes)}</script>` +
      `<script>document.getElementById("progress").value=${(place + 1) / (PIECES + 1)}</script>`
    );
  };
  return Array.from({ length: PIECES }, (_, place) => piece(place)).join("\n");
}

const [wasm, gl, out] = process.argv.slice(2);
/** @type {Record<string, string>} */
const parts = {
  icon: `data:image/svg+xml;base64,${readFileSync(beside("../assets/icon.svg"), "base64")}`,
  program: pieces(readFileSync(wasm)),
  gl: transformSync(readFileSync(gl, "utf8"), { minifyWhitespace: true }).code,
  script: bundle("src/main.js", { WORKER_SCRIPT: JSON.stringify(bundle("src/worker.js")) }),
};
const page = readFileSync(beside("page.html"), "utf8").replace(/{{(\w+)}}/g, (_, name) => parts[name]);
const bytes = Buffer.byteLength(page);
writeFileSync(out, page);
console.log(`Wrote ${out}: ${(bytes / 1e6).toFixed(2)} MB.`);
if (bytes > MOST_BYTES) {
  console.error(`The page is larger than the limit of ${MOST_BYTES / 1e6} MB.`);
  process.exitCode = 1;
}
