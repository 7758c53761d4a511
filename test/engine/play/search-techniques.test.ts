import { expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { botFor } from "../../../src/engine/play/bots/bot-names.js";
import { Study } from "../../../src/engine/play/bots/search/study.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { loadGame } from "../../../src/index.js";
import { botCommand } from "../../bot-command.js";
import { gameOf } from "../../helpers.js";

const core = async (loading) => loadedOf(await loading, "test").game;

/** What `bot` chooses after the commands, for each of 60 seeds. */
function choices(game, bot, commands = []) {
  return Array.from({ length: 60 }, (_, seed) => {
    const match = new MatchRunner(game, { seed: `${seed}` });
    for (const command of commands) match.send(command);
    return botCommand(match, bot);
  });
}

const PLAYERS = `
kinds: { Player: { table: players, fields: { rival: Player, pick: { type: int, default: 0 } } } }
data: { players: { A: { rival: B }, B: { rival: A } } }`;

test.each([
  ["deck-builder", "rowdy"],
  ["bench/games/leduc", "honest"],
  ["bench/games/hearts", "duck"],
])("the guide of %s is %s", async (name, guide) => {
  const study = Study.of(await core(loadGame(name)), undefined, botFor);
  while (!study.isDone) study.step();
  expect([study.guide, study.inference !== undefined]).toEqual([guide, guide === "honest"]);
});

test("a bot that is worse than random, or that faults, is not followed", async () => {
  const game = await core(
    gameOf(`${PLAYERS}
state: { player: { type: Player, start: A } }
turn: player
score: it.pick - it.rival.pick
actions: { take: { takes: { n: { type: int, min: 1, max: 3 } }, do: ["player.pick = n * randint(9, 10)", player = player.rival] } }
endings: { over: { if: "all(p.pick > 0 for p in players)" } }
bots: { meek: [{ action: take, best: -n }], broken: [{ action: take, best: 1 // player.pick }] }`),
  );
  expect(new Set(choices(game, "search:30"))).toEqual(new Set(["take 3"]));
});

test("it mixes its sealed moves, and leaves out one that is always worse", async () => {
  const game = await core(
    gameOf(`${PLAYERS}
turn: players
score: -5 if it.pick == 4 else [0, 1, -1][(it.pick - it.rival.pick) % 3]
actions: { show: { takes: { n: { type: int, min: 1, max: 4 } }, do: [mover.pick = n] } }
endings: { over: { if: "all(p.pick > 0 for p in players)" } }`),
  );
  expect(new Set(choices(game, "search:300"))).toEqual(new Set(["show 1", "show 2", "show 3"]));
});

test("it reads a hidden card from what its holder has done", async () => {
  const game = await core(
    gameOf(`
enums: { Seat: [A, B] }
state: { seat: { type: Seat, start: A }, high: { start: false, seen_by: holder }, bet: false, gain: 0 }
rules: { holder: { type: Seat, value: "'A'" } }
turn: seat
score: gain if it == 'B' else -gain
opening: { do: [high = chance(0.5)] }
guess: { do: [{ if: it == 'B', do: [high = chance(0.5)] }] }
actions:
  stake: { takes: { big: bool }, refuse: { late: { if: seat == 'B' } }, do: [bet = big, seat = 'B'] }
  call:
    takes: { up: bool }
    refuse: { early: { if: seat == 'A' } }
    do: ["gain = (1 if up == high else -1) - (10 if bet == high else 0)"]
endings: { over: { if: gain != 0 } }
bots: { honest: [{ action: stake, if: big == high }] }`),
  );
  const [afterBig, afterSmall] = ["true", "false"].map((big) => new Set(choices(game, "search:200", [`stake ${big}`])));
  expect([afterBig.size, afterSmall.size]).toEqual([1, 1]);
  expect([...afterBig]).toEqual([expect.stringMatching(/call (true|yes)/)]);
  expect(afterSmall).not.toEqual(afterBig);
});
