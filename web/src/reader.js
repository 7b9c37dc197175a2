// What a screen reader is given: a live region, and on request a list of all that is on the canvas.

import { canvas, controls, describe, spoken } from "./page.js";

/** The live region keeps so many of the latest sentences. */
const MOST_SPOKEN = 8;

export class Reader {
  #program;
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();

  /** @param {import("./program.js").Program} program */
  constructor(program) {
    this.#program = program;
    describe.addEventListener("click", () => {
      describe.remove();
      canvas.focus();
      program.tell("describe");
    });
  }

  /**
   * @param {string[]} sentences
   * @param {Control[] | null} list It comes only when it has changed.
   */
  show(sentences, list) {
    for (const textContent of sentences) spoken.append(Object.assign(document.createElement("p"), { textContent }));
    while (spoken.children.length > MOST_SPOKEN) spoken.children[0].remove();
    if (!list) return;

    // Elements stay in place where they can, so that a reader does not lose its own.
    const old = this.#elements;
    this.#elements = new Map(list.map((control) => [control.id, fill(old.get(control.id) ?? this.#make(), control)]));
    for (const [id, element] of old) if (!this.#elements.has(id)) element.remove();
    for (const [place, element] of [...this.#elements.values()].entries()) {
      if (controls.children[place] !== element) controls.insertBefore(element, controls.children[place] ?? null);
    }
  }

  /** Only a screen reader can click one of these, and that is a click on the canvas beneath. */
  #make() {
    const element = document.createElement("div");
    element.addEventListener("click", () => {
      const { x, y, width, height } = element.getBoundingClientRect();
      this.#program.tell("move", { x: x + width / 2, y: y + height / 2 - canvas.offsetTop });
      for (const pressed of [true, false]) this.#program.tell("button", { button: 0, pressed, held: {} });
    });
    return element;
  }
}

/**
 * @param {HTMLElement} element
 * @param {Control} control
 */
function fill(element, { role, name, value, on, enabled, place }) {
  const isText = role === "paragraph";
  const attributes = {
    role,
    "aria-label": isText ? null : name,
    "aria-disabled": enabled ? null : true,
    [role === "button" ? "aria-pressed" : "aria-checked"]: on,
    "aria-valuetext": role === "slider" ? value : null,
  };
  for (const [key, wanted] of Object.entries(attributes)) {
    if (wanted === null) element.removeAttribute(key);
    else if (element.getAttribute(key) !== String(wanted)) element.setAttribute(key, String(wanted));
  }
  const text = isText ? name : (value ?? "");
  if (element.textContent !== text) element.textContent = text;
  const [left, top, width, height] = place.map((length) => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}
