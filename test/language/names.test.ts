import { expect, test } from "vitest";
import { BUILT_INS } from "../../src/engine/check/formulas/functions.js";
import { changing, editing, SCENARIO } from "./editor.js";

const rule = (formula) => editing(`rules:\n  r: ${formula}\n`).name();

test("a variable has its type, its definition, and a formula for its value", () => {
  expect(changing("actions", "- army.append", "- ar¦my.append").name()).toMatchObject({
    written: "army",
    what: "variable",
    type: "list of Champion",
    subject: { formula: "army" },
    defined: "game.yaml:9 army",
  });
});

test("a field's subject is its table's, unless the entity is known", () => {
  expect(changing("actions", "{champion.fee}", "{champion.¦fee}").name()).toMatchObject({
    what: "field of Champion",
    type: "int",
    subject: { table: "champions", field: "fee" },
    defined: "champion-types.yaml:11 fee",
  });
  expect(rule("champions['Golum'].f¦ee").subject).toEqual({ formula: "champions['Golum'].fee" });
  expect(rule("choice(army).f¦ee").subject).toEqual({ table: "champions", field: "fee" });
  expect(changing("champions", "fee: 150", "f¦ee: 150").name().subject).toEqual({
    formula: "champions['Elblond'].fee",
  });
  expect(changing("challenges", "enemy: Huns", "¦enemy: Huns").name().subject).toEqual({
    formula: "challenges[2].enemy",
  });
});

test.each([
  ["actions", "treasury < champion", "treasury < ch¦ampion", "argument", "Champion", "actions.yaml:5 champion"],
  ["actions", "if: champion == none", "if: champion¦ == none", "local name", "Champion", "actions.yaml:39 champion"],
  [
    "actions",
    "champion: champion_for",
    "¦champion: champion_for",
    "local name",
    "Champion",
    "actions.yaml:39 champion",
  ],
  ["actions", "{ challenge:", "{ cha¦llenge:", "argument", "Challenge", "actions.yaml:37 challenge"],
  [
    "actions",
    "champion_for(",
    "champion_f¦or(",
    "rule",
    "(challenge: Challenge): Champion",
    "game.yaml:13 champion_for",
  ],
  ["actions", "champion.refund", "champion.re¦fund", "rule of Champion", "int", "champion-types.yaml:18 refund"],
  ["actions", "'for hire'", "'for h¦ire'", "word of Status", "Status", "champion-types.yaml:3 for hire"],
  [
    "actions",
    "{ champion: Champion",
    "{ champion: Cha¦mpion",
    "abstract kind",
    undefined,
    "champion-types.yaml:6 Champion",
  ],
  ["actions", "  hire:", "  hi¦re:", "action", "(champion: Champion)", "actions.yaml:3 hire"],
  ["game", "first(c for", "first(¦c for", "local name", "Champion", "game.yaml:15 c"],
  ["game", "c for c in", "c for ¦c in", "local name", "Champion", "game.yaml:15 c"],
  ["game", "in champions", "in ch¦ampions", "table", "list of Champion", "champion-types.yaml:7 champions"],
  ["game", "list of Champion", "list of Ch¦ampion", "abstract kind", undefined, "champion-types.yaml:6 Champion"],
  ["game", "  treasury:", "  trea¦sury:", "variable", "int", "game.yaml:8 treasury"],
  [
    "champion-types",
    "extends: Champion",
    "extends: Ch¦ampion",
    "abstract kind",
    undefined,
    "champion-types.yaml:6 Champion",
  ],
  ["champion-types", "type: Status", "type: Sta¦tus", "enum", undefined, "champion-types.yaml:3 Status"],
  [
    "champion-types",
    "of {speciality}",
    "of {spec¦iality}",
    "field of Wizard",
    "text",
    "champion-types.yaml:26 speciality",
  ],
  ["champions", "kind: Dragon", "kind: Dra¦gon", "kind", undefined, "champion-types.yaml:43 Dragon"],
  ["champions", "Golum", "Go¦lum", "row of champions", "Dragon", "champions.yaml:9 Golum"],
  ["challenges", "type: Fight", "type: fi¦ght", "word of ChallengeType", "ChallengeType", "challenges.yaml:3 Fight"],
  ["mods/campaign", "after: meet", "after: meet.w¦on", "outcome of meet", undefined, "actions.yaml:53 won"],
  ["mods/campaign", "challenge.met", "chall¦enge.met", "argument", "Challenge", "actions.yaml:37 challenge"],
])("in %s, %j as %j is a %s", (file, old, marked, what, type, defined) => {
  const info = changing(file, old, marked).name();
  expect([info?.what, info?.type, info?.defined]).toEqual([what, type, defined]);
});

test("a rule shows its formula, unless an heir gives another", () => {
  expect(rule("army[0].re¦fund").about).toBe("fee // 2");
  expect(rule("army[0].tr¦aits").about).toBeUndefined();
});

test("a schema's key has its description", () => {
  expect(changing("actions", "help:", "he¦lp:").name()).toMatchObject({
    what: "key",
    about: "One line for `help` in `rulebook play`.",
  });
});

test("every function has a signature and a sentence", () => {
  for (const name of BUILT_INS.names("call")) {
    expect(rule(`¦${name}(army)`)).toMatchObject({
      type: expect.stringMatching(/\(.*\)/),
      about: expect.stringMatching(/\.$/),
    });
  }
});

test("a call passes over a variable of the function's name", () => {
  const text = "state: { round: 1 }\nrules:\n  r: round(round)";
  expect(editing(text.replace("round(", "¦round(")).name().what).toBe("function");
  expect(editing(text.replace("(round", "(¦round")).name().what).toBe("variable");
});

test("in its own formula, a let's name is the outer one", () => {
  expect(editing("actions:\n  a:\n    takes: { n: bool }\n    let: { n: int(¦n) }").name().what).toBe("argument");
});

test("names are found through escapes and folds, and beside a mistake", () => {
  expect(editing('opening:\n  say: "\\u00e9 \\" {tre¦asury}"').name().written).toBe("treasury");
  expect(rule(">\n    1 +\n    tre¦asury").written).toBe("treasury");
  expect(rule("nobody + sum(¦c.fee for c in army").defined).toBe("new.yaml:2 c");
});

test("prose, keywords and unknown names have no meaning", () => {
  expect(changing("actions", "your treasury", "your trea¦sury").name()).toBeUndefined();
  expect(rule("true a¦nd true")).toBeUndefined();
  expect(rule("treasury¦s")).toBeUndefined();
  expect(rule("Trea¦sury")).toBeUndefined();
});

test("a scenario's commands, arguments, outcomes and mods lead to their definitions", () => {
  const defined = (lines) => editing(`game: champions\n${lines}`, { file: SCENARIO }).name().defined;
  expect(defined("steps: [hi¦re Golum]")).toBe("actions.yaml:3 hire");
  expect(defined("steps: [hire go¦lum]")).toBe("champions.yaml:9 Golum");
  expect(defined("steps: [{ command: meet 1, outcome: ¦won }]")).toBe("actions.yaml:53 won");
  expect(defined("steps: [expect: tre¦asury > 0]")).toBe("game.yaml:8 treasury");
  expect(defined("mods: [gry¦phon]")).toBe("gryphon.yaml:1 ");
});
