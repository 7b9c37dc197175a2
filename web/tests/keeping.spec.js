// Work outlasts whatever a browser does to a page, and is shown to nobody else.

import { deflateSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { Visitor } from "./visitor.js";

const OCEAN = `scene = "ocean"\nseed = 7\nwidth = 40\nheight = 30\n`;
const LESSON = `${OCEAN}
[lesson]
title = "The pond"
[[lesson.pages]]
[[lesson.pages.questions]]
id = "why"
ask = "Why?"
`;

/**
 * @param {string} site
 * @param {string} scenario
 */
const linkTo = (site, scenario) => `${site}/wildgrid.html#open=${deflateSync(scenario).toString("base64url")}`;

/**
 * Opens an ocean, steps it once and culls it.
 * @param {Visitor} visitor
 * @param {string} site
 */
async function changeAnOcean(visitor, site) {
  await visitor.open(linkTo(site, OCEAN));
  await visitor.click("Step");
  await visitor.seesStep(1);
  await visitor.click("Cull fish");
}

/**
 * When each ocean that the browser has committed was written, oldest first.
 * @param {Visitor} visitor
 * @returns {Promise<number[]>}
 */
function storedOceans(visitor) {
  const read = () =>
    new Promise((done) => {
      const opening = indexedDB.open("wildgrid");
      opening.onsuccess = () => {
        const all = opening.result.transaction("files").objectStore("files").getAll();
        opening.result.close();
        all.onsuccess = () => {
          const oceans = all.result.filter(({ name }) => name.startsWith("ocean") && !name.includes("watched"));
          done(oceans.map(({ written }) => written).sort());
        };
      };
    });
  return visitor.page.evaluate(read);
}

test("two students in one browser see only their own answers", async ({ visitor, site }) => {
  await visitor.open(linkTo(site, LESSON));
  await visitor.enter("Your name", "Ann Lee");
  await visitor.enter("Answer why", "Hunger");
  await visitor.reload();
  await visitor.enter("Your name", "Bob");
  await expect(visitor.control("Answer why")).toHaveText("");
  await visitor.enter("Answer why", "Fish");
  await visitor.download("Hand in");
  await visitor.click("Next student", "Remove my work");
  await visitor.enter("Your name", "ann lee");
  await visitor.sees("Is this your work?");
  await expect(visitor.text("Hunger")).not.toBeAttached();
  await visitor.click("Go on as Ann Lee");
  await expect(visitor.control("Answer why")).toHaveText("Hunger");
  await expect.poll(() => storedOceans(visitor)).toHaveLength(1);
});

test("two tabs on one store both keep their work", async ({ visitor, site, context }) => {
  await changeAnOcean(visitor, site);
  await expect.poll(() => storedOceans(visitor)).toHaveLength(1);
  const [first] = await storedOceans(visitor);
  const other = new Visitor(await context.newPage(), visitor.folder);
  await other.open(`${site}/wildgrid.html`);
  await other.click("Stop");

  await visitor.click("Step");
  await expect.poll(async () => (await storedOceans(visitor))[0]).toBeGreaterThan(first);
  await other.click("Resume", /^Ocean, .* ago$/);
  await other.seesStep(2);
  await other.click("Step");
  await other.seesStep(3);
  await expect.poll(() => storedOceans(visitor)).toHaveLength(2);
  await visitor.page.close();
  await other.reload();
  await other.click("Resume");
  await other.sees("Step 2, seed 7");
  await other.sees("Step 3, seed 7");
});

test("after a reload, one press brings back a world, the Lab's form and a table", async ({ visitor, site, write }) => {
  await visitor.open(`${site}/wildgrid.html`);
  await visitor.click("Stop", "Ocean", "Cull fish", "Lab");
  await visitor.enter("Repeats", "17");
  await visitor.drop(write("hares.csv", "Year,Hares\n2001,10\n2002,14\n2003,22\n2004,30\n"));
  await visitor.click("Use these");
  await visitor.isOn("Counts");
  await visitor.reload();
  await visitor.click("Go on with it");
  await visitor.isOn("Counts");
  await visitor.sees("hares.csv");
  await visitor.click("Lab");
  await visitor.sees(/--repeats 17/);
  await visitor.click("Ocean");
  expect(await visitor.verified()).toMatch(/cull 50% of the fish/);
});

test("a class from a folder comes back after a reload, for its teacher", async ({ visitor, site }) => {
  await visitor.open(linkTo(site, LESSON));
  await visitor.enter("Your name", "Ann Lee");
  await visitor.download("Hand in");
  await visitor.click("Explore", "Mark hand-ins");
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.click("Add a folder")]);
  await chooser.setFiles(visitor.folder);
  await visitor.placeOf("Run of Ann Lee");
  await visitor.open(`${site}/wildgrid.html`);
  await visitor.click("Go on with it", "I am the teacher");
  await visitor.placeOf("Run of Ann Lee");
});

test("a write that is not committed is told, and tried again", async ({ visitor, site }) => {
  await visitor.page.addInitScript(`
    const commit = IDBTransaction.prototype.commit;
    IDBTransaction.prototype.commit = function () { window.takesWrites ? commit.call(this) : this.abort(); };
    navigator.storage.persist = async () => (window.wasAskedToPersist = true);`);
  await changeAnOcean(visitor, site);
  await expect(visitor.spoken).toContainText("Your work is not being kept. The browser refuses to store it.");
  expect(await storedOceans(visitor)).toEqual([]);
  await visitor.page.evaluate("window.takesWrites = true");
  await expect(visitor.spoken).toContainText("Your work is being kept again.");
  expect(await storedOceans(visitor)).toHaveLength(1);
  expect(await visitor.page.evaluate("window.wasAskedToPersist")).toBe(true);
});

test("open work is written again when the browser clears the site and closes the connection", async ({
  visitor,
  site,
  context,
}) => {
  await changeAnOcean(visitor, site);
  await expect.poll(() => storedOceans(visitor)).toHaveLength(1);
  const before = await storedOceans(visitor);
  const device = await context.newCDPSession(visitor.page);
  await device.send("Storage.clearDataForOrigin", { origin: site, storageTypes: "indexeddb" });
  await expect.poll(() => visitor.page.evaluate(() => indexedDB.databases())).toHaveLength(1);
  await expect.poll(async () => (await storedOceans(visitor))[0] ?? 0).toBeGreaterThan(before[0]);
});

test("the page goes on, and looks the same, after its graphics were taken away", async ({ visitor, site }) => {
  const { page } = visitor;
  await changeAnOcean(visitor, site);
  const picture = () => page.screenshot({ clip: { x: 0, y: 0, width: 600, height: 450 } });
  await page.mouse.move(1090, 5);
  let before = await picture();
  await expect.poll(async () => before.equals((before = await picture()))).toBe(true);
  await page.evaluate(`window.loser = gl.getExtension("WEBGL_lose_context"); loser.loseContext()`);
  await expect(page.getByRole("status")).toContainText("graphics back");
  await expect.poll(() => storedOceans(visitor)).toHaveLength(1);
  await page.evaluate("loser.restoreContext()");
  await expect.poll(async () => before.equals(await picture())).toBe(true);
  await visitor.click("Step");
  await visitor.seesStep(2);
});
