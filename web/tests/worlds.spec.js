// Each tab, used as on the desktop, gives what the desktop gives.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { desktop } from "./visitor.js";

for (const [scene, tab] of Object.entries({ meadow: "Meadow", ocean: "Ocean", foodweb: "Food web" })) {
  test(`the ${scene} has the desktop's digest`, async ({ visitor, write }) => {
    await visitor.open();
    await visitor.openFiles(write("Zoë's.toml", `scene = "${scene}"\nseed = 7\n`));
    await visitor.isOn(tab);
    await visitor.seesStep(0);
    await visitor.goTo(300);
    await visitor.seesStep(300);
    const { digest } = JSON.parse(desktop("run", scene, "--seed", "7", "--steps", "300", "--json"));
    expect(await visitor.verified()).toContain(`saved at step 300, digest ${digest}`);
  });
}

test("a cat is picked up and put down in another cell", async ({ visitor, write }) => {
  await visitor.open();
  await visitor.drop(write("empty.toml", `scene = "meadow"\nseed = 7\ncats = 0\nsnakes = 0\n`));
  await visitor.sees("0 cats");
  await visitor.click("Cat tool");
  await visitor.page.mouse.click(550, 250);
  await visitor.sees("1 cat");
  await visitor.click("Cat tool");
  await visitor.page.mouse.click(550, 250);
  await visitor.page.mouse.click(700, 400);
  expect(await visitor.verified()).toMatch(/step 0: place animal 1 at .*Verified/s);
});

test("a penalty is played, and a worker gives the odds", async ({ visitor, write }) => {
  await visitor.open();
  await visitor.drop(write("cup.toml", `scene = "cup"\nseed = 18\n`));
  const worker = visitor.page.waitForEvent("worker");
  await visitor.isOn("Cup");
  await visitor.click("Step", "Bracket", "Odds");
  await visitor.sees(/cups played on from here/);
  await worker;
  await visitor.click("Skip all", "Go to the penalty", /^(Shoot|Dive) left$/);
  expect(await visitor.verified()).toMatch(/The cup, seed 18.*penalty: go left.*Verified/s);
});

test("a species is added to the food web", async ({ visitor }) => {
  await visitor.open();
  await visitor.click("Food web", "Add a species", "Add owls");
  await visitor.sees("Edit owls");
  expect(await visitor.verified()).toMatch(/owls.*Verified/s);
});

test("a sweep by workers gives the desktop's table", async ({ visitor }) => {
  const table = join(visitor.folder, "runs.csv");
  desktop("sweep", "ocean", "--vary", "starve=2..5", "--repeats", "5", "--steps", "100", "--seed", "3", "--out", table);
  await visitor.open();
  await visitor.openFiles(table, `${table}.sweep`);
  await visitor.placeOf("Export table");
  const [worker] = await Promise.all([visitor.page.waitForEvent("worker"), visitor.click("Run")]);
  await expect.poll(() => visitor.page.workers()).not.toContain(worker);
  await visitor.placeOf("Run");
  expect(await visitor.exported("Export table")).toEqual(readFileSync(table));
});

test("the page stays live during a long sweep, and Cancel ends its workers", async ({ visitor }) => {
  await visitor.open();
  await visitor.click("Lab", "Fish and sharks");
  await visitor.enter("Repeats", "5000");
  await visitor.click("Run");
  await visitor.sees(/^[1-9][\d,]* of 50,000 runs/);
  expect(visitor.page.workers().length).toBeGreaterThan(0);
  await visitor.click("Meadow", "Reset", "Step");
  await visitor.seesStep(1);
  await visitor.click("Lab", "Cancel");
  await visitor.sees("Go on");
  await expect.poll(() => visitor.page.workers()).toEqual([]);
});

test("a worker makes the same film as the page does where workers are forbidden", async ({ visitor, write }) => {
  const scenario = write("small.toml", `scene = "ocean"\nseed = 7\nwidth = 40\nheight = 30\n`);
  const film = async () => {
    await visitor.open();
    await visitor.drop(scenario);
    await visitor.isOn("Ocean");
    await visitor.goTo(12);
    await visitor.seesStep(12);
    let workers = 0;
    visitor.page.on("worker", () => workers++);
    return { bytes: await visitor.exported("Export", "Clip (GIF)"), workers };
  };
  const away = await film();
  await visitor.page.addInitScript("delete window.Worker");
  const here = await film();
  expect([away.workers, here.workers]).toEqual([1, 0]);
  expect(away.bytes.toString("latin1", 0, 6)).toBe("GIF89a");
  expect(away.bytes.equals(here.bytes)).toBe(true);
});

test("the gallery and each page of the lab open within a browser's limits", async ({ visitor }) => {
  await visitor.open();
  await visitor.click("Stop", "Explore");
  await visitor.click("Close", "Food web", "World", "Ocean", "Lab");
  await visitor.placeOf("Run");
});
