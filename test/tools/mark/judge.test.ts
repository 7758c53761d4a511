import fc from "fast-check";
import { expect, test } from "vitest";
import { Comparer } from "../../../src/tools/mark/compare.js";
import { judge } from "../../../src/tools/mark/judge.js";
import { MATCHINGS } from "../../../src/tools/mark/matching.js";
import { fuzzRuns } from "../../size.js";

/** Makes a case from a transcript in which `$ go` is a command, so that the game can say a `>` of its own. */
function caseOf(transcript) {
  const replies = [{ step: 0, lines: [] }];
  for (const line of transcript.split("\n")) {
    if (line.startsWith("$ ")) replies.push({ step: replies.length, command: line.slice(2), lines: [] });
    else replies.at(-1).lines.push(line);
  }
  return { file: "s.yaml", replies };
}

function markOf(transcript, output, { match = "lines", ignore = [], quit, others = [], ...run } = {}) {
  const cases = [transcript, ...others].map(caseOf);
  return judge(new Comparer(cases, { matching: MATCHINGS[match], ignore, quit }), cases[0], {
    output,
    errors: "",
    ...run,
  });
}

const COUNT = "Hello.\n$ add\nNow  1.\n$ add\nNow  2.\n$ add\nNow  3.";

test.each([
  ["Hello.\nNow 1.\nNow 2.\nNow 3.", { passed: true, step: null }],
  ["\ufeffHello.\r\n\r\n> Add\r\n Now \t 1. \r\n>add\r\nNow 2.\r\nNow 3.\r\n> ", { passed: true }],
  ["Hello.\n> Now 1.\n>Now 2.\n>>> \nNow 3.\n> ", { passed: true }],
  ["", { step: 0, expected: "Hello.", actual: null }],
  ["Hello.\nnow 1.\nNow 2.\nNow 3.", { step: 1, command: "add", expected: "Now 1.", actual: "now 1." }],
  ["Hello.\n> Now 1.\n> Now 4.", { step: 2, expected: "Now 2.", actual: "Now 4." }],
  ["Hello.\nNow1.\nNow 2.\nNow 3.", { step: 1 }],
  ["Hello.\nNow 1.\nNow 2.", { step: 3, expected: "Now 3.", actual: null }],
  ["Hello.\nNow 1.\nNow 2.\nNow 3.\n> bye", { step: null, endOfInput: true, expected: null, actual: "bye" }],
  ["Hello.\n> add\nNow 1.\nOh.\n> add\nNow 2.\n> add\nNow 3.", { step: 1, expected: null, actual: "Oh." }],
  ["Hello.\n> add\n> add\nNow 2.\n> add\nNow 3.", { step: 1, expected: "Now 1.", actual: null }],
  ["Hello.\nOh.\n> add\nNow 1.\n> add", { step: 0, expected: null, actual: "Oh." }],
  ["Hello.\n> Now 1.\nOh.\n> Now 2.\n> Now 3.\n> ", { step: 1, expected: null, actual: "Oh." }],
  ["Hello.\n> > Now 2.\n> Now 3.", { step: 1, expected: "Now 1.", actual: null }],
  ["Hello.\n>>> Now 1.\n>>> Now 4.\n>>> Now 3.", { step: 2, expected: "Now 2.", actual: "Now 4." }],
])("the output %j is marked %j", (output, mark) => {
  expect(markOf(COUNT, output)).toMatchObject({ passed: false, ...mark });
});

test.each([
  ["$ wait\n$ go\nGone.", "> > Gone.\n> ", true],
  ["$ go\n>> Round 1", "> >> Round 1", true],
  ["$ go\n>> Round 1", "Round 1", false],
  ["$ menu\nSword\nShield", "> Sword\n> Shield", false],
  ["$ pass\npass", "> pass", true],
  ["$ pass\npass", "> pass\npass", true],
  ["$ pass\npass", "> pass\npass\npass", false],
])("a prompt does not count, but the game's own > does: %j as %j", (transcript, output, passed) => {
  expect(markOf(transcript, output).passed).toBe(passed);
});

