// Files, storage, links and saved pages.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { PAGE_URL, desktop } from "./visitor.js";

const OCEAN = `scene = "ocean"\nseed = 7\nwidth = 40\nheight = 30\n`;

/** @param {string | Buffer} scenario */
const linkTo = (scenario) => `${PAGE_URL}#open=${deflateSync(scenario).toString("base64url")}`;

test("a desktop save opens, goes on, and still verifies", async ({ visitor }) => {
  const save = join(visitor.folder, "desktop.wildgrid");
  desktop("run", "foodweb", "--seed", "5", "--steps", "40", "--save", save);
  await visitor.open();
  await visitor.openFiles(save);
  await visitor.seesStep(40);
  await visitor.click("Step");
  await visitor.seesStep(41);
  expect(await visitor.verified()).toContain("The foodweb, seed 5, saved at step 41");
});

test("a scenario finds the map that is dropped with it", async ({ visitor, write }) => {
  const scenario = write("reef.toml", `scene = "ocean"\nseed = 7\nmap = "récif.txt"\n`);
  await visitor.open();
  await visitor.drop(scenario, write("récif.txt", "..##....\n".repeat(8)));
  await visitor.isOn("Ocean");
  const { digest } = JSON.parse(desktop("run", "--scenario", scenario, "--steps", "0", "--json"));
  expect(await visitor.verified()).toContain(digest);
});

test("the last change and the theme are still there after a reload", async ({ visitor, site }) => {
  await visitor.open(`${site}/wildgrid.html`);
  await visitor.click("Help", "Light", "Help", "Food web", "Add a species", "Add owls");
  await visitor.sees("Edit owls");
  await visitor.reload();
  await visitor.click("Resume", /^Food web, .* ago$/);
  await visitor.sees("Edit owls");
  await visitor.click("Help");
  await visitor.isOn("Light");
});

test("a copied link opens the same world", async ({ visitor, site, write }) => {
  await visitor.open(`${site}/wildgrid.html`);
  await visitor.drop(write("ocean.toml", OCEAN));
  await visitor.isOn("Ocean");
  const original = await visitor.verified();
  await visitor.click("Export", "Copy link");
  await expect(visitor.spoken).toContainText("Copied the link");
  const link = await visitor.page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(`${site}/wildgrid.html#open=`);
  await visitor.page.goto("about:blank");
  await visitor.open(link);
  expect(await visitor.verified()).toBe(original);
});

test("a saved page opens the same world, and can be saved again with another", async ({ visitor, write }) => {
  await visitor.open(linkTo(OCEAN));
  const original = await visitor.verified();
  const first = await visitor.download("Export", "Save as page");
  await visitor.open(pathToFileURL(first).href);
  expect(await visitor.verified()).toBe(original);
  await visitor.drop(write("web.toml", `scene = "foodweb"\nseed = 9\n`));
  await visitor.sees("Add a species");
  const second = await visitor.download("Export", "Save as page");
  const [one, other] = [first, second].map((path) => readFileSync(path, "utf8").replace(/>open=[\w-]+</, "><"));
  expect(one.trim() === other.trim()).toBe(true);
  await visitor.open(pathToFileURL(second).href);
  expect(await visitor.verified()).toContain("The foodweb, seed 9");
});

test("a bad link gets a sentence and the ordinary first screen", async ({ visitor }) => {
  await visitor.open(linkTo(OCEAN).slice(0, -9));
  await expect(visitor.spoken).toContainText("This link is damaged or was cut short");
  for (const [link, sentence] of [
    [`${PAGE_URL}#open=${"A".repeat(70_000)}`, "This link is too long"],
    [linkTo(Buffer.alloc(40 << 20, " ")), "This link holds more than the limit"],
    [linkTo(`scene = "ocean"\nmap = "reef.txt"`), "it did not come with"],
    [linkTo(`scene = "ocean"\nwidth = 16000`), "4096"],
  ]) {
    await visitor.page.goto(link);
    await expect(visitor.spoken).toContainText(sentence);
  }
  await visitor.isOn("Meadow");
  await visitor.page.goto(linkTo(OCEAN));
  await visitor.isOn("Ocean");
  expect(await visitor.text("4096").count()).toBe(0);
});

test("in Safari, the second file of one press gets a press of its own", async ({ visitor }) => {
  await visitor.page.addInitScript(`Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." })`);
  await visitor.open(linkTo(OCEAN));
  await visitor.click("Lab");
  await visitor.enter("Repeats", "1");
  await visitor.click("Run");
  expect(await visitor.download("Export table")).toMatch(/runs\.csv$/);
  const link = visitor.page.getByRole("link", { name: /runs\.csv\.sweep too/ });
  const [second] = await Promise.all([visitor.page.waitForEvent("download"), link.click()]);
  expect(readFileSync(await second.path(), "utf8")).toContain("repeats = 1");
});

test("a page that may run no scripts says what to do", async ({ browser }) => {
  const preview = await browser.newPage({ javaScriptEnabled: false });
  await preview.goto(PAGE_URL);
  await expect(preview.getByText("ask your teacher for a link")).toBeVisible();
  await expect(preview.getByText("Loading…")).toBeHidden();
  await preview.close();
});

test("in a frame with no storage or downloads, it says so and goes on", async ({ visitor, site }) => {
  await visitor.page.goto(`${site}/framed`);
  visitor.inside = visitor.page.frameLocator("iframe");
  await visitor.begin();
  await visitor.sees("This browser keeps nothing for the page");
  await visitor.click("Reset", "Step", "Save");
  await visitor.seesStep(1);
  await visitor.sees("If no download began");
});

for (const [lack, script, sentence] of [
  ["WebGL", "HTMLCanvasElement.prototype.getContext = () => null", "WebGL is missing or switched off"],
  ["SIMD", "WebAssembly.validate = () => false", "no WebAssembly with SIMD"],
]) {
  test(`a browser with no ${lack} gets a sentence`, async ({ visitor }) => {
    await visitor.page.addInitScript(script);
    await visitor.page.goto(PAGE_URL);
    await expect(visitor.page.getByRole("status")).toContainText(sentence);
  });
}
