import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { balance, loadGame } from "../dist/index.js";

const GAME = fileURLToPath(new URL("games/fair", import.meta.url));
const RUNS = Number(process.env.ALARM_RUNS ?? 15);

const isYes = ({ answer }) => answer === "yes";

async function countAlarms(name, set, runs) {
  const game = await loadGame(GAME, { set });
  const row = { game: name, runs, "seat alarms": 0, "row alarms": 0, "runs with an alarm": 0, "unsure answers": 0 };
  for (let run = 0; run < runs; run++) {
    const { verdicts } = await balance(game, { seconds: 1, workers: 1, seed: `${name}.${run}` });
    const [seats, bags] = ["seats", "rows"].map((asked) => verdicts.find(({ question }) => question === asked));
    row["seat alarms"] += Number(isYes(seats));
    row["row alarms"] += Number(isYes(bags));
    row["runs with an alarm"] += Number([seats, bags].some(isYes));
    row["unsure answers"] += [seats, bags].filter(({ answer }) => answer === "unsure").length;
  }
  return row;
}

/**
 * Counts the runs of `balance` that call a seat favoured or a row outstanding, in a game where none is. The last runs
 * have one row raised, to show that runs this short can raise an alarm at all.
 */
export async function alarms() {
  const rows = [];
  for (const count of [2, 3, 4, 5]) rows.push(await countAlarms(`fair, ${count} seats`, { count }, RUNS));
  const raised = rows.reduce((sum, row) => sum + row["runs with an alarm"], 0);
  assert.ok(raised <= Math.ceil(0.05 * 4 * RUNS), `${raised} of ${4 * RUNS} runs raised a false alarm`);
  return [...rows, await countAlarms("one row raised by a fifth", { "bags.Mild.bonus": 1 }, 5)];
}
