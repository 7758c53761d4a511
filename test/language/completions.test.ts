import { describe, expect, test } from "vitest";
import { completionsAt } from "../../src/language/assist.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { CONTENT, changing, editing, GAME, SCENARIO } from "./editor.js";

const action = (lines) => `actions:\n  train:\n    takes: { pupil: Champion }\n${lines.replace(/^/gm, "    ")}\n`;
const scenario = (lines) => editing(`game: champions\n${lines}\n`, { file: SCENARIO });
const STATUSES = ["for hire", "active", "dead"];

function expectOffers(editor, wanted, unwanted = []) {
  const labels = editor.labels();
  expect(labels).toEqual(expect.arrayContaining(wanted));
  expect(labels.filter((label) => unwanted.includes(label))).toEqual([]);
  expect(new Set(labels).size).toBe(labels.length);
}

describe("keys", () => {
  test.each([
    ["¦", ["about", "requires", "kinds"], []],
    ["about: x\nki¦\nstate: {}\n", ["kinds"], ["about", "state"]],
    [action("¦\nsay: Hi"), ["help", "do", "refuse"], ["takes", "say", "treasury"]],
    [action("he¦\nsay: Hi"), ["help"], ["takes", "say"]],
    ["actions:\n  train:\n    ¦\n", ["help", "takes"], []],
    ["actions:\n  ¦\n", ["hire", "meet"], ["status"]],
    ["actions:\n  meet:\n    outcomes:\n      ¦", ["won", "lost"], []],
    ["actions:\n  hire:\n    refuse: { ¦ }", ["too_poor"], ["done"]],
    ["state:\n  ¦", ["treasury", "army"], []],
    ["state:\n  gold: { start: 1, ¦ }", ["min", "type"], ["start"]],
    ["kinds:\n  Champion:\n    ¦", ["skip_rows", "keep_rows"], []],
    ["kinds:\n  ¦", ["Wizard", "Challenge"], []],
    ["kinds:\n  Troll:\n    extends: Champion\n    rules:\n      ¦", ["can_meet", "refund"], ["fee"]],
    ["kinds:\n  Troll:\n    extends: Champion\n    sets:\n      ¦", ["fee", "skill"], ["talks"]],
    ["data:\n  ¦", ["champions", "challenges"], []],
    ["data:\n  champions:\n    Golum: { talks: no }\n    ¦", ["Argon"], ["Golum"]],
    ["data:\n  champions:\n    Golum: { ¦ }", ["talks", "fee"], ["weapon"]],
    ["data:\n  champions:\n    Bob: { kind: Warrior, ¦ }", ["weapon", "fee"], ["kind", "talks"]],
    ["data:\n  champions:\n    Bob: { kind: Warrior, we¦\n", ["weapon"], ["kind"]],
    ["data:\n  champions:\n    Bob:\n      ¦\n      kind: Wizard\n", ["necromancer"], ["weapon"]],
    ["data:\n  champions:\n    - { ¦ }", ["name", "kind"], []],
    ["overrides:\n  ¦", ["champions", "Wizard"], []],
    ["overrides:\n  champions.¦", ["Golum"], ["fee"]],
    ["overrides:\n  champions.Golum.¦: 3", ["talks"], ["weapon"]],
    [action("do:\n  - if: true\n    ¦"), ["do", "else"], ["if"]],
  ])("%j", (text, wanted, unwanted) => expectOffers(editing(text), wanted, unwanted));

  test("a key comes with its description, and with its colon unless it has one", () => {
    const help = { label: "help", kind: "key", info: "One line for `help` in `rulebook play`." };
    expect(editing(action("he¦")).completions().offers[0]).toEqual({ ...help, insert: "help: " });
    expect(editing(action("he¦: Learn")).completions().offers[0]).toEqual(help);
    expect(editing(action("he¦")).typed()).toBe("he");
  });

  test("a game's own file is not offered what only a mod may give", () => {
    expectOffers(changing("game", "score:", "¦\nscore:"), ["turn"], ["requires", "title"]);
    expect(editing("actions:\n  ¦", { file: `${GAME}/more.yaml` }).labels()).toEqual([]);
  });
});

