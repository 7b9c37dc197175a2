// The running program: when it draws and works, and what happens if it fails.

import { canvas, cover } from "./page.js";
import { NOTHING, Wire } from "./wire.js";

/** A burst of input is drawn in at most so many frames at once. */
const MOST_FRAMES_AT_ONCE = 8;

export class Program {
  wire = new Wire();
  /** The browser has taken the graphics away, and they have not been made anew. */
  isBlind = false;
  #hasFailed = false;
  #hasStarted = false;
  #isFrameAsked = false;
  #frameTimer = 0;
  #workTimer = 0;
  /** A message comes back at once, where a timer would idle for 4 ms. */
  #workSoon = new MessageChannel();
  #isWorkPosted = false;

  constructor() {
    this.wire.on("fault", ({ cause }) => this.fail(`Wildgrid has stopped on a fault (${cause}).`));
    this.#workSoon.port1.onmessage = () => {
      this.#isWorkPosted = false;
      this.#work();
    };
  }

  /**
   * @param {string} kind
   * @param {object} fields
   * @param {Uint8Array} body
   */
  tell(kind, fields = {}, body = NOTHING) {
    this.tellQuietly(kind, fields, body);
    if (!this.#hasStarted) return;
    this.wake();
    // A hidden tab gets no frames, and may still have work to keep.
    if (!this.#canDraw()) this.#workIn(0);
  }

  /** Opens the window. What the program was told before this has waited for it. */
  start() {
    this.wire.exports.main();
    this.#hasStarted = true;
  }

  /**
   * For news that needs no frame of its own.
   * @param {string} kind
   * @param {object} fields
   * @param {Uint8Array} body
   */
  tellQuietly(kind, fields, body) {
    this.#guard(() => this.wire.tell(kind, fields, body));
  }

  /**
   * Shows a sentence among the window's notices. It may be called from a listener.
   * @param {string} sentence
   */
  remark(sentence) {
    queueMicrotask(() => this.tell("remark", { sentence }));
  }

  /** Asks for a frame. */
  wake() {
    if (this.#isFrameAsked) return;
    this.#isFrameAsked = true;
    requestAnimationFrame(() => {
      this.#isFrameAsked = false;
      this.#draw();
    });
  }

  /** Lets the program answer its input now: a browser allows a copy, a dialog or a keyboard only during a gesture. */
  answerNow() {
    for (let count = 0; count < MOST_FRAMES_AT_ONCE && this.#draw() < 0; count++);
  }

  /** @param {string} sentence */
  fail(sentence) {
    if (!this.#hasFailed) cover(`${sentence} Reload the page, and look for your work under Resume.`);
    this.#hasFailed = true;
  }

  #canDraw() {
    return !document.hidden && !gl.isContextLost();
  }

  #draw() {
    if (this.isBlind || gl.isContextLost()) return Infinity;
    this.#guard(() => {
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
        Math.max(1, Math.round(side * devicePixelRatio)),
      );
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      this.wire.exports.resize(width, height);
      this.wire.tell("screen", { width, height, ratio: devicePixelRatio });
      this.wire.exports.frame();
    });
    this.#workIn(0);
    return this.#planFrame();
  }

  #work() {
    this.#workIn(this.#guard(() => this.wire.exports.wildgrid_work()) ?? Infinity);
    this.#planFrame();
  }

  /** @param {number} wait In milliseconds. */
  #workIn(wait) {
    clearTimeout(this.#workTimer);
    if (wait > 0 && wait < Infinity) {
      this.#workTimer = window.setTimeout(() => this.#work(), Math.ceil(wait));
    } else if (wait <= 0 && !this.#isWorkPosted) {
      this.#isWorkPosted = true;
      this.#workSoon.port2.postMessage(null);
    }
  }

  /** It returns the wait for the next frame, which is below 0 while there is input to be seen. */
  #planFrame() {
    const wait = this.#guard(() => this.wire.exports.wildgrid_frame_due()) ?? Infinity;
    clearTimeout(this.#frameTimer);
    if (wait <= 0) this.wake();
    else if (wait < Infinity) this.#frameTimer = window.setTimeout(() => this.wake(), wait);
    return wait;
  }

  /**
   * After a trap the program's memory cannot be trusted, so it is never called again.
   * @template T
   * @param {() => T} call
   */
  #guard(call) {
    if (this.#hasFailed) return undefined;
    try {
      return call();
    } catch (error) {
      this.fail("Wildgrid has stopped, most likely for lack of memory.");
      throw error;
    }
  }
}
