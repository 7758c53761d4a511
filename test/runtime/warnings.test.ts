import { describe, expect, test } from "vitest";
import { cli, folderWith, gameOf, HEAD, matchOf, warningsOf } from "../helpers.js";

const found = ({ warnings }) => warnings.map(({ code, line }) => `${line} ${code}`);

describe("a chance", () => {
  const warningsAt = async (odds) => {
    const match = await matchOf(
      `state: { odds: ${odds} }\nactions: { go: { let: { hit: chance(odds) }, say: "{hit}" } }`,
    );
    match.send("go");
    match.send("go");
    return match.warnings;
  };

  test.each([
    [60, "this one is 60, so it is always true", "chance(odds / 100)"],
    [-0.5, "this one is -0.5, so it is never true", "chance(min(max(odds, 0), 1))"],
  ])("of %s gets one warning, with its value", async (odds, words, advice) => {
    const [message, hint] = [words, advice].map((part) => expect.stringContaining(part));
    expect(await warningsAt(odds)).toMatchObject([
      { severity: "warning", code: "chance-range", line: 4, message, hint },
    ]);
  });

  test.each([0, 0.5, 1])("of %s gets none", async (odds) => expect(await warningsAt(odds)).toEqual([]));
});

describe("rounding", () => {
  test.each([
    ["floor(100 * 1.15)", 114, "a spreadsheet gives 115"],
    ["int(-100 * 1.15)", -114, "a spreadsheet gives -115"],
    ["ceil(100 * 1.1)", 111, "a spreadsheet gives 110"],
    ["round(50 * 1.15)", 57, "a spreadsheet gives 58"],
  ])("%s stays %s, with a warning", async (formula, value, words) => {
    const match = await matchOf(`opening: { say: "{${formula}}" }`);
    expect(match.transcript).toEqual([String(value)]);
    expect(match.warnings).toMatchObject([{ code: "rounding", message: expect.stringContaining(words) }]);
  });

  test.each(["floor(100 * 115 / 100)", "ceil(100 * 1.15)", "round(100 * 1.15)", "floor(114.9999)", "round(2.5)"])(
    "%s gets none",
    async (formula) => expect((await matchOf(`opening: { say: "{${formula}}" }`)).warnings).toEqual([]),
  );

  test("in a rule that several kinds inherit is one place", async () => {
    const match = await matchOf(`kinds:
  Unit: { table: units, rules: { pay: floor(100 * 1.15) } }
  Scout: { extends: Unit }
data: { units: { Ann: {}, Bo: { kind: Scout } } }
opening: { say: "{[u.pay for u in units]}" }`);
    expect(found(match)).toEqual(["4 rounding"]);
  });

  test("in `sets` is a warning of the load, once for all rows", async () => {
    const loading = gameOf(`kinds:
  Unit: { table: units, fields: { base: int, pay: int }, sets: { pay: floor(base * 1.15) } }
data: { units: { Ann: { base: 100 }, Bo: { base: 200 } } }`);
    expect(found({ warnings: await warningsOf(loading) })).toEqual(["4 rounding"]);
  });
});

describe("every command that plays warns once for each place", () => {
  const scenario = "game: ./game\nsteps: [go, go]\ntranscript: |\n  > go\n  > go\n";
  const cwd = folderWith({
    "game/game.yaml": `${HEAD}state: { odds: 60, gold: 0 }
actions:
  go:
    do:
      - if: chance(odds)
        do: [gold += floor(100 * 1.15)]
endings: { rich: { if: gold > 300 } }`,
    "scenarios/a.yaml": scenario.replace("./", "../"),
    "scenarios/b.yaml": scenario.replace("./", "../"),
  });

  test.each([
    ["run scenarios/a.yaml", 0],
    ["run scenarios/a.yaml --why", 0],
    ["test scenarios", 0],
    ["test scenarios --strict", 2],
    ["play ./game --seed 1", 0],
    ["simulate ./game --games 50 --workers 1", 0],
    ["simulate ./game --games 5000 --workers 2", 0],
    ["solve ./game --goal rich", 0],
  ])("%s", (args, expected) => {
    const { status, stderr } = cli(args, { cwd, input: "go\ngo\n" });
    expect(stderr.match(/game\.yaml:\d+(?=:\d+: warning)/g)).toEqual(["game.yaml:7", "game.yaml:8"]);
    expect(status).toBe(expected);
  });
});
