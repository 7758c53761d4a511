import { describe, expect, test } from "vitest";
import { checkGame } from "../../../src/engine/check/game.js";
import { ContentLoader } from "../../../src/engine/content/load.js";
import { readDeclarations } from "../../../src/engine/content/read-declarations.js";
import { Problems } from "../../../src/engine/problems/problems.js";
import { disk } from "../../../src/node/disk.js";
import { errorOf, faultOf, gameOf, matchOf } from "../../helpers.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const MEGABYTE = 1024 * 1024;
const padding = (bytes) => `# ${"x".repeat(bytes)}\n`;
const chain = (length) =>
  `rules:\n${times(length, (i) => `  r${i}: ${i + 1 < length ? `r${i + 1} + 1` : 1}`).join("\n")}`;
const backwards = (text) => `rules:\n${text.split("\n").slice(1).reverse().join("\n")}`;
const bomb = times(9, (i) => `  a${i + 1}: &a${i + 1} [${times(9, () => `*a${i}`)}]`).join("\n");

describe("a limit is refused at load, with its place", () => {
  test.each([
    ["a file", padding(4 * MEGABYTE), {}, "4 MB"],
    ["a game", "", Object.fromEntries(times(5, (i) => [`f${i}.yaml`, padding(3.5 * MEGABYTE)])), "16 MB"],
    ["nesting in brackets", `about: ${"[".repeat(200_000)}`, {}, "64 levels"],
    ["nesting in dashes", `about:\n  ${"- ".repeat(64)}x`, {}, "64 levels"],
    ["aliases", `state:\n  a0: &a0 [1]\n${bomb}`, {}, "1,000,000"],
    ["a formula's length", `rules: { r: 1${" + 1".repeat(2600)} }`, {}, "10,000 characters"],
    ["a formula's depth", `rules: { r: ${"(".repeat(101)}1${")".repeat(101)} }`, {}, "100"],
    ["a run of signs", `rules:\n  r: 1 + ${"-".repeat(5000)}1`, {}, "100"],
    ["a chain of rules", chain(101), {}, "100"],
    ["a chain written backwards", backwards(chain(5000)), {}, "100"],
    ["a list", `state: { xs: [${"1,".repeat(1_500_000)}] }`, {}, "100,000"],
    ["a width", 'opening: { say: "{1:>100001}" }', {}, "100,000"],
    [
      "work in sets",
      `kinds:\n  A:\n    table: as\n    fields: { n: int }\n    sets:\n      n: sum(1 for a in range(9999) for b in range(9999))\ndata: { as: { X: {}, Y: {} } }`,
      {},
      "10,000,000",
    ],
  ])("%s", async (_, sections, files, words) => {
    expect(await errorOf(gameOf(sections, files))).toMatchObject({
      code: "limit",
      message: expect.stringContaining(words),
    });
  });
});

describe("a limit is a fault in play, which is undone", () => {
  const twice = times(40, (i) => `  d${i + 1}: d${i} + d${i}`).join("\n");
  test.each([
    ["a range", "- xs = range(100001)", "100,000"],
    ["a list that doubles", "- { for: i in range(99), do: [xs = xs + xs] }", "100,000"],
    ["a list that grows", "- { for: i in range(100000), do: [xs.append(i)] }", "100,000"],
    ["a comprehension", "- xs = [a for a in range(999) for b in range(999)]", "100,000"],
    ["a text that doubles", "- { for: i in range(99), do: [s += s] }", "100,000"],
    ["loop turns", "- n = sum(1 for a in range(9999) for b in range(9999))", "10,000,000"],
    // The first sum spends most of the work, which is quicker than spending it on scans.
    [
      "scans",
      "- xs = range(99999)\n      - n = sum(1 for a in range(95) for b in xs) + sum(1 for a in xs if -1 in xs)",
      "10,000,000",
    ],
    ["calls", "- n = d40", "10,000,000"],
    ["automatic moves", "- n = -1", "10,000 automatic"],
    ["text said", '- { for: i in range(999), say: "{s:>99999}" }', "16 MB"],
  ])("%s", async (_, effects, words) => {
    const match = await matchOf(`state: { xs: [1], s: x, n: 0 }
rules:\n  d0: n\n${twice}
actions:
  spin: { auto: n < 0 }
  go:
    do:
      ${effects}`);
    expect(faultOf(() => match.send("go")).reason).toContain(words);
    expect(match.evaluate("f'{xs} {s} {n}'")).toBe("1 x 0");
  });

  test("legal moves listed", async () => {
    const wide = "{ type: int, min: 1, max: 1000000 }";
    const match = await matchOf(`actions: { go: { takes: { a: ${wide}, b: ${wide} } } }`);
    expect(faultOf(() => match.legalMoves())).toMatchObject({ line: 3, reason: expect.stringContaining("100,000") });
    expect(match.send("go 5 999999").outcome).toBe("done");
  });
});

test("just within the limits, a game plays", async () => {
  const match = await matchOf(chain(100));
  expect(match.evaluate(`${"(".repeat(100)}r0${")".repeat(100)}`)).toBe(100);
  expect(match.evaluate("sum(1 for a in range(3000) for b in range(3000)) + len(range(100000))")).toBe(9_100_000);
});

test.each([
  ["Chromium", new RangeError("Maximum call stack size exceeded")],
  ["Firefox", Object.assign(new Error("too much recursion"), { name: "InternalError" })],
])("the stack overflow that %s throws in the checker is reported as a limit", (_, overflow) => {
  const problems = new Problems();
  const [{ root }] = new ContentLoader(disk).load({ game: "content/pig", mods: [], settings: [] }, problems);
  const overflowing = () => {
    throw overflow;
  };
  expect(() => checkGame(readDeclarations(root, problems), problems, overflowing)).toThrow("nested too deeply");
});
