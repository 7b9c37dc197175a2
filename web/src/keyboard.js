// Keys, composed text and the clipboard.
//
// The canvas has the keyboard until one of the program's fields is in use. A hidden text area then takes it, at the
// caret, since only a real field gets composed text and a tablet's keyboard.

import { canvas, controls, typing } from "./page.js";

/** With Ctrl or Cmd, other characters are the browser's: its zoom, its tabs and its clipboard events. */
const OUR_SHORTCUTS = new Set("aosyz");
const BROWSERS_KEYS = new Set(["F5", "F11", "F12"]);
/** The code of a key that an input method has taken. */
const COMPOSING = 229;

/** So many pixels stay in sight below the caret. */
const BELOW_CARET = 48;

/** @param {KeyboardEvent | MouseEvent} event */
export function modifiers(event) {
  // Windows reports AltGr, which types characters, as Ctrl with Alt.
  return { alt: event.altKey, ctrl: event.ctrlKey && !event.altKey, shift: event.shiftKey, meta: event.metaKey };
}

export class Keyboard {
  #program;
  #isEditing = false;
  /** @type {Box | null} */
  #caret = null;
  /** @type {DataTransfer | null} */
  #clipboard = null;

  /** @param {import("./program.js").Program} program */
  constructor(program) {
    this.#program = program;
    for (const target of /** @type {HTMLElement[]} */ ([canvas, typing])) {
      target.addEventListener("keydown", (event) => this.#press(event));
      target.addEventListener("keyup", (event) => this.#key(event, false));
    }
    this.#listenToText();
    this.#listenToClipboard();
    for (const kind of ["resize", "scroll"]) visualViewport?.addEventListener(kind, () => this.#keepInSight());
    addEventListener("focus", () => program.tell("focus", { on: true }));
    addEventListener("blur", () => program.tell("focus", { on: false }));
  }

  /** Takes the keyboard, as a click or a tap asks. */
  take() {
    (this.#isEditing ? typing : canvas).focus({ preventScroll: true });
  }

  /** @param {Box | null} caret Where the program's caret is, while a field is in use. */
  follow(caret) {
    this.#caret = caret;
    this.#keepInSight();
    if (this.#isEditing === Boolean(caret)) return;
    this.#isEditing = Boolean(caret);
    // A change of focus fires events at once, which must wait until the program has returned.
    queueMicrotask(() => document.hasFocus() && this.take());
  }

  /** A tablet's keyboard covers the page without making it smaller, so the canvas slides up until the caret is clear. */
  #keepInSight() {
    const [left, top, , height] = this.#caret ?? [0, 0, 0, 0];
    const inSight = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    const lift = this.#caret ? Math.max(0, Math.min(top + height + BELOW_CARET, innerHeight) - inSight) : 0;
    for (const { style } of [canvas, controls]) style.top = `${-Math.round(lift)}px`;
    if (this.#caret) Object.assign(typing.style, { left: `${left}px`, top: `${top - lift}px` });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing || event.keyCode === COMPOSING || BROWSERS_KEYS.has(event.key)) return;
    const { ctrl, meta, alt } = modifiers(event);
    const [isCommand, isCharacter] = [ctrl || meta, [...event.key].length === 1];
    const isBrowsers = isCharacter
      ? isCommand && !OUR_SHORTCUTS.has(nameOf(event).toLowerCase())
      : event.key === "Insert" || (alt && !this.#isEditing) || (isCommand && /Tab|Page/.test(event.key));
    if (isBrowsers) return;
    this.#key(event, true);
    // A Mac reports no release while Cmd is held.
    if (meta) this.#key(event, false);
    const isText = isCharacter && !isCommand;
    if ((isText && event.target === typing) || event.key === "Dead") return;
    if (isText) this.#program.tell("text", { text: event.key });
    event.preventDefault();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} pressed
   */
  #key(event, pressed) {
    this.#program.tell("key", { name: nameOf(event), pressed, held: modifiers(event) });
  }

  #listenToText() {
    const program = this.#program;
    typing.addEventListener("compositionupdate", ({ data }) => program.tell("composing", { text: data }));
    typing.addEventListener("compositionend", ({ data }) => {
      program.tell("composed", { text: data });
      typing.value = "";
    });
    typing.addEventListener("input", (event) => {
      if (/** @type {InputEvent} */ (event).isComposing) return;
      if (typing.value) program.tell("text", { text: typing.value });
      typing.value = "";
    });
    // A tablet's keyboard may report these in no other way.
    typing.addEventListener("beforeinput", (event) => {
      const name = { deleteContentBackward: "Backspace", insertLineBreak: "Enter" }[event.inputType];
      if (!name || event.isComposing) return;
      event.preventDefault();
      for (const pressed of [true, false]) program.tell("key", { name, pressed, held: {} });
    });
  }

  #listenToClipboard() {
    const program = this.#program;
    document.addEventListener("paste", (event) => {
      event.preventDefault();
      program.tell("paste", { text: event.clipboardData?.getData("text/plain") ?? "" });
    });
    for (const kind of /** @type {const} */ (["copy", "cut"])) {
      document.addEventListener(kind, (event) => {
        if (event.target === this.#spare) return;
        event.preventDefault();
        this.#clipboard = event.clipboardData;
        program.tell(kind);
        program.answerNow();
        this.#clipboard = null;
      });
    }
    program.wire.on("copy", ({ text }) => {
      if (this.#clipboard) this.#clipboard.setData("text/plain", text);
      else queueMicrotask(() => this.#copy(text));
    });
  }

  #spare = Object.assign(document.createElement("textarea"), { className: "unseen", readOnly: true });

  /**
   * Copies at the press of a button. A frame, or a school's plain http server, has only the older way.
   * @param {string} text
   */
  async #copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      this.#spare.value = text;
      document.body.append(this.#spare);
      this.#spare.select();
      if (!document.execCommand("copy"))
        this.#program.remark("Nothing was copied: the browser does not allow it here.");
      this.#spare.remove();
      this.take();
    }
  }
}

/**
 * A key's name by the layout in use, or by its place on a keyboard with no Latin letters.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  return /^[ -~]+$/.test(key) ? key : code.replace(/^Key/, "");
}
