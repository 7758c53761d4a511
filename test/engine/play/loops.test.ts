/** `while`, `later`, changing a `let` name, and the heads of loops. */
import { describe, expect, test } from "vitest";
import { cli, errorOf, faultOf, folderWith, gameOf, HEAD, matchOf, warningsOf } from "../../helpers.js";

const WORLD = `enums: { Suit: [Spades, Hearts, Clubs] }
kinds: { Card: { table: cards, fields: { suit: Suit, rank: int } } }
data: { cards: { C2: { suit: Clubs, rank: 2 }, S9: { suit: Spades, rank: 9 }, C1: { suit: Clubs, rank: 1 }, H9: { suit: Hearts, rank: 9 } } }
state: { gold: 0, row: { type: list of int, start: [1, 2] }, grid: { type: list of list of int, start: [[1], [2]] } }
routines:
  tell: { takes: { n: int }, say: "told {n}" }
`;

const doing = (...effects) =>
  `${WORLD}actions:\n  go:\n    takes: { n: { type: int, min: 0, max: 9 } }\n    do:\n${effects.map((one) => `      - ${one}\n`).join("")}`;
const linesOf = async (...effects) => (await matchOf(doing(...effects))).send("go 1").lines;

test.each([
  ["[a * b for a, b in [[1, 2], [3, 4]]]", "2, 12"],
  ["[f'{i}{c}' for i, c in enumerate(cards, 1) if i > 2]", "3C1, 4H9"],
  ["[f'{c}{a}{b}' for c, a, b in zip(cards, row, range(5, 99))]", "C215, S926"],
  ["[i + x * y for i, (x, y) in enumerate(zip(row, row))]", "1, 5"],
  ["[i + x for (i, [x, y]) in enumerate([row, row])]", "1, 2"],
  ["sum(1 for i, x in enumerate(row) if x > i)", "2"],
  ["'-'.join(cards) + '/'.join(x > 1 for x in row) + '+'.join([])", "C2-S9-C1-H9false/true"],
  ["'ab' * 2 + 2 * 'c' + 'd' * -1", "ababcc"],
  ["sorted(cards, [it.suit, it.rank])", "S9, H9, C1, C2"],
  ["sorted(cards, [-it.rank, it.name])", "H9, S9, C2, C1"],
  ["sorted([c.suit for c in cards])", "Spades, Hearts, Clubs, Clubs"],
  ["leaders(cards, it.rank)", "S9, H9"],
  ["len(leaders(row[:0], it))", "0"],
])("%s is %s", async (formula, shown) => {
  expect(await linesOf(`say: "{${formula}}"`)).toEqual([shown]);
});

test("a game's own names hide the new ones", async () => {
  const match = await matchOf(`state: { while: 1, later: 2, enumerate: 3 }
rules: { zip: { takes: { a: int, b: int }, value: "[a, b]" }, leaders: 4, join: 5 }
opening:
  do: [while += later]
  say: "{[x for x in zip(while, leaders)]} {join} {[i for i, x in enumerate([enumerate])]}"`);
  expect(match.transcript).toEqual(["3, 4 5 0"]);
});

