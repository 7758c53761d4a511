import { describe, expect, test } from "vitest";
import { loadGame } from "../../../src/index.js";
import { championsWith, errorOf, errorsOf, folderWith, HEAD } from "../../helpers.js";

const matchWith = async (mod) => (await championsWith(mod)).start();

describe("merging", () => {
  test("a changed entry keeps its place, a new one goes last, and null removes", async () => {
    const match = await matchWith(`data:
  champions:
    Abe: { kind: Dragon, talks: no }
    Rudolf: { skill: 9 }
    Elblond: null`);
    expect(match.evaluate("str([c for c in champions if c.skill > 6 or c.fee < 200])")).toBe(
      "Ganfrank, Rudolf, Drabina, Golum, Argon, Xenon, Abe",
    );
  });

  test("before puts a refusal ahead of another", async () => {
    const mod = (before) => `state: { treasury: 0, army: [] }
endings: { defeat: null }
actions: { hire: { refuse: { never: { if: true${before} } } } }`;
    expect((await matchWith(mod(""))).send("hire Neon").outcome).toBe("too_poor");
    expect((await matchWith(mod(", before: too_poor"))).send("hire Neon").outcome).toBe("never");
  });

  test("a chain of befores holds, whatever order it is written in", async () => {
    const trigger = (name, before) =>
      `  ${name}: { after: hire, say: ${name}${before ? `, before: ${before}` : ""} }\n`;
    const mod = `triggers:\n${trigger("d")}${trigger("e")}${trigger("a", "b")}${trigger("c", "d")}${trigger("b", "c")}`;
    expect((await matchWith(mod)).send("hire Neon").lines.slice(1)).toEqual(["a", "b", "c", "d", "e"]);
  });

  test("an entry with nearly an existing name is an error, but another word or a name in quotes is not", async () => {
    const mod = `actions: { fire: { say: x }, hires: { say: x }, dischrage: { say: x }, "hirre": { say: x } }
endings: { defeatt: { if: false } }`;
    expect((await errorsOf(championsWith(mod))).map(({ hint }) => hint.split("\n")[0])).toEqual([
      "Did you mean to change 'discharge'?",
      "Did you mean to change 'defeat'?",
    ]);
  });

  describe("a name that differs from the game's only in how a mark is typed", () => {
    const game = `${HEAD}enums: { Rig: [fore–aft] }
kinds: { Ship: { table: ships, fields: { rig: { type: Rig, default: fore–aft } } } }
data: { ships: { Ann’s Pride: {}, Wait…: {} } }`;
    const load = (mod) =>
      loadGame(folderWith({ "game.yaml": game, "mods/m.yaml": mod, "mods/s.csv": "name\nWAIT...\n" }), { mods: ["m"] });

    test.each([
      [`data: { ships: { "Ann's Pride": {} } }`, "m.yaml:1:18", "Ann’s Pride"],
      ["data: { ships: s.csv }", "s.csv:2:1", "Wait…"],
      ["enums: { Rig: [fore-aft] }", "m.yaml:1:16", "fore–aft"],
    ])("%s is an error", async (mod, at, meant) => {
      expect(await errorOf(load(mod))).toMatchObject({
        code: "misspelt-name",
        at,
        hint: expect.stringContaining(meant),
      });
    });

    test("is a new row if the mod removes the other", async () => {
      const renamed = await load("data: { ships: { Ann's Pride: {}, Ann’s Pride: null } }");
      expect(renamed.start().evaluate("[s for s in ships]")).toEqual(["Wait…", "Ann's Pride"]);
    });
  });

  test("a shorthand changes only its own key, and a list is replaced whole", async () => {
    const match = await matchWith(`state: { ruler: 007 }
rules: { champion_for: "best(army, it.skill)" }
actions: { hire: { do: [army.append(champion), champion.status = 'active'] } }`);
    for (const command of ["hire Neon", "hire Argon"]) match.send(command);
    expect(match.evaluate("f'{ruler} {treasury} {champion_for(challenges[1])}'")).toBe("007 1000 Argon");
  });

  test("replace empties a table first", async () => {
    const match = await matchWith(
      "replace: [data.challenges]\ndata: { challenges: [{ type: Magic, enemy: Imps, skill: 1, reward: 5 }] }",
    );
    expect(match.evaluate("[f'{c} {c.enemy}' for c in challenges]")).toEqual(["1 Imps"]);
  });
});

