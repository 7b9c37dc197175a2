// Balance and Match, which share their trials among workers.

import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { desktop } from "./visitor.js";

test.use({ viewport: { width: 1280, height: 800 } });

const WEB = `
scene = "foodweb"
seed = 7
plants.grass = { cover = "50%", regrow = 30 }
animals.voles = { eats = { grass = 4 } }
animals.rabbits = { eats = { grass = 4 } }
animals.owls = { eats = { voles = 20, rabbits = 20 } }
`;

/**
 * The digest of a scenario's first 50 steps with one seed.
 * @param {string} scenario
 */
function digest(scenario) {
  return JSON.parse(desktop("run", "--scenario", scenario, "--seed", "1", "--steps", "50", "--json")).digest;
}

test("Balance has a worker for each core, can be cancelled, and finds what the desktop does", async ({
  visitor,
  write,
}) => {
  const { page } = visitor;
  const [web, balanced] = [write("web.toml", WEB), join(visitor.folder, "balanced.toml")];
  await visitor.open();
  await visitor.openFiles(web);
  await visitor.sees("Edit owls");
  await visitor.click("World", "Balance", "Cancel");
  await expect.poll(() => page.workers()).toEqual([]);
  expect(digest(await visitor.download("Export", "Scenario (TOML)"))).toBe(digest(web));

  let workers = 0;
  page.on("worker", () => workers++);
  await visitor.click("Balance");
  await visitor.sees(/^Every species lasted/);
  expect(workers).toBeGreaterThanOrEqual(Math.min(8, await page.evaluate(() => navigator.hardwareConcurrency)));
  desktop("balance", "--scenario", web, "--out", balanced);
  expect(digest(await visitor.download("Export", "Scenario (TOML)"))).toBe(digest(balanced));
});

test("Match finds a changed meal", async ({ visitor, write }) => {
  const [counts, over] = [join(visitor.folder, "counts.csv"), join(visitor.folder, "over.wildgrid")];
  desktop("run", "foodweb", "--set", "wolves.eats.sheep=26", "--seed", "5", "--steps", "2000", "--csv", counts);
  const wolves = write("wolves.toml", `scene = "foodweb"\nseed = 7\n`);
  desktop(
    "run",
    "--scenario",
    wolves,
    "--steps",
    "0",
    "--over",
    counts,
    "--pair",
    "sheep=sheep",
    "--pair",
    "wolves=wolves",
    "--save",
    over,
  );
  await visitor.open();
  await visitor.openFiles(over);
  await visitor.click("Cycles");
  await visitor.sees("Its range");
  await visitor.click("Free a setting", /^Wolves: meal of sheep/, "Match", "Cancel", "Match");
  const found = await visitor.text(/meal of sheep is now/).textContent();
  expect(Math.abs(Number(/now ([\d.]+)/.exec(`${found}`)?.[1]) / 26 - 1)).toBeLessThan(0.1);
});
