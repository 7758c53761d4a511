/** What `simulate` makes of long games, endless games and shared wins. */
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { loadGame, odds, simulate } from "../../../dist/index.js";
import { cli, folderWith, HEAD, read } from "../../helpers.js";
import { sized } from "../../size.js";

/** Ann and Bob lay bricks in turn. Whoever lays the last wins, and a wall of no height is never done. */
const WALL = `${HEAD}
enums: { Mason: [Ann, Bob] }
kinds: { Brick: { table: bricks, fields: { rise: { type: int, default: 1 } } } }
data: { bricks: { Red: {}, Grey: {} } }
state: { mason: { type: Mason, start: Ann }, laid: 0, height: 451 }
turn: mason
actions:
  lay:
    takes: { brick: Brick }
    do: [laid += brick.rise, { if: laid != height, do: ["mason = 'Bob' if mason == 'Ann' else 'Ann'"] }]
endings: { won: { if: laid > 0 and laid == height, winner: mason } }
`;

const FILES = {
  "wall/game.yaml": WALL,
  "rare.yaml": "opening: { do: ['height = 3 if chance(0.002) else 0'] }",
  "half.yaml": "opening: { do: ['height = choice([0, 4])'] }",
  "weak.yaml": "invariants: { stands: laid < 210 }",
  "same.yaml": "title: Same",
};
const wall = async (load, options) => simulate(await loadGame("./wall", { files: FILES, ...load }), options);
const shown = async (args, cwd = folderWith(FILES)) =>
  (await cli(`simulate ./wall --games 20 ${args}`.trim(), { cwd })).stdout;

describe("with no limit of moves given", () => {
  test("a long game is played to its end, on any number of workers", async () => {
    const [one, two] = await Promise.all([1, 2].map((workers) => wall({}, { games: 120, workers })));
    expect(one).toMatchObject({ moveLimit: 10_000, endings: { won: 120 }, moves: { mean: 451 } });
    expect({ ...two, seconds: 0 }).toEqual({ ...one, seconds: 0 });
    expect(await shown("--sample 1")).toContain("ending: won");
  });

  test("a game that never ends is cut at 200, and the report says so first", async () => {
    expect(await wall({ set: { height: 0 } }, { games: 5 })).toMatchObject({ moveLimit: 200, moves: { max: 200 } });
    const report = await shown("--set height=0");
    expect(report.split("\n")[2]).toContain("never ended the game, so it is cut at 200 moves");
    expect(report).toContain("--moves 200 --sample 1");
  });

  test("a game that only a rare seed ends is not taken for endless", async () => {
    const { moveLimit, endings } = await wall({ mods: ["rare.yaml"] }, { games: 700, workers: 1 });
    expect([moveLimit, endings.won > 0]).toEqual([10_000, true]);
  });

  test("a searching bot plays a long game to its end", async () => {
    const { endings } = await wall({ set: { height: sized(251, 1201) } }, { games: 1, bot: "search:20", workers: 1 });
    expect(endings.won).toBe(1);
  });

  test("a late fault is not hidden", async () => {
    expect(await wall({ mods: ["weak.yaml"] }, { games: 2 })).toMatchObject({ faults: 2 });
  });

  test("each value of a sweep has its own limit, unless another side cuts games too", async () => {
    const { sweep } = await wall({}, { games: 4, sweep: "height=0,301" });
    expect(sweep.map(({ moves }) => moves.mean)).toEqual([200, 301]);
    expect(await shown("--sweep height=0,301")).toContain("never ended the game at height=0,");
    const { moveLimit } = await wall({ set: { height: 0 } }, { games: 20, vs: "half.yaml" });
    expect(moveLimit).toBe(10_000);
  });
});

test.each([
  ["", /^Seat .* unfinished .*\nAnn .* 100.00% /m],
  ["", /^lay BRICK .* unfinished$/m],
  ["--sweep height=5,400", /^height .* unfinished$/m],
  ["--ban bricks", /^Banned .* unfinished\n.* 100.00%$/m],
  ["--vs same.yaml", /^ending unfinished +100.00% +100.00%/m],
])("every table of shares shows the games that were cut: %s %s", async (args, pattern) => {
  expect(await shown(`--moves 10 ${args}`)).toMatch(pattern);
  expect(await shown(`--moves 500 ${args}`)).not.toContain("unfinished");
});

test("the page's tables show them too, and head an ending's column as one", async () => {
  const cwd = folderWith(FILES);
  await shown("--mod half.yaml --moves 10 --html r.html", cwd);
  const heads = [...parseHTML(read(cwd, "r.html")).document.querySelectorAll("tr:first-child")].map((row) =>
    [...row.children].map((cell) => cell.textContent),
  );
  expect(heads.find(([first]) => first === "Seat")).toContain("unfinished");
  expect(heads.find(([first]) => first === "lay BRICK").slice(-2)).toEqual(["ending won", "unfinished"]);
});

test("a sweep counts only the games at its values", async () => {
  expect(await shown("--moves 10 --sweep height=5,400")).toContain("20 of 40 games did not end");
  expect(await shown("--moves 10 --sweep height=5,6")).not.toContain("did not end");
});

describe("shared wins", () => {
  const files = {
    "raid/game.yaml": `${HEAD}
enums: { Hero: [Ann, Bob, Cy] }
state: { hero: { type: Hero, start: Ann }, die: 0, help: 0 }
turn: hero
actions: { roll: { do: ["die = randint(1, 4) + help"] } }
endings:
  alone: { if: die == 1, winner: "['Ann']" }
  pair: { if: die == 2 or die == 3, winner: "['Ann', 'Bob']" }
  rout: { if: die >= 4, winner: "[h for h in ['Ann'] if die == 0]" }
bots: { keen: [{ action: roll }] }`,
    "doom.yaml": "state: { help: 4 }",
  };
  const raid = () => loadGame("./raid", { files });

  test("count for each seat, once for a bot, and a loss for all is no draw", async () => {
    const options = { games: 200, bot: ["keen", "keen", "random"], vs: "doom.yaml" };
    const { endings, seats, bots, draws, variants } = await simulate(await raid(), options);
    const won = endings.alone + endings.pair;
    expect([seats.Ann.wins, seats.Bob.wins, bots.keen.wins, draws]).toEqual([won, endings.pair, won, 0]);
    const before = (seat) =>
      variants[0].differences.find(({ kind, name }) => kind === "winner" && name === seat).without;
    expect([before("Ann"), before("Bob")]).toEqual([won / 200, endings.pair / 200]);
  });

  test("count for each seat in the odds", async () => {
    const { seats, draws } = await odds(await raid());
    expect([seats.Ann.wins, seats.Bob.wins, seats.Cy.wins, draws]).toEqual([0.75, 0.5, 0, 0]);
  });

  test.each(["simulate ./raid", "simulate ./raid --set help=4", "simulate ./raid --vs doom.yaml", "odds ./raid"])(
    "%s names a loss for all",
    async (args) => expect((await cli(args, { cwd: folderWith(files) })).stdout).toContain("nobody (all lose)"),
  );
});