test.each(["crashed", "flooded"])("a program that has %s is blamed on a step only if it missed a reply", (failure) => {
  const late = markOf("$ go\nGone.", `Gone.\n${"> ".repeat(500_000)}`, { failure });
  expect(late).toMatchObject({ passed: false, reason: failure, step: null, endOfInput: true });
  expect(markOf("$ go\nGone.", "> ".repeat(500_000), { failure })).toMatchObject({ reason: failure, step: 1 });
});

test("--ignore takes text out of both sides, also after a prompt, and the echo of --quit does not count", () => {
  const options = { ignore: [/^Bye.*/g, /Your move\? /g, /^Version \d+/g], quit: "quit" };
  const output = "Version 2\nYour move? > Your move? Gone.\n> quit\n> Bye now.";
  expect(markOf("Version 1\n$ wait\n$ go\nGone.", output, options).passed).toBe(true);
  expect(markOf("$ go\nGone.", "Gone.\nSo long.", options).passed).toBe(false);
});

test.each([
  [/ \d+$/g, "> Left 1 9"],
  [/^\S+ /g, "> Right 1 2"],
  [/^> Bye/g, "> Left 1 2\n> Bye"],
  [/^Move/g, "Move> go 1\nLeft 1 2"],
  [/1/g, "> go 1\nLeft 2"],
])("--ignore %s is applied once, and spoils no echo in %j", (pattern, output) => {
  expect(markOf("$ go 1\nLeft 1 2", output, { ignore: [pattern] }).passed).toBe(true);
});

test.each([
  ["lines", "$ wait\n$ wait", "> wait\nOh.\n> wait"],
  ["numbers", "$ wait\nYou wait.\n$ go\n5 left", "> 1 day passes\n> 5 left\n> "],
])("with --match %s, an extra line is blamed on its own step in %j", (match, transcript, output) => {
  expect(markOf(transcript, output, { match })).toMatchObject({ step: 1, expected: null });
});

test.each([
  ["words", "== Round 1 ==\nYin's power = 1000.", "--round 1--\n*****\nYIN’S POWER: 1,000", true],
  ["words", "Game over!", "game-over", true],
  ["words", "You won 5.", "You lost 5.", false],
  ["words", "Power: -5", "Power: 5", false],
  ["words", "Odds 1.5", "Odds 1 5", false],
  ["words", "You draw 7♠", "You draw 7♥", false],
  ["words", "You draw 7♠", "You draw 7♠\ufe0f", true],
  ["words", "Over!\nOver.", "over\nover", true],
  ["words", "X . .\n. X .", "x . .\n. x .", true],
  ["words", "X . .\n. X .", "X . .\nX . .", false],
  ["words", "*--\n-*-", "*--\n*--", false],
  ["numbers", "Paid 200. Left: 1000.", "That was 200.0 gulden,\nso you have 1,000", true],
  ["numbers", "3 to 4, and -50", "3-4 (−$50)", true],
  ["numbers", "1,2,3", "1 2 3", true],
  ["numbers", "Left: -50", "Left - 50", false],
  ["numbers", "1 then 2", "2 then 1", false],
  ["numbers", "1 then 2", "1, 2, 3", false],
  ["numbers", "1 then 2", "12", false],
  ["numbers", "$ meet 2\n2 left", "> meet 2\nonly 2", true],
])("with --match %s, %j as %j passes: %j", (match, transcript, output, passed) => {
  expect(markOf(transcript, output, { match }).passed).toBe(passed);
});

test("a wrong number is shown in its line", () => {
  const mark = markOf("$ go\nPaid 2.\nLeft: 8.", "It cost 2, so 7 remain.", { match: "numbers" });
  expect(mark).toMatchObject({ step: 1, expected: "Left: 8.", actual: "It cost 2, so 7 remain." });
});

