import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseDocument } from "yaml";
import { runScenario } from "../../../src/index.js";
import { championsWith, errorOf, errorsOf, folderWith, gameOf, matchOf } from "../../helpers.js";

const scenario = (text) => runScenario(join(folderWith({ "s.yaml": text }), "s.yaml"));
const replayed = async (match) => (await scenario(match.save())).transcript;

const trigger = (...lines) => `triggers:\n  t:\n    after: meet\n${lines.map((line) => `    ${line}\n`).join("")}`;
const row = (text) => `data:\n  champions:\n    Tor: ${text}\n`;

describe("a trap of YAML gives one message, with the line as it should be written", () => {
  test.each([
    [trigger("say: {ruler}"), "4:10", 'say: "{ruler}"'],
    [trigger("say: {ruler} nods, twice."), "4:10", 'say: "{ruler} nods, twice."'],
    [trigger("say: {treasury:>5}"), "4:10", 'say: "{treasury:>5}"'],
    [trigger("say: Gold: {treasury}"), "4:10", 'say: "Gold: {treasury}"'],
    [trigger("say: Your army:"), "4:10", 'say: "Your army:"'],
    [trigger("do:", "  - say: Gold: 5"), "5:14", '- say: "Gold: 5"'],
    [trigger("say: Challenge #{challenge} met"), "4:20", 'say: "Challenge #{challenge} met"'],
    ["layout:\n  a:\n    text: Gold #{treasury}", "3:16", 'text: "Gold #{treasury}"'],
    ["layout:\n  a:\n    cards: army\n    face:\n      corner: Tier #1", "5:20", 'corner: "Tier #1"'],
    ["layout:\n  a:\n    text: Ready? Type: go", "3:11", 'text: "Ready? Type: go"'],
    ["messages:\n  game_over: Again? Type: new", "2:14", 'game_over: "Again? Type: new"'],
    [trigger("say: We are #one"), "4:17", 'say: "We are #one"'],
    [trigger("say: #1 in the land"), "4:10", 'say: "#1 in the land"'],
    [trigger("say: [BONUS] for you"), "4:10", 'say: "[BONUS] for you"'],
    [trigger("say: [done]"), "4:10", 'say: "[done]"'],
    [trigger("say: *** Hurrah ***"), "4:10", 'say: "*** Hurrah ***"'],
    [trigger("say: &c are here"), "4:10", 'say: "&c are here"'],
    [trigger("say: @home"), "4:10", 'say: "@home"'],
    [trigger("say: > onward"), "4:10", 'say: "> onward"'],
    [trigger('say: "Onward", he said'), "4:10", `say: '"Onward", he said'`],
    [trigger('say: "Onward'), "4:10", 'say: "Onward"'],
    [trigger("say: 'It's won'"), "4:10", `say: "It's won"`],
    [trigger("say: “Gold: {treasury}”"), "4:10", 'say: "Gold: {treasury}"'],
    [trigger("if: 'a' in ruler", "say: x"), "4:9", `if: "'a' in ruler"`],
    [trigger("if: !(defeated)", "say: x"), "4:9", "if: not (defeated)"],
    [trigger("do:", "  - treasury += defeated ? 1 : 2"), "5:9", "- treasury += 1 if defeated else 2"],
    [trigger("do:", "  - ruler = 'Sir: Al'"), "5:9", `- "ruler = 'Sir: Al'"`],
    [trigger("do: treasury += 1"), "4:9", "- treasury += 1"],
    [trigger("do:", "  -treasury += 1"), "5:7", "- treasury += 1"],
    [trigger("do: [treasury = max(1, 2)]"), "4:28", 'do: ["treasury = max(1, 2)"]'],
    [trigger("do:"), "4:5", "nothing after it"],
    [trigger("do:", "  -"), "5:8", "blank"],
    [trigger("say: a", "say: b"), "5:5", "written twice"],
    [trigger("when: defeated"), "4:5", "Did you mean 'if'?"],
    [trigger("say Hello"), "4:5", "say: Hello"],
    [trigger("  say: Hello"), "4:7", "with 4 it would line up"],
    [trigger("\u00a0say: Hello"), "4:5", "no-break space"],
    ["rules:\n  dead: [c for c in champions if c.status == 'dead']\n", "2:9", `dead: "[c for c in`],
    ["rules:\n  hello: 'good day'\n", "2:16", `hello: "'good day'"`],
    ["endings:\n  e: { if: defeated, say: Oh, no }\n", "2:31", 'say: "Oh, no" }'],
    ["endings:\n  e: { if: army[0].fee > 1, say: Oh }\n", "2:12", 'if: "army[0].fee > 1", say'],
    ["endings:\n  e: { if: defeated, say: {ruler} falls }\n", "2:27", 'say: "{ruler} falls" }'],
    [row("{ kind: Warrior, fee: 1,000, weapon: axe }"), "3:34", "fee: 1000, weapon"],
    [row("{ kind: Warrior, fee:300, weapon: axe }"), "3:27", "fee: 300, weapon"],
    [row("{ kind: Warrior fee: 300, weapon: axe }"), "3:10", "kind: Warrior, fee: 300"],
    [row("{ kind: Warrior, fee: 300, weapon: axe"), "3:10", "weapon: axe }"],
    [row("{ kind: Warrior, fee: 300, weapon: }"), "3:37", "nothing after it"],
    [row("\n      kind: Warrior\n      fee: 300\n      weapon: Axe #9"), "6:19", 'weapon: "Axe #9"'],
    [row("*nobody"), "3:10", "no anchor"],
    ["state:\n  treasury:2000\n", "2:3", "treasury: 2000"],
    ["state:\n  treasury:\u00a02000\n", "2:12", "treasury: 2000"],
    ["state:\n\u00a0\u00a0treasury: 2000\n", "2:1", "no-break space"],
    ["state:\n  treasury = 2000\n", "2:3", "treasury: 2000"],
    ["state:\n  ruler: Al\n\ttreasury: 5\n\tarmy: []\n", "3:1", "tab"],
    ["state:\ntreasury: 2000\n", "1:1", "indenting what belongs to it"],
    ["about: x\nrules:\n", "2:1", "nothing after it"],
    ["state: { treasury: 1 }\nstate: { ruler: Al }\n", "2:1", "written twice"],
    ["about: a\n---\nabout: b\n", "2:1", "second document"],
    ["```yaml\nabout: a\n```\n", "1:1", "Markdown"],
    ["# only a comment\n", "1:1", "empty"],
    ["- about: x\n", "1:1", "must be a mod"],
  ])("%j", async (mod, position, words) => {
    const error = await errorOf(championsWith(mod));
    expect([error.at, error.text]).toEqual([`mod.yaml:${position}`, expect.stringContaining(words)]);
  });
});

