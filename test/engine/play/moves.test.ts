import { describe, expect, test } from "vitest";
import { faultOf, matchOf } from "../../helpers.js";

describe("a move", () => {
  test("goes refusals, let, do, say, outcome, triggers, ending", async () => {
    const match = await matchOf(`
state: { n: 0 }
actions:
  go:
    takes: { by: { type: int, min: 1, max: 3 } }
    refuse: { three: { if: by == 3, say: refused } }
    say: "say {n} {old}"
    do: [n += by, say: do]
    let: { old: n }
    outcomes:
      odd: { say: odd }
      even: { if: n % 2 == 0, say: even }
triggers:
  any: { after: go, say: "any {by} {old}" }
  even: { after: go.even, say: after even, before: any }
endings:
  full: { if: n >= 2, winner: n * 10, do: [say: ending], say: over }
views: { n: { say: "{n}" } }`);
    expect(match.send("go 3")).toEqual({ outcome: "three", refused: true, lines: ["refused"] });
    expect(match.send("go 1").lines).toEqual(["do", "say 1 0", "odd", "any 1 0"]);
    expect(match.send("go 1").lines).toEqual(["do", "say 2 1", "even", "after even", "any 1 1", "ending", "over"]);
    expect([match.ending, match.winner, match.legalMoves()]).toEqual(["full", "20", []]);
    expect(match.send("go 1")).toMatchObject({ outcome: "game_over", refused: true, lines: ["The game is over."] });
    expect(match.send("n")).toEqual({ outcome: "done", refused: false, lines: ["2"] });
  });

  test("works out each let after those it needs, and otherwise in the order written", async () => {
    const draws = (lets) =>
      matchOf(`actions: { go: { let: { ${lets} }, say: "{b} {c}" } }`).then((m) => m.send("go").lines);
    const roll = "choice(range(99999))";
    expect(await draws(`a: c + b, b: ${roll}, c: ${roll}`)).toEqual(await draws(`b: ${roll}, c: ${roll}`));
    expect(await draws(`a: c, b: ${roll}, c: ${roll}`)).toEqual(await draws(`c: ${roll}, b: ${roll}`));
  });

  test("is followed by automatic moves, the first due each time", async () => {
    const match = await matchOf(`
state: { n: 0 }
actions:
  halve: { auto: n > 1 and n % 2 == 0, do: [n //= 2], say: "{n}" }
  lower: { auto: n > 1, do: [n -= 1], say: "{n}" }
  set: { do: [n = 6] }`);
    expect(match.send("set").lines).toEqual(["3", "2", "1"]);
    expect(match.send("halve").outcome).toBe("unknown_command");
    expect(match.legalMoves()).toEqual(["set"]);
  });

  test("that faults is undone whole, draws too, and says where and with what values", async () => {
    const sections = `state: { hp: { start: 3, min: 0 }, log: { type: list of int } }
actions:
  hit:
    takes: { by: { type: int, min: 1, max: 9 } }
    do:
      - log.append(randint(1, 1000000))
      - say: ouch
      - hp -= by`;
    const [match, twin] = [await matchOf(sections), await matchOf(sections)];
    expect(faultOf(() => match.send("HIT 5"))).toMatchObject({
      line: 10,
      column: 9,
      reason: "hp would be -2, below its min of 0",
      values: [
        ["hp", "3"],
        ["by", "5"],
      ],
      command: "hit 5",
    });
    for (const one of [match, twin]) one.send("hit 1");
    expect([match.evaluate("log"), match.transcript]).toEqual([twin.evaluate("log"), twin.transcript]);
  });

  test("that breaks an invariant names the item that broke it", async () => {
    const match = await matchOf(`
kinds: { Cup: { table: cups, fields: { level: { type: int, default: 0 } } } }
data: { cups: { A: {}, B: {} } }
actions: { fill: { takes: { cup: Cup }, do: [cup.level += 5] } }
invariants: { no_spill: all(c.level < 5 for c in cups) }`);
    const fault = faultOf(() => match.send("fill B"));
    expect(fault.reason).toBe("the invariant 'no_spill' is broken");
    expect(fault.values).toEqual(
      expect.arrayContaining([
        ["c", "B"],
        ["c.level", "5"],
      ]),
    );
    expect(match.evaluate("cups['B'].level")).toBe(0);
  });
});

