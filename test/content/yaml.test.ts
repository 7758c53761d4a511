import { describe, expect, test } from "vitest";
import { parseDocument } from "yaml";
import { championsWith, errorOf, errorsOf, gameOf, matchOf, warningsOf } from "../helpers.js";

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
    ["state:\n  gold: !!int 5", "4:9"],
  ])("%j is refused at its tag", async (sections, position) => {
    const error = await errorOf(gameOf(sections));
    expect([error.at, error.hint]).toEqual([`game.yaml:${position}`, expect.stringContaining("Delete the tag")]);
  });

  test("a tag that is ignored gets a warning, and one that holds does not", async () => {
    const game = await gameOf(
      "state: { a: !!str 12, b: !!str null, c: !!str 007 }\nopening: { say: '{a + 1} {b} {c}' }",
    );
    expect(game.start().transcript).toEqual(["13 null 007"]);
    expect(await warningsOf(game)).toMatchObject([{ code: "ignored-tag", at: "game.yaml:3:19" }]);
  });

  test("an alias means the last anchor written, on a key or inside another's value", async () => {
    const match = await matchOf("state:\n  &k gold: 3\n  a: &n [&n 4, 5]\n  b: *n\nrules: { worth: *k }");
    expect(match.evaluate("[worth, b]")).toEqual([3, 4]);
  });
});