describe("a let name", () => {
  test("is a value, which shares nothing with the list that it came from or goes to", async () => {
    const lines = await linesOf(
      'let: { a: row, b: grid, c: "grid[0]", fixed: "[7]" }',
      ...["a.append(3)", "b[0][0] = 8", "c.append(9)", "fixed.append(7)", "grid.append(a)", "a.clear()"],
      'say: "{row} | {grid} | {b} | {c} | {fixed}"',
    );
    expect(lines).toEqual(["1, 2 | 1, 2, 1, 2, 3 | 8, 2 | 1, 9 | 7, 7"]);
  });

  test("that starts empty has the type of what is put in it, even above that effect", async () => {
    const lines = await linesOf(
      "let: { seen: '[]', last: none }",
      'for: c in cards\n        do: [{ say: "{[s.suit for s in seen[-1:]]} {last}" }, seen.append(c), last = c]',
    );
    expect(lines).toEqual([" none", "Clubs C2", "Spades S9", "Clubs C1"]);
  });

  test("is checked for what it may become, and not for how it starts", async () => {
    const match = await matchOf(doing("let: { d: 1 }", "d -= n", "gold = 6 // d"));
    expect(faultOf(() => match.send("go 1")).code).toBe("division-by-zero");
  });

  test.each(["mine.append(1)", "mine[0] += 1", "mine.pop()"])("that only %s uses gets a warning", async (effect) => {
    const warnings = await warningsOf(gameOf(doing("let: { mine: row }", effect)));
    expect(warnings.map(({ text }) => text)).toContainEqual(expect.stringContaining("'mine', which nothing reads"));
  });

  test("may be changed in a view, and is copied for a loop that changes it", async () => {
    const match = await matchOf(`${WORLD}views:
  look:
    let: { mine: row }
    do:
      - { for: x in mine, do: [mine.append(x)] }
      - { while: len(mine) > 3, do: [mine.pop()] }
    say: "{mine} | {row}"`);
    expect(match.send("look").lines).toEqual(["1, 2, 1 | 1, 2"]);
  });

  test("does not hide a secret action's argument on its way to a public variable", async () => {
    const error = await errorOf(
      gameOf(`enums: { Side: [A, B] }
state: { side: { type: Side, start: A }, shown: 0 }
turn: side
routines: { show: { takes: { n: int }, do: [shown = n] } }
actions:
  bid:
    secret: true
    takes: { n: { type: int, min: 1, max: 3 } }
    let: { held: 0 }
    do: [{ for: i in range(2), do: [{ later: show(held) }, held = n] }]`),
    );
    expect(error.code).toBe("public-secret");
  });
});

describe("later", () => {
  const ECHO = `state: { depth: { type: int, start: 0, min: 0 } }
routines:
  echo:
    takes: { name: text, n: int }
    do: [depth -= 1, { if: n > 0, do: [depth += 1, { later: "echo(name, n - 1)" }] }]
    say: "{name}{n}"
invariants: { settled: depth == 0 }
`;

  test("runs in the order queued, after the triggers and before the invariants", async () => {
    const match = await matchOf(`${ECHO}actions:
  go: { do: [depth = 2, { later: "echo('a', 1)" }], say: said }
triggers:
  then: { after: go, do: [{ later: "echo('b', depth - 1)" }], say: triggered }`);
    expect(match.send("go").lines).toEqual(["said", "triggered", "a1", "b1", "a0", "b0"]);
  });

  test("runs in the opening, an automatic move and an ending", async () => {
    const queues = (name) => `do: [depth += 1, step += 1, { later: "echo('${name}', 0)" }]`;
    const match = await matchOf(`${ECHO.replace("state: {", "state: { step: 0,")}opening: { ${queues("o")} }
actions: { tick: { auto: step == 1, ${queues("a")} } }
endings: { over: { if: step == 2, ${queues("e")} } }`);
    expect(match.transcript.slice(0, 3)).toEqual(["o0", "a0", "e0"]);
  });

  test("takes a list as it is now, and leaves nothing waiting after a fault", async () => {
    const match = await matchOf(`state: { row: { type: list of int } }
routines: { show: { takes: { xs: list of int }, say: "[{xs}]" } }
actions:
  go: { takes: { n: { type: int, min: 0, max: 2 } }, do: [row.append(n), { later: show(row) }, row.append(6 // n)] }`);
    faultOf(() => match.send("go 0"));
    expect(match.send("go 2").lines).toEqual(["[2]"]);
  });

  test("is followed by simulate to the only draw of a game", async () => {
    const game = `state: { n: 0 }
routines: { throw: { do: ["n = randint(1, 2)"] } }
actions: { go: { do: [{ later: throw() }] } }
endings: { one: { if: n == 1 }, two: { if: n == 2 } }`;
    const { stdout } = await cli([
      "simulate",
      folderWith({ "game.yaml": HEAD + game }),
      "--games",
      "40",
      "--workers",
      "1",
    ]);
    expect(stdout).toMatch(/one +[1-9].*two +[1-9]|two +[1-9].*one +[1-9]/s);
  });
});