describe("a slip in a mod gives one message, in the mod", () => {
  test.each([
    ["rules:\n  defeted: false", "2:3", "Did you mean 'defeated'?"],
    ["state:\n  Treasury: 5", "2:3", "Did you mean 'treasury'?"],
    ["kinds:\n  Dragon:\n    rules:\n      can_met: true", "4:7", "Did you mean 'can_meet'?"],
    ["kinds:\n  Dragon:\n    rules:\n      fee: 5", "4:7", "a field and a rule"],
    ["kinds:\n  Dragn:\n    sets: { fee: 5 }", "2:3", "Did you mean 'Dragon'?"],
    ["kinds:\n  Dragon:\n    sets: { fe: 5 }", "3:13", "Did you mean 'fee'?"],
    [
      "kinds:\n  Elf:\n    extends: Champoin\ndata:\n  champions:\n    Fae: { kind: Elf }",
      "3:14",
      "Did you mean 'Champion'?",
    ],
    ["kinds:\n  Elf:\n    extends: Champion\n    rules: { canmeet: true }", "4:14", "Did you mean 'can_meet'?"],
    [
      "kinds:\n  Elf:\n    extends: Champion\n    feilds: { bow: text }\ndata:\n  champions:\n    Fae: { kind: Elf, bow: yew }",
      "4:5",
      "'fields'",
    ],
    ["kinds:\n  Champion:\n    fields: { age: int }", "3:15", "needs 'age'"],
    ["kinds:\n  Warrior:\n    sets: { skill: fee // 1000 }", "3:20", "below its min of 1"],
    ["kinds:\n  Champion:\n    fields: { skill: { max: 5 } }", "3:29", "above its max of 5"],
    ["enums:\n  Statuss: [tired]", "2:3", "Did you mean 'Status'?"],
    ["actions:\n  meet:\n    let: { champon: first(army) }", "3:12", "Did you mean 'champion'?"],
    ["actions:\n  hier:\n    help: Hire someone", "2:3", "Did you mean 'hire'?"],
    ["actions:\n  hire:\n    refuse:\n      too_por: { say: No. }", "4:7", "Did you mean 'too_poor'?"],
    ["actions:\n  meet:\n    outcomes:\n      wonn: { say: Yes. }", "4:7", "Did you mean 'won'?"],
    ["endings:\n  defaet: null", "2:3", "Did you mean 'defeat'?"],
    ["endings:\n  x: { if: false, before: defaet }", "2:27", "Did you mean 'defeat'?"],
    ["endings:\n  defeat: { if: null }", "2:13", "still needs it"],
    ["title: null", "1:1", "still needs it"],
    ["replace: [format]", "1:11", "still needs it"],
    ["state:\n  treasury: { start: null }", "2:15", "still needs it"],
    ["kinds:\n  Champion:\n    rules: { refund: { value: null } }", "3:24", "still needs it"],
    ["kinds:\n  Champion:\n    fields: { staus: { type: Status, default: dead } }", "3:15", "Did you mean 'status'?"],
    ["endings:\n  a: { if: false, before: b }\n  b: { if: false, before: a }", "3:27", "circle"],
    ["actions:\n  meet: { outcomes: { won: { before: lost } } }", "2:38", "tried last"],
    ["actions:\n  hire: { if: defeated }", "2:11", "'refuse'"],
    ["actions:\n  hire: { do: treasury += 1 }", "2:15", "{ do: [treasury += 1] }"],
    ["actions:\n  hire:\n    do:\n      - if defeated:\n          - treasury += 1", "4:9", "- if: defeated"],
    ["actions:\n  hire:\n    say: Now {treasury=}", "3:23", "say: Now {treasury}"],
    ["invariants:\n  x: all(army)", "2:10", "all(TEST for x in army)"],
    ["rules:\n  defeated: null", "2:3", "still needs it"],
    ["actions:\n  hire: { takes: null }", "2:11", "still needs it"],
    ["kinds:\n  Dragon: null", "2:3", "still needs it"],
    ["data:\n  challenges:\n    5: null", "3:5", "no row 5"],
    ["replace: [data.chalenges]", "1:11", "Did you mean 'challenges'?"],
    ["data:\n  champion:\n    Al: { kind: Dragon, talks: no }", "2:3", "Did you mean 'champions'?"],
    ["data:\n  champions:\n    GOLUM: { kind: Dragon, talks: no }", "3:5", "letter case"],
    ["data:\n  champions:\n    - { name: Golum, kind: Dragon, talks: no }", "3:15", "replace: [data.champions]"],
    ["data:\n  champions:\n    Golum: { weapon: claws }", "3:14", "a field of Warrior"],
    ["data:\n  champions:\n    Golum: { talks: maybe }", "3:21", "true, false, yes or no"],
    ["data:\n  champions:\n    Flimsi: { fee: 50 }", "3:20", "below its min of 1"],
    ["state:\n  treasury: 10.5", "2:13", "not an int"],
    ["state:\n  treasury: { type: number }", "2:21", "keeps its type"],
    ["state:\n  army: [Gollum]", "2:10", "Did you mean 'Golum'?"],
  ])("%j", async (mod, position, words) => {
    const error = await errorOf(championsWith(mod));
    expect([error.at, error.text]).toEqual([`mod.yaml:${position}`, expect.stringContaining(words)]);
  });
});
