import { join } from "node:path";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { loadGame, runScenario, simulate, solve } from "../../../dist/index.js";
import { readSweep } from "../../../src/tools/simulate/sweep.js";
import { cli, folderWith, HEAD, read } from "../../helpers.js";

/** Each seat takes one prize, and the higher total wins. */
const PRIZES = `${HEAD}
kinds:
  Player: { table: players, fields: { points: { type: int, default: 0 } } }
  Prize: { table: prizes, fields: { worth: int } }
data:
  players: { Ann: {}, Bob: {} }
  prizes: { Tin: { worth: 1 }, Gold: { worth: 9 }, Silver: { worth: 5 } }
state: { taken: 0, luck: 0, edge: 0 }
rules: { ann: "players['Ann']", bob: "players['Bob']" }
opening: { do: ["luck = randint(1, 1000)", ann.points += edge] }
turn: ann if taken == 0 else bob
score: it.points
actions:
  take:
    takes: { prize: Prize }
    let: { who: ann if taken == 0 else bob }
    do: [who.points += prize.worth, taken += 1]
endings:
  tie: { if: taken == 2 and ann.points == bob.points }
  won: { if: taken == 2, winner: "best(players, it.points)" }
bots:
  greedy: [{ action: take, best: prize.worth }]
  modest: [{ action: take, best: -prize.worth }]
  idle: [{ action: take, if: "false" }]
`;
const FILES = {
  "g/game.yaml": PRIZES,
  "a.yaml": "state: { edge: 1 }",
  "b.yaml": "state: { edge: -2 }",
  "level.yaml": "state: { edge: 8 }",
  "stuck.yaml": "actions: { take: { refuse: { shut: { if: edge == 0 } } } }",
  "three.yaml": "data: { players: { Cy: {} } }",
  "bad.yaml": "invariants: { no_silver: ann.points != 5 }",
};
const prizes = async (options, mods = []) =>
  simulate(await loadGame("g", { files: FILES, mods }), { games: 20, ...options });
const scoring = (mean, wins) => ({ games: 20, wins, score: { mean } });

