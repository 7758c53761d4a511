import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { balance, loadGame } from "../dist/index.js";

const RUNS = Number(process.env.ALARM_RUNS ?? 12);

const isYes = ({ answer }) => answer === "yes";

async function countAlarms(name, folder, { set, bot, runs = RUNS } = {}) {
  const game = await loadGame(fileURLToPath(new URL(`games/${folder}`, import.meta.url)), { set });
  const row = { game: name, runs, "seat alarms": 0, "row alarms": 0, "runs with an alarm": 0, "unsure answers": 0 };
  for (let run = 0; run < runs; run++) {
    const { verdicts } = await balance(game, { seconds: 1, workers: 1, bot, seed: `${name}.${run}` });
    const [seats, bags] = ["seats", "rows"].map((asked) => verdicts.find(({ question }) => question === asked));
    row["seat alarms"] += Number(isYes(seats));
    row["row alarms"] += Number(isYes(bags));
    row["runs with an alarm"] += Number([seats, bags].some(isYes));
    row["unsure answers"] += [seats, bags].filter(({ answer }) => answer === "unsure").length;
  }
  return row;
}

/**
 * Counts the runs of `balance` that call a seat favoured or a row outstanding, in games where none is. The last runs
 * have one row raised, to show that runs this short can raise an alarm at all.
 */
export async function alarms() {
  const rows = [];
  for (const count of [2, 3, 5]) rows.push(await countAlarms(`fair, ${count} seats`, "fair", { set: { count } }));
  rows.push(await countAlarms("sealed moves", "sealed"));
  rows.push(await countAlarms("like rows, unlike habits", "habits", { bot: "regular" }));
  const runs = rows.length * RUNS;
  const raised = rows.reduce((sum, row) => sum + row["runs with an alarm"], 0);
  assert.ok(raised <= Math.ceil(0.05 * runs), `${raised} of ${runs} runs raised a false alarm`);
  return [...rows, await countAlarms("one row raised by a fifth", "fair", { set: { "bags.Mild.bonus": 1 }, runs: 5 })];
}
