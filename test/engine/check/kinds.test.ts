import { describe, expect, test } from "vitest";
import { championsWith, errorOf, faultOf, gameOf, matchOf } from "../../helpers.js";

test("a new type of challenge and a changed fee take one file", async () => {
  const game = await championsWith(`
enums: { ChallengeType: [Riddle] }
kinds: { Dragon: { sets: { fee: 450 }, rules: { can_meet: "challenge.type in ['Fight', 'Riddle']" } } }
data: { challenges: [{ type: Riddle, enemy: Sphinx, skill: 5, reward: 75 }] }`);
  const match = game.start();
  match.send("hire Drabina");
  expect(match.send("meet 10").lines).toEqual(["Challenge won by Drabina. Treasury: 625."]);
});

describe("kinds", () => {
  const units = `
kinds:
  Unit:
    table: units
    fields: { base: int, a: int, b: int, boss: { type: Unit, default: none } }
    sets: { a: b + 1, b: base * 2 }
    rules: { power: base, label: "f'{name}:{power}'", plus: { takes: { x: int, y: int }, value: power + x * y } }
  Soldier: { extends: Unit }
  Leader:
    extends: Unit
    fields: { aide: Soldier }
    rules: { power: base + aide.power + len(aide.label) }
data:
  units:
    Cat: { kind: leader, base: 10, aide: Bo }
    Bo: { kind: Soldier, base: 2, boss: cat }
state: { picked: { type: Soldier } }
actions:
  pick: { takes: { unit: Unit }, do: [picked = unit] }
  train: { takes: { unit: Soldier }, do: [unit.boss.base += 1] }`;

  test("sets are worked out in the order of need, and rules stay live", async () => {
    const match = await matchOf(units);
    expect(match.evaluate("[units['Cat'].a, units['Cat'].b]")).toEqual([21, 20]);
    match.send("train Bo");
    expect(match.evaluate("[u.label for u in units]")).toEqual(["Cat:17", "Bo:2"]);
    expect(match.evaluate("units['Cat'].a")).toBe(21);
  });

  test("a call's argument may call the same rule", async () => {
    expect((await matchOf(units)).evaluate("units['Bo'].plus(3, units['Bo'].plus(1, 1))")).toBe(11);
  });

  test("a narrower kind takes only its own rows", async () => {
    const match = await matchOf(units);
    expect(match.legalMoves()).toEqual(["pick Cat", "pick Bo", "train Bo"]);
    expect(match.send("train Cat").outcome).toBe("bad_argument");
    expect(faultOf(() => match.send("pick Cat")).reason).toBe("Cat is not a Soldier");
  });

  test("sets may read what a later row's kind sets", async () => {
    const match = await matchOf(`
kinds:
  Hero: { table: heroes, fields: { arm: Arm, cost: int }, sets: { cost: arm.price + 1 } }
  Arm: { table: arms, fields: { price: int }, sets: { price: len(name) } }
data: { heroes: { Al: { arm: Sword } }, arms: { Sword: {} } }`);
    expect(match.evaluate("heroes['Al'].cost")).toBe(6);
  });

  test("a variable called round leaves round() alone", async () => {
    expect((await matchOf("state: { round: 2 }")).evaluate("round(round / 4)")).toBe(1);
  });
});

