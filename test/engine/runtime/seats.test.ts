import { describe, expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { Engine } from "../../../src/engine/play/engine.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { Coverage } from "../../../src/tools/test/coverage.js";
import { botCommand } from "../../bot-command.js";
import { faultOf, gameOf, matchOf } from "../../helpers.js";

const TABLE = `kinds:
  Player:
    table: players
    fields:
      hand: { type: list of int, default: [1, 2], seen_by: self }
      brow: { type: int, default: 7, seen_by: "[p for p in players if p != self]" }
    rules: { rival: first(p for p in players if p != self), total: sum(hand) }
  Spy: { extends: Player, fields: { code: { type: int, default: 4, seen_by: rival } } }
data: { players: { Ann: {}, Bob: { kind: Spy, hand: [31, 32] }, Cy: {} } }
state:
  player: { type: Player, start: Ann }
  deck: { type: list of int, start: [41, 42], seen_by: none }
  note: { type: int, start: 5, seen_by: player }
  open: [0]
  stops: 0
turn: player
seats: [Ann, Bob]
rules: { top: "deck[0]", bob: "players['Bob']" }
routines: { peek: { say: "{top}" } }
endings:
  won: { if: stops == 1, winner: bob }
  drawn: { if: stops == 2 }
`;
const ACTIONS = `actions:
  pass: { takes: { to: Player }, do: [player = to] }
  stop: { takes: { n: { type: int, min: 1, max: 2 } }, do: [stops = n] }
`;

const checked = async (sections) => loadedOf(await gameOf(sections), "test").game;

async function opened(sections, mode = "quiet") {
  const engine = new Engine(await checked(sections), mode);
  engine.open();
  return engine;
}

/** A match with a view `v` that says a formula, and a bot `b` that ranks by it. */
async function looking(formula) {
  const more = `views: { v: { say: "{${formula}}" } }\nbots: { b: [{ action: pass, best: "${formula}" }] }`;
  return new MatchRunner(await checked(TABLE + ACTIONS + more), { seed: "1" });
}

describe("seats", () => {
  test("a turn that is no seat is a fault, and is taken back", async () => {
    const match = await matchOf(TABLE + ACTIONS);
    expect(faultOf(() => match.send("pass Cy"))).toMatchObject({ code: "no-seat", line: 18 });
    expect(match.turn).toBe("Ann");
    match.send("pass Bob");
    expect(match.turn).toBe("Bob");
  });

  test.each(["none", "copy(player)"])("%s is no seat, which matters only while the game goes on", async (value) => {
    const match = await matchOf(`${TABLE}actions:
  go: { takes: { n: { type: int, min: 0, max: 1 } }, do: [player = ${value}, stops = n] }`);
    expect(faultOf(() => match.send("go 0")).code).toBe("no-seat");
    match.send("go 1");
    expect([match.ending, match.turn]).toEqual(["won", null]);
  });

  test.each([
    ["", 1, [0, 1]],
    ["", 2, [0.5, 0.5]],
    ["score: it.total", 1, [3, 63]],
  ])("with %j, ending %i is worth %j", async (score, n, worth) => {
    const engine = await opened(TABLE + ACTIONS + score);
    engine.play({ command: engine.legal.actions[1], args: [n] });
    expect([engine.score(0), engine.score(1)]).toEqual(worth);
  });

  test.each([
    ["endings: { e: { if: true, winner: \"'me'\" } }", 1],
    ["endings: { e: { if: true } }", 0],
    ["score: 2.5", 2.5],
  ])("with one seat, %s is worth %d", async (section, worth) => {
    expect((await opened(`actions: { go: { say: ok } }\n${section}`)).score(0)).toBe(worth);
  });

  test("'to' marks a line with its seats, who may be an enum's words", async () => {
    const match = await matchOf(`enums: { Side: [red, blue, grey] }
state: { side: { type: Side, start: blue } }
turn: side
seats: [blue, red]
actions:
  tell: { takes: { s: Side }, do: [{ say: One, to: s }, { say: Two, to: "[s, side, s]" }], say: All }`);
    expect(match.send("tell red").lines).toEqual(["[to red] One", "[to red, blue] Two", "All"]);
    expect(faultOf(() => match.send("tell grey"))).toMatchObject({ code: "no-seat", line: 8 });
  });
});

describe("what Ann's views and bots see", () => {
  test.each([
    ["player.total", 3],
    ["bob.brow", 7],
    ["bob.code", 4],
    ["note", 5],
    ["len(deck) + len(bob.hand)", 4],
    ["sum(p.total for p in players if p == player)", 3],
  ])("%s", async (formula, value) => {
    const match = await looking(formula);
    expect([match.send("v").lines, botCommand(match, "b")]).toEqual([[`${value}`], expect.stringContaining("pass")]);
  });

  test.each([
    ["deck[0]", "deck"],
    ["top", "deck"],
    ["len(deck[1:])", "deck"],
    ["sum(1 for n in deck)", "deck"],
    ["int(41 in deck)", "deck"],
    ["player.brow", "the brow of Ann"],
    ["bob.total", "the hand of Bob"],
    ["best(players, it.total).brow", "the hand of Bob"],
    ["len(sorted(players, it.hand))", "the hand of Bob"],
  ])("not %s, until the game has ended", async (formula, secret) => {
    const match = await looking(formula);
    for (const ask of [() => match.send("v"), () => botCommand(match, "b")])
      expect(faultOf(ask)).toMatchObject({
        code: "secret",
        reason: expect.stringContaining(`${secret} is secret from Ann`),
      });
    match.send("stop 1");
    expect(match.send("v").lines[0]).toMatch(/^\d+$/);
  });

  test.each([
    "{ do: [peek()] }",
    "{ do: [{ for: n in deck, say: one }] }",
    "{ takes: { n: { type: int, from: deck } }, say: one }",
  ])("nor by the view %s", async (view) => {
    const match = await matchOf(`${TABLE + ACTIONS}views: { v: ${view} }`);
    expect(faultOf(() => match.send(view.includes("takes") ? "v 41" : "v")).code).toBe("secret");
  });

  test.each(["open[len(deck)]", "1 // (len(bob.hand) - 2)", "open[len(deck) // 2 + int(chance(0) and top > 0)]"])(
    "the fault of %s shows no secret among its values",
    async (formula) => {
      const more = `bots: { b: [{ action: pass, best: "${formula}" }] }
views: { v: { say: "{${formula.replace("chance(0)", "false")}}" } }`;
      const match = new MatchRunner(await checked(TABLE + ACTIONS + more), { seed: "1" });
      for (const ask of [() => match.send("v"), () => botCommand(match, "b")]) {
        const { code, values } = faultOf(ask);
        expect(code).not.toBe("secret");
        expect(values.length).toBeGreaterThan(0);
        expect(JSON.stringify(values)).not.toMatch(/[34][12]/);
      }
    },
  );
});

describe("guess", () => {
  const guessing = (effect, game = TABLE + ACTIONS) => opened(`${game}guess: { do: ["${effect}"] }`);

  test("reads anything, and changes what the seat cannot see", async () => {
    const engine = await guessing("it.rival.hand[0] = deck.pop()");
    engine.guess(1);
    expect(engine.machine.objects).toEqual([[41], [42, 2], [31, 32], [1, 2]]);
  });

  test.each(["it.hand.clear()", "deck.append(it.hand.pop())", "it.hand[0] += 1", "note = 1", "stops = 1"])(
    "may not do %s",
    async (effect) => {
      const engine = await guessing(effect);
      expect(() => engine.guess(0)).toThrow(expect.objectContaining({ code: "secret" }));
    },
  );

  test("may change nothing in a game with no secrets", async () => {
    const engine = await guessing("n = 1", "state: { n: 0 }\nactions: { go: { say: ok } }\n");
    expect(() => engine.guess(0)).toThrow(expect.objectContaining({ code: "secret" }));
  });
});

describe("a game with every new part", () => {
  const GAME = `${TABLE}actions:
  take:
    takes: { n: { type: int, from: player.hand, say: Not yours. } }
    do: [player.hand.remove(n), "open[0] += deck.pop()", open.extend(player.hand)]
views: { v: { say: "{player.total}" } }
messages: { unknown_command: "Eh, {player}?" }
guess: { do: [{ if: true, do: [deck = shuffled(deck)] }] }`;

  test("has its own words for refusals, which coverage counts", async () => {
    const probe = new Coverage();
    const match = new MatchRunner(await checked(GAME), { seed: "1", probe });
    const missed = () => probe.report([]).missed.map(({ what }) => what);
    const before = missed();
    expect(["take 9", "hm", "v"].map((line) => match.send(line).lines)).toEqual([["Not yours."], ["Eh, Ann?"], ["3"]]);
    expect(before.filter((what) => !missed().includes(what))).toEqual([
      "rule Player.total",
      "refusal of take's n",
      "view v",
      "message unknown_command",
    ]);
    expect(before.join()).not.toContain("'if' branch");
  });

  test("explains its choices and each change", async () => {
    const match = await matchOf(GAME);
    match.send("take 1");
    const why = JSON.stringify(match.why());
    for (const words of ["deck.pop()", "open[0] += deck.pop()", "open.extend(player.hand)"])
      expect(why).toContain(words);
  });
});

describe("a list as the winner", () => {
  const ended = async (winner, seats = "enums: { Side: [A, B, C] }\nturn: side") => {
    const side = seats ? ", side: { type: Side, start: A }" : "";
    const game = await gameOf(
      `${seats}\nstate: { n: 0${side} }\nendings: { over: { if: n == 0, winner: "${winner}" } }`,
    );
    const engine = new Engine(loadedOf(game, "test").game, "quiet");
    engine.open();
    const scores = Array.from({ length: engine.game.seatCount }, (_, seat) => engine.score(seat));
    return [engine.machine.winner, scores];
  };

  test.each([
    ["['A', 'B']", "A, B", [1, 1, 0]],
    ["f'{side} and C'", "A and C", [1, 0, 1]],
    ["[side, side]", "A, A", [1, 0, 0]],
    ["['C', 'the bank']", "C, the bank", [0, 0, 1]],
    ["[s for s in [side] if n > 0]", "", [0, 0, 0]],
  ])("%s makes each of its seats win", async (winner, text, scores) => {
    expect(await ended(winner)).toEqual([text, scores]);
  });

  test("with one seat, an empty list loses", async () => {
    expect(await ended("[x for x in ['me'] if n > 0]", "")).toEqual(["", [0]]);
    expect(await ended("['me']", "")).toEqual(["me", [1]]);
  });
});
