/** What generated code calls must not go through a list once for each place in which it stands. */
import { expect, test } from "vitest";
import { faultOf, matchOf } from "../../helpers.js";

const PETS = `kinds: { Pet: { table: pets }, Dog: { extends: Pet } }
data: { pets: { Rex: { kind: Dog }, Tom: {} } }
state: { all: { type: list of list of list of Pet }, dogs: { type: list of list of list of Dog } }
actions:
  fill: { takes: { pet: Pet }, do: ["all = [[[pet] * 100000] * 100000] * 99999"] }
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
  const match = await picking("list of int", "[[7] * 100000] * 99998 + [[1, 2], [1] + [2]]");
  expect(match.legalMoves().map((move) => move.slice(0, 9))).toEqual(["pick 7, 7", "pick 1, 2"]);
});

test.each([
  ["list of list of text", "[[[str([7] * 30000)] * 100000] * 100000]"],
  ["list of text", "[[word, str(i)] for word in [str([7] * 3000)] for i in range(100000)]"],
])("choices of a %s that are too long to write out are a fault", async (type, from) => {
  const match = await picking(type, from);
  expect(faultOf(() => match.legalMoves())).toMatchObject({
    code: "limit",
    message: expect.stringContaining("256 MB"),
  });
});