test("two traps in one file are both reported", async () => {
  const errors = await errorsOf(championsWith("views:\n  a:\n    say: {ruler} here\n  b:\n    say: Gold: 5\n"));
  expect(errors.map(({ at }) => at)).toEqual(["mod.yaml:3:10", "mod.yaml:5:10"]);
});

test("comments, and what only looks like a trap, load", async () => {
  const game = await championsWith(`---
state:
  treasury: 900 #was 1000
views:
  v:
    say: Hello, {ruler}; 5:30 is#1 # a note
  w:
    say: |
      Nom:\u00a0{ruler}
      \tindented
---
`);
  const match = game.start();
  expect(["v", "w"].flatMap((view) => match.send(view).lines)).toEqual([
    "Hello, Ruler; 5:30 is#1",
    "Nom:\u00a0Ruler",
    "\tindented",
  ]);
});

test("every line that is offered as a repair is YAML", async () => {
  const values = ["{a}", "a: b", "*a b", "!x ? [1] : 2", "x[0], y", '"a: b', "{ a b: c d: e }", "a]", "[a: b"];
  const lines = ["say: $", "say:$", "do: $", "do: [$]", "let: { a: $, b: 1 }", "do:\n      - $"];
  const offers = [];
  for (const mod of lines.flatMap((line) => values.map((value) => `views:\n  v:\n    ${line.replace("$", value)}\n`))) {
    const { problems = [] } = await gameOf(mod).catch((error) => error);
    offers.push(...problems.flatMap(({ hint }) => /:\n((?: {2}.*\n?)+)/.exec(hint ?? "")?.[1].trim() ?? []));
  }
  expect(offers.length).toBeGreaterThan(25);
  expect(offers.filter((line) => parseDocument(line).errors.length > 0 || /: \*/.test(line))).toEqual([]);
});