describe("plain values", () => {
  test.each([
    ["data:\n  champions:\n    Bob: { kind: ¦ }", ["Wizard", "Warrior", "Dragon"]],
    ["data:\n  champions:\n    Golum:\n      status: for h¦", STATUSES],
    ["data:\n  champions:\n    Golum: { talks: ¦ }", ["true", "false"]],
    ["overrides:\n  Wizard.status: ¦", STATUSES],
    ["kinds:\n  Champion:\n    fields:\n      status: { default: ¦ }", STATUSES],
    ["kinds:\n  Troll:\n    abstract: ¦", ["true", "false"]],
    ["kinds:\n  Troll:\n    extends: ¦", ["Challenge", "Champion", "Wizard", "Warrior", "Dragon"]],
    ["actions:\n  hire:\n    refuse:\n      shy: { if: true, before: ¦ }", ["not_for_hire", "too_poor"]],
    ["bots:\n  mine:\n    - action: ¦", ["hire", "discharge", "meet"]],
    ["about: The ¦", []],
    ["# treas¦", []],
    [action("help: Pay the ¦"), []],
  ])("%j", (text, labels) => expect(editing(text).labels()).toEqual(labels));

  test.each([
    ["state:\n  army: [Golum, ¦]", ["Argon"]],
    ["state:\n  army: { add: [¦] }", ["Argon"]],
    ["state:\n  pet: { type: Dragon, start: ¦ }", ["Golum"]],
    ["state:\n  pets: { type: list of ¦ }", ["int", "Status", "Dragon"]],
    ["kinds:\n  Wizard:\n    fields:\n      age: ¦", ["int", "Status"]],
    ["rules:\n  r:\n    takes: { c: Ch¦ }", ["Champion"]],
    ["triggers:\n  t:\n    after: ¦", ["hire", "meet.won", "opening"]],
    ["triggers:\n  t:\n    after: [hire, meet.¦]", ["meet.won"]],
    ["requires: [¦]", ["campaign"]],
  ])("%j", (text, wanted) => expectOffers(editing(text), wanted));

  test.each([
    ["replace: [¦]", ["data", "actions"], ["format", "requires"]],
    ["replace: [data.¦]", ["champions", "challenges"], ["data"]],
    ["replace: [data.champions, actions.hire.¦]", ["refuse", "do"], ["hire"]],
    ["replace:\n  - actions.hire.refuse.too¦", ["too_poor"], ["refuse"]],
  ])("the next part of %j", (text, wanted, unwanted) => expectOffers(editing(text), wanted, unwanted));

  test.each([
    ["replace: [kinds.Wizard.fields.¦]", ["necromancer", "speciality"]],
    ["replace: [state.army.¦]", ["type"]],
    ["replace: [actions.hire.takes.¦]", ["champion"]],
    ["replace: [actions.¦]\nactions:\n  fresh: { say: Hi }\n  hire: null", ["discharge", "hire", "meet"]],
    ["replace: [actions.nothing.¦]", []],
  ])("%j has only what is written beneath the mod", (text, wanted) => {
    expect(editing(text).labels().sort()).toEqual(wanted);
  });

  test("'replace' sees what a required mod adds, and so does a scenario's", () => {
    expectOffers(editing("requires: [gryphon]\nreplace: [kinds.¦]"), ["Gryphon"]);
    expectOffers(scenario("mods: [gryphon]\ngiven:\n  replace: [kinds.¦]"), ["Gryphon"]);
  });

  test("what 'replace' empties still leads to its definition", () => {
    expect(editing("replace: [actions.hire.refuse.too_p¦oor]").name().defined).toMatch(/^actions.yaml:\d+ too_poor$/);
  });

  test("an awkward folder is quoted, and the scenarios are not offered", () => {
    const files = { [`${GAME}/cards, rare/a.yaml`]: "format: 1", [`${GAME}/scenarios/a.yaml`]: "game: champions" };
    const { offers } = changing("game", "score:", "include: [¦]\nscore:", { files }).completions();
    expect(offers.map(({ insert }) => insert)).toEqual(['"cards, rare"']);
  });

  test("the folders that a game can include", () => {
    const files = { [`${GAME}/units/elite/a.yaml`]: "format: 1" };
    expect(changing("game", "score:", "include: [¦]\nscore:", { files }).labels()).toEqual(["units", "units/elite"]);
  });

  test("an awkward name is written so that it is read back", () => {
    const row = `data:\n  champions:\n    "O'Hara, Jo": { kind: Dragon, talks: no }\n`;
    const insert = (text) =>
      editing(row + text)
        .completions()
        .offers.at(-1).insert;
    expect(insert("state:\n  army: [¦]")).toBe(`"O'Hara, Jo"`);
    expect(insert("state:\n  army: ['¦']")).toBe("O''Hara, Jo");
    expect(insert("rules:\n  r: champions['¦']")).toBe("O\\'Hara, Jo");
    expect(insert(`rules:\n  r: "champions['¦']"`)).toBe("O\\\\'Hara, Jo");
  });

  test("a row that stands in place has its kind's fields and words", () => {
    const quest = "state:\n  quests:\n    type: list of Challenge\n    start:\n      - ";
    expect(editing(`${quest}{ enemy: Orcs, ¦ }`).labels()).toEqual(["type", "skill", "reward"]);
    expect(editing(`${quest}{ type: ¦ }`).labels()).toEqual(["Magic", "Fight", "Mystery"]);
  });

  test("a word with a space in it is replaced whole", () => {
    expect(editing("data:\n  champions:\n    Golum: { status: for h¦ }").typed()).toBe("for h");
    expect(editing(action("auto: army[0].status == 'for h¦")).typed()).toBe("for h");
  });
});

