import { expect, test } from "vitest";
import { whyNotAPath } from "../../../src/workbench/project/project.js";
import { mapOf } from "./helpers.js";

const files = mapOf({ "content/a/game.yaml": "", "café.md": "", "old.txt/a.md": "" });

test.each(["content/a/more.yaml", "b c/Ünï.CSV", "__proto__/a.yml", "console.txt"])("%s can be added", (path) => {
  expect(whyNotAPath(path, files)).toBeUndefined();
});

test.each([
  ["content/a/game.yaml", "already a file"],
  ["cafe\u0301.md", "already a file"],
  ["content/a/Game.yaml", "letter case"],
  ["Content/b.yaml", "letter case"],
  ["old.txt", "already a folder"],
  ["content/a/game.yaml/b.yaml", "not a folder"],
  ["../a.yaml", "inside the project"],
  ["/a.yaml", "inside the project"],
  ["C:/a.yaml", "inside the project"],
  ["content/.a.yaml", "hidden"],
  ["node_modules/a.yaml", "hidden"],
  ["", "needs a name"],
  ["a//b.yaml", "needs a name"],
  ["a\\b.yaml", "'/'"],
  ["what?.yaml", "'?'"],
  ["a\tb.yaml", "control"],
  ["a /b.yaml", "end in"],
  ["aux.yaml", "device"],
  [`${"é".repeat(130)}.md`, "too long"],
  ["a.png", "only .yaml"],
])("%s cannot", (path, words) => {
  expect(whyNotAPath(path, files)).toContain(words);
});
