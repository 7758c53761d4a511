import { expect, test } from "vitest";
import { GameLoader, specNamed } from "../../../src/engine/scenario/game-loader.js";
import { disk } from "../../../src/node/disk.js";
import { nodeHost } from "../../../src/node/host.js";
import { balance } from "../../../src/tools/balance/balance.js";
import { errorsNeeded, share } from "../../../src/tools/balance/evidence.js";
import { cli, folderWith, HEAD, read } from "../../helpers.js";
import { sized } from "../../size.js";

const FAIR = read("bench/games/fair/game.yaml");
const HABITS = read("bench/games/habits/game.yaml");
const edited = (...pairs) => pairs.reduce((text, [old, fresh]) => text.replace(old, fresh), FAIR);
const QUICK = { secondsPerGame: () => 1e-3 };
const SAME_STARTER = ["player = choice(seated)", "player = players[1]"];

/** A game counts as a fixed time, so every run is the same. A searching bot is too slow to be chosen. */
async function assess(text, options = {}) {
  const folder = folderWith({ "game.yaml": text });
  const loaded = new GameLoader(disk).load(specNamed("game", folder), { mods: [], settings: [] });
  const secondsPerGame = (bots) => (bots.some((bot) => bot.startsWith("search")) ? sized(2e-3, 1e-3) : 1e-4);
  const request = { seconds: 1, seed: "0", workers: 1, gameWords: [folder], secondsPerGame, ...options };
  const { assessment } = await balance(nodeHost, disk, loaded, request);
  return { ...assessment, ...Object.fromEntries(assessment.verdicts.map((one) => [one.question, one])) };
}

async function rerun({ command }) {
  const [, tool, ...words] = command.split(" ");
  return (await cli([tool, ...words, "--json", ...(tool === "simulate" ? ["--workers", "1"] : [])])).json();
}

test("a fair game raises no alarm with any number of seats, and its shared wins are split", async () => {
  for (const count of sized([2, 5], [2, 3, 4, 5])) {
    const { seats, rows, ties } = await assess(edited(["start: 2,", `start: ${count},`]), { bot: "random" });
    expect([seats.answer, rows.answer, ties.answer]).not.toContain("yes");
    expect(seats.text).toContain(`where ${share(1 / count, 1)} would be even`);
    expect(seats.text).toContain("Shared wins and draws are split");
    expect(seats.text).not.toContain("moves first");
  }
});

test("ties that go to the first seat are found, and each command gives its verdict's figure", async () => {
  const report = await assess(edited(SAME_STARTER, ["leaders(", "best("], ["spread: 2 }", "spread: 2, bonus: 2 }"]));
  const { skill, seats, ties, length, rows, comeback } = report;
  expect(report.verdicts.map(({ answer }) => answer)).toEqual(new Array(6).fill("yes"));
  expect([seats.subject, rows.subject, rows.action]).toEqual(["1", "Mild", "dip"]);

  const { fairness, games } = await rerun(seats);
  expect(seats.text).toContain(`Seat 1, who moves first, wins ${share(fairness.shares[0].share, 1)} of games`);
  expect(ties.text).toContain(`In ${share(fairness.ties / games, 1)} of games the winner tied`);
  expect(comeback.text).toContain(`wins ${share(fairness.leadsKept / fairness.leads)} of`);
  expect(length.text).toContain("games take 6 moves");
  const [ban] = (await rerun(rows)).bans;
  expect(rows.text).toContain(`'dip Mild' is worth ${Number((-ban.perChoice.difference).toPrecision(3))} in score`);
  const [[bot, { wins, games: played }]] = Object.entries((await rerun(skill)).bots);
  expect(skill.text).toContain(`${bot} wins ${share(wins / played)} of ${played} games`);
});