describe("what cannot work is refused at load, with one message", () => {
  const K = "kinds:\n  A:\n    table: as\n";
  test.each([
    ["rules:\n  a: b\n  b: a", "5:6", "cycle", "a -> b -> a"],
    ["routines:\n  r: { say: x }\ntriggers:\n  t: { after: r, do: [r()] }", "6:3", "cycle", "r -> t -> r"],
    ["actions:\n  go:\n    let: { a: b, b: a }\n    say: '{a}'", "5:21", "cycle", "a -> b -> a"],
    ["kinds:\n  A: { extends: B }\n  B: { extends: A }", "5:17", "cycle", "A -> B -> A"],
    ["state: { x: 1 }\nrules: { x: 2 }", "4:10", "duplicate", "a variable and a rule"],
    ["actions: { go-on: {} }\nviews: { Go_on: { say: x } }", "4:10", "duplicate", "an action and a view"],
    ["state: { x: 1 }\nactions:\n  go: { let: { x: 2 }, say: '{x}' }", "5:16", "duplicate", "cannot hide"],
    ["state: { if: 1 }", "3:10", "bad-name", "reserved"],
    ["state: { hit points: 1 }", "3:10", "bad-name", "hit_points"],
    ["endings: { none: { if: true } }", "3:12", "bad-name", "reserved"],
    [`${K}    fields: { name: text }`, "6:15", "bad-name", "reserved"],
    [`${K}    fields: { n: integer }`, "6:18", "unknown-name", "Did you mean 'int'?"],
    [`${K}    fields: { n: int }\n  B: { extends: A, fields: { n: text } }`, "7:33", "wrong-type", "one type"],
    [`${K}    rules: { r: { type: int } }`, "4:3", "missing-key", "must give the rule 'r' a value"],
    [`${K}    rules: { r: 1 }\n  B: { extends: A, rules: { r: 0.5 } }`, "7:32", "wrong-type", "an int is needed"],
    [`${K}    fields: { n: int }\n    sets: { n: x }\nstate: { x: 1 }`, "7:16", "not-allowed-here", "own fields"],
    [`${K}    fields: { n: int }\ndata: { as: { X: {} } }`, "7:15", "missing-key", "'X' needs 'n'"],
    [`${K}data: { as: { X: {}, x: {} } }`, "6:22", "duplicate", "letter case"],
    ["state: { xs: [] }", "3:10", "missing-key", "list of int"],
    ["state: { x: { start: 5, max: 3 } }", "3:22", "out-of-bounds", "above its max of 3"],
    ["actions:\n  go: { takes: { n: int } }", "4:18", "bad-definition", "min and a max"],
    ["actions:\n  go: { auto: true, takes: { b: bool } }", "4:21", "bad-definition", "cannot have 'takes'"],
    ["actions:\n  go: { outcomes: { a: {}, b: {} } }", "4:28", "bad-definition", "exactly one"],
    ["actions:\n  go: { let: { n: 1 }, refuse: { r: { if: n > 0 } } }", "4:43", "unknown-name", "Refusals"],
    [
      "actions:\n  a: { let: { n: 1 } }\n  b: {}\ntriggers:\n  t: { after: [a, b], say: '{n}' }",
      "7:30",
      "unknown-name",
      "'after'",
    ],
    [
      "actions:\n  a: { refuse: { r: { if: true } } }\ntriggers:\n  t: { after: a.r }",
      "6:15",
      "unknown-name",
      "refusal",
    ],
    [
      "state: { x: 1 }\nroutines: { r: { do: [x = 2] } }\nviews: { v: { do: [r()] } }",
      "5:20",
      "not-allowed-here",
      "view",
    ],
    ["rules: { die: 'randint(1, 6)' }\nopening: { say: '{die}' }", "4:19", "not-allowed-here", "draws at random"],
    ["rules: { r: 1 }\nopening: { do: [r = 2] }", "4:17", "not-allowed-here", "not a state variable"],
    ["state: { x: 1 }\nopening: { do: [x == 2] }", "4:17", "not-allowed-here", "[x = 2]"],
    ["state: { x: 1 }\nopening: { do: [x++] }", "4:17", "formula-syntax", "[x += 1]"],
    ["opening:\n  do:\n    - if: true\n      say: a\n    - else: [say: b]", "7:7", "unknown-key", "no dash"],
    ["opening: { do: [{ if: chance(50), say: a }] }", "3:30", "bad-value", "50 / 100"],
    ["actions: { go: {} }\nbots: { b: [{ action: og }] }", "4:23", "unknown-name", "Did you mean 'go'?"],
  ])("%j", async (sections, position, code, words) => {
    const error = await errorOf(gameOf(sections));
    expect([error.at, error.code]).toEqual([`game.yaml:${position}`, code]);
    expect(error.text).toContain(words);
  });
});