describe("formulas", () => {
  test.each([
    ["let:\n  a: ¦", ["pupil", "treasury", "defeated", "champion_for", "champions", "len", "not"], ["a", "fee"]],
    ["let:\n  a: ¦\n  b: 1", ["b"], []],
    ["let: { a: 1 }\nrefuse:\n  no:\n    if: ¦", ["pupil"], ["a"]],
    ["do:\n  - let: { a: 1 }\n  - treasury = ¦\n  - let: { b: 1 }", ["a"], ["b"]],
    ["do:\n  - ¦", ["treasury", "pupil", "say", "if", "for"], ["len"]],
    ["do:\n  - tre¦\n  - treasury = 1", ["treasury"], []],
    ["do:\n  - if: ¦", ["pupil"], []],
    ["do:\n  - for: c in ¦", ["army", "pupil"], ["c"]],
    ["do:\n  - for: c in army\n    if: ¦", ["c"], []],
    ["do:\n  - army.¦", ["append", "pop"], ["fee"]],
    ["let:\n  a: army.¦", ["count", "index"], ["append"]],
    ["let:\n  a: any(¦ for c in army)", ["c"], []],
    ["let:\n  a: best(army, ¦", ["it"], []],
    ["let:\n  a: treasury > 1 a¦", ["and"], ["army"]],
    ["let:\n  a: champions['¦", ["Golum"], []],
    ["let:\n  a: pupil.kind == '¦'", ["Wizard"], ["Champion"]],
    ["let:\n  a: champions['Golum'].¦", ["talks"], []],
  ])("%j", (lines, wanted, unwanted) => expectOffers(editing(action(lines)), wanted, unwanted));

  test.each([
    "do:\n  - pupil.¦",
    "do:\n  - pupil.¦ += 1",
    "do:\n  - treasury -= (1 + pupil.f¦",
    "do:\n  - army.append(pupil.¦",
    "do: [treasury = pupil.¦]",
    "say: Hello {pupil.¦",
    'say: "Hello {pupil.¦',
    'say: "Hello {pupil.¦"\nhelp: "Learn"',
    "say: 'It''s {nobody} and {pupil.¦:>4}.'",
    "say: |\n  One\n  and {pupil.¦}\n  two",
    "let:\n  a: >\n    1 +\n    pupil.¦",
    "let:\n  a: 1 +\n    pupil.¦",
    "let:\n  a: f'{pupil.¦",
    "let:\n  a: nobody + pupil.¦",
    "let:\n  a: randint(pupil.¦)",
    "let:\n  a: 1 if pupil.¦",
    "let:\n  a: 1 if any(c.¦ for c in army)",
    "let:\n  a: any(nobody and c.¦ for c in army)",
    "let:\n  a: sum(c.fee for c in army if c.¦",
    "let:\n  a: best(army, it.¦",
    "let:\n  a: champion_for(challenges[1]).¦",
    "hlep: A slip\nlet:\n  blank:\n  a: pupil.¦",
    "hel\nsay: '{pupil.¦}'",
    'help: "Unclosed\nlet: { a: pupil.¦ }',
  ])("fields and rules follow the dot in %j", (lines) => {
    expectOffers(editing(action(lines)), ["fee", "name", "refund", "eligible", "talks"], ["treasury", "reward"]);
  });

  test.each([
    "do:\n  - pupil.status = '¦",
    "let:\n  a: pupil.status == '¦'",
    "let:\n  a: pupil.status in ['dead', \"¦",
    "let:\n  a: 1 if pupil.status != '¦",
    'say: "{pupil.status == \'¦"',
  ])("an enum's words fill the quotes in %j", (lines) => expect(editing(action(lines)).labels()).toEqual(STATUSES));

  test("what has the expected type comes first", () => {
    expect(editing(action("do:\n  - pupil.status = ¦")).labels()[0]).toBe("'for hire'");
    expect(editing(action("do:\n  - if: ¦")).labels()[0]).toBe("defeated");
  });

  test("a message's words, a plain text and a number get nothing", () => {
    for (const lines of ["say: Hello ¦", "say: Hi {{¦", "let:\n  a: ruler == '¦'", "let:\n  a: 12¦"]) {
      expect(editing(action(lines)).completions()).toBeUndefined();
    }
  });

  test("a refusal with no test yet has its names", () => {
    expectOffers(changing("actions", 'if: treasury < champion.fee\n        say: "{', 'say: "{¦'), ["champion"]);
  });

  test("a kind's rule sees its own fields, and no other kind's", () => {
    const editor = changing("champion-types", "can_meet: true", "can_meet: ¦");
    expectOffers(editor, ["challenge", "self", "necromancer", "refund", "treasury"], ["weapon"]);
  });

  test("an argument's keys see only the earlier arguments", () => {
    const text = "actions:\n  duel:\n    takes:\n      a: Wizard\n      b: { type: Dragon, from: ¦ }\n      c: Dragon";
    expectOffers(editing(text), ["a", "army"], ["b", "c"]);
  });

  test("a trigger sees the names of what it follows, and routines are offered as effects", () => {
    const text =
      "routines:\n  pay: { takes: { n: int }, do: [] }\ntriggers:\n  t:\n    after: meet\n    do:\n      - ¦";
    expectOffers(editing(text), ["challenge", "champion"]);
    expect(editing(text).completions().offers).toContainEqual({ label: "pay", kind: "routine", detail: "pay(n: int)" });
  });

  test("another file's syntax error costs only the broken line", () => {
    const types = `${GAME}/champion-types.yaml`;
    const files = { [types]: CONTENT[types].replace("{ type: int, min: 0 }", "{ type: int, min: ") };
    expectOffers(editing(action("do:\n  - pupil.¦"), { files }), ["fee", "status", "weapon"]);
  });

  test("a game may lie at the top, with included folders and a sheet", () => {
    const files = {
      "game.yaml": "format: 1\ntitle: Top\ninclude: [parts]\ndata: { pets: pets.csv }\n",
      "pets.csv": "name,age\nRex,3\n",
      "parts/pets.yaml": "kinds:\n  Pet: { table: pets, fields: { age: int } }\nscore: pets['",
    };
    const request = { reader: memoryFiles(files).reader, game: ".", mods: [], file: "parts/pets.yaml" };
    expect(completionsAt(request, files[request.file].length).offers).toEqual([
      { label: "Rex", kind: "row", detail: "Pet" },
    ]);
  });

  test("a mod sees those that it requires, and those that are on before it", () => {
    const rule = "rules:\n  r: ¦";
    expectOffers(editing(rule), ["treasury"], ["victorious", "r"]);
    expectOffers(editing(`requires: [campaign]\n${rule}`), ["victorious"]);
    expectOffers(editing(`requires: [nothing]\n${rule}`), ["treasury"]);
    expectOffers(editing(rule, { mods: [`${GAME}/mods/campaign.yaml`, `${GAME}/mods/new.yaml`] }), ["victorious"]);
  });
});