describe("seats and bots", () => {
  test("each bot plays its seat, or with rotate every seat on the same seed", async () => {
    expect(await prizes({ bot: ["modest", "greedy"] })).toMatchObject({
      draws: 0,
      score: { mean: 1 },
      seats: { Ann: scoring(1, 0), Bob: scoring(9, 20) },
      bots: { modest: scoring(1, 0), greedy: scoring(9, 20) },
    });
    const rotated = await prizes({ bot: ["modest", "greedy"], rotate: true });
    expect(rotated).toMatchObject({
      seats: { Ann: scoring(5, 10), Bob: scoring(5, 10) },
      bots: { modest: scoring(1, 0), greedy: scoring(9, 20) },
    });
    expect(rotated.metrics.luck.mean).toBe((await prizes({ games: 10 })).metrics.luck.mean);
  });

  test("rotations that share their luck count as one game in an interval, and those that do not as two", async () => {
    const files = {
      ...FILES,
      "lucky.yaml": 'opening: { do: ["luck = randint(1, 1000)", "ann.points += (luck % 2 * 2 - 1) * (100 + edge)"] }',
      "turned.yaml": 'endings: { won: { winner: "ann if luck > 500 else bob" } }\nstate: { edge: 50 }',
    };
    const game = await loadGame("g", { files, mods: ["lucky.yaml"] });
    const options = { bot: ["modest", "greedy"], vs: "turned.yaml" };
    const [alone, rotated] = await Promise.all([
      simulate(game, { ...options, games: 201 }),
      simulate(game, { ...options, games: 402, rotate: true }),
    ]);
    const ofChange = (kind) => (report) => report.variants[0].differences.find((one) => one.kind === kind).interval;
    const ratio = (of) => (of(rotated)[1] - of(rotated)[0]) / (of(alone)[1] - of(alone)[0]);
    expect(ratio((report) => report.metrics.luck.interval)).toBeCloseTo(1, 2);
    expect(ratio((report) => report.intervals.winners.Ann)).toBeCloseTo(1, 2);
    expect(ratio((report) => report.seats.Bob.interval)).toBeCloseTo(1, 2);
    expect(ratio((report) => report.seats.Ann.score.interval)).toBeCloseTo(1, 1);
    expect(ratio(ofChange("winner"))).toBeCloseTo(1, 2);
    expect(ratio(ofChange("score"))).toBeCloseTo(1, 2);
    expect(ratio((report) => report.bots.greedy.interval)).toBeCloseTo(Math.SQRT1_2, 1);
  });

  test("rotated draws have an interval by how alike a seed's games are", async () => {
    const { intervals } = await prizes({ bot: ["greedy", "modest"], rotate: true, games: 200 }, ["level.yaml"]);
    expect(intervals.draws).toEqual(intervals.endings.tie);
    expect(intervals.draws[0]).toBeCloseTo(0.431, 3);
  });

  test("a game with no winner is a draw only if it ended", async () => {
    expect(await prizes({ bot: "greedy" })).toMatchObject({ draws: 20, bots: { greedy: scoring(9, 0) } });
    expect((await prizes({ moves: 1 })).draws).toBe(0);
  });

  test("a sample is the game that was counted", async () => {
    const options = { bot: ["random", "modest"], rotate: true };
    for (const [ending, sample] of Object.entries((await prizes(options)).samples)) {
      const { scenario } = await prizes({ ...options, sample });
      expect(await runScenario("s.yaml", { files: { ...FILES, "s.yaml": scenario } })).toMatchObject({
        ending,
        failures: [],
      });
    }
    expect((await prizes({ ...options, sample: 4 })).scenario).toMatch(
      /modest as Ann and random as Bob.*"0:2".*steps:\n {2}- { as: Ann, command: take Tin/s,
    );
  });

  test("a searching bot's sample has its commands, and it obeys a ban", async () => {
    const bot = ["search:200", "modest"];
    expect((await prizes({ bot, sample: 1 })).scenario).toContain("take Gold }\n  - { as: Bob, command: take Tin }\n");
    const { bans } = await prizes({ bot, games: 2, workers: 1, ban: "prizes" });
    expect(bans[0]).toMatchObject({ row: "Gold", score: { difference: -4 } });
  });

  test("two bots for one seat are refused, as the library refuses them", async () => {
    const message = "there are 2 bots, and the game has one seat";
    const bot = ["random", "careful"];
    await expect(simulate(await loadGame("champions"), { bot })).rejects.toThrow(message);
    expect(await cli("simulate champions --bot random --bot careful")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test("metrics and goals know the winner, unless the game has such a name", async () => {
    const { metrics, seats } = await prizes({ metric: ["winner == 'Bob'"] });
    expect(metrics["winner == 'Bob'"].mean * 20).toBeCloseTo(seats.Bob.wins);
    const { commands } = await solve(await loadGame("g", { files: FILES }), { goal: "winner == 'Bob'" });
    expect(commands).toEqual(["take Tin", "take Gold"]);
    const own = await loadGame(".", { files: { "game.yaml": `${HEAD}state: { winner: 7 }` } });
    expect((await simulate(own, { games: 1, metric: "winner + 1" })).metrics["winner + 1"].mean).toBe(8);
  });
});

test("each mod is compared with the game alone", async () => {
  const { variants } = await prizes({ vs: ["a.yaml", "b.yaml"] });
  const annOf = ({ differences }) => differences.find(({ kind, name }) => kind === "score" && name === "Ann");
  expect(variants.map((one) => annOf(one).difference)).toEqual([1, -2]);
});

test("a mod's differences have each bot's wins, and the draws", async () => {
  const {
    variants: [vs],
  } = await prizes({ bot: ["greedy", "modest"], rotate: true, vs: "level.yaml" });
  expect(vs.differences.filter(({ kind }) => kind === "wins" || kind === "draws")).toMatchObject([
    { kind: "draws", without: 0, with: 0.5 },
    { kind: "wins", name: "greedy", without: 1, with: 0.5 },
  ]);
});

describe("a sweep", () => {
  test.each([
    ["x=100..900:300", ["100", "400", "700"]],
    ["x=0.1..0.3:0.1", ["0.1", "0.2", "0.3"]],
    ["x=1..-1", ["1", "0", "-1"]],
    ["x=[a, b],[], c", ["[a, b]", "[]", "c"]],
  ])("%s", (text, values) => expect(readSweep(text)).toEqual({ path: "x", values }));

  test("gives at each value the report that setting it gives", async () => {
    const { sweep } = await prizes({ sweep: "prizes.Tin.worth=2,30" });
    const game = await loadGame("g", { files: FILES, set: { "prizes.Tin.worth": 30 } });
    const { seconds: _, interrupted: __, ...alone } = await simulate(game, { games: 20 });
    expect([sweep[0].value, sweep[1]]).toEqual([2, { value: 30, values: { "prizes.Tin.worth": 30 }, ...alone }]);
  });
});

describe("a ban", () => {
  test.each([false, true])("costs the first bot what the row is worth to it, with rotate %s", async (rotate) => {
    const [costly, free] = [-4, 0].map((difference) => ({ difference, interval: [difference, difference] }));
    const never = { score: free, chosen: 0, perChoice: { difference: null, interval: [null, null] } };
    expect((await prizes({ bot: "greedy", ban: "prizes", rotate })).bans).toEqual([
      { row: "Gold", score: costly, chosen: 20, perChoice: costly },
      { row: "Tin", ...never },
      { row: "Silver", ...never },
    ]);
  });

  const SHOP = `${HEAD}kinds: { Card: { table: cards, fields: { worth: int } } }
enums: { Pace: [slow, fast] }
data: { cards: { Ace: { worth: 9 }, Two: { worth: 2 } } }
state: { gold: 0, step: 0 }
score: gold
endings: { out: { if: step == 4 } }
actions:
  buy: { takes: { card: Card, tip: Card }, do: [gold += card.worth + tip.worth, step += 1] }
  play: { takes: { card: Card }, do: [gold += 100 * card.worth, step += 1] }
  walk: { takes: { n: { type: int, min: 1, max: 1 }, pace: Pace }, do: ["gold += n if pace == 'slow' else 0", step += 1] }
  rest: { do: [step += 1] }
bots:
  keen:
    - { action: buy, if: step < 2, best: card.worth + tip.worth }
    - { action: play, if: step == 2, best: card.worth }
    - { action: walk, best: "1 if pace == 'slow' else 0" }`;

  test.each([
    ["buy", "Ace", -14, 20, -7],
    ["walk", "slow", -1, 10, -1],
    ["cards", "Ace", -728, 30, -728 / 3],
  ])("of %s costs most for %s", async (ban, row, difference, chosen, each) => {
    const game = await loadGame(".", { files: { "game.yaml": SHOP } });
    expect((await simulate(game, { bot: "keen", ban, games: 10 })).bans).toMatchObject([
      { row, score: { difference }, chosen, perChoice: { difference: each } },
      { chosen: 0 },
    ]);
  });

  test("says that a row was never chosen, and that an action has no rows", async () => {
    const cwd = folderWith({ "g/game.yaml": SHOP });
    expect((await cli("simulate ./g --bot keen --games 10 --ban buy", { cwd })).stdout).toMatch(
      /^Two .* never chosen/m,
    );
    expect((await cli("simulate ./g --ban rest", { cwd })).stderr).toContain("rest takes no row");
  });

  test("is part of what a searching bot remembers", async () => {
    const text = `${HEAD}kinds: { Door: { table: doors, fields: { gold: int } } }
data: { doors: { East: { gold: 9 }, West: { gold: 5 } } }
state: { side: 0, gold: 0 }
score: gold
endings: { out: { if: gold != 0 } }
actions:
  walk: { takes: { to: { type: int, from: "[1, 2] if side == 0 else []" } }, do: [side = to] }
  open: { takes: { door: { type: Door, from: "[d for d in doors][side - 1:side] if side > 0 else []" } }, do: [gold = door.gold] }
  leave: { do: [gold = -1] }`;
    const game = await loadGame(".", { files: { "game.yaml": text } });
    expect((await simulate(game, { bot: "search", ban: "doors", games: 1 })).bans).toMatchObject([
      { row: "East", score: { difference: -4 } },
      { row: "West", score: { difference: 0 } },
    ]);
  });

  test("that leads to a fault shows it", async () => {
    const { faults, bans } = await prizes({ bot: "greedy", ban: "prizes" }, ["bad.yaml"]);
    expect([faults, bans.find(({ row }) => row === "Gold")]).toMatchObject([
      0,
      {
        faults: 20,
        score: { difference: null },
        fault: { commands: ["take Silver"] },
      },
    ]);
  });
});

test("all of them together are the same for any number of workers", async () => {
  const options = {
    games: 301,
    bot: ["random", "greedy"],
    rotate: true,
    ban: "prizes",
    sweep: "edge=0..9",
    vs: "a.yaml",
  };
  const [one, two] = await Promise.all([1, 2].map((workers) => prizes({ ...options, workers })));
  expect({ ...one, seconds: 0 }).toEqual({ ...two, seconds: 0 });
});

test.each([
  [{ bot: ["greedy", "greedy", "greedy"] }, "3 bots, and the game has 2 seats"],
  [{ bot: ["greedy", "modest"], vs: "three.yaml" }, "with 'three.yaml' the game has 3 seats"],
  [{ bot: [] }, "0 bots"],
  [{ bot: ["greedy", "gredy"] }, "Did you mean 'greedy'?"],
  [{ bot: "greedy,modest" }, "a --bot for each seat"],
  [{ ban: "prices" }, "Did you mean 'prizes'?"],
  [{ ban: "players" }, "no move names a row of players"],
  [{ sweep: "edge" }, "PATH=a,b,c"],
  [{ sweep: "edge=1..x" }, "PATH=a,b,c"],
  [{ sweep: "edge=1..9:0" }, "above 0"],
  [{ sweep: "edge=1..1000000000" }, "1,000,000,000 values"],
  [{ sweep: "edge=1,two" }, "--sweep:1:6"],
  [{ sweep: "edge=1,2", sample: 1 }, "does not go with"],
  [{ metric: "winner == 'bob'" }, "Did you mean 'Bob'?"],
  [{ metric: "winner in ['none', 'bob']" }, "Did you mean 'Bob'?"],
])("%j is refused", (options, words) => expect(prizes(options)).rejects.toThrow(words));

test("a copy counts as its row, a list as each of its items, and a number by its value", async () => {
  const text = `${HEAD}kinds: { Card: { table: cards } }
data: { cards: { Ace: {}, Two: {} } }
state: { step: 0, hand: { type: list of Card } }
opening: { do: ["hand = [copy(cards['Two'])]"] }
actions:
  go:
    takes:
      card: { type: Card, from: hand }
      other: { type: Card, if: step > 5 }
      bid: { type: int, from: "[5000 - 5002 * step]" }
      dice: { type: list of int, from: "[4, 4, 1]", at_least: 3 }
    do: [step += 1]`;
  const report = await simulate(await loadGame(".", { files: { "game.yaml": text } }), { games: 120, moves: 2 });
  const counts = report.arguments.map(
    ({ argument, value, chosen, games }) => `${argument} ${value} ${chosen} ${games}`,
  );
  expect(counts.sort()).toEqual([
    "bid -2 120 120",
    "bid 5000 120 120",
    "card Ace 0 0",
    "card Two 240 120",
    "dice 1 240 120",
    "dice 4 480 120",
    "other Ace 0 0",
    "other Two 0 0",
  ]);
});

describe("the report", () => {
  const shown = async (flags, cwd = folderWith(FILES)) => (await cli(`simulate g --games 20 ${flags}`, { cwd })).stdout;

  test("leads with the seats, says when it means little, and leaves out what never varies", async () => {
    const text = await shown("--bot greedy --bot modest");
    expect(text).toMatch(
      /Every game ended in won, won by Ann.*rulebook balance.*--rotate.*\n\nSeat .*\nAnn \(greedy\) +20 .*\nluck /s,
    );
    expect(text).not.toMatch(/^(edge|taken|tie) /m);
    expect(await shown("--bot greedy --bot idle")).toContain("The bot idle never had a move");
  });

  test("says that a bot had no move with a mod alone, or at one value alone", async () => {
    expect(await shown("--vs stuck.yaml")).toContain("no move in 20 of all 40 games");
    expect(await shown("--mod stuck.yaml --set edge=1 --sweep edge=0,2")).toMatch(
      /no move in 20 of all 40 games.*\sthat\swas\sat\sedge=0\./s,
    );
  });

  test("of a sweep has every bot and every seat, and says what it has no room for", async () => {
    const text = await shown("--mod three.yaml --bot greedy --bot modest --bot modest --rotate --sweep edge=-9,9");
    expect(text).toMatch(/^edge +greedy wins .* modest \(2 seats\) wins +Ann wins +Bob wins +Cy wins$/m);
    expect(text).toMatch(/^--json has \d+ more figures/m);
  });

  test("notes a rotation that is left incomplete", async () => {
    const flags = "--mod three.yaml --bot greedy --bot modest --bot modest --rotate";
    expect(await shown(flags)).toMatch(/The last rotation has 2 of its 3 games.*--games 21/);
    expect(await shown("--bot greedy --bot modest --rotate")).not.toContain("last rotation");
  });

  test("has samples that play a swept value, and says that none has a ban", async () => {
    const cwd = folderWith(FILES);
    const [, flags] = /With edge=0, tie:\n.*simulate g (.*)/.exec(
      await shown("--bot greedy --set edge=3 --sweep edge=1,0", cwd),
    );
    expect(await shown(flags, cwd)).toContain("ending: tie");
    expect(await shown("--ban prizes", cwd)).toContain("With no ban, won:");
  });

  test("says when a scenario only leads up to its fault", async () => {
    const peek = "state: { luck: { start: 0, seen_by: none } }\nguess: { do: [luck = 1, taken = 5] }";
    const cwd = folderWith({ ...FILES, "peek.yaml": peek });
    expect(await shown("--mod peek.yaml --bot search:5", cwd)).toContain("This scenario leads up to the fault");
    expect(await shown("--mod bad.yaml", cwd)).toContain("This scenario shows the fault");
  });

  test("has a page with no chart of a lone ending, and no gap beside a lone line", async () => {
    const cwd = folderWith(FILES);
    await shown("--bot greedy --sweep luck=1,2 --html r.html", cwd);
    const { document } = parseHTML(read(join(cwd, "r.html")));
    expect([...document.querySelectorAll("h3")].map(({ textContent }) => textContent)).not.toContain("Endings");
    expect([...document.querySelector(".cards").children].map(({ className }) => className)).toEqual(["", ""]);
  });

  test.each(["--rotate", "--sweep edge=1,2"])("of odds leaves %s to simulate", async (flag) => {
    expect(await cli(`odds pig ${flag}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("belongs to 'simulate'"),
    });
  });

  test("of odds has the draws, and leaves out what nothing changes", async () => {
    const cwd = folderWith({ ...FILES, "quick.yaml": "opening: null" });
    const { stdout } = await cli("odds g --mod quick.yaml --metric luck", { cwd });
    expect(stdout).toMatch(/33\.33333% of games are draws.*\ntaken +2\nluck +0\n/s);
    expect(stdout).not.toContain("edge");
  });

  test("has a page with a sweep's band, the bans ranked, and seats beside bots", async () => {
    const cwd = folderWith(FILES);
    expect(await shown("--bot greedy --bot random --sweep edge=-9..9:3 --ban prizes --html r.html", cwd)).toMatch(
      /^9 +100.00% .*●/m,
    );
    const { document } = parseHTML(read(join(cwd, "r.html")));
    const texts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
    expect(texts("h3").join("|")).toMatch(/^Ann \(greedy\) wins.*\|What each row of prizes is worth\|Seats\|Bots\|/);
    expect(document.querySelector('[data-mark="area"] path').getAttribute("d")).toMatch(/^M[\d.,L]+Z$/);
    expect(texts("td").filter((text) => /^(Gold|Tin)$/.test(text))[0]).toBe("Gold");
  });

  test("of solve says that the seats work together", async () => {
    expect((await cli("solve g --goal won", { cwd: folderWith(FILES) })).stdout).toMatch(
      /Every seat was moved toward the goal.*odds/,
    );
  });
});

test("--fairness is shown for each side of --vs", async () => {
  const cwd = folderWith({ "g/game.yaml": PRIZES, "edge.yaml": "state: { edge: 1 }" });
  const { stdout } = await cli("simulate ./g --bot greedy --games 10 --fairness --vs edge.yaml", { cwd });
  expect(stdout).toMatch(/Fairness, in the game as it is.*\nAnn wins.* 50\.0+%/);
  expect(stdout).toMatch(/Fairness, with edge.*\nAnn wins.* 100\.0+%/);
});
