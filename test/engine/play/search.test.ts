import { describe, expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { Opponents } from "../../../src/engine/play/bots/opponents.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { loadGame, runScenario } from "../../../src/index.js";
import { botCommand } from "../../bot-command.js";
import { errorOf, faultOf, folderWith, gameOf, HEAD } from "../../helpers.js";
import { sized } from "../../size.js";

const core = async (loading) => loadedOf(await loading, "test").game;

/** Plays a game with a bot for each seat. */
function played(game, bots, seed, moves = 1000) {
  const match = new MatchRunner(game, { seed: `${seed}` });
  for (let left = moves; left > 0; left--) {
    const by = bots[match.turn ?? 0] ?? bots[0];
    const command = botCommand(match, by, left);
    if (command === undefined) break;
    match.send(command, { by });
  }
  return match;
}

const seeds = (count) => [...Array(count).keys()];
const commandsOf = (match) => match.played.map(({ command }) => command);
const meanScore = (game, bots, count, { moves, seat = 0 } = {}) =>
  seeds(count).reduce((sum, seed) => sum + played(game, bots, seed, moves).engine.score(seat), 0) / count;

const TIC_TAC_TOE = `
enums: { Mark: [X, O] }
state:
  player: { type: Mark, start: X }
  taken: { type: list of list of int, start: [[], []] }
turn: player
rules: # in a magic square, a line is three numbers that add up to 15
  has_line:
    takes: { own: list of int }
    value: any(a < b < c and a + b + c == 15 for a in own for b in own for c in own)
actions:
  mark:
    takes: { n: { type: int, min: 1, max: 9 } }
    refuse: { taken: { if: "n in taken[0] or n in taken[1]" } }
    do:
      - taken[0 if player == 'X' else 1].append(n)
      - player = 'O' if player == 'X' else 'X'
endings:
  x: { if: "has_line(taken[0])", winner: "'X'" }
  o: { if: "has_line(taken[1])", winner: "'O'" }
  draw: { if: "len(taken[0]) == 5" }`;

describe("against another seat", () => {
  test("it draws tic-tac-toe against itself, and never loses it", async () => {
    const game = await core(gameOf(TIC_TAC_TOE));
    for (const seed of seeds(sized(1, 6))) expect(played(game, ["search:5000"], seed).ending).toBe("draw");
    expect(seeds(sized(6, 30)).map((seed) => played(game, ["random", "search"], seed).ending)).not.toContain("x");
  });

  test("it wins Connect Four against random from either seat, and takes a win at once", async () => {
    const game = await core(loadGame("connect-four"));
    expect(meanScore(game, ["search", "random"], sized(2, 10))).toBe(1);
    expect(meanScore(game, ["random", "search"], sized(2, 10))).toBe(0);
    for (const seed of seeds(20)) {
      const match = new MatchRunner(game, { seed: `${seed}` });
      for (const column of [3, 1, 3, 1, 3, 7]) match.send(`drop ${column}`);
      expect(botCommand(match, "search:50")).toBe("drop 3");
    }
  });

  test("it beats random in the deck-builder", async () => {
    const game = await core(loadGame("deck-builder"));
    expect(meanScore(game, ["random", "search:50"], sized(1, 6), { seat: 1 })).toBeGreaterThan(15);
  });
});

describe("alone", () => {
  test("it wins the campaign in the fewest moves that there are", async () => {
    const match = played(await core(loadGame("champions", { mods: ["campaign"] })), ["search"], 1);
    expect([match.ending, match.played.length]).toEqual(["victory", 11]);
  });

  test("it holds more than the careful bot does, by itself or with that bot's playouts", async () => {
    const mod = `${folderWith({ "m.yaml": "bots: { strong: { search: 300, playout: careful, moves: 20 } }" })}/m.yaml`;
    const game = await core(loadGame("champions", { mods: [mod] }));
    const [careful, search, strong] = ["careful", "search", "strong"].map((bot) =>
      meanScore(game, [bot], 1, { moves: 20 }),
    );
    expect(careful).toBe(2380);
    expect(search).toBeGreaterThan(careful + 1000);
    expect(strong).toBeGreaterThan(careful);
  });

  test("it loses less than the careful bot when the enemy chooses", async () => {
    const game = await core(loadGame("champions", { mods: ["random-challenges"] }));
    const careful = meanScore(game, ["careful"], 50, { moves: 20 });
    expect(meanScore(game, ["search:300"], sized(4, 10), { moves: 20 })).toBeGreaterThan(careful + 500);
  });

  test.each(["1", "randint(1, 1)"])("it invests only if there are moves left to gain by it, with %s", async (one) => {
    const game = await core(
      gameOf(`
state: { gold: 5, income: 1 }
score: gold
actions:
  invest: { refuse: { poor: { if: gold < 5 or income > 1 } }, do: [gold -= 5, income = 4] }
  work: { do: ["gold += income * ${one}"] }`),
    );
    expect(commandsOf(played(game, ["search"], 0, 2))).toEqual(["work", "work"]);
    expect(commandsOf(played(game, ["search"], 0, 4))).toEqual(["invest", "work", "work", "work"]);
  });

  test("it walks in circles rather than into a loss", async () => {
    const game = await core(
      gameOf(`
state: { room: 0, fallen: false }
score: 0 if fallen else 1
actions:
  jump: { do: [fallen = true] }
  left: { do: ["room = (room + 2) % 3"] }
  right: { do: ["room = (room + 1) % 3"] }
endings: { fell: { if: fallen } }`),
    );
    expect(played(game, ["search:20"], 0, 30).played).toHaveLength(30);
  });
});

describe("what it may not know", () => {
  const coin = ({ state = "", opening = "", toss = "", more = "" }) => `
state:
  called: false
  right: false
  peeked: false
  coin: { start: false${state} }
opening: { do: [${opening}] }
score: (10 if right else 0) - (1 if peeked else 0)
actions:
  call:
    takes: { heads: bool }
    do: [${toss}called = true, right = heads == coin]
${more}
endings: { over: { if: called } }`;
  const GUESS = "guess: { do: [coin = chance(0.5)] }";
  const hidden = { state: ", seen_by: none", opening: "coin = chance(0.5)" };

  test.each([
    ["hidden", coin({ ...hidden, more: GUESS })],
    ["future", coin({ toss: "coin = chance(0.5), " })],
  ])("it calls a %s coin right half of the time", async (_, text) => {
    expect(Math.abs(meanScore(await core(gameOf(text)), ["search:30"], 400) - 5)).toBeLessThan(0.75);
  });

  test("it pays to see a secret that is worth knowing", async () => {
    const game = await core(
      gameOf(`
enums: { Seat: [me] }
turn: seat
rules: { seat: { type: Seat, value: "'me'" } }
${coin({
  state: ", seen_by: seat if peeked else none",
  opening: hidden.opening,
  more: `  peek: { refuse: { again: { if: peeked } }, do: [peeked = true] }
guess: { do: [{ if: not peeked, do: [coin = chance(0.5)] }] }`,
})}`),
    );
    expect(meanScore(game, ["search"], 20)).toBe(9);
  });

  test("it refuses secrets that the game gives it no way to guess, with an example", async () => {
    const game = await core(gameOf(coin(hidden)));
    const error = await errorOf(Promise.resolve().then(() => played(game, ["search"], 0)));
    expect(error).toMatchObject({ at: "game.yaml:8:34", text: expect.stringContaining("guess: { do:") });
  });

  test("a guess that changes what the seat can see is a fault", async () => {
    const game = await core(gameOf(coin({ ...hidden, more: "guess: { do: [coin = true, peeked = true] }" })));
    expect(faultOf(() => played(game, ["search"], 0)).code).toBe("secret");
  });
});

test("asking changes nothing, and its commands alone replay the game and its next decision", async () => {
  const game = await core(loadGame("pig"));
  const match = played(game, ["search:20"], 3, 30);
  const twin = new MatchRunner(game, { seed: "3" });
  for (const command of commandsOf(match)) twin.send(command, { by: "search:20" });
  expect(twin.transcript).toEqual(match.transcript);
  for (let i = 0; i < 20; i++) {
    const command = botCommand(match, "search:20");
    expect([botCommand(match, "search:20"), botCommand(twin, "search:20")]).toEqual([command, command]);
    for (const one of [match, twin]) one.send(command, { by: "search:20" });
  }
});

test("a search that is broken off leaves no trace", async () => {
  const game = await core(loadGame("connect-four"));
  const [match, twin] = [0, 1].map(() => new MatchRunner(game, { seed: "0" }));
  const thinking = match.botThinking("search:20000");
  expect(thinking.next().done).toBe(false);
  thinking.return(undefined);
  for (const one of [match, twin]) for (const column of [1, 7, 1, 7, 1]) one.send(`drop ${column}`);
  expect([botCommand(match, "search:20000"), botCommand(twin, "search:20000")]).toEqual(["drop 1", "drop 1"]);
});

test.each(["gold / days", "(gold - 100) / days"])(
  "a search goes through states where %s has no value",
  async (score) => {
    const game = await core(
      gameOf(`
state: { gold: 0, days: 0 }
score: ${score}
actions:
  sleep: { do: [days = 1] }
  work: { refuse: { late: { if: days > 0 } }, do: [gold += 5] }`),
    );
    const match = played(game, ["search:100"], 0, 4);
    expect(commandsOf(match)).toEqual(["work", "work", "work", "sleep"]);
    expect(match.warnings).toMatchObject([{ code: "fault-ahead", line: 5 }]);
  },
);

test.each(["1", "randint(1, 1)"])("a fault in an imagined future is a warning, with %s", async (one) => {
  const game = await core(
    gameOf(`
state: { n: { start: 0, max: 2 }, gold: 0 }
score: gold
actions:
  climb: { do: ["n += ${one}"] }
  work: { do: [gold += 1] }`),
  );
  const match = played(game, ["search:100"], 0, 5);
  expect(commandsOf(match)).toEqual(Array(5).fill("work"));
  expect(match.warnings).toMatchObject([{ code: "fault-ahead", line: 7 }]);
});

describe("a guess", () => {
  const guessing = async (...effects) => {
    const text = `
kinds:
  Player:
    table: players
    fields: { hand: { type: list of int, seen_by: self }, bid: { type: int, default: 0, seen_by: self } }
  Box: { table: boxes, fields: { full: { type: bool, default: false, seen_by: none } } }
data: { players: { A: {}, B: {}, C: {} }, boxes: { Tin: {}, Jar: {} } }
state: { shelf: { type: list of Box } }
turn: players['A']
opening:
  do: [{ let: { lost: "copy(boxes['Tin'])" } }, { for: p in players, do: ["p.hand = [1, 2]"] }, "shelf = [copy(lost)]"]
actions: { stay: { say: ok }, go: { say: ok } }
guess: { do: [${effects.join(", ")}] }`;
    const game = await core(gameOf(text));
    return () => commandsOf(played(game, ["search:5"], 0, 1));
  };
  const HANDS = "{ for: p in players, if: p != it, do: [p.hand = shuffled(p.hand)] }";
  const boxes = (list) => `{ for: "b in ${list}", do: [b.full = chance(0.5)] }`;

  test("need not assign a copy that nothing holds, or a player's field that is still unset", async () => {
    expect((await guessing(HANDS, boxes("boxes + shelf")))()).toHaveLength(1);
  });

  test.each([
    ["left the hand of C as it is", [`"players['B'].hand = [2, 1]"`, boxes("boxes + shelf")]],
    ["changed the length of the hand of B", [HANDS, `"players['B'].hand.pop()"`, boxes("boxes + shelf")]],
    ["left some of the hand of B as it is", [`"players['B'].hand[0] = 2"`, boxes("boxes + shelf")]],
    ["left the full of Jar as it is", [HANDS, boxes("shelf + [boxes['Tin']]")]],
    ["left the full of Tin#2 as it is", [HANDS, boxes("boxes")]],
  ])("is a fault if it has %s", async (words, effects) => {
    expect(faultOf(await guessing(...effects))).toMatchObject({
      code: "bad-guess",
      reason: expect.stringContaining(words),
    });
  });
});

describe("its name", () => {
  const GAME = "state: { n: 0 }\nactions: { up: { do: [n += 1] }, down: { do: [n -= 1] } }\nscore: n\n";
  const scenario = (bots, step) =>
    runScenario(`${folderWith({ "g/game.yaml": HEAD + GAME + bots, "s.yaml": `game: ./g\nsteps: [${step}]` })}/s.yaml`);

  test("belongs to the game, if that has such a bot", async () => {
    const { steps } = await scenario("bots: { search: [action: down] }", "{ bot: search, moves: 1 }");
    expect(steps.map(({ command }) => command)).toEqual(["down"]);
  });

  test.each([
    ["search", "not-allowed-here"],
    ["deep", "not-allowed-here"],
    ["'search:0'", "unknown-name"],
  ])("cannot be %s in a scenario's step", async (name, code) => {
    expect((await errorOf(scenario("bots: { deep: { search: 5 } }", `bot: ${name}`))).code).toBe(code);
  });

  test.each([
    ["{ search: 0 }", "bad-value"],
    ["{ search: 2.5 }", "bad-value"],
    ["{ search: 5, moves: -1 }", "bad-value"],
    ["{ search: 5, playout: deep }", "unknown-name"],
    ["{ search: 5, playuot: random }", "unknown-key"],
    ["{ playout: random }", "missing-key"],
  ])("is not declared by %s", async (bot, code) => {
    expect((await errorOf(gameOf(`${GAME}bots: { deep: ${bot} }`))).code).toBe(code);
  });
});

describe("with cheap rules", () => {
  const go = (most, effect) => `
score: n
actions: { go: { takes: { k: { type: int, min: 1, max: ${most} } }, do: ["n = ${effect}"] } }
endings: { over: { if: n > 0 } }`;
  const large = `state: { n: 0, cells: { type: list of int, start: [] } }
opening: { do: ["cells = [i for i in range(20000)]"] }`;

  test.each([
    ["a large state", large + go(300, "k")],
    ["a large state and chance", large + go(3, "randint(1, k)")],
    ["many moves", `state: { n: 0 }${go(5000, "randint(1, k)")}`],
  ])("it still pauses to be stopped, given %s", async (_, sections) => {
    const { engine } = new MatchRunner(await core(gameOf(sections)), { seed: "0" });
    expect(new Opponents(engine, "0").ponder("search", 1)).toBe(false);
  });
});

test("it plays for a score that makes no sense before the first move", async () => {
  const game = await core(
    gameOf(`
state: { gold: 0, days: 0 }
score: gold / days
actions: { dig: { takes: { k: { type: int, min: 1, max: 2 } }, do: ["gold += k * randint(9, 10)", days += 1] } }
endings: { over: { if: days == 2 } }`),
  );
  expect(commandsOf(played(game, ["search"], 0))).toEqual(["dig 2", "dig 2"]);
});
