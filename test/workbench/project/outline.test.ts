import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryFiles } from "../../../src/tools/common/memory-files.js";
import { outlineOf } from "../../../src/workbench/project/outline.js";
import { GAME, TABLE, withTable } from "./helpers.js";

const outline = (files) => outlineOf(memoryFiles(files).reader);

const PROJECT = {
  "README.md": "",
  "data/gems.csv": TABLE,
  "content/a/game.yaml": withTable("../../data/gems.csv"),
  "content/a/mods/rich.yaml": "\ufeffabout: >\r\n  Much\r\n  gold.\r\nstate: { gold: 5 }\r\n",
  "content/a/mods/deep/x.yml": "state: [",
  "content/b/game.yaml": "title: 'Bee' # mended\nstate: {{{",
  "scenarios/a/one.yaml": "game: a\nmods: [mods/own.yaml]\n",
  "scenarios/a/one.txt": "",
  "scenarios/a/mods/own.yaml": "",
  "scenarios/a/mods/spare.yaml": "",
  "scenarios/b/two.yaml": '{\n"game": "../../content/b"\n}',
  "scenarios/lost.yaml": "game: nobody",
};

test("each game has its title, mods, scenarios and files, even if it is broken", () => {
  const [a, b, ...more] = outline(PROJECT);
  expect(more).toEqual([]);
  expect(a.mods).toEqual([
    { path: "content/a/mods/rich.yaml", name: "rich", about: "Much gold." },
    { path: "content/a/mods/deep/x.yml", name: "deep/x" },
  ]);
  expect(a.scenarios).toEqual(["scenarios/a/one.yaml", "scenarios/lost.yaml"]);
  expect(a.files.toSorted()).toEqual(
    Object.keys(PROJECT)
      .filter((path) => !/README|\/b\//.test(path))
      .sort(),
  );
  expect(b).toEqual({
    folder: "content/b",
    title: "Bee",
    mods: [],
    scenarios: ["scenarios/b/two.yaml", "scenarios/lost.yaml"],
    files: ["content/b/game.yaml", "scenarios/b/two.yaml", "scenarios/lost.yaml"],
  });
});

test("a game may be at the top, beside it, or without its game.yaml", () => {
  const files = { "game.yaml": GAME, "side/game.yaml": "", "content/c/x.yaml": "", "scenarios/game.yaml": "game: .." };
  expect(outline(files).map(({ folder, title, files }) => [folder, title, files])).toEqual([
    ["content/c", "c", ["content/c/x.yaml"]],
    [".", "Test", ["game.yaml", "scenarios/game.yaml"]],
    ["side", "side", ["side/game.yaml"]],
  ]);
  expect(outline({})).toEqual([]);
});

test("no text makes it throw, or lose a game", () => {
  const words = [
    "game: ",
    "title: ",
    "mods: ",
    "requires: ",
    "include: ",
    "data:",
    "given: ",
    "\n",
    "  ",
    "[",
    "{",
    "}",
  ];
  const piece = fc.constantFrom(
    ...words,
    "*a",
    "&a ",
    "..",
    "rich",
    "x.csv",
    '"',
    "\0",
    "\r",
    "- ",
    "|",
    "[".repeat(200),
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(PROJECT)), text, (path, broken) => {
      expect(outline({ ...PROJECT, [path]: broken }).map(({ folder }) => folder)).toEqual(["content/a", "content/b"]);
    }),
    { seed: 1, numRuns: 400 },
  );
});