const NIM = `format: 1
title: Nim
enums: { Seat: [Ann, Bob] }
state: { left: 5, player: { type: Seat, start: Ann } }
turn: player
actions:
  take:
    takes: { n: { type: int, min: 1, max: 2 } }
    do: [left -= n, "player = 'Bob' if player == 'Ann' else 'Ann'"]
endings:
  over: { if: left <= 0, winner: "'Bob' if player == 'Ann' else 'Ann'" }
`;

test("a game that can be solved is answered from perfect play", async () => {
  const { bot, seats, rows, comeback } = await assess(NIM);
  expect([bot, rows, comeback]).toEqual(["best", undefined, undefined]);
  expect(seats.text).toBe("Under perfect play, Ann, who moves first, wins 100% of games, where 50% would be even.");
  expect((await rerun(seats)).seats.Ann.wins).toBe(1);
});

test("a game's own bot named best is not taken for perfect play", async () => {
  const { isExact, seats } = await assess(`${NIM}bots: { best: [{ action: take, best: -n }] }`, QUICK);
  expect(isExact).toBe(false);
  expect(seats.text).not.toContain("perfect");
});

/** Ann moves, then Bob, and the last `pot` stands. */
const potGame = (pot, rest) => `${HEAD}enums: { Seat: [Ann, Bob] }
state: { n: 0, pot: 0, player: { type: Seat, start: Ann } }
turn: player
actions: { flip: { do: ["pot = ${pot}", n += 1, "player = 'Bob'"] } }
${rest}`;
const STAKES = "score: pot if it == 'Ann' else -pot";
const endingWith = (winner) => `endings: { over: { if: n == 2, winner: "${winner}" } }`;

test.each([
  ["as often", potGame("choice([10, -1])", `${STAKES}\n${endingWith("'Ann' if pot > 0 else 'Bob'")}`)],
  ["never", potGame("3", `${STAKES}\nendings: { over: { if: n == 2 } }`)],
])("a seat that scores far more is favoured, though it wins %s", async (_, text) => {
  for (const options of [{}, ...["1", "2", "3"].map((seed) => ({ bot: "random", seed }))])
    expect((await assess(text, options)).seats).toMatchObject({ answer: "yes", subject: "Ann" });
});

test("seats are not called even when the winner is a team", async () => {
  const { seats } = await assess(potGame("randint(1, 10)", endingWith("'Wolves' if pot > 1 else 'Town'")), QUICK);
  expect(seats).toMatchObject({ answer: "unsure", text: expect.stringContaining("cannot be compared") });
});

test("an endless game is cut when every seat has had as many moves", async () => {
  const text = edited(SAME_STARTER, ["start: 2,", "start: 3,"], [/endings:.*/s, ""]);
  const { seats } = await assess(text, { bot: "random", ...QUICK });
  expect(seats.answer).not.toBe("yes");
  expect(seats.command).toContain("--moves 201");
});

const soloGame = (actions) =>
  `${HEAD}state: { n: 0, over: false }\nscore: n\nactions: { ${actions} }\nendings: { over: { if: over } }`;

test("a rare prize that random play missed is not put down to skill, and a real choice is", async () => {
  const ticket = 'buy: { do: ["n = 1000000 if chance(0.00001) else 0", over = true] }';
  expect((await assess(soloGame(ticket))).skill.answer).toBe("no");
  const { skill } = await assess(soloGame("take: { do: [n = 3, over = true] }, leave: { do: [over = true] }"));
  expect(skill.text).toContain("Perfect play scores 3 on average");
});

test("games that were cut only to save time do not show that a game never ends", async () => {
  const text = soloGame("go: { do: [n += 1, over = chance(1 / 150)] }");
  const { length } = await assess(text, { bot: "random", ...QUICK });
  expect(length).toMatchObject({ answer: "unsure", text: expect.stringContaining("raise --moves") });
});

test("a fault that a searching bot steered round is a caution", async () => {
  const text = soloGame("go: { do: [n += 1, over = n > 2] }, trip: { do: [n = 1 // (n - 2)] }");
  const { cautions } = await assess(text, { bot: "search:10", secondsPerGame: () => 0.02 });
  expect(cautions).toContainEqual(expect.stringContaining("steered round a fault"));
});

