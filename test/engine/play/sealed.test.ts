import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { explainLast } from "../../../src/engine/play/explain/explain.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { spell } from "../../../src/engine/play/moves.js";
import { SeatView } from "../../../src/engine/play/seat-view.js";
import { cli, errorOf, faultOf, folderWith, gameOf, HEAD, matchOf } from "../../helpers.js";
import { sized } from "../../size.js";
import { folderOf, load } from "./table-games.js";

/** Each seat bids a card for a prize. The first to run takes the gem, and a bid of 9 faults as it runs. */
const AUCTION = `kinds:
  Player:
    table: players
    fields: { hand: { type: list of int, default: [1, 2, 3, 4] }, bid: { type: int, default: 0 }, points: { type: int, default: 0 } }
data: { players: { Ann: {}, Bob: {}, Cy: {} } }
state: { n: 2, prize: 1, gems: 1, backward: false }
rules: { seated: "[p for i in range(n) for p in players if p == [q for q in players][i]]" }
seats: seated
turn: reversed(seated) if backward else seated
score: it.points - max(p.points for p in seated if p != it)
actions:
  bid:
    takes: { card: { type: int, from: mover.hand } }
    refuse: { late: { if: mover.bid > 0, say: Too late. } }
    do: [mover.bid = card, mover.hand.remove(card)]
    say: "{mover} bids."
  grab:
    refuse: { gone: { if: gems == 0, say: No gem is left. } }
    outcomes:
      got: { if: gems > 0, do: [gems -= 1], say: "{mover} gets the gem." }
      missed: { say: "{mover} is too slow." }
  reveal:
    auto: any(p.bid > 0 for p in seated)
    do:
      - for: p in seated
        if: all(q.bid < p.bid for q in seated if q != p)
        do: [p.points += prize]
      - for: p in seated
        do: [p.bid = 0]
      - prize += 1
triggers:
  cheer: { after: grab.got, say: "{mover} cheers." }
views:
  hand: { say: "{it.hand}" }
endings:
  over: { if: prize > 4, winner: "[p for p in seated if all(q.points <= p.points for q in seated)]" }
bots:
  close: [{ action: bid, best: "-abs(card - prize) - mover.points * 0" }]
`;

const auction = (settings = {}) =>
  load(folderOf(AUCTION)).game.with(Object.entries(settings).map(([name, value]) => ({ label: "test", name, value })))
    .game;
const THREE = auction({ n: "3" });

function played(game, ...commands) {
  const match = new MatchRunner(game, { seed: "1" });
  for (const command of commands) match.send(command);
  return match;
}

describe("seats that decide at once", () => {
  test("choose from the same state, and their commands run in order once the last is in", async () => {
    const match = await matchOf(AUCTION);
    const before = match.state();
    expect([match.turn, match.send("grab")]).toEqual(["Ann", { outcome: "sealed", refused: false, lines: [] }]);
    expect([match.turn, match.state()]).toEqual(["Bob", before]);
    expect(match.send("grab")).toMatchObject({
      outcome: "missed",
      lines: ["Ann gets the gem.", "Ann cheers.", "Bob is too slow."],
    });
    expect([match.send("grab").outcome, match.turn]).toEqual(["gone", "Ann"]);
  });

  test("are asked in the order of turn", () => {
    const match = played(auction({ backward: "true" }), "grab", "grab");
    expect(match.played.map(({ seat }) => seat)).toEqual([1, 0]);
    expect(match.played[1].lines[0]).toBe("Bob gets the gem.");
  });

  test("make an ordinary turn if there is only one", async () => {
    const match = await matchOf(AUCTION.replace(/^turn: .*/m, "turn: seated[:1]"));
    expect(match.send("grab").outcome).toBe("got");
  });

  test("lose only the last command to a fault, and one at a time to undo", () => {
    const { game } = load(folderOf(AUCTION.replace("mover.bid = card", "mover.bid = card // (card - 4)")));
    const match = played(game, "bid 2");
    expect(faultOf(() => match.send("bid 4")).code).toBe("division-by-zero");
    expect(match.send("bid 1").lines).toEqual(["Ann bids.", "Bob bids."]);
    expect([match.undo().command, match.turn]).toEqual(["bid 1", 1]);
    expect(match.send("grab").lines[0]).toBe("Ann bids.");
    expect([match.undo().command, match.undo().command, match.turn]).toEqual(["grab", "bid 2", 0]);
  });

  test.each([
    ["seated[:0]", "gives no seat"],
    ["seated + seated", "gives Ann twice"],
    ["players", "gives Cy, which is no seat"],
  ])("cannot be %s", async (turn, reason) => {
    const game = await gameOf(AUCTION.replace(/^turn: .*/m, `turn: ${turn}`));
    expect(faultOf(() => game.start())).toMatchObject({ code: "no-seat", reason: expect.stringContaining(reason) });
  });
});

