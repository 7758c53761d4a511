import { nodeHost } from "../../node/host.js";
import { odds } from "../../tools/odds/odds.js";
import type { ODDS_OPTIONS } from "../../tools/odds/options.js";
import { percent, showOdds } from "../../tools/odds/wording.js";
import { type Flags, loadNamed } from "../game-flags.js";
import { colours, FAILED, OK, print, printJson, type Status, warnOfFault } from "../output.js";
import { Progress } from "../progress.js";

export async function run(name: string, flags: Flags<typeof ODDS_OPTIONS>): Promise<Status> {
  const { game } = loadNamed(name, flags);
  const progress = new Progress(flags.states, "states, {note}");
  const onProgress = (done: number, unresolved: number, exploitability?: number): void =>
    progress.update(
      done,
      exploitability === undefined
        ? `${percent(unresolved)} unresolved`
        : `exploitability ${exploitability.toPrecision(2)}`,
    );
  const options = { ...flags, signal: progress.signal, onProgress };
  const { report, fault } = await odds(nodeHost, game, options).finally(() => progress.stop());
  if (flags.json) printJson(report);
  else print(showOdds(colours, report, game.model, flags.metric));
  if (fault) warnOfFault(fault);
  return fault ? FAILED : OK;
}
