/** Nothing that a game's author writes may become JavaScript. */

import { expect, test, vi } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { Engine } from "../../../src/engine/play/engine.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { loadGame } from "../../../src/index.js";
import { botCommand } from "../../bot-command.js";

/** Names that formulas read, each a word that means something to JavaScript or to the generated code. */
const HOSTILE_NAMES = {
  Mood: "Object",
  Unit: "Function",
  Scout: "Array",
  units: "globalThis",
  hp: "__proto__",
  motto: "constructor",
  shout: "toString",
  gold: "m",
  note: "eval",
  mood: "N",
  twice: "arguments",
  amount: "k0",
  pay: "f0",
  who: "this",
  each: "t0_0",
  total: "hasOwnProperty",
};

const HOSTILE_TEXTS = [
  `");throw(1);("`,
  `');throw(1);('`,
  "`+$" + "{throw1}+`",
  "*/throw(1)/*</script>\\",
  "__proto__",
];

/** A game with `text` wherever any text may stand, and with its names spelt as in `names`. */
function gameWith(text, names) {
  const named = (formula) => formula.replace(/\w+/g, (word) => (Object.hasOwn(names, word) ? names[word] : word));
  const literal = `'${text.replace(/[\\']/g, "\\$&")}'`;
  const words = text.replace(/[{}]/g, "$&$&");
  const holes = { TEXT: text, LITERAL: literal, WORDS: words, COMMAND: `go${text.replace(/['"]/g, "")}` };
  const game = {
    format: 1,
    title: "TEXT",
    about: "TEXT",
    enums: { Mood: ["calm", "TEXT"] },
    kinds: {
      Unit: {
        table: "units",
        fields: { hp: { type: "int", default: 1 }, motto: "text" },
        sets: { motto: "name + LITERAL" },
        rules: { shout: "motto" },
      },
      Scout: { extends: "Unit", rules: { shout: "LITERAL" } },
    },
    data: { units: { TEXT: { hp: 2 }, other: { kind: "Scout" } } },
    state: { gold: 0, note: { type: "text", start: "TEXT", ask: "TEXT" }, mood: { type: "Mood", start: "calm" } },
    rules: { twice: { takes: { amount: "int" }, value: "amount * 2" } },
    routines: { pay: { takes: { amount: "int" }, do: ["gold += twice(amount)"] } },
    opening: { say: "WORDS {note}" },
    actions: {
      COMMAND: {
        help: "TEXT",
        takes: { who: "Unit" },
        refuse: { noTEXT: { if: "who != units[LITERAL]", say: "WORDS" } },
        let: { total: "sum(each.hp for each in units if each.shout in [LITERAL, each.motto])" },
        do: ["pay(total)", "who.hp += 1", "mood = LITERAL", "note = f'{who:>3}' + LITERAL"],
        outcomes: { TEXT: { if: "mood == LITERAL", say: "{gold} {mood} {who.shout}" }, other: {} },
      },
    },
    views: { look: { help: "TEXT", say: "WORDS" } },
    triggers: { TEXT: { after: "COMMAND.TEXT", say: "{note}" } },
    invariants: { TEXT: "note != ''" },
    endings: { TEXT: { if: "gold > 0", winner: "LITERAL", say: "WORDS" } },
    bots: { TEXT: [{ action: "COMMAND", if: "who.name == LITERAL", best: "who.hp" }] },
  };
  const filled = (_, written) =>
    JSON.stringify(named(written).replace(/TEXT|LITERAL|WORDS|COMMAND/g, (hole) => holes[hole]));
  return { yaml: JSON.stringify(game).replace(/"([^"]*)"/g, filled), formula: named("note == ") + literal };
}

/** Plays the game in every mode. It gives what came of that, and all the code that was generated. */
async function played(text, names) {
  const { yaml, formula } = gameWith(text, names);
  const sources = [];
  const construct = (target, args) => {
    // Quiet code ends in a serial number.
    sources.push(args.at(-1).replace(/ \/\/ \d+$/, ""));
    return new target(...args);
  };
  vi.stubGlobal("Function", new Proxy(Function, { construct }));
  try {
    const loaded = await loadGame("game", { files: { "game/game.yaml": yaml } });
    const { game } = loadedOf(loaded, "test");
    const match = loaded.start();
    const isNoteKept = match.evaluate(formula);
    const command = botCommand(new MatchRunner(game, { seed: "0" }), text);
    const { outcome, lines } = match.send(command);
    expect(match.why()).not.toEqual([]);
    const quiet = new Engine(game, "quiet");
    quiet.open();
    quiet.play(quiet.legal.all()[0]);
    const { ending, winner, transcript } = match;
    const winners = [winner, quiet.machine.winner];
    return { sources, result: { opening: transcript[0], isNoteKept, outcome, lines, ending, winners } };
  } finally {
    vi.unstubAllGlobals();
  }
}

test.each(HOSTILE_TEXTS)("a game full of %s has the code of a tame one, and plays right", async (text) => {
  const tame = await played("x".repeat(text.length), {});
  const { sources, result } = await played(text, HOSTILE_NAMES);
  // Those of `sets`, play, the formula, the explanation and quiet play, at the least.
  expect(sources.length).toBeGreaterThanOrEqual(5);
  expect(sources).toEqual(tame.sources);
  for (const source of sources) expect(source.replace('"use strict";', "")).not.toMatch(/["'`\\]/);
  expect(result).toEqual({
    opening: `${text} ${text}`,
    isNoteKept: true,
    outcome: text,
    lines: [`6 ${text} ${text}${text}`, text + text, text],
    ending: text,
    winners: [text, text],
  });
});
