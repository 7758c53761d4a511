import { describe, expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { faultOf, gameOf, matchOf } from "../../helpers.js";
import { EFFECTS, FORMULAS, SELECTIONS, START } from "./python-lists.js";

const STATE = `state:
  L: ${JSON.stringify(START.L)}
  G: { type: list of list of int, start: ${JSON.stringify(START.G)} }
  E: { type: list of int }
  C: { type: list of list of list of int }
  box: { type: Box, start: A }
kinds:
  Box:
    table: boxes
    fields: { items: { type: list of int, default: [1] }, grid: { type: list of list of int, default: [[1]] } }
    rules: { taken: items.pop() }
data: { boxes: { A: {} } }
rules:
  top: L.pop()
  whole: L
  sizeAfter: { takes: { list: list of int }, value: "[top, len(list)]" }
`;

const doing = (effects) => matchOf(`${STATE}actions: { go: { do: ${JSON.stringify(effects)} } }`);

async function after(effects, formula) {
  const match = await doing(effects);
  match.send("go");
  return match.evaluate(formula);
}

describe("as in Python", () => {
  test.each(FORMULAS)("%s", async (formula, value) => {
    const match = await doing(["L.clear()", "G.clear()", "E.clear()"]);
    if (value === null) expect(faultOf(() => match.evaluate(formula)).code).toBe("no-item");
    else expect(match.evaluate(formula)).toEqual(value);
  });

  test.each(EFFECTS)("%s", async (effect, changed) => {
    const match = await doing([effect]);
    if (changed === null) expect(faultOf(() => match.send("go")).code).toBe("no-item");
    else match.send("go");
    expect(match.state().state).toMatchObject({ ...START, ...changed });
  });

  test.each(SELECTIONS)("some of %j, from %i to %i", async (items, least, most, listed) => {
    const match = await matchOf(`state: { pool: { type: list of int, start: [${items}] }, least: ${least} }
actions: { go: { takes: { some: { type: list of int, from: pool, at_least: least, at_most: ${most} } }, say: ok } }`);
    const moves = match.legalMoves();
    expect(moves.map((move) => move.replace(/\D/g, ""))).toEqual(listed);
    for (const move of moves) expect(match.send(move)).toMatchObject({ refused: false });
  });
});

test.each([
  [["G = [[0] * 2] * 2", "G[0][0] = 1"], "G", "[[1,0],[0,0]]"],
  [["C = [[[0]] * 2] * 2", "C[1][0].append(1)", "C[0][1][0] += 2"], "C", "[[[0],[2]],[[0,1],[0]]]"],
  [["C = [G]", "G[0].clear()", "C[0][1].pop()"], "[C[0], G]", "[[[1,2],[],[4,5,6]],[[],[3],[4,5,6]]]"],
  [["C = [G]", "C[0].append(C[0][0])", "C[0][0].pop()"], "C[0][-1]", "[1,2]"],
  [["G = [E]", "G[0] = L", "G.insert(0, L)", "G.extend([whole])", "L.clear()"], "G", "[[3,1,4,1],[3,1,4,1],[3,1,4,1]]"],
  [["G = [L] * 2", "E = G.pop()", "E.clear()"], "G", "[[3,1,4,1]]"],
  [["E = G[0]", "E[0] = 9"], "G[0]", "[1,2]"],
  [[{ let: { old: "G" } }, "G[0][0] = 9", "C = [old]"], "C[0][0]", "[1,2]"],
  [[{ let: { old: "first(b.items for b in boxes)" } }, "box.items.append(2)", "E = old"], "E", "[1]"],
  [["G = [first(L for b in boxes)]", "L.clear()"], "G", "[[3,1,4,1]]"],
  [[{ for: "n in first(L for b in boxes)", do: ["L.pop()", "E.append(n)"] }], "E", "[3,1,4,1]"],
  [["box = copy(box)", "box.items.append(2)"], "[box.items, original(box).items]", "[[1,2],[1]]"],
  [["box = copy(box)", "boxes['A'].items[0] = 2", "boxes['A'].grid[0].pop()"], "box.grid + [box.items]", "[[1],[1]]"],
  [["box = copy(box)", "C = [box.grid]", "box.grid[0][0] = 2"], "C + [box.grid]", "[[[1]],[[2]]]"],
  [["box = copy(box)", "box.items = L", "L.clear()"], "box.items", "[3,1,4,1]"],
])("lists are values: %j", async (effects, formula, json) => {
  expect(JSON.stringify(await after(effects, formula))).toBe(json);
});

test.each([
  ["E = L + [L.pop()] + L", [3, 1, 4, 1, 1, 3, 1, 4]],
  ["E = whole + [top] + whole", [3, 1, 4, 1, 1, 3, 1, 4]],
  ["E = first(L for b in boxes) + [top]", [3, 1, 4, 1, 1]],
  ["E = L * top", [3, 1, 4, 1]],
  ["E = L[top:]", [1, 4, 1]],
  ["E = [L.count(top), L.index(top)]", [2, 2]],
  ["E = sizeAfter(L)", [1, 4]],
  ["E = [top for n in L]", [1, 4, 1, 3]],
  ["E = sorted(L, top)", [3, 4, 1, 1]],
  ["E = box.items + [box.taken] + box.items", [1, 1]],
  ["E = [int(L == L[:3] + [top])]", [1]],
  ["E = [int(L[:] == L == L[:3] + [top])]", [1]],
])("operands go left to right: %s", async (effect, value) => {
  expect(await after([effect], "E")).toEqual(value);
});

test("a list that moves while its change is worked out is followed at any depth", async () => {
  const effects = ["C = [[E], G]", "C[1][2].extend(C.pop(0)[0] + [7])", "C[0][1].extend(C[0].pop(0))"];
  expect(JSON.stringify(await after(effects, "C"))).toBe("[[[3,1,2],[4,5,6,7]]]");
});

test("a change to a list that the same effect pops is a fault, as it would be lost", async () => {
  const match = await doing(["G[0].extend(G.pop(0))"]);
  expect(faultOf(() => match.send("go")).reason).toBe("G[0] is popped by the same effect that changes it");
});

test.each(["L.append(n)", "L.insert(0, n)", "L.extend([1])"])(
  "%s counts towards the limit on all lists",
  async (effect) => {
    const game = await gameOf(`${STATE}actions: { go: { do: [{ for: n in range(1000), do: ["${effect}"] }] } }`);
    const match = new MatchRunner(loadedOf(game, "test").game, { seed: "1" });
    const { itemsLeft: room } = match.engine.machine;
    match.send("go");
    expect(room - match.engine.machine.itemsLeft).toBeGreaterThan(900);
  },
);

test("a list that no effect changes can be compared with an empty one", async () => {
  const match = await matchOf(`state: { bag: { type: list of int }, row: [1] }
opening: { say: "{bag == []} {bag != []} {row == []}" }`);
  expect(match.transcript).toEqual(["true false false"]);
});