test.each([
  ["while", doing("{ while: true, do: [gold = 1] }"), "limit", "loop turns"],
  ["a growing let", doing("let: { a: row }", "{ while: true, do: [a.append(1)] }"), "limit", "100,001 items"],
  [
    "later",
    "routines: { r: { do: [{ later: r() }, { later: r() }] } }\nactions: { go: { takes: { n: { type: int, min: 0, max: 2 } }, do: [r()] } }",
    "limit",
    "'later' calls",
  ],
  ["a long text", doing("say: \"{'ab' * 9007199254740991}\""), "limit", "characters"],
  [
    "unpacking",
    doing("say: '{[a for a, b in grid]}'"),
    "bad-value",
    "a, b needs a list of 2 items, but [1] has 1 item",
  ],
])("%s faults", async (_, game, code, words) => {
  const match = await matchOf(game);
  const fault = faultOf(() => match.send("go 1"));
  expect([fault.code, fault.message]).toEqual([code, expect.stringContaining(words)]);
});

test.each([
  ["{ while: true, do: [break] }", "There is no 'break'"],
  ["while gold > 0", "'while: TEST'"],
  ["{ while: gold, do: [gold = 0] }", "gold != 0"],
  ["{ while: true, if: false, say: Hi }", "Join the two tests"],
  ["{ while: true }", "does nothing"],
  ["later: gold += 1", "Put the effect in a routine"],
  ["later: tel(1)", "tell"],
  ["later: tell()", "tell takes 1 argument"],
  ["n += 1", "it is an argument"],
  ["{ for: x in row, do: [x += 1] }", "let: { mine: x }"],
  ["gold = len(enumerate(row))", "only after the 'in' of a loop"],
  ["gold = sum(1 for p in zip(row, row))", "needs 2 names"],
  ["gold = sum(i for i, x in row)", "enumerate(L)"],
  ["say: \"{row.join(' ')}\"", "The separator comes first"],
  ["say: '{sorted(cards, [1, it])}'", "Say what to sort by"],
  ["let: { a: row }\n      - say: '{a.pop()}'", "changes a 'let' name"],
])("%s gets advice", async (effect, words) => {
  expect((await errorOf(gameOf(doing(effect)))).text).toContain(words);
});

test.each([
  ["routines: { r: { do: [r()] } }", /'later: routine\(arguments\)'.*'while'/],
  [`${WORLD}views: { look: { do: [{ later: tell(1) }] } }`, /a view is no move/],
])("%s is refused", async (game, words) => {
  expect((await errorOf(gameOf(game))).text).toMatch(words);
});

test("--why shows each test of a while, the changes to a let name, and a queued call", async () => {
  const folder = folderWith({
    "game/game.yaml": HEAD + doing("let: { left: n }", "{ while: left > 0, do: [left -= 1] }", "later: tell(left)"),
    "s.yaml": "game: ./game\nsteps: [go 1]\n",
  });
  const { stdout } = await cli(["run", `${folder}/s.yaml`, "--why"]);
  expect(stdout).toMatch(
    /while: left > 0 is true.*left 1 -> 0.*while: left > 0 is false.*later: tell\(left\).*tell\(n = 0\)/s,
  );
});

test("mutate changes a routine that is only queued, and catches a loop that never stops", async () => {
  const folder = folderWith({
    "game/game.yaml": `${HEAD}routines: { tell: { takes: { n: int }, say: "told {n}" } }
actions: { go: { let: { left: 2 }, do: [{ while: left > 0, do: [{ later: tell(left) }, left -= 1] }], say: said } }`,
    "scenarios/s.yaml": "game: ../game\nsteps: [go]\ntranscript: |\n  > go\n  said\n  told 2\n  told 1\n",
  });
  const report = (await cli(["mutate", "./game", "--json"], { cwd: folder })).json();
  expect(report.total).toBeGreaterThan(20);
  expect(report.survivors.map(({ now }) => now)).toEqual(["say: said, then while: left > 0", "left != 0"]);
});

test("odds refuses a move that can draw without end", async () => {
  const folder = folderWith({ "game.yaml": HEAD + doing("{ while: chance(0.999), do: [gold += 1] }") });
  const { status, stderr } = await cli(["odds", folder]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("one move can draw more than 5,000 times")]);
});