describe("tags and anchors", () => {
  test.each([
    ["state: !!omap\n  - gold: 1", "3:8"],
    ["state: { log: !!pairs [a: 1] }", "3:15"],
    ["state:\n  gold: !!timestamp 2001-01-01", "4:9"],
  ])("%j is refused at its tag", async (sections, position) => {
    const error = await errorOf(gameOf(sections));
    expect([error.at, error.hint]).toEqual([`game.yaml:${position}`, expect.stringContaining("Delete the tag")]);
  });

  test("the core tags work, and a save keeps what they say", async () => {
    const match = await matchOf(`state: !!map
  a: !!str 12
  b: !!str null
  c: !!int "0x10"
  d: !!float 5
  e: !!bool "yes"
  f: !!seq [!!str 1]
opening: { do: [d = d / 2], say: "{a + a} {b} {c + 1} {d} {not e} {f[0] + a}" }`);
    expect(match.transcript).toEqual(["1212 null 17 2.5 false 112"]);
    expect(await replayed(match)).toEqual(match.transcript);
  });

  test("!!null removes, as null does", async () => {
    expect((await championsWith("data: { champions: { Golum: !!null } }")).start().evaluate("len(champions)")).toBe(
      (await championsWith("about: Nothing")).start().evaluate("len(champions)") - 1,
    );
  });

  test.each(["!!int 1.5", "!!bool maybe", "!gold 5", "!!set { a: b }", "!!int [1]"])(
    "%s is an error",
    async (value) => {
      expect((await errorOf(gameOf(`state:\n  gold: ${value}`))).line).toBe(4);
    },
  );

  test("an alias means the last anchor written, on a key or inside another's value", async () => {
    const match = await matchOf("state:\n  &k gold: 3\n  a: &n [&n 4, 5]\n  b: *n\nrules: { worth: *k }");
    expect(match.evaluate("[worth, b]")).toEqual([3, 4]);
  });
});

describe("a variable with no type, whose start YAML would read as a number", () => {
  test.each(["0x1F", "0o17", "0b101", "1_000", ".inf", "[a, 0xff]"])("%s is an error", async (start) => {
    expect(await errorOf(gameOf(`state: { mask: ${start} }`))).toMatchObject({ code: "ambiguous-value", line: 3 });
  });

  test("quotes or a type make it a text, in a save too", async () => {
    const match = await matchOf(`state: { a: "0x1F", b: { type: text, start: 0x1F } }\nopening: { say: "{a + b}" }`);
    expect(await replayed(match)).toEqual(["0x1F0x1F"]);
  });
});

describe("a list item that is indented too far", () => {
  test.each([
    [trigger("do:", "  - say: Paid.", "    - treasury -= 1").replace("    - t", "      - t"), 6],
    [trigger("do:", "  - say: Gone.", "      - army.clear()"), 6],
    [trigger("do:", "  - say: >", "      Paid.", "      - treasury -= 1"), 7],
    [trigger("do:", "  - treasury += 1", "    - treasury += 2"), 6],
    [trigger("say: Paid.", "  - treasury -= 1"), 5],
    ["enums:\n  Weather:\n    - rain\n      - snow\n", 4],
  ])("in a mod: %j", async (mod, line) => {
    expect(await errorOf(championsWith(mod))).toMatchObject({ code: "yaml-indent", line });
  });

  test.each([
    "  - hire Golum\n    - hire Drabina\n",
    "  - command: hire Golum\n      - hire Drabina\n",
    "  - expect:\n      - treasury > 0\n        - len(army) > 5\n",
    "  - expect: len(army) < 5\n      - treasury\n",
  ])("in a scenario: %j", async (steps) => {
    expect(await errorOf(scenario(`game: champions\nsteps:\n${steps}`))).toMatchObject({ code: "yaml-indent" });
  });

  test("a wrapped line may start with a minus or a dash", async () => {
    const match = await matchOf(`state: { gold: 9 }
rules:
  left: gold
    - 2
opening:
  do:
    - gold = left
        - max(1, 2)
    - say: It is gone
        - or so they say.
    - say: |
        Now:
        - gold = {gold}
        - sword = 5 gold`);
    expect(match.transcript).toEqual(["It is gone - or so they say.", "Now:", "- gold = 5", "- sword = 5 gold"]);
    const steps = "  - expect:\n      - treasury == treasury\n        - sum(1 for c in army if c.fee > 0)\n";
    expect((await scenario(`game: champions\ntranscript: false\nsteps:\n${steps}`)).failures).toEqual([]);
  });
});

describe("a # in a scenario", () => {
  test.each([
    ["steps:\n  - hire Golum #2", "3:16"],
    ["steps:\n  - command: hire Golum #b", "3:25"],
    ["winner: Player #1", "2:16"],
  ])("%j is cut, which is an error", async (lines, at) => {
    const error = await errorOf(scenario(`game: champions\n${lines}\n`));
    expect(error).toMatchObject({ code: "needs-quotes", at: `s.yaml:${at}` });
  });

  test("a comment is still a comment", async () => {
    const steps = ["hire Golum # 2 left", "hire Golum #not for hire", "expect: len(army) == 1 #1 so far"];
    const { failures } = await scenario(`game: champions\ntranscript: false\nsteps:\n  - ${steps.join("\n  - ")}\n`);
    expect(failures).toEqual([]);
  });
});
