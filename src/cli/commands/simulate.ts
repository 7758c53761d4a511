import { showFault } from "../../engine/problems/fault.js";
import { printable, series } from "../../engine/problems/words.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { disk } from "../../node/disk.js";
import { nodeHost } from "../../node/host.js";
import { writeWhole } from "../../node/write.js";
import { SIMULATE_DEFAULTS } from "../../tools/common/defaults.js";
import { sampleReport, simulateReport } from "../../tools/simulate/simulate.js";
import { cutGames, runSample, runSimulation, shrunkFaultsOf } from "../../tools/simulate/simulation.js";
import { findingsOf, type SampleGame } from "../../tools/simulate/wording/simulation-view.js";
import { terminalReport } from "../../tools/simulate/wording/terminal.js";
import { type GameFlags, loadNamed, retyped } from "../game-flags.js";
import {
  errorColours,
  FAILED,
  OK,
  print,
  printJson,
  type Status,
  shellWord,
  UsageError,
  warn,
  warnOf,
  write,
} from "../output.js";
import { checkPageName } from "../page-name.js";
import { Progress } from "../progress.js";
import { writeAsTest } from "../record.js";

export interface SimulateFlags extends GameFlags {
  readonly games: number;
  readonly bot?: readonly string[];
  readonly rotate?: boolean;
  readonly moves?: number;
  readonly seed: string;
  readonly workers?: number;
  readonly metric?: readonly string[];
  readonly vs?: readonly string[];
  readonly sweep?: string;
  readonly ban?: string;
  readonly html?: string;
  readonly json?: boolean;
  readonly sample?: number;
  readonly out?: string;
}

async function printSample(loaded: LoadedGame, number: number, flags: SimulateFlags): Promise<Status> {
  const { out, json } = flags;
  const progress = new Progress(flags.moves ?? SIMULATE_DEFAULTS.moves, "moves");
  const sample = await runSample(disk, loaded, number, { ...flags, signal: progress.signal }).finally(() =>
    progress.stop(),
  );
  const { script, transcript, scenario, fault, warnings, interrupted } = sample;
  if (out !== undefined)
    warn(printable(`Wrote ${series(writeAsTest(out, loaded.origin, script, transcript), "and")}.`));
  if (json) printJson(sampleReport(sample));
  else if (out === undefined) write(scenario);
  if (interrupted) warn("Stopped early.");
  warnOf(warnings);
  if (fault) warn(showFault(fault, errorColours));
  return fault ? FAILED : OK;
}

/** The command as it must be typed again to play the same games. */
function commandFor(name: string, flags: SimulateFlags): string {
  const { bot = [], rotate, seed, moves, metric = [] } = flags;
  const words = [
    ...(bot.every((one) => one === SIMULATE_DEFAULTS.bot) ? [] : bot.flatMap((one) => ["--bot", one])),
    ...(rotate ? ["--rotate"] : []),
    ...(seed === SIMULATE_DEFAULTS.seed ? [] : ["--seed", seed]),
    ...(moves === undefined ? [] : ["--moves", String(moves)]),
    ...metric.flatMap((formula) => ["--metric", formula]),
  ];
  return [`rulebook simulate ${shellWord(name)}${retyped(flags)}`, ...words.map(shellWord)].join(" ");
}

export async function simulate(name: string, flags: SimulateFlags): Promise<Status> {
  const { vs = [], html, sample } = flags;
  if (sample === undefined ? flags.out !== undefined : (vs[0] ?? html ?? flags.sweep ?? flags.ban) !== undefined) {
    throw new UsageError("--out goes only with --sample, and --sample with none of --vs, --sweep, --ban and --html");
  }
  if (html !== undefined) checkPageName(html);
  const loaded = loadNamed(name, flags);
  if (sample !== undefined) return printSample(loaded, sample, flags);
  const variants = [loaded, ...vs.map((mod) => loadNamed(name, flags, mod))];

  const each = flags.sweep !== undefined ? " at each value" : flags.ban !== undefined ? " with each ban" : "";
  const progress = new Progress(flags.games, `games${each}, {eta_formatted} to go`);
  const options = { ...flags, signal: progress.signal, onProgress: (done: number) => progress.update(done) };
  const simulation = await runSimulation(nodeHost, disk, variants, options).finally(() => progress.stop());

  const sides = [simulation.base, ...simulation.mods, ...simulation.sweep];
  // A sample is played alone, so it must be told where this run cut its games.
  const limits = sides.map((side) => (cutGames(side) > 0 ? side.report.moveLimit : flags.moves));
  const commands = [
    flags,
    ...vs.map((mod) => ({ ...flags, mod: [...(flags.mod ?? []), mod] })),
    ...simulation.sweep.map(({ path, text }) => ({ ...flags, set: [...(flags.set ?? []), `${path}=${text}`] })),
  ].map((own, side) => commandFor(name, { ...own, moves: limits[side] }));
  const sampleCommand = ({ side, game }: SampleGame): string => `${commands[side]} --sample ${game}`;
  const findings = findingsOf(simulation);
  const shrunk = shrunkFaultsOf(simulation);
  if (flags.json) printJson(simulateReport(simulation, vs));
  else print(terminalReport(findings, shrunk, sampleCommand));
  warnOf(simulation.warnings);
  for (const { fault } of shrunk) if (fault) warn(showFault(fault, errorColours));
  if (html !== undefined)
    writeWhole(html, await (await import("../simulate-page.js")).htmlReport(findings, sampleCommand));
  return findings.faults > 0 ? FAILED : OK;
}
