/** Valid files, damaged at random, must give a game or located problems: never a crash, and never a hang. */
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ContentError, Fault, loadGame } from "../../src/index.js";
import { disk } from "../../src/node/disk.js";
import { Match } from "../../src/play/match.js";
import { writtenAs } from "../../src/problems/written.js";
import { Games, NO_EXTRAS } from "../../src/scenario/games.js";
import { testScenario } from "../../src/scenario/golden.js";
import { folderWith, read } from "../helpers.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 400);

const SCRAPS = [
  ..."{}[]():,.-+*/%#&!|>?@`'\"=<\\\t\n \u00a0’\0é😀",
  ...[
    ": ",
    " #",
    "\n  ",
    "\n- ",
    "null",
    "none",
    "self",
    "it",
    " if ",
    " for x in ",
    "not ",
    "0",
    "-1",
    "1e999",
    "0.5",
  ],
  ...["<<: ", "&a ", "*a", "---\n", "[]", "{}", "__proto__", "kind", "name", "type: ", "choice(", "f'{", "list of "],
];

/** A list of edits: each cuts some text, types a scrap, swaps one word for another, or copies or drops a line. */
const edits = fc.array(fc.tuple(fc.nat(5), fc.noBias(fc.nat()), fc.noBias(fc.nat()), fc.constantFrom(...SCRAPS)), {
  minLength: 1,
  maxLength: 3,
});

function damaged(original, list) {
  return list.reduce((text, [how, here, there, scrap]) => {
    const at = here % (text.length + 1);
    if (how < 2) return text.slice(0, at) + (how ? scrap : "") + text.slice(at + (there % 4));
    const parts = text.split(how < 4 ? /(\w+)/ : /(\n)/);
    const pick = (n) => (2 * n + (how < 4 ? 1 : 0)) % (parts.length + (parts.length % 2));
    parts[pick(here)] = how === 3 ? scrap : how === 5 ? "" : parts[pick(there)];
    return parts.join("");
  }, original);
}

function expectLocated(problems) {
  for (const { file, line, column, message, hint } of problems) {
    expect([file.length > 0, line >= 1, column >= 1]).toEqual([true, true, true]);
    expect(`${message} ${hint ?? ""}`).not.toMatch(/undefined|\[object|NaN|must NOT|implicit key/i);
  }
}

function survives(play) {
  try {
    play();
  } catch (error) {
    if (!(error instanceof ContentError || error instanceof Fault)) throw error;
    expectLocated(error.problems ?? [error]);
  }
}

const readerWith = (path, text) => ({
  ...disk,
  read: (asked, most) => (resolve(asked) === resolve(path) ? Buffer.from(text) : disk.read(asked, most)),
});

const yamlUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".yaml"))
    .sort();
const named = (text) => ({ name: writtenAs("test", text), from: "." });

function loadAndPlay(reader, game, mods) {
  const loaded = new Games(reader).load({ game: named(game), mods: mods.map(named), given: [] }, NO_EXTRAS).game;
  const match = new Match(loaded, { seed: "1" });
  for (let i = 0; i < 10; i++) match.send(match.botCommand("random") ?? "", { by: "random" });
  for (const { name } of loaded.model.commands) match.send(name);
}

test("a game's files and mods", () => {
  fc.assert(
    fc.property(fc.constantFrom(...yamlUnder("content")), edits, (file, list) => {
      const path = `content/${file}`;
      const reader = readerWith(path, damaged(read(path).replace(/^#.*\n/, ""), list));
      survives(() => loadAndPlay(reader, file.split(/[\\/]/)[0], file.includes("mods") ? [path] : []));
    }),
    { numRuns: 2 * numRuns },
  );
});

test("a CSV file", () => {
  const csv = 'Heroes\nname,kind,fee,weapon,talks\nTor,Warrior,300,"axe, big",\nSmog,Dragon,,,yes\n';
  const folder = folderWith({ "mod.yaml": "data: { champions: c.csv }" });
  fc.assert(
    fc.property(edits, (list) =>
      survives(() =>
        loadAndPlay(readerWith(`${folder}/c.csv`, damaged(csv, list)), "champions", [`${folder}/mod.yaml`]),
      ),
    ),
    { numRuns: numRuns / 4 },
  );
});

test("scenarios", () => {
  fc.assert(
    fc.property(fc.constantFrom(...yamlUnder("scenarios")), edits, (file, list) => {
      const path = `scenarios/${file}`;
      const reader = readerWith(path, damaged(read(path).replace(/^#.*\n.*\n/, ""), list));
      expectLocated(testScenario(new Games(reader), path, { extras: NO_EXTRAS }).problems);
    }),
    { numRuns: numRuns / 2 },
  );
});

test("formulas", async () => {
  const match = (await loadGame("champions")).start();
  match.send("hire Golum");
  const formulas = [
    "best([c for c in champions if c.fee <= treasury and c not in army], it.skill / 2).summary",
    "f'{sum(c.reward for c in challenges if army[-1].can_meet(c)) // 7:>8.1f} {ruler}' + str([[], [none]])",
    "0 < min(len(ruler), round(-1.5)) % 3 <= max(range(1, 4)) or (first(army).status if true else 'dead') in ['active']",
  ];
  fc.assert(
    fc.property(fc.constantFrom(...formulas), edits, (formula, list) =>
      survives(() => match.evaluate(damaged(formula, list))),
    ),
    { numRuns: 10 * numRuns },
  );
});
