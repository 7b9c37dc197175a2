// Keys, text, the clipboard, fingers, the live region, and rest.

import { expect, test } from "./fixtures.js";

/** @param {import("./visitor.js").Visitor} visitor */
async function editTheSheep(visitor) {
  await visitor.click("Food web", "Edit sheep", "Name");
  await expect(visitor.page.locator("#typing")).toBeFocused();
}

test("a name takes accents and composed text", async ({ visitor }) => {
  await visitor.open();
  await editTheSheep(visitor);
  await visitor.page.keyboard.type("Zoë ");
  const device = await visitor.page.context().newCDPSession(visitor.page);
  for (const text of ["´", "´a"]) {
    await device.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await device.send("Input.insertText", { text: "á" });
  await visitor.page.keyboard.type("s\n");
  await visitor.sees("Edit Zoë ás");
});

test("copy and paste work at the first try, and Cmd does what Ctrl does", async ({ visitor, site }) => {
  const { page } = visitor;
  await visitor.open(`${site}/wildgrid.html`);
  await editTheSheep(visitor);
  await page.keyboard.press("Control+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("sheep");
  await page.evaluate(() => navigator.clipboard.writeText("goats\r\n"));
  await page.keyboard.press("Control+v");
  await page.keyboard.press("Enter");
  await visitor.sees("Edit goats");
  await page.keyboard.press("Meta+z");
  await visitor.sees("Edit sheep");
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
});

test("keys work the world, the focus is spoken, and a paused page draws nothing", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.open();
  await page.keyboard.type("5..");
  await visitor.isOn("Food web");
  await visitor.seesStep(2);
  await page.keyboard.press("Tab");
  await expect(visitor.spoken).toContainText("Meadow");
  const asksForAFrame = () =>
    new Promise((answer) => {
      const ask = requestAnimationFrame;
      window.requestAnimationFrame = (draw) => (answer(true), ask(draw));
      setTimeout(answer, 1000, false);
    });
  await expect.poll(() => page.evaluate(asksForAFrame)).toBe(false);
});

test("a notch of the wheel scrolls as far as on the desktop", async ({ visitor }) => {
  await visitor.open();
  await visitor.click("Lab", "Fish and sharks");
  const before = await visitor.placeOf("New seed");
  await visitor.page.mouse.move(before.x, before.y);
  await visitor.page.mouse.wheel(0, 100);
  await expect.poll(async () => Math.round(before.y - (await visitor.placeOf("New seed")).y)).toBe(40);
});

test("a field stays in sight above a keyboard that covers the page, and clicks still land", async ({ visitor }) => {
  const cover = (/** @type {number} */ value) => {
    Object.defineProperty(visualViewport, "height", { value, configurable: true });
    visualViewport?.dispatchEvent(new Event("resize"));
  };
  await visitor.open();
  await visitor.click("Lab", "Seed");
  await expect(visitor.page.locator("#typing")).toBeFocused();
  const before = await visitor.placeOf("Seed");
  await visitor.page.evaluate(cover, 200);
  expect([before.y > 200, (await visitor.placeOf("Seed")).y < 200]).toEqual([true, true]);
  await visitor.click("More options");
  await visitor.sees("Settle for");
  expect(await visitor.placeOf("Seed")).toEqual(before);
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 820, height: 700 }, hasTouch: true, deviceScaleFactor: 1.25 });

  test("one finger paints, and two zoom without painting", async ({ visitor, write }) => {
    await visitor.open();
    await visitor.drop(write("empty.toml", `scene = "meadow"\nseed = 7\ncats = 0\nsnakes = 0\n`));
    await visitor.sees("0 cats");
    await visitor.tap("Hedge tool");
    const at = (/** @type {number} */ x) => ({ x, y: 300 });
    await visitor.slide([at(350), at(550)]);
    const painted = await visitor.verified();
    expect(painted).toMatch(/plant a hedge in cell.*and plant a hedge/s);
    const ground = () => visitor.page.screenshot({ clip: { x: 300, y: 200, width: 200, height: 60 } });
    const before = await ground();
    expect((await ground()).equals(before)).toBe(true);
    await visitor.slide([at(400), at(250)], [at(500), at(650)]);
    expect(await visitor.verified()).toBe(painted);
    expect((await ground()).equals(before)).toBe(false);
  });
});