test("a game of one seat that never ends is judged by its score after a stated number of moves", async () => {
  const text =
    "format: 1\ntitle: Up\nstate: { x: 0 }\nscore: x\nactions: { up: { do: [x += 1] }, down: { do: [x -= 1] } }\n";
  const { verdicts, length } = await assess(text, { bot: "random", secondsPerGame: () => 0.01 });
  expect(verdicts.map(({ question }) => question)).toEqual(["skill", "length"]);
  expect(length).toMatchObject({ answer: "no", text: expect.stringContaining("no game ends within 200 moves") });
});

test("a row that the bot never chooses is named once it is raised, and its command gives the figure", async () => {
  const options = { bot: "regular" };
  expect((await assess(HABITS, options)).rows.answer).not.toBe("yes");
  const { rows } = await assess(HABITS.replace("liking: 0 }", "liking: 0, bonus: 3 }"), options);
  expect(rows).toMatchObject({ answer: "yes", subject: "Lost", command: expect.stringContaining("--force draw") });
  const { bans, games } = await rerun(rows);
  expect([bans[0].row, bans[0].chosen]).toEqual(["Lost", games]);
  expect(Math.abs(bans[0].perChoice.difference - 3)).toBeLessThan(0.5);
  expect(rows.text).toContain(`gains ${Number(bans[0].perChoice.difference.toPrecision(3))} in score`);
});

test("Night Market's dearest cards do not stand out, whether they are bought or played", async () => {
  const loaded = new GameLoader(disk).load(specNamed("game", "content/deck-builder"), { mods: [], settings: [] });
  const request = { seconds: 1, seed: "0", workers: 1, gameWords: [], bot: "rowdy" };
  const secondsPerGame = () => sized(4e-4, 1e-4);
  const { verdicts } = (await balance(nodeHost, disk, loaded, { ...request, secondsPerGame })).assessment;
  const [buy, play] = ["buy", "play"].map((name) => verdicts.find(({ action }) => action === name));
  expect([buy.answer, play.answer]).not.toContain("yes");
  expect(buy.text).not.toContain("'buy Rocket'");
  expect(play.text).not.toContain("Rocket");
});

test("a row from a list is no `yes` unless the action that takes any row names it too", async () => {
  const text = edited(
    ["spread: 2 }", "spread: 2, bonus: 4 }"],
    ["    takes: { bag: Bag }", "    takes: { bag: { type: Bag, from: bags } }"],
    ["actions:", "actions:\n  fetch: { takes: { bag: Bag }, do: [luck += 1] }"],
  );
  const { rows } = await assess(text, { bot: "random" });
  expect(rows).toMatchObject({ action: "dip", answer: "unsure" });
  expect(rows.text).toMatch(/leaves out what it took to get Mild.*Go by the answer for 'fetch'/);
});

test("with hundreds of rows, the time to try is what it takes to see each of them often", async () => {
  const bags = Array.from({ length: 200 }, (_, i) => `    B${i}: { spread: 2 }\n`).join("");
  const { rows } = await assess(edited(["    Calm:", `${bags}    Calm:`]), { bot: "random" });
  expect(Number(/--seconds (\d+)/.exec(rows.text)[1])).toBeGreaterThan(30);
});

