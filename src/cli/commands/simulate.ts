import { UsageError } from "../../engine/problems/usage-error.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { disk } from "../../node/disk.js";
import { nodeHost, shellWord } from "../../node/host.js";
import { writeWhole } from "../../node/write.js";
import { MOST_MOVES, type SIMULATE_OPTIONS } from "../../tools/simulate/options.js";
import { sampleReport, simulateReport } from "../../tools/simulate/report.js";
import { simulate, simulateOne } from "../../tools/simulate/simulate.js";
import { type SampleGame, sampleCommand } from "../../tools/simulate/wording/headings.js";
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

export async function run(name: string, flags: SimulateFlags): Promise<Status> {
  const { vs, sweep, ban, html, sample } = flags;
  if (sample === undefined ? flags.out !== undefined : (vs[0] ?? html ?? sweep ?? ban) !== undefined)
    throw new UsageError("--out goes only with --sample, and --sample with none of --vs, --sweep, --ban and --html");
  if (html !== undefined) checkPageName(html);
  const loaded = loadNamed(name, flags);
  if (sample !== undefined) return printSample(loaded, sample, flags);
  const variants = [loaded, ...vs.map((mod) => loadNamed(name, flags, mod))];

  const each = sweep !== undefined ? " at each value" : ban !== undefined ? " with each ban" : "";
  const progress = new Progress(flags.games, `games${each}, {eta_formatted} to go`);
  const options = { ...flags, signal: progress.signal, onProgress: (done: number) => progress.update(done) };
  const { simulation, faults } = await simulate(nodeHost, disk, variants, options).finally(() => progress.stop());

  const commandFor = (one: SampleGame): string => sampleCommand(simulation, one, name, flags).map(shellWord).join(" ");
  if (flags.json) printJson(simulateReport(simulation));
  else print(terminalReport(colours, simulation, commandFor));
  warnOf(simulation.warnings);
  for (const fault of faults) warnOfFault(fault);
  if (html !== undefined) writeWhole(html, await htmlReport(simulation, commandFor));
  return simulation.faultScenarios.length > 0 ? FAILED : OK;
}
