// The page on a phone, with fingers alone.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { PAGE, desktop, inRepository } from "./visitor.js";

const [WIDTH, HEIGHT] = [360, 640];
/** The part of the screen in which the sheet's contents scroll. */
const [SHEET_TOP, SHEET_BOTTOM] = [410, 585];

test.use({ viewport: { width: WIDTH, height: HEIGHT }, hasTouch: true, isMobile: true, deviceScaleFactor: 1 });

/** @typedef {import("./visitor.js").Visitor} Visitor */

/**
 * Taps each, once it has been seen to be on the screen and large enough for a finger.
 * @param {Visitor} visitor
 * @param {string[]} names
 */
async function press(visitor, ...names) {
  for (const name of names) {
    const { x, y } = await visitor.placeOf(name);
    const { width = 0, height = 0 } = (await visitor.control(name).boundingBox()) ?? {};
    expect([name, Math.round(Math.min(width, height, 40)), x < WIDTH && y < HEIGHT]).toEqual([name, 40, true]);
    await visitor.tap(name);
  }
}

/**
 * Slides the sheet until a control is in sight, and taps it.
 * @param {Visitor} visitor
 * @param {string} name
 */
async function pressInSheet(visitor, name) {
  for (
    let { y } = await visitor.placeOf(name);
    y < SHEET_TOP || y > SHEET_BOTTOM;
    { y } = await visitor.placeOf(name)
  ) {
    await visitor.slide([
      { x: 20, y: 500 },
      { x: 20, y: y < SHEET_TOP ? 560 : 440 },
    ]);
  }
  await press(visitor, name);
}

/**
 * @param {Visitor} visitor
 * @param {string} field
 * @param {string} text
 */
async function fill(visitor, field, text) {
  await pressInSheet(visitor, field);
  await expect(visitor.page.locator("#typing")).toBeFocused();
  await visitor.page.keyboard.type(`${text}\n`);
}

/**
 * The count that the graph shows.
 * @param {Visitor} visitor
 * @param {string} species
 */
async function count(visitor, species) {
  return `${await visitor.text(new RegExp(`^[\\d,]+ ${species}$`)).textContent()}`.replace(/\D/g, "");
}

test("a whole lesson is done by touch, from the link to Hand in", async ({ visitor, site }) => {
  const [lesson, handOut] = [inRepository("lessons/cascade.toml"), join(visitor.folder, "for-class.html")];
  desktop("hand-out", lesson, "--out", handOut, "--page", PAGE);
  await visitor.open(`${site}/wildgrid.html#${/>(open=[\w-]+)</.exec(readFileSync(handOut, "utf8"))?.[1]}`);
  const choose = async (/** @type {string} */ choice) => {
    await pressInSheet(visitor, choice);
    await expect(visitor.control(choice)).toBeChecked();
  };
  const runTo = async (/** @type {number} */ step) => {
    await press(visitor, "Start");
    await visitor.sees(`Stopped at step ${step.toLocaleString("en")}.`);
  };
  await fill(visitor, "Your name", "Zoë Adeyemi");
  await choose("No, both will last");
  await press(visitor, "Next");
  await runTo(300);
  await fill(visitor, "Answer sheep300", await count(visitor, "sheep"));
  await fill(visitor, "Answer grass300", await count(visitor, "grass"));
  await press(visitor, "Next");
  await choose("Less");
  await press(visitor, "Next");
  await pressInSheet(visitor, "Remove every wolf");
  await runTo(600);
  await fill(visitor, "Answer sheep600", await count(visitor, "sheep"));
  await choose("There is less");
  await press(visitor, "Next");
  await fill(visitor, "Answer why", "More sheep live, and they eat it.");
  await choose("They run short of food");
  await press(visitor, "Next");
  await choose("Yes");
  await press(visitor, "Next");
  await pressInSheet(visitor, "Bring back 40 wolves");
  await runTo(1000);
  await choose("It has recovered");
  await press(visitor, "Next");
  await fill(visitor, "Answer otters", "Urchins ate it.");
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), press(visitor, "Hand in")]);
  const handIn = join(visitor.folder, download.suggestedFilename());
  await download.saveAs(handIn);
  const table = desktop("mark", handIn, "--lesson", lesson, "--out", "-", "--csv-style", "semicolon");
  const [names, cells] = table.split(/\r?\n/).map((line) => line.split(";"));
  const row = Object.fromEntries(names.map((name, place) => [name, cells[place]]));
  expect(row).toMatchObject({ student: "Zoë Adeyemi", replay: "ok", score: "6", otters: "Urchins ate it." });
});

test("quadrats are laid, a line is drawn and a net is set by touch", async ({ visitor, write }) => {
  await visitor.open();
  await visitor.drop(write("wolves.toml", `scene = "foodweb"\nseed = 7\n`));
  await visitor.sees("100 sheep");
  await press(visitor, "Side panel");
  await visitor.tap("Field");
  const world = { x: WIDTH / 2, y: 235 };
  await visitor.page.touchscreen.tap(world.x, world.y);
  await visitor.sees(/from 1 chosen quadrat/i);
  await press(visitor, "Transect");
  await visitor.slide([
    { x: world.x - 40, y: world.y },
    { x: world.x + 40, y: world.y },
  ]);
  await visitor.sees("Kite diagram");
  await press(visitor, "Net");
  await visitor.page.touchscreen.tap(world.x, world.y);
  await visitor.sees(/You marked \d+ of the sheep/);
});
