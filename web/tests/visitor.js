// Someone at the page. They find things as a screen reader does, and then use the real mouse, keys and fingers.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect } from "@playwright/test";

/** @param {string} path */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PAGE = inRepository("target/web/wildgrid.html");
export const PAGE_URL = pathToFileURL(PAGE).href;

/** How to start the Chromium that CHROMIUM names, or else the one on the PATH. */
export function launchOptions() {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is missing. Install it, or name it in CHROMIUM.");
  return { executablePath, args: ["--enable-unsafe-swiftshader"] };
}

/**
 * Runs the desktop program that WILDGRID names, or else the debug build.
 * @param {string[]} args
 */
export function desktop(...args) {
  return execFileSync(process.env.WILDGRID ?? inRepository("target/debug/wildgrid"), args, { encoding: "utf8" });
}

/** @typedef {{ x: number, y: number }} Point */

export class Visitor {
  /**
   * @param {import("@playwright/test").Page} page
   * @param {string} folder For what they download.
   */
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
    /** @type {import("@playwright/test").Page | import("@playwright/test").FrameLocator} */
    this.inside = page;
  }

  async open(url = PAGE_URL) {
    await this.page.goto(url);
    await this.begin();
  }

  async reload() {
    await this.page.reload();
    await this.begin();
  }

  /** Waits for the page to load, and asks for its controls. */
  async begin() {
    await this.inside.locator("#cover").waitFor({ state: "hidden" });
    await this.inside.getByRole("button", { name: "List the controls" }).press("Enter");
    await this.control("Help").waitFor({ state: "attached" });
  }

  /** @param {string | RegExp} name */
  control(name) {
    return this.inside.locator("#controls").getByLabel(name, { exact: true }).last();
  }

  /** @param {string | RegExp} words */
  text(words) {
    return this.inside.locator("#controls").getByText(words).first();
  }

  /** @param {string | RegExp} words */
  async sees(words) {
    await expect(this.text(words).or(this.inside.locator("#controls").getByLabel(words)).first()).toBeAttached();
  }

  /** @param {string} name A tab, or another button that stays lit. */
  async isOn(name) {
    await expect(this.control(name)).toHaveAttribute("aria-pressed", "true");
  }

  /** @param {number} step */
  async seesStep(step) {
    await expect(this.control("Timeline")).toHaveText(`${step}`);
  }

  /** Waits until the page has drawn what it was given. */
  async settle() {
    const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await this.page.evaluate(frames);
  }

  /**
   * The middle of a control, once it can be used and has stopped moving.
   * @param {string | RegExp} name
   * @returns {Promise<Point>}
   */
  async placeOf(name) {
    await expect(this.control(name)).toBeEnabled();
    for (let before = null; ; await this.settle()) {
      const box = await this.control(name).boundingBox();
      if (box && JSON.stringify(box) === before) return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      before = JSON.stringify(box);
    }
  }

  /** @param {(string | RegExp)[]} names */
  async click(...names) {
    for (const name of names) {
      const { x, y } = await this.placeOf(name);
      await this.page.mouse.click(x, y);
    }
  }

  /** @param {(string | RegExp)[]} names */
  async tap(...names) {
    for (const name of names) {
      const { x, y } = await this.placeOf(name);
      await this.page.touchscreen.tap(x, y);
    }
  }

  /**
   * Puts fingers down at the first places, slides them to the second, and lifts them.
   * @param {[Point, Point][]} strokes
   */
  async slide(...strokes) {
    const device = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step <= 5; step++) {
      const touchPoints = strokes.map(([from, to], id) => ({
        id,
        x: from.x + ((to.x - from.x) * step) / 5,
        y: from.y + ((to.y - from.y) * step) / 5,
      }));
      await device.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
      await this.settle();
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settle();
  }

  /**
   * @param {string} field
   * @param {string} text
   */
  async enter(field, text) {
    await this.click(field);
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  /** @param {number} step */
  async goTo(step) {
    await this.click("Step and seed");
    await this.placeOf("Go to step");
    await this.page.keyboard.type(`${step}\n`);
  }

  /**
   * Clicks these in turn, and gives the path of the file that comes of it.
   * @param {string[]} names
   */
  async download(...names) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(...names)]);
    const path = join(this.folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** @param {string[]} paths */
  async openFiles(...paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Open")]);
    await chooser.setFiles(paths);
  }

  /** @param {string[]} files */
  async drop(...files) {
    const device = await this.page.context().newCDPSession(this.page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await device.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** Saves the run on show, and gives what the desktop program says after replaying it. */
  async verified() {
    return desktop("verify", await this.download("Save"));
  }

  /** What the page has said aloud of late. */
  get spoken() {
    return this.inside.getByRole("log");
  }

  /** @param {string[]} names */
  async exported(...names) {
    return readFileSync(await this.download(...names));
  }
}