describe("effects", () => {
  const said = async (effects, more = "") => {
    const state = "state: { xs: [1, 2, 3], ys: { type: list of int }, all: { type: list of list of int } }";
    return (await matchOf(`${state}\n${more}\nopening:\n  do:${effects}`)).transcript;
  };

  test("lists are values", async () => {
    const effects = `
    - ys = xs
    - let: { old: xs }
    - all.append(xs)
    - grow(xs)
    - xs.remove(2)
    - say: "{xs} / {ys} / {old} / {all}"`;
    const routine = 'routines: { grow: { takes: { given: list of int }, do: [xs.append(4)], say: "{given}" } }';
    expect(await said(effects, routine)).toEqual(["1, 2, 3", "1, 3, 4 / 1, 2, 3 / 1, 2, 3 / 1, 2, 3"]);
  });

  test("a loop goes over a copy, and tests each item at its turn", async () => {
    const effects = `
    - for: x in xs
      if: x in xs
      do:
        - xs = [y for y in xs if y != x + 1]
      say: "{x}"
    - for: x in xs
      if: x > 9
      say: never
      empty: [say: empty]
    - if: len(xs) > 5
      say: long
      else: [say: short]`;
    expect(await said(effects)).toEqual(["1", "3", "empty", "short"]);
  });

  test("removing what is absent is a fault", async () => {
    await expect(said("\n    - xs.remove(9)")).rejects.toThrow("9 is not in xs");
  });

  test("matches share no list", async () => {
    const sections = "state: { xs: [1] }\nactions: { add: { do: [xs.append(2)] }, reset: { do: ['xs = [7]'] } }";
    const match = await matchOf(sections);
    for (const command of ["reset", "add", "reset"]) match.send(command);
    expect(match.evaluate("xs")).toEqual([7]);
  });

  test("the owner in `x.f += 1` is worked out once", async () => {
    const match = await matchOf(`
kinds: { Pot: { table: pots, numbered: true, fields: { n: { type: int, default: 0 } } } }
data: { pots: [{ n: 0 }, { n: 100 }, { n: 10000 }] }
opening: { do: [{ for: i in range(50), do: [choice(pots).n += 1] }] }`);
    expect(match.evaluate("sum(p.n for p in pots)")).toBe(10150);
  });

  test("a line has no trailing space or control character", async () => {
    expect(await said('\n    - say: "a  \\n\\e[31mb\\n"')).toEqual(["a", "\\u001b[31mb"]);
  });
});

describe("commands", () => {
  const sections = `
enums: { Suit: [red heart, spade] }
kinds: { Who: { table: people } }
data: { people: { Ann Lee: {}, O'Neil: {} } }
actions:
  hand_over: { takes: { from: Who, suit: Suit, open: bool, to: Who }, refuse: { same: { if: from == to } } }`;

  test("ignore letter case and spacing, and are echoed as the game spells them", async () => {
    const match = await matchOf(sections);
    expect(match.send(`  Hand-Over  o'neil 'RED heart'  yes ann   lee `).outcome).toBe("done");
    expect(match.transcript).toEqual([`> hand_over O'Neil "red heart" true Ann Lee`]);
  });

  test("are listed in table order, and each listed one is understood", async () => {
    const match = await matchOf(sections);
    const moves = match.legalMoves();
    expect(moves).toHaveLength(8);
    expect(moves[0]).toBe(`hand_over "Ann Lee" "red heart" false O'Neil`);
    expect(moves.map((move) => match.send(move).outcome)).toEqual(Array(8).fill("done"));
  });

  test("that are not understood come with a hint that is not in the transcript", async () => {
    const match = await matchOf(sections);
    expect(match.send("hand_ovr").hint).toContain("Did you mean 'hand_over'?");
    expect(match.send("hand_over ONeil").hint).toContain("Did you mean 'O'Neil'?");
    expect(match.send("hand_over none").outcome).toBe("bad_argument");
    expect(match.transcript.slice(0, 2)).toEqual(["> hand_ovr", "No such command."]);
  });
});