describe("a sealed command", () => {
  test("is shown to no other seat, even once it has run", () => {
    const match = played(THREE, "bid 3", "grab", "bid 2");
    const lines = ["Ann bids.", "Bob gets the gem.", "Bob cheers.", "Cy bids."];
    expect(match.observe(0).transcript).toEqual(["> bid 3", "> (sealed)", "> (sealed)", ...lines]);
    expect(match.observe(2).transcript).toEqual(["> (sealed)", "> (sealed)", "> bid 2", ...lines]);
  });

  test("is not explained to the seat whose own command ran it", () => {
    const told = (card) =>
      JSON.stringify(
        explainLast(played(THREE, `bid ${card}`, "bid 4", "bid 4"), 2).map(({ command, moves }) => [
          command,
          moves.flatMap(({ reasons }) => reasons.map(({ type, given }) => [type, given])),
        ]),
      );
    expect(told(1)).toBe(JSON.stringify([["bid 4", [["secret", []]]]]));
    expect(told(2)).toBe(told(1));
  });

  test("changes no bot's choice, and nothing that another seat observes", () => {
    const picks = (count) => fc.array(fc.nat(), { minLength: count, maxLength: count });
    const rounds = fc.integer({ min: 0, max: 2 }).chain((count) => picks(3 * count));
    const sealed = fc.integer({ min: 1, max: 2 }).chain((count) => fc.tuple(picks(count), picks(count)));
    const knowledge = (choices) => {
      const match = played(THREE);
      for (const choice of choices) match.send(match.legalMoves().at(choice % match.legalMoves().length));
      const view = new SeatView(match, { seat: match.turn });
      const chosen = ["random", "close", "search:60"].map((bot) => spell(match.botMove(bot)));
      return [chosen, view.observation.key, view.legalMoves().map(spell), view.askView("hand").lines];
    };
    fc.assert(
      fc.property(rounds, sealed, (earlier, [one, other]) => {
        expect(knowledge([...earlier, ...one])).toEqual(knowledge([...earlier, ...other]));
      }),
      { seed: 1, numRuns: sized(25, 200) },
    );
  });
});