describe("scenarios", () => {
  test.each([
    ["¦", ["steps", "mods", "given"], ["game", "kinds"]],
    ["mods: [¦]", ["campaign", "gryphon"], []],
    ["steps:\n  - ¦", ["hire", "army", "command", "expect"], []],
    ["steps:\n  - hire ¦", ["Golum"], ["hire", "Skyclaw"]],
    ["mods: [gryphon]\nsteps:\n  - command: hire S¦", ["Skyclaw"], []],
    ["steps:\n  - command: hire Golum\n    ¦", ["outcome"], ["command"]],
    ["steps:\n  - command: hire Golum\n    outcome: ¦", ["done", "too_poor", "game_over"], ["won"]],
    ["steps:\n  - bot: ¦", ["random"], ["search"]],
    ["ending: ¦", ["defeat", "none"], []],
    ["steps:\n  - expect: army[0].¦", ["fee"], []],
    ["given:\n  state: { gold: 1 }\nsteps:\n  - expect: [¦]", ["gold", "treasury"], []],
    ["given:\n  state: { ¦ }", ["treasury"], []],
    ["given:\n  data:\n    champions:\n      Golum: { status: ¦ }", STATUSES, []],
    ["given:\n  rules:\n    r: army[0].¦", ["fee"], []],
  ])("%j", (lines, wanted, unwanted) => expectOffers(scenario(lines), wanted, unwanted));

  test("a scenario's own game counts, and not the one that is open", () => {
    expectOffers(editing("game: text-fighter\nwinner: ¦", { file: SCENARIO }), ["Justin", "none"]);
    expectOffers(editing("game: ¦", { file: SCENARIO }), ["champions", "pig"]);
    expectOffers(editing("game: pig\nsteps:\n  - ¦", { file: SCENARIO }), ["roll"], ["hire"]);
  });

  test("each argument of a command has its own choices", () => {
    const given = "given:\n  actions:\n    mark: { takes: { as: Status, who: Dragon }, do: [] }\nsteps:\n";
    expect(scenario(`${given}  - mark ¦`).labels()).toEqual(STATUSES);
    expect(scenario(`${given}  - mark for hire G¦`).labels()).toEqual(["Drabina", "Golum", "Xenon"]);
    expect(scenario(`${given}  - mark for hire G¦`).typed()).toBe("G");
  });
});

describe("maps and dice", () => {
  const MAP = "state:\n  tally: { type: map of ChallengeType to int }\n";
  test.each([
    ["state:\n  x: { type: ¦ }", ["dice", "map of"]],
    ["state:\n  x: { type: map of ChallengeType to ¦ }", ["int"]],
    ["state:\n  x: { type: map of ChallengeType to int, start: { ¦ } }", ["Fight", "Magic"]],
    [`${MAP}rules:\n  r: tally['¦']`, ["Fight", "Magic"]],
    [`${MAP}rules:\n  r: sum(tally[t] for t in ¦)`, ["ChallengeType", "roll"]],
  ])("%j", (marked, wanted) => expectOffers(editing(marked), wanted));

  test("an enum's name in a formula leads to the enum", () => {
    expect(editing("rules:\n  r: len(Challenge¦Type)").name().defined).toMatch(/ ChallengeType$/);
  });
});
