// A link gives the very run that its maker saw.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { Visitor, desktop, inRepository } from "./visitor.js";

/**
 * The counts and the digest at a step, as the desktop program reads them from a save.
 * @param {Visitor} visitor
 * @param {number} step
 * @returns {Promise<{ counts: Record<string, number>, digest: string }>}
 */
async function resultAt(visitor, step) {
  await visitor.goTo(step);
  await visitor.seesStep(step);
  return JSON.parse(desktop("run", "--load", await visitor.download("Save"), "--steps", "0", "--json"));
}

test("a web that is built by clicks gives the same run from its link", async ({ visitor, site, context, page }) => {
  await visitor.open(`${site}/wildgrid.html?token=secret`);
  await visitor.click("Food web");
  for (const name of ["wolves", "sheep", "grass"]) await visitor.click(`Edit ${name}`, "Remove the species");
  for (const name of ["grass", "rabbits", "foxes"]) await visitor.click("Add a species", `Add ${name}`);
  await visitor.click("Rock tool");
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(460, 330, { steps: 3 });
  await page.mouse.up();
  await visitor.goTo(10);
  await visitor.seesStep(10);
  await visitor.click("Add a species", "Add deer");
  const seen = await resultAt(visitor, 40);
  expect(Object.keys(seen.counts)).toEqual(["grass", "rabbits", "foxes", "deer"]);

  await visitor.click("Export", "Copy link");
  await visitor.sees("Copied the link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.split("#")[0]).toBe(`${site}/wildgrid.html`);
  const receiver = new Visitor(await context.newPage(), visitor.folder);
  await receiver.open(link);
  expect(Object.keys((await resultAt(receiver, 9)).counts)).not.toContain("deer");
  expect(await resultAt(receiver, 40)).toEqual(seen);
});

test("a link of release 0.2 gives the run that it gave there", async ({ visitor, site }) => {
  const recorded = inRepository("tests/released/0.2.0/shared/world-link.txt");
  await visitor.open(`${site}/wildgrid.html#${readFileSync(recorded, "utf8").trim().split("#")[1]}`);
  const cases = readFileSync(inRepository("tests/released/0.2.0/cases.toml"), "utf8");
  const result = /name = "world-link.txt"[^]*?result = '(.*)'/.exec(cases)?.[1] ?? "";
  expect(await resultAt(visitor, 100)).toMatchObject(JSON.parse(result));
});
