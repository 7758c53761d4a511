import { describe, expect, test } from "vitest";
import { explainLast } from "../../../src/engine/play/explain/explain.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { cli, folderWith, HEAD } from "../../helpers.js";
import { folderOf, load } from "./table-games.js";

/** Ann sees `mine`, and Bob `theirs`. Nothing public depends on Bob's secrets, but which rules run does. */
const vault = (theirs) => `enums: { Side: [Ann, Bob] }
state:
  side: { type: Side, start: Ann }
  gold: 0
  mine: { start: 55, seen_by: "'Ann'" }
  theirs: { start: ${theirs}, seen_by: "'Bob'" }
  pile: { start: [${theirs}], seen_by: none }
turn: side
rules: { doubled: theirs * 2 }
routines: { keep: { takes: { n: int }, do: [theirs = n] } }
opening: { do: [gold += 1, theirs += 1] }
actions:
  own: { do: [gold += mine + len(pile)] }
  read: { do: [gold += 1, { if: doubled > 5000, do: [theirs += 1] }, gold += 1] }
  write: { do: [theirs = 7] }
  pass: { do: [keep(theirs)] }
  deal: { do: [{ let: { n: "randint(1, 9999)" } }, theirs = n] }
  wait: { do: [side = 'Bob'] }
  hide:
    secret: true
    takes: { n: { type: int, min: 0, max: 9999 } }
    refuse: { same: { if: n == gold } }
    do: [{ if: n > 5000, do: [theirs = n] }, gold += 1]
  end: { do: [gold = 0 - theirs] }
endings: { over: { if: gold < 0 } }`;

describe("what a seat is told does not depend on what it cannot see", () => {
  const told = (secret, commands) => {
    const match = new MatchRunner(load(folderOf(vault(secret))).game, { seed: String(secret) });
    for (const command of commands)
      match.send(command.replace("N", secret), command.startsWith("hide") ? { by: "random" } : {});
    return JSON.stringify(explainLast(match, 0), (key, value) => (key === "file" ? undefined : value));
  };

  test.each([[[]], [["own"]], [["read"]], [["write"]], [["pass"]], [["deal"]], [["wait", "hide 1", "hide N"]]])(
    "after %j",
    (commands) => expect(told(1234, commands)).toBe(told(6789, commands)),
  );
});

test(":why tells a seat its own secrets and what it sees change, and everything once the game has ended", async () => {
  const cwd = folderWith({ "g/game.yaml": HEAD + vault(1234) });
  const why = async (command) => (await cli("play ./g --as Ann", { cwd, input: `${command}\n:why\n` })).stdout;
  expect(await why("own")).toContain("gold 1 -> 57, where mine = 55");
  expect(await why("read")).toMatch(/gold 1 -> 2\n.*secret from you. In all, you can see: gold 1 -> 3\n$/);
  expect(await why("end")).toContain("theirs = 1235");
});
