// Starts the program in the page, or says in one sentence why it cannot.

import { listenForFiles } from "./files.js";
import { Keyboard } from "./keyboard.js";
import * as page from "./page.js";
import { listenToPointers } from "./pointer.js";
import { Program } from "./program.js";
import { Reader } from "./reader.js";
import { Storage } from "./storage.js";
import { hireWorkers } from "./workers.js";

const BROWSERS = "Try an up-to-date Chrome, Edge or Firefox.";
/** The smallest module that uses a SIMD instruction. */
const USES_SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

function obstacle() {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(USES_SIMD))) {
    return `Wildgrid cannot run, because this browser has no WebAssembly with SIMD. ${BROWSERS}`;
  }
  // gl.js is handed this same context. egui smooths its own edges.
  if (!page.canvas.getContext("webgl", { alpha: false, antialias: false, depth: false })) {
    return "Wildgrid cannot draw, because WebGL is missing or switched off. Turn on graphics acceleration in the browser's settings, or try another browser.";
  }
  return null;
}

/** The address's fragment, if it is meant as one of our links. Some mail programs escape the equals sign. */
const link = () => (location.hash.startsWith("#open") ? location.hash.replace(/%3D/i, "=") : null);

async function start() {
  const source = new TextEncoder().encode(page.source());
  const module = await WebAssembly.compile(await page.unpackProgram());
  const program = new Program();
  // gl.js would start a loop that never rests, and read the keyboard in a way that loses composed text.
  await program.wire.connect(module, { ...importObject.env, run_animation_loop() {} });
  wasm_exports = program.wire.exports;
  wasm_memory = wasm_exports.memory;

  const [workers, hasStorage] = await Promise.all([hireWorkers(program, module), new Storage(program).open()]);
  const facts = {
    entropy: crypto.getRandomValues(new Uint32Array(2)).reduce((high, low) => (high >>> 11) * 2 ** 32 + low),
    locale: navigator.language,
    user_agent: navigator.userAgent,
    address: /^(https?|file):/.test(location.href) ? location.href : null,
    workers,
    has_storage: hasStorage,
  };
  program.wire.tell("start", facts, source);
  program.start();
  const packed = link() ?? page.inside.textContent;
  if (packed) program.tell("link", { packed });

  const keyboard = new Keyboard(program);
  const reader = new Reader(program);
  program.wire.on("drawn", ({ cursor, caret, spoken, controls }) => {
    page.canvas.style.cursor = cursor;
    keyboard.follow(caret);
    reader.show(spoken, controls);
  });
  listenToPointers(program, keyboard);
  listenForFiles(program);
  listenToWindow(program);
  page.uncover();
  program.answerNow();
}

/** @param {Program} program */
function listenToWindow(program) {
  addEventListener("resize", () => program.wake());
  addEventListener("hashchange", () => link() && program.tell("link", { packed: link() }));
  // A write that begins only as the page goes is not always committed, so the earlier warning is taken too.
  for (const kind of ["beforeunload", "pagehide"]) addEventListener(kind, () => program.tell("leaving"));
  // A page that is hidden may be closed with no further warning.
  document.addEventListener("visibilitychange", () => document.hidden && program.tell("leaving"));
  page.canvas.addEventListener("webglcontextlost", (event) => {
    // Only then does the browser give them back.
    event.preventDefault();
    program.isBlind = true;
    program.tell("leaving");
    page.cover(
      "Waiting for the browser to give Wildgrid its graphics back. If it does not, reload the page, and look for your work under Resume.",
    );
  });
  page.canvas.addEventListener("webglcontextrestored", () => {
    init_webgl(1);
    program.isBlind = false;
    page.uncover();
    program.tell("graphics_restored");
  });

  const tellFullScreen = () => program.tell("full_screen", { on: Boolean(document.fullscreenElement) });
  document.addEventListener("fullscreenchange", tellFullScreen);
  program.wire.on("full_screen", async ({ on }) => {
    try {
      await Promise.resolve();
      await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      program.remark("The browser does not let this page fill the screen.");
      tellFullScreen();
    }
  });
}

const sentence = obstacle();
if (sentence) {
  page.cover(sentence);
} else {
  start().catch((error) => page.cover(`Wildgrid could not start (${error}). Get a fresh copy of the page.`));
}