describe("the tools", () => {
  const cwd = folderWith({
    "g/game.yaml": HEAD + AUCTION,
    "g/mods/plain.yaml": "actions: { grab: null }\ntriggers: { cheer: null }\nstate: { gems: null }\n",
    "s.yaml": "game: ./g\ntranscript: false\nsteps:\n  - { as: Ann, command: grab, outcome: got }\n",
  });
  const json = async (line) => (await cli(`${line} --json`, { cwd })).json();

  test("count each move's real outcome", async () => {
    const { outcomes, games } = await json("simulate ./g --games 400 --workers 1");
    expect(Object.keys(outcomes)).not.toContain("grab.sealed");
    expect(outcomes["grab.missed"]).toBeGreaterThan(0);
    expect(outcomes["grab.got"]).toBeLessThanOrEqual(games);
  });

  test("find a symmetric game even, exactly and between searching bots", async () => {
    const exact = (await json("odds ./g --mod plain")).seats;
    expect(exact.Ann.wins).toBeCloseTo(exact.Bob.wins, 9);
    const { seats } = await json(`simulate ./g --mod plain --bot search:100 --games ${sized(40, 150)} --workers 1`);
    const [low, high] = seats.Ann.score.interval;
    expect([low < 0, high > 0]).toEqual([true, true]);
  });

  test("compare numbers of players, and leave an empty chair out", async () => {
    const { sweep } = await json("simulate ./g --sweep n=2..3 --games 50 --workers 1");
    expect(sweep.map(({ seats }) => Object.keys(seats))).toEqual([
      ["Ann", "Bob"],
      ["Ann", "Bob", "Cy"],
    ]);
    expect((await cli("simulate ./g --sweep n=2..3 --games 50 --workers 1", { cwd })).stdout).toContain("Cy wins");
  });

  test("say whose each move of a round is", async () => {
    const match = await matchOf(AUCTION);
    match.send("bid 1");
    match.send("bid 2");
    expect(
      JSON.stringify(match.why())
        .match(/mover\W+(Ann|Bob)/g)
        ?.join(),
    ).toMatch(/Ann.*Bob/);
  });

  test("say why a sealed step has no outcome of its own", async () => {
    expect((await cli("test s.yaml", { cwd })).output).toContain("but it was sealed");
  });
});

describe("one slip gives one message, with advice", () => {
  test.each([
    ["seats: seated", "seats: [p for p in players if p.bid == 0]", 'seats: "[p for p in players if p.bid == 0]"'],
    ["seats: seated", "seats: Ann, Bob", "seats: [Ann, Bob]"],
    ["seats: seated", "seats: shuffled(seated)", "draws at random"],
    ["seats: seated", "seats: n", "list of Player"],
    ["n: 2", "n: 0", "seated gives no seat"],
    ["n: 2", "n: 4", "the seats cannot be worked out"],
    ["prize += 1", "mover.points += 1", "Pass it to a rule or a routine as an argument"],
    ["after: grab.got", "after: [grab, opening]", "Only the actions that a seat chooses have a mover"],
    ["{it.hand}", "{mover.hand}", "In a view, the seat is 'it'"],
  ])("%s as %s", async (old, text, advice) => {
    expect((await errorOf(gameOf(AUCTION.replace(old, text)))).text).toContain(advice);
  });
});

test("mover stays the seat that moved, and a game's own name hides it", async () => {
  const game = `enums: { Side: [Red, Blue] }\nstate: { side: { type: Side, start: Red } }\nturn: side
actions: { go: { do: ["side = 'Blue'"], say: "{mover}" } }\n`;
  expect((await matchOf(game)).send("go").lines).toEqual(["Red"]);
  expect((await matchOf(`${game}rules: { mover: 7 }`)).send("go").lines).toEqual(["7"]);
});

test("mutate changes a rule that only seats uses, and a scenario that names a lost seat catches that", async () => {
  const cwd = folderWith({
    "g/game.yaml": `${HEAD}enums: { Side: [a, b, c] }
rules: { seated: "[s for i, s in enumerate(Side) if i < 2]" }
seats: seated
state: { side: { type: Side, start: a } }
turn: side
actions: { pass: { do: [side = 'b'] } }
`,
    "g/scenarios/s.yaml": "game: ..\ntranscript: false\nsteps: [{ as: a, command: pass }, { as: b, command: pass }]\n",
  });
  const { stdout, stderr } = await cli("mutate ./g", { cwd });
  expect(stderr).not.toContain("error");
  expect(stdout).toContain("i <= 2");
  expect(stdout).not.toContain("i < 1");
});

test("mutate writes a scenario that tells a command that ran from one that is sealed", async () => {
  const cwd = folderWith({
    "g/game.yaml": `${HEAD}enums: { Side: [a, b] }\nturn: Side[:1]\nactions: { pass: { do: [] } }\n`,
  });
  const { status, stdout } = await cli("mutate ./g --write g/scenarios", { cwd });
  expect(status, stdout).toBe(0);
  expect((await cli("mutate ./g", { cwd })).status).toBe(0);
});
