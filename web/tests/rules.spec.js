// Rules and genes, made by clicks in the page.

import { expect, test } from "./fixtures.js";
import { Visitor, desktop } from "./visitor.js";

test.use({ viewport: { width: 1280, height: 800 } });

/**
 * @param {Visitor} visitor
 * @param {number} step
 */
async function reach(visitor, step) {
  await visitor.goTo(step);
  await visitor.seesStep(step);
}

/**
 * The run on show, as the desktop program reads it from a save.
 * @param {Visitor} visitor
 */
async function result(visitor) {
  return JSON.parse(desktop("run", "--load", await visitor.download("Save"), "--steps", "0", "--json"));
}

/**
 * @param {Visitor} visitor
 * @param {import("./visitor.js").Point[]} points
 */
async function drag({ page }, ...points) {
  for (const [place, { x, y }] of points.entries()) {
    await page.mouse.move(x, y, { steps: 3 });
    if (place === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** @param {Visitor} visitor */
async function scrollToTop(visitor) {
  await visitor.page.mouse.move(1100, 300);
  await visitor.page.mouse.wheel(0, -3000);
  await visitor.settle();
}

for (const preset of ["epidemic", "fire", "winter", "life-cycle", "poison", "pocket-mice", "resistance", "ornaments"]) {
  test(`${preset} has the desktop's digest`, async ({ visitor, write }) => {
    const scenario = write("own.toml", `seed = 7\n${desktop("settings", "foodweb", "--preset", preset)}`);
    await visitor.open();
    await visitor.openFiles(scenario);
    await visitor.isOn("Food web");
    await reach(visitor, 120);
    const { digest } = JSON.parse(desktop("run", "--scenario", scenario, "--steps", "120", "--json"));
    expect(await visitor.verified()).toContain(`saved at step 120, digest ${digest}`);
  });
}

test("a disease, a vaccine, a lake and a winter give the same run from a link", async ({
  visitor,
  site,
  context,
  write,
}) => {
  await visitor.open(`${site}/wildgrid.html`);
  await visitor.openFiles(write("wolves.toml", `scene = "foodweb"\nseed = 7\n`));
  await visitor.click("Add a rule", "A disease");
  await reach(visitor, 100);
  expect((await result(visitor)).states.sheep.sick).toBeGreaterThan(60);
  await drag(visitor, await visitor.placeOf("Sick sheep"), await visitor.placeOf("Immune sheep"));
  await visitor.sees("When sheep are sick, 5% become immune.");
  await reach(visitor, 210);
  const untreated = await result(visitor);
  await reach(visitor, 200);
  await scrollToTop(visitor);
  await visitor.click("Immune sheep", "Make immune 90%");
  await reach(visitor, 210);
  await visitor.placeOf("Future 1");
  expect((await result(visitor)).states.sheep.immune).toBeGreaterThan(untreated.states.sheep.immune + 30);

  await visitor.click("Add a rule", "A lake");
  await drag(visitor, { x: 620, y: 240 }, { x: 790, y: 260 }, { x: 680, y: 310 });
  await visitor.click("Web", "Add a species", "Add fish", "Add a rule", "A winter");
  await reach(visitor, 300);
  const seen = await result(visitor);
  expect(seen.counts.fish).toBeGreaterThan(10);
  await visitor.click("Export", "Copy link");
  await visitor.sees("Copied the link");
  const link = await visitor.page.evaluate(() => navigator.clipboard.readText());
  const receiver = new Visitor(await context.newPage(), visitor.folder);
  await receiver.open(link);
  await reach(receiver, 300);
  expect(await result(receiver)).toEqual(seen);
});

test("dark wool spreads, a lamb has a pedigree, and twenty seeds are laid on one graph", async ({ visitor, write }) => {
  await visitor.open();
  await visitor.openFiles(write("wolves.toml", `scene = "foodweb"\nseed = 7\n`));
  await visitor.click("Edit sheep", "Add a gene", "Add the gene");
  await visitor.enter("Ground shade", "0.1");
  await reach(visitor, 500);
  expect((await result(visitor)).genes.sheep.coat.alleles.D).toBeGreaterThan(0.5);
  await expect(async () => {
    await visitor.page.keyboard.press("n");
    await expect(visitor.control("Cross its parents")).toBeEnabled({ timeout: 1500 });
  }).toPass();
  await visitor.sees(/Its mother: /);
  await visitor.click("Cross its parents");
  await visitor.sees(/Young 2, 2: /);
  await visitor.click("Web", "Cull", "Cull all but ten", "Genes");
  await scrollToTop(visitor);
  await visitor.click("Run 20 of these");
  await visitor.sees("The share of D in sheep in each run");
  await visitor.sees(/^20 runs in/);
});
