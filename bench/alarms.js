import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { balance, loadGame } from "../dist/index.js";

const GAME = fileURLToPath(new URL("games/fair", import.meta.url));
const RUNS = Number(process.env.ALARM_RUNS ?? 15);

/** Counts the runs of `balance` that call a seat favoured or a row outstanding, in a game where none is. */
export async function alarms() {
  const rows = [];
  for (const count of [2, 3, 4, 5]) {
    const game = await loadGame(GAME, { set: { count } });
    const row = { seats: count, runs: RUNS, "seat alarms": 0, "row alarms": 0, "runs with an alarm": 0 };
    for (let run = 0; run < RUNS; run++) {
      const { verdicts } = await balance(game, { seconds: 1, workers: 1, seed: `${count}.${run}` });
      const [seats, bags] = ["seats", "rows"].map((asked) =>
        verdicts.some(({ question, answer }) => question === asked && answer === "yes"),
      );
      row["seat alarms"] += Number(seats);
      row["row alarms"] += Number(bags);
      row["runs with an alarm"] += Number(seats || bags);
    }
    rows.push(row);
  }
  const raised = rows.reduce((sum, row) => sum + row["runs with an alarm"], 0);
  assert.ok(raised <= Math.ceil(0.05 * 4 * RUNS), `${raised} of ${4 * RUNS} runs raised a false alarm`);
  return rows;
}