test("no bot plays that has not beaten random, or whose games are all the same", async () => {
  // `high` beats random, but always draws with itself. `sly` beats `high`, but not random.
  const bids = `format: 1
title: Bids
kinds:
  Player: { table: players, fields: { rival: Player, hand: list of int, bid: { type: int, default: 0 }, points: { type: int, default: 0 } } }
data: { players: { Ann: { rival: Bob, hand: [1, 2, 3, 4, 5] }, Bob: { rival: Ann, hand: [1, 2, 3, 4, 5] } } }
state: { prize: 1 }
turn: players
score: it.points - it.rival.points
actions:
  bid:
    takes: { card: { type: int, from: mover.hand } }
    do: [mover.bid = card, mover.hand.remove(card)]
  reveal:
    auto: all(p.bid > 0 for p in players)
    do:
      - { for: p in players, do: [p.points += prize if p.bid > p.rival.bid else 0] }
      - { for: p in players, do: [p.bid = 0] }
      - prize += 1
endings: { over: { if: prize > 5, winner: "leaders(players, it.points)" } }
bots:
  high: [{ action: bid, if: card == prize }]
  sly: [{ action: bid, if: card == prize % 5 + 1 }]
`;
  const { ladder, skill, length } = await assess(bids, {
    secondsPerGame: (bots) => (/search/.test(bots) ? 0.05 : 1e-4),
  });
  expect(ladder.slice(0, 2).map(({ against }) => against)).toEqual(["random", "random"]);
  expect(length.text).toContain("With random playing");
  expect(skill.answer).toBe("yes");
  const { seats, ties, comeback } = await assess(bids, { bot: "sly" });
  for (const one of [seats, ties, comeback])
    expect(one).toMatchObject({ answer: "unsure", text: expect.stringContaining("come out the same") });
});

test("a game with no decisions says so, and a score with no leader at half time says that", async () => {
  const late = edited(["score: it.points", "score: it.points if dips == 3 * count else 0"]);
  const text = late.replace("    takes: { bag: Bag }", "    let:\n      bag: bags['Wild']");
  const { skill, comeback } = await assess(text, { bot: "random" });
  expect(skill).toMatchObject({ answer: "no", text: expect.stringContaining("no decisions") });
  expect(comeback.text).toContain("the score never has a leader at half time");
});

test("with three seats, a bot's wins come with what would be even", async () => {
  const { skill } = await assess(edited(["start: 2,", "start: 3,"], ["spread: 2 }", "spread: 2, bonus: 4 }"]));
  expect(skill.text).toMatch(/wins \d+% of .*games, where \d+% would be even/);
});

test("too few games give `unsure`, with a longer time to try", async () => {
  const { seats, rows } = await assess(FAIR, { bot: "random", secondsPerGame: () => 0.002 });
  for (const one of [seats, rows])
    expect(one).toMatchObject({ answer: "unsure", text: expect.stringMatching(/--seconds \d+/) });
  expect(rows.text).not.toMatch(/Calm|Mild|Bold|Wild/);
});

test("a run that is stopped at once says so, and claims nothing", async () => {
  const { interrupted, verdicts } = await assess(FAIR, { signal: AbortSignal.abort() });
  expect([interrupted, ...new Set(verdicts.map(({ answer }) => answer))]).toEqual([true, "unsure"]);
});

test("the command reports a fault and fails, and its JSON and page have the verdicts", async () => {
  const cwd = folderWith({
    "content/dip/game.yaml": edited(["luck += randint(1, 1000)", "luck += 1 // randint(0, 50)"]),
  });
  const { status, stdout, stderr } = await cli("balance dip --seconds 1 --bot random --json --html r.html", { cwd });
  const { fault, verdicts, cautions } = JSON.parse(stdout);
  expect([status, fault.scenario, cautions[0]]).toEqual([
    1,
    expect.stringContaining("steps:"),
    expect.stringContaining("faulted"),
  ]);
  expect(stderr).toContain("1 // randint(0, 50)");
  expect(Object.keys(verdicts[1]).sort()).toEqual(["answer", "command", "question", "subject", "text"]);
  expect(read(cwd, "r.html")).toContain("Is a seat favoured?");
});

test("more comparisons need a larger lead", () => {
  // These are the normal quantiles of 1.5% and of 0.3%.
  expect(errorsNeeded(1)).toBeCloseTo(2.17, 2);
  expect(errorsNeeded(5)).toBeCloseTo(2.748, 2);
});
