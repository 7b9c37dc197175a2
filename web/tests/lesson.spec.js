// A lesson, from the teacher's file to the marked table.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { PAGE, desktop } from "./visitor.js";

const LESSON = `
scene = "foodweb"
seed = 12

[lesson]
title = "Counting sheep"
own_world = true

[[lesson.pages]]
text = "Press **Start**."
stop_at = 10

[[lesson.pages.questions]]
id = "sheep10"
ask = "How many sheep are there at step 10?"
answer = { count = "sheep", step = 10, within = 0 }

[[lesson.pages]]
text = "Think."

[[lesson.pages.questions]]
id = "cull"
ask = "With no wolves, will there be more grass or less?"
choices = ["more", "less"]
answer = "less"
`;

test("a student loses nothing by Reset or a closed tab, and the desktop marks what they hand in", async ({
  visitor,
  write,
  context,
}) => {
  const [lesson, handOut] = [write("lesson.toml", LESSON), join(visitor.folder, "for-class.html")];
  desktop("hand-out", lesson, "--out", handOut, "--page", PAGE);
  await visitor.open(pathToFileURL(handOut).href);
  await visitor.enter("Your name", "Zoë Adeyemi");
  await visitor.click("Start");
  await visitor.seesStep(10);
  const sheep = await visitor.text(/^\d+ sheep$/).textContent();
  await visitor.enter("Answer sheep10", `${parseInt(sheep ?? "")}`);
  await visitor.click("Reset");
  await visitor.seesStep(0);
  await visitor.click("Next", "less");
  await expect(visitor.control("less")).toBeChecked();

  const closed = visitor.page.waitForEvent("close");
  await visitor.page.close({ runBeforeUnload: true });
  await closed;
  visitor.inside = visitor.page = await context.newPage();
  await visitor.open(pathToFileURL(handOut).href);
  await visitor.enter("Your name", "Zoë Adeyemi");
  await visitor.click("Go on as Zoë Adeyemi");
  const table = desktop("mark", await visitor.download("Hand in"), "--lesson", lesson, "--out", "-");
  const [names, cells] = table.split(/\r?\n/).map((line) => line.split(","));
  expect(Object.fromEntries(names.map((name, place) => [name, cells[place]]))).toMatchObject({
    student: "Zoë Adeyemi",
    lesson: "same",
    replay: "ok",
    score: "2",
  });
});

test("no page holds the answers, however the teacher makes it", async ({ visitor, write }) => {
  await visitor.open();
  await visitor.drop(write("lesson.toml", LESSON));
  await visitor.placeOf("Your name");
  const pages = [await visitor.exported("Export", "Save as page")];
  pages.push(await visitor.exported("Edit or hand out", "Hand out", "As a page"));
  const handOut = join(visitor.folder, "for-class.html");
  desktop("hand-out", join(visitor.folder, "lesson.toml"), "--out", handOut, "--page", PAGE);
  for (const page of [...pages, readFileSync(handOut)]) {
    const packed = />open=([\w-]+)</.exec(page.toString())?.[1] ?? "";
    const lesson = inflateSync(Buffer.from(packed, "base64url")).toString();
    expect(lesson).toContain("How many sheep are there at step 10?");
    expect(lesson).not.toContain("answer");
  }
});
