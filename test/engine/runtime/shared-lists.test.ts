/** A list that stands in many places counts each time towards the limit on the size of the state. */
import { expect, test } from "vitest";
import { faultOf, matchOf } from "../../helpers.js";

const PETS = `kinds: { Pet: { table: pets }, Dog: { extends: Pet } }
data: { pets: { Rex: { kind: Dog }, Tom: {} } }
state: { all: { type: list of list of list of Pet }, dogs: { type: list of list of list of Dog } }
actions:
  fill: { takes: { pet: Pet }, do: ["all = [[[pet] * 100] * 100] * 99"] }
  add: { takes: { pet: Pet }, do: ["all.append([[pet]])"] }
  sort: { do: [dogs = all] }
`;

test("lists are found to be of a narrower kind, to their last item", async () => {
  const match = await matchOf(PETS);
  for (const line of ["fill Rex", "sort", "add Tom"]) match.send(line);
  expect(match.evaluate("dogs[5][6][7]")).toBe("Rex");
  expect(faultOf(() => match.send("sort")).code).toBe("wrong-kind");
});

const picking = (type, from) => matchOf(`actions: { pick: { takes: { one: { type: ${type}, from: "${from}" } } } }`);

test("one list in many places is one choice", async () => {
  const match = await picking("list of int", "[[7] * 100000] * 98 + [[1, 2], [1] + [2]]");
  expect(match.legalMoves().map((move) => move.slice(0, 9))).toEqual(["pick 7, 7", "pick 1, 2"]);
});

test("choices that are too long to write out are a fault", async () => {
  const match = await picking(
    "list of list of number",
    "[[third + [i]] * 150 for third in [[1 / 3] * 99999] for i in [1]]",
  );
  expect(faultOf(() => match.legalMoves())).toMatchObject({
    code: "limit",
    message: expect.stringContaining("256 MB"),
  });
});

const TOO_LARGE = { code: "limit", reason: expect.stringContaining("60,000,000 items in all") };
const HOARD = `kinds: { Note: { table: notes, fields: { words: text } } }
data: { notes: { one: { words: short } } }
state: { grid: { type: list of list of int }, texts: { type: list of text }, row: [${Array(1000).fill(0)}] }
rules: { long: "str([7] * 30000)" }
`;

test.each([
  ["grid = [[0] * 100000] * 100000"],
  ["grid = [row for i in range(100000)]"],
  ["grid = [row] * 40000", "grid = grid + grid"],
  ["grid = [row] * 40000", "grid.extend(grid)"],
  [{ for: "i in range(100000)", do: ["grid.append(row)"] }],
  ["texts = [long] * 100000"],
  [{ let: { one: "long" } }, { for: "i in range(100000)", do: ["texts.append(one)"] }],
  ["notes['one'].words = long", { for: "i in range(10000)", do: [{ let: { made: "copy(notes['one'])" } }] }],
])("%j passes the limit, and is taken back", async (...effects) => {
  const match = await matchOf(`${HOARD}actions: { go: { do: ${JSON.stringify(effects)} } }`);
  expect(faultOf(() => match.send("go"))).toMatchObject({ ...TOO_LARGE, line: 7 });
  expect(match.evaluate("len(grid) + len(texts)")).toBe(0);
});

test("a list that is too large is a fault even if it is never stored", async () => {
  const match = await matchOf("");
  expect(faultOf(() => match.evaluate("[[[1] * 100000] * 100000] * 100000"))).toMatchObject(TOO_LARGE);
});

test("a default counts once for each row", async () => {
  const rows = Array.from({ length: 7000 }, (_, i) => `r${i}: {}`);
  const kinds = `kinds: { Row: { table: rows, fields: { cells: { type: list of int, default: [${Array(9000).fill(0)}] } } } }`;
  await expect(matchOf(`${kinds}\ndata: { rows: { ${rows} } }`)).rejects.toThrow(/with cells, .* 60,000,000 items/);
});
