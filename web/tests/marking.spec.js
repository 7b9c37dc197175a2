// A class of thirty, from a platform's zip to its gradebook.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { desktop, inRepository } from "./visitor.js";

/** @param {string} name */
const sample = (name) => inRepository(`tests/samples/class/${name}`);

test("a class is marked by keyboard, outlasts a reload, and goes back to its gradebook", async ({ visitor, site }) => {
  const { keyboard } = visitor.page;
  await visitor.open(site);
  await visitor.drop(sample("submissions.zip"), sample("gradebook.csv"), sample("lesson.toml"));
  await visitor.sees("60 answers to mark. 2 students missing.");
  await visitor.click("By question");
  await visitor.sees("Answer: lots");
  await keyboard.type("0");
  await keyboard.press("ArrowRight");
  await keyboard.press("ArrowDown");
  await keyboard.type("an");
  await keyboard.type(`cSay what the sheep eat.\n1${"q1".repeat(26)}n`);
  await keyboard.type(`cWell put.\n3${"q3".repeat(28)}`);
  await visitor.sees("Every answer is marked.");
  const table = await visitor.exported("Export table");

  await visitor.reload();
  await visitor.click("Go on with it", "I am the teacher");
  await visitor.sees("2 students missing.");
  expect(await visitor.exported("Export table")).toEqual(table);
  await visitor.drop(sample("late.wildgrid"));
  await visitor.click("It is Noor Ali", "By question");
  await visitor.sees("Comment: Say what the sheep eat.");
  await keyboard.type("q2nq2");
  await visitor.sees("Every answer is marked.");

  const marks = await visitor.download("Save marks");
  const filled = (await visitor.exported("Hand back", "Export gradebook")).toString();
  expect(filled).toContain("s417,Biology 9,5.50,6,");
  expect(filled).toContain("s423,Biology 9,6.50,6,");
  expect(filled.match(/\.50,,/g)).toHaveLength(1);
  const workbook = await visitor.download("Export workbook");
  expect(desktop("names", workbook, "--column", "why_comment").match(/sheep eat/g)).toHaveLength(31);
  expect((await visitor.exported("Feedback as a zip")).includes("noor-ali-feedback.html")).toBe(true);
  expect((await visitor.exported("Feedback to print")).toString().match(/<article>/g)).toHaveLength(31);

  const again = join(visitor.folder, "again.csv");
  desktop("mark", "--marks", marks, "--out", "-", "--into", "Wolves", "--filled", again);
  expect(readFileSync(again, "utf8")).toBe(filled);
});
