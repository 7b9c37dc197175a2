// The mouse, the pen, the wheel and fingers.

import { modifiers } from "./keyboard.js";
import { canvas } from "./page.js";

/** A finger presses after so many milliseconds or pixels. A second one that comes sooner makes it a pinch. */
const PINCH_WAIT = 150;
const SLOP = 8;
/** The bits of `buttons`: left, right and middle. */
const BUTTONS = [1, 2, 4];
/** For each `deltaMode`, how many of its units make a notch of the wheel. */
const NOTCH = [100, 3, 1];

/**
 * The canvas may have slid up, clear of a tablet's keyboard.
 * @param {MouseEvent} event
 */
const placeOf = (event) => ({ x: event.clientX, y: event.clientY - canvas.offsetTop });

/**
 * @param {import("./program.js").Program} program
 * @param {import("./keyboard.js").Keyboard} keyboard
 */
export function listenToPointers(program, keyboard) {
  const fingers = new Fingers(program);
  let held = 0;
  /** @param {PointerEvent} event */
  const mouse = (event) => {
    program.tell("move", placeOf(event));
    // A second button is reported only as a move.
    for (const [button, bit] of BUTTONS.entries()) {
      const pressed = Boolean(event.buttons & bit);
      if (pressed !== Boolean(held & bit)) program.tell("button", { button, pressed, held: modifiers(event) });
    }
    held = event.buttons;
  };
  for (const kind of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(kind, (event) => {
      if (kind === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch") fingers.take(event);
      else mouse(event);
      if (kind === "pointerup") program.answerNow();
      if (kind === "pointerup" || kind === "pointerdown") keyboard.take();
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && program.tell("gone"));
  // These would move the focus, or open the browser's own menu.
  for (const kind of ["mousedown", "touchend", "contextmenu"]) {
    canvas.addEventListener(kind, (event) => event.cancelable && event.preventDefault());
  }
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    program.tell("wheel", { x: -event.deltaX / notch, y: -event.deltaY / notch, held: modifiers(event) });
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
  keyboard.take();
}

/** One finger works the pointer. Two are a pinch, which must not paint or pick up what lies under them. */
class Fingers {
  #program;
  /** @type {Set<number>} */
  #down = new Set();
  /** @type {{ x: number, y: number, timer: number, isPressed: boolean } | null} */
  #lone = null;

  /** @param {import("./program.js").Program} program */
  constructor(program) {
    this.#program = program;
  }

  /** @param {PointerEvent} event */
  take(event) {
    const [place, id, phase] = [placeOf(event), event.pointerId, event.type.replace("pointer", "")];
    if (phase === "down") this.#down.add(id);
    if (!this.#down.has(id)) return;
    if (phase === "down" && this.#down.size > 1) this.#letGo();
    this.#program.tell("touch", { id, phase, ...place });

    if (phase === "down" && this.#down.size === 1) {
      this.#lone = { ...place, timer: window.setTimeout(() => this.#press(), PINCH_WAIT), isPressed: false };
      this.#program.tell("move", place);
    } else if (phase === "down") {
      // egui starts a pinch only where there is a pointer.
      this.#program.tell("move", place);
    } else if (phase === "move" && this.#lone) {
      if (Math.hypot(place.x - this.#lone.x, place.y - this.#lone.y) > SLOP) this.#press();
      if (this.#lone.isPressed) this.#program.tell("move", place);
    } else if (phase !== "move") {
      if (phase === "up") this.#press();
      this.#letGo();
      this.#down.delete(id);
      if (this.#down.size === 0) this.#program.tell("gone");
    }
  }

  #press() {
    if (!this.#lone || this.#lone.isPressed) return;
    this.#lone.isPressed = true;
    this.#program.tell("button", { button: 0, pressed: true, held: {} });
  }

  #letGo() {
    clearTimeout(this.#lone?.timer);
    if (this.#lone?.isPressed) this.#program.tell("button", { button: 0, pressed: false, held: {} });
    this.#lone = null;
  }
}
