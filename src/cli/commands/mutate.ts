import { nodeHost } from "../../node/host.js";
import { mutate } from "../../tools/mutate/mutate.js";
import type { MUTATE_OPTIONS } from "../../tools/mutate/options.js";
import { showReport, showStage } from "../../tools/mutate/wording.js";
import { type Flags, loadNamed, modsAndSettingsOf, specOf } from "../game-flags.js";
import { colours, FAILED, OK, print, printJson, type Status } from "../output.js";
import { Progress } from "../progress.js";

export async function run(name: string, flags: Flags<typeof MUTATE_OPTIONS>): Promise<Status> {
  // The game is loaded here only to show its warnings.
  loadNamed(name, flags);
  const progress = new Progress(100, "per cent, {note}");
  const onProgress = (done: number, total: number): void =>
    progress.update(Math.floor((100 * done) / Math.max(1, total)), showStage(done, total));
  const options = { ...flags, signal: progress.signal, onProgress };
  const result = await mutate(nodeHost.disk, specOf(name), modsAndSettingsOf(flags), options).finally(() =>
    progress.stop(),
  );
  if (flags.json) printJson(result.report);
  else print(showReport(colours, result));
  return result.report.ok ? OK : FAILED;
}
