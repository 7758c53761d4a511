import { UsageError } from "../../engine/problems/usage-error.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { disk } from "../../node/disk.js";
import { nodeHost, shellWord } from "../../node/host.js";
import { GrowingFile, startToReplace, WriteError, writeWhole } from "../../node/write.js";
import { CSV_START } from "../../tools/simulate/csv.js";
import { MOST_MOVES, type RunEstimate, type SIMULATE_OPTIONS } from "../../tools/simulate/options.js";
import { sampleReport, simulateReport } from "../../tools/simulate/report.js";
import { simulate, simulateOne } from "../../tools/simulate/simulate.js";
import { isSkewed, SKEWED } from "../../tools/simulate/wording/caveats.js";
import { estimateText, type SampleGame, sampleCommand } from "../../tools/simulate/wording/headings.js";
import { htmlReport } from "../../tools/simulate/wording/html.js";
import { terminalReport } from "../../tools/simulate/wording/terminal.js";
import { type Flags, loadNamed } from "../game-flags.js";
import { colours, FAILED, OK, print, printJson, type Status, warn, warnOf, warnOfFault, write } from "../output.js";
import { checkPageName } from "../page-name.js";
import { Progress } from "../progress.js";
import { showWritten, writeAsTest } from "../record.js";

type SimulateFlags = Flags<typeof SIMULATE_OPTIONS>;

async function printSample(loaded: LoadedGame, number: number, flags: SimulateFlags): Promise<Status> {
  const { out, json } = flags;
  const progress = new Progress(flags.moves ?? MOST_MOVES, "moves");
  const options = { ...flags, signal: progress.signal };
  const sample = await simulateOne(disk, loaded, number, options).finally(() => progress.stop());
  const { script, transcript, scenario, fault, warnings, interrupted } = sample;
  if (out !== undefined) warn(showWritten(writeAsTest(out, loaded.spec, script, transcript)));
  if (json) printJson(sampleReport(sample));
  else if (out === undefined) write(scenario);
  if (interrupted) warn("Stopped early.");
  warnOf(warnings);
  if (fault) warnOfFault(fault);
  return fault ? FAILED : OK;
}

/** A game's own tables are CSV files too, so only an earlier file of games may be replaced. */
function openCsv(path: string): GrowingFile {
  const start = startToReplace(path, 100);
  if (start !== "" && !start.trimStart().startsWith(CSV_START))
    throw new WriteError(path, "it holds something else, and --csv overwrites only a file of games that it wrote");
  return new GrowingFile(path);
}

async function play(variants: readonly LoadedGame[], flags: SimulateFlags): ReturnType<typeof simulate> {
  const csvSink = flags.csv === undefined ? undefined : openCsv(flags.csv);
  const each = flags.sweep.length > 0 ? " at each value" : (flags.ban ?? flags.force) ? " for each row" : "";
  const progress = new Progress(flags.games, `games${each}{eta_formatted}`);
  const onProgress = (done: number): void => progress.update(done);
  const onEstimate = (estimate: RunEstimate): void =>
    warn(`${estimateText(estimate)} Ctrl-C reports the games so far.`);
  try {
    const request = { ...flags, signal: progress.signal, onProgress, onEstimate, csvSink };
    const result = await simulate(nodeHost, disk, variants, request);
    csvSink?.finish();
    return result;
  } finally {
    progress.stop();
    csvSink?.close();
  }
}

export async function run(name: string, flags: SimulateFlags): Promise<Status> {
  const { vs, html, sample, out } = flags;
  if (out !== undefined && sample === undefined) throw new UsageError("--out goes only with --sample");
  if (html !== undefined) checkPageName(html);
  const loaded = loadNamed(name, flags);
  if (sample !== undefined) return printSample(loaded, sample, flags);
  const { simulation, faults } = await play([loaded, ...vs.map((mod) => loadNamed(name, flags, mod))], flags);

  const commandFor = (one: SampleGame): string => sampleCommand(simulation, one, name, flags).map(shellWord).join(" ");
  if (flags.json) printJson(simulateReport(simulation));
  else print(terminalReport(colours, simulation, commandFor));
  warnOf(simulation.warnings);
  for (const fault of faults) warnOfFault(fault);
  if (html !== undefined) writeWhole(html, await htmlReport(simulation, commandFor));
  if (isSkewed(simulation.warnings)) warn(SKEWED);
  return isSkewed(simulation.warnings) || simulation.faultScenarios.length > 0 ? FAILED : OK;
}