test.each(["lines", "words"].flatMap((match) => ["O", "*", ">"].map((piece) => [match, piece])))(
  "with --match %s, a piece %s that never moves fails",
  (match, piece) => {
    const race = `$ go\n  ${piece}\n$ go\n   ${piece}\nThe  end`;
    for (const prompt of ["", ">", "> "]) {
      const passes = (...gaps) =>
        markOf(race, `${gaps.map((gap) => `${prompt}${" ".repeat(gap)}${piece} \n`).join("")}The end`, { match })
          .passed;
      expect([passes(2, 3), passes(2, 2), passes(3, 3)]).toEqual([true, false, false]);
    }
  },
);

test("spaces count if another scenario has the other line, and are then shown", () => {
  expect(markOf("|  O|", "| O|").passed).toBe(true);
  expect(markOf("|  O|", "| O|", { others: ["|O  |"] })).toMatchObject({ expected: "|  O|", actual: "| O|" });
});

test.each([
  [
    `Error: a log line\nException in thread "main" java.lang.StackOverflowError\n${"\tat P.go(P.java:3)\n".repeat(1024)}`,
    'Exception in thread "main" java.lang.StackOverflowError',
  ],
  ['Traceback (most recent call last):\r\n  File "m.py", line 1\r\nKeyError: 7\r\n', "KeyError: 7"],
  [
    "m.js:1\nx.y\n^\n\nReferenceError: x is not defined\n    at m.js:1:1\n\nNode.js v20",
    "ReferenceError: x is not defined",
  ],
  ['Name? Exception in thread "main" Oops\n\tat P.go(P.java:3)', 'Exception in thread "main" Oops'],
  ["Segmentation fault", undefined],
])("a crash names its exception: %#", (errors, exception) => {
  expect(markOf("Hi.", "", { failure: "crashed", exit: 1, errors }).exception).toBe(exception);
});

test("long lines are cut around their first difference", () => {
  const start = "word ".repeat(100);
  const { expected, actual } = markOf(`${start}right`, `${start}wrong`);
  expect([expected?.slice(-5), actual?.slice(-5)]).toEqual(["right", "wrong"]);
});

const someLine = fc
  .tuple(
    fc.constantFrom("", "", " ", "  ", "> ", ">>", "[to Ann] "),
    fc.constantFrom("Left: #.", "#", "go #", "| O #|", "|O  #|", "pass", "-----", ""),
    fc.nat(2),
  )
  .map(([start, text, number]) => (start + text.replace("#", number)).trimEnd());
const someReply = fc.record({ command: fc.constantFrom("go 1", "pass"), lines: fc.array(someLine, { maxLength: 3 }) });
const someHabits = fc.record({
  prompt: fc.constantFrom("", ">", "> ", ">>> "),
  echoes: fc.boolean(),
  end: fc.constantFrom("\n", "\r\n", " \n\n"),
});

function outputOf(replies, { prompt, echoes, end }) {
  const starts = replies.map(({ command }) => (echoes ? `> ${command}${end}` : prompt));
  return replies.map(({ lines }, i) => starts[i] + lines.map((line) => line + end).join("")).join("") + prompt;
}

test.each(Object.keys(MATCHINGS))("with --match %s, the game's own lines pass, and a changed number fails", (match) => {
  const property = fc.property(fc.array(someReply, { maxLength: 5 }), someHabits, fc.nat(), (replies, habits, pick) => {
    const transcript = replies.flatMap(({ command, lines }) => [`$ ${command}`, ...lines]).join("\n");
    expect(markOf(transcript, outputOf(replies, habits), { match }).passed).toBe(true);
    const numbered = replies.filter(({ lines }) => /\d/.test(lines.join("")));
    const wrong = numbered[pick % numbered.length];
    const changed = replies.map((reply) =>
      reply === wrong ? { ...reply, lines: reply.lines.join("\n").replace(/\d/, "7").split("\n") } : reply,
    );
    expect(markOf(transcript, outputOf(changed, habits), { match }).passed).toBe(!wrong);
  });
  fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 0), numRuns: fuzzRuns(300, 10_000) });
});
