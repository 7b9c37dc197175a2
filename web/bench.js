// The page's speed beside the desktop program's, its gain from a second worker, and how well it rests.
// Build both first: cargo build --release && scripts/build-web.sh

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { Visitor, desktop, inRepository, launchOptions } from "./tests/visitor.js";

process.env.WILDGRID ??= inRepository("target/release/wildgrid");
const ROUNDS = 3;
const REST = 3000;
/** Each is a sweep of some seconds, which the desktop does on one thread and the page on one worker. */
const SWEEPS = {
  ocean: "ocean --set width=1024 --set height=1024 --repeats 4 --steps 500",
  foodweb: "foodweb --set width=200 --set height=200 --repeats 64 --steps 600",
};

const folder = mkdtempSync(join(tmpdir(), "wildgrid-"));
const browser = await chromium.launch(launchOptions());

/** Runs in the page: it offers so many cores, and times its workers and counts its frames. @param {number} cores */
function watch(cores) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
  window.Worker = class extends Worker {
    /** @param {string | URL} script */
    constructor(script) {
      super(script);
      performance.mark("hired");
    }
    terminate() {
      performance.mark("dismissed");
      super.terminate();
    }
  };
  const ask = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => (performance.mark("frame"), ask(draw));
}

/** @param {number} cores */
async function visit(cores) {
  // With no graphics card, frames take their time from the workers, so the window is the smallest that fits.
  const visitor = new Visitor(await browser.newPage({ viewport: { width: 683, height: 384 } }), folder);
  await visitor.page.addInitScript(watch, cores);
  await visitor.open();
  await visitor.page.keyboard.press("Space");
  return visitor;
}

/** Seconds for the sweep on show to be run again. @param {Visitor} visitor */
async function rerun(visitor) {
  await visitor.page.evaluate(() => performance.clearMarks());
  await visitor.click("Run");
  const elapsed = () => {
    const [began, ended] = ["hired", "dismissed"].map((name) => performance.getEntriesByName(name)[0]);
    return ended && (ended.startTime - began.startTime) / 1000;
  };
  return (await visitor.page.waitForFunction(elapsed, null, { polling: 250, timeout: 0 })).jsonValue();
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {string} name @param {string} line */
async function compare(name, line) {
  const table = join(folder, `${name}.csv`);
  const native = (/** @type {number} */ threads) => {
    for (const old of [table, `${table}.sweep`]) rmSync(old, { force: true });
    const began = performance.now();
    desktop("sweep", ...line.split(" "), "--seed", "1", "--threads", `${threads}`, "--out", table);
    return (performance.now() - began) / 1000;
  };
  native(2);
  const visitors = [await visit(1), await visit(2)];
  for (const visitor of visitors) await visitor.drop(table, `${table}.sweep`);
  /** @type {number[][]} */
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [one, two] = [await rerun(visitors[0]), await rerun(visitors[1])];
    const [alone, paired] = [native(1), native(2)];
    rounds.push([one / alone, one / two, alone / paired, alone]);
  }
  const [slower, gain, nativeGain, seconds] = [0, 1, 2, 3].map((place) => median(rounds.map((all) => all[place])));
  console.log(`${name}: the page takes ${slower.toFixed(2)}× the desktop's ${seconds.toFixed(2)} s on one thread.`);
  console.log(`  A second worker gains ${gain.toFixed(2)}×, and a second thread ${nativeGain.toFixed(2)}×.`);
  for (const visitor of visitors) await visitor.page.close();
}

async function rest() {
  const { page } = await visit(2);
  await page.mouse.move(0, 0);
  await page.waitForTimeout(REST);
  await page.evaluate(() => performance.clearMarks());
  await page.waitForTimeout(REST);
  const frames = await page.evaluate(() => performance.getEntriesByName("frame").length);
  console.log(`rest: a paused page draws ${frames} frames in ${REST / 1000} s.`);
}

const isWanted = (/** @type {string} */ name) => process.argv.length === 2 || process.argv.includes(name);
for (const [name, line] of Object.entries(SWEEPS)) if (isWanted(name)) await compare(name, line);
if (isWanted("rest")) await rest();
await browser.close();
rmSync(folder, { recursive: true });
