/** What grows must fit a small heap, or end in a fault. bench/growth.js has the times. */
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../src/engine/problems/limits.js";
import { faultOf, HEAD, matchOf } from "../../helpers.js";
import { sized } from "../../size.js";

const compiled = (path) => JSON.stringify(pathToFileURL(resolve(".compiled", path)));

/** Calls `play` with the game and `size`, in a process with a heap of this size. It gives the result, or the fault. */
function inHeap(megabytes, sections, play, { size, limits = {} } = {}) {
  const script = `
import { readFileSync } from "node:fs";
import { Fault, loadGame } from ${compiled("index.js")};
import { LIMITS } from ${compiled("engine/problems/limits.js")};
Object.assign(LIMITS, ${JSON.stringify(limits)});
const game = await loadGame("game", { files: { "game/game.yaml": readFileSync(0) } });
try {
  console.log(JSON.stringify((${play})(game, ${JSON.stringify(size)})));
} catch (error) {
  if (!(error instanceof Fault)) throw error;
  console.log(JSON.stringify({ fault: error.code, line: error.line, reason: error.reason }));
}`;
  const flags = [`--max-old-space-size=${megabytes}`, "--expose-gc", "--input-type=module", "-e", script];
  const { status, stdout, stderr } = spawnSync(process.execPath, flags, { input: HEAD + sections, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const lines = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("\n");

test.each(["log.append(1)", "log = log + [1]"])(
  "thousands of moves of %s can be made and undone in 64 MB",
  (effect) => {
    const sections = `state: { log: { type: list of int } }\nactions:\n  go:\n    do: ["${effect}"]`;
    const play = (game, moves) => {
      const match = game.start();
      for (let i = 0; i < moves; i++) match.send("go");
      const most = match.evaluate("len(log)");
      for (let i = 0; i < 1000; i++) match.undo();
      return [most, match.evaluate("len(log)")];
    };
    // A copy of the log for each of 6,000 moves would take 144 MB.
    const size = sized(6000, 15_000);
    expect(inHeap(64, sections, play, { size })).toEqual([size, size - 1000]);
  },
);

test("thousands of kinds may each replace a rule, which an inherited rule calls on another entity", () => {
  const [count, megabytes] = sized([1000, 56], [3000, 128]);
  const sections = `kinds:
  Thing: { table: things, fields: { next: Thing }, rules: { power: 0, next_power: next.power } }
${lines(count, (i) => `  Kind${i}: { extends: Thing, rules: { power: ${i} } }`)}
data:
  things:
${lines(count, (i) => `    row${i}: { kind: Kind${i}, next: row${(i + 1) % count} }`)}
opening: { say: "{sum(t.next_power for t in things)}" }`;
  expect(inHeap(megabytes, sections, (game) => game.start().transcript)).toEqual([String(((count - 1) * count) / 2)]);
});

test("formulas that were evaluated are not kept without bound", () => {
  const play = (game, count) => {
    const match = game.start();
    const heapAfter = (from, to) => {
      for (let i = from; i < to; i++) match.evaluate(`sum(n + x + ${i} for x in [1, 2])`);
      globalThis.gc();
      return process.memoryUsage().heapUsed;
    };
    const before = heapAfter(0, 2000);
    return heapAfter(2000, 2000 + count) - before;
  };
  const size = sized(2500, 8000);
  expect(inHeap(64, "state: { n: 1 }", play, { size }) / size).toBeLessThan(375);
});

test("a move that passes the limit on size faults again, so that a save replays", async () => {
  const match = await matchOf(`state: { long: ${"a".repeat(3984)}, kept: { type: list of text } }
actions: { fill: { do: ["kept = [long] * 59900"] }, add: { do: ["kept.extend([long] * 300)"] } }`);
  match.send("fill");
  expect([1, 2].map(() => faultOf(() => match.send("add")).code)).toEqual(["limit", "limit"]);
});

describe("lists, in a heap of 512 MB", () => {
  // Filling that heap takes seconds, so a quick run has a tenth of the limit, of each list, and of the heap's free part.
  const scaled = (count) => count / sized(10, 1);
  const inFullHeap = (sections, play) =>
    inHeap(Math.round(32 + scaled(480)), sections, play, { limits: { stateItems: scaled(LIMITS.stateItems) } });
  const said = (formula, more = "") =>
    inFullHeap(`actions:\n  go:\n    say: "{${formula}}"\n${more}`, (game) => game.start().send("go").lines[0]);
  const TOO_MANY = { fault: "limit", reason: expect.stringContaining("items in all") };

  test.each([
    `[range(100000) for i in range(${scaled(3000)})]`,
    `[[range(j % 2 + 41) for j in range(3000)] for i in range(${scaled(1000)})]`,
  ])("%s is a fault at its line", (list) => {
    expect(said(`len(${list})`)).toEqual({ ...TOO_MANY, line: 5 });
  });

  test("what several names hold is added up", () => {
    const more = `    let: { a: big, b: big, c: big, d: big }\nrules:\n  big: "[range(100000) for i in range(${scaled(250)})]"`;
    expect(said("len(a) + len(b) + len(c) + len(d)", more)).toMatchObject(TOO_MANY);
  });

  test("texts count by their size", () => {
    const hoard = `state: { kept: { type: list of list of text } }
actions: { go: { do: [{ for: k in range(${scaled(20)}), do: ["kept.append([f'{i}-{k}' for i in range(100000)])"] }] } }`;
    const play = (game) => {
      for (const match = game.start(); ; ) match.send("go");
    };
    expect(inFullHeap(hoard, play)).toMatchObject({ fault: "limit", line: 4 });
    expect(said(`len([['one of the same few texts'] * ${scaled(100_000)} for i in range(20)] + [['a']] * 2)`)).toBe(
      "22",
    );
  });

  test("millions of short lists fit", () => {
    expect(said(`len([[[k for k in [j]] for j in range(${scaled(1000)})] for i in range(3200)])`)).toBe("3200");
  });

  test.each(["range(9)", "row"])("%s, which never changes, fits millions of times", (list) => {
    const rules = `rules: { row: "[1, 2, 3, 4, 5, 6, 7, 8, 9]" }`;
    expect(said(`len([[${list} for j in range(${scaled(3000)})] for i in range(1200)])`, rules)).toBe("1200");
  });

  test("lists that are no longer in use do not count", () => {
    expect(said(`sum(len([range(${scaled(100_000)}) for i in range(10)]) for j in range(70))`)).toBe("700");
  });
});

test("each list operation, and each way to choose, ends at its limit in 512 MB", () => {
  const ints = (from) => `{ type: int, from: "${from}" }`;
  // Most of the work is spent first, as that is quicker than spending it on long lists.
  const often = (...effects) => `let: { n: tiring }, do: [{ for: i in range(2000), do: ${JSON.stringify(effects)} }]`;
  const actions = [
    'do: ["L = [0] * 9007199254740991"]',
    often("L.extend(L + [0])"),
    often("L.clear()", "L.extend(long)"),
    often("L = sorted(long, -it)"),
    often("L = reversed(long)[1:]"),
    often("L = [long.count(1)]"),
    often("long.pop()", "long.insert(0, i)"),
    often("long.append(long.pop(0))"),
    'takes: { some: { type: list of int, from: "range(30)" } }',
    'takes: { some: { type: list of int, from: "long", at_least: 50000 } }',
    `takes: { a: ${ints("range(1000)")}, b: ${ints("range(1000)")} }`,
    `takes: { a: ${ints("long")}, b: ${ints("long")} }, refuse: { never: { if: a + b >= 0 } }`,
  ];
  const sections = `state: { L: [0], long: [0], which: 0 }
opening: { do: [long = range(100000)] }
actions:
${lines(actions.length, (i) => `  a${i}: { ${actions[i].replace(/from: "/, `from: "[] if which != ${i} else `)}, say: ok }`)}
  choose: { takes: { n: { type: int, min: 0, max: 11 } }, do: [which = n] }
rules: { tiring: "sum(1 for i in range(96) for j in range(100000))" }`;
  const faults = inHeap(512, sections, (game) =>
    Array.from({ length: 12 }, (_, i) => {
      const match = game.start();
      match.send(`choose ${i}`);
      try {
        return i < 8 ? match.send(`a${i}`) : match.legalMoves().length;
      } catch ({ code, line }) {
        return [code, line];
      }
    }),
  );
  expect(faults).toEqual(actions.map((_, i) => ["limit", 6 + i]));
});
