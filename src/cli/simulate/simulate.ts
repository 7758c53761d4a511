import { SIMULATE_DEFAULTS } from "../../library/defaults.js";
import { findingsOf } from "../../library/findings.js";
import { sampleReport, simulateReport } from "../../library/simulate.js";
import { runSample, runSimulation } from "../../library/simulation.js";
import { disk } from "../../node/disk.js";
import { nodeHost } from "../../node/host.js";
import { writeWhole } from "../../node/write.js";
import { showFault } from "../../problems/fault.js";
import { printable, series } from "../../problems/words.js";
import type { Loaded } from "../../scenario/games.js";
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
} from "../output.js";
import { Progress } from "../progress.js";
import { writeAsTest } from "../record.js";
import { terminalReport } from "./terminal.js";

export interface SimulateFlags extends GameFlags {
  readonly games: number;
  readonly bot: string;
  readonly moves: number;
  readonly seed: string;
  readonly workers?: number;
  readonly metric?: readonly string[];
  readonly vs?: string;
  readonly html?: string;
  readonly json?: boolean;
  readonly sample?: number;
  readonly out?: string;
}

async function printSample(loaded: Loaded, number: number, flags: SimulateFlags): Promise<Status> {
  const { out, json } = flags;
  const progress = new Progress(flags.moves, "moves");
  const sample = await runSample(disk, loaded, number, { ...flags, signal: progress.signal }).finally(() =>
    progress.stop(),
  );
  const { script, transcript, scenario, fault, warnings, interrupted } = sample;
  if (out !== undefined)
    warn(printable(`Wrote ${series(writeAsTest(out, loaded.origin, script, transcript), "and")}.`));
  if (json) printJson(sampleReport(sample));
  else if (out === undefined) process.stdout.write(scenario);
  if (interrupted) warn("Stopped early.");
  warnOf(warnings);
  if (fault) warn(showFault(fault, errorColours));
  return fault ? FAILED : OK;
}

/** The command as it must be typed again to play the same games. */
function commandFor(name: string, flags: SimulateFlags): string {
  const { bot, seed, moves, metric = [] } = flags;
  const words = [
    ...(bot === SIMULATE_DEFAULTS.bot ? [] : ["--bot", bot]),
    ...(seed === SIMULATE_DEFAULTS.seed ? [] : ["--seed", seed]),
    ...(moves === SIMULATE_DEFAULTS.moves ? [] : ["--moves", String(moves)]),
    ...metric.flatMap((formula) => ["--metric", formula]),
  ];
  return [`rulebook simulate ${shellWord(name)}${retyped(flags)}`, ...words.map(shellWord)].join(" ");
}

export async function simulate(name: string, flags: SimulateFlags): Promise<Status> {
  const { vs } = flags;
  if (flags.sample === undefined ? flags.out !== undefined : vs !== undefined || flags.html !== undefined) {
    throw new UsageError("--out goes only with --sample, and --sample with neither --vs nor --html");
  }
  if (flags.html !== undefined && !/\.html?$/i.test(flags.html) && disk.kindOf(flags.html)) {
    throw new UsageError(
      `${flags.html} exists and is not an .html file, so it was left as it is. Choose another name.`,
    );
  }
  const variants = [loadNamed(name, flags)];
  if (flags.sample !== undefined) return printSample(variants[0], flags.sample, flags);
  const commands = [commandFor(name, flags)];
  if (vs !== undefined) {
    variants.push(loadNamed(name, flags, vs));
    commands.push(commandFor(name, { ...flags, mod: [...(flags.mod ?? []), vs] }));
  }

  const progress = new Progress(flags.games, "games, {eta_formatted} to go");
  const options = { ...flags, signal: progress.signal, onProgress: (done: number) => progress.update(done) };
  const simulation = await runSimulation(nodeHost, disk, variants, options).finally(() => progress.stop());

  const { sides, warnings } = simulation;
  const findings = findingsOf(simulation, commands);
  if (flags.json) printJson(simulateReport(simulation, vs));
  else print(terminalReport(findings));
  warnOf(warnings);
  for (const { shrunk } of sides) if (shrunk?.fault) warn(showFault(shrunk.fault, errorColours));
  if (flags.html !== undefined) writeWhole(flags.html, await (await import("./page.js")).htmlReport(findings));
  return sides.some(({ shrunk }) => shrunk) ? FAILED : OK;
}
