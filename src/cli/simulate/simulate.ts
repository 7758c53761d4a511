import type { Plan } from "../../analysis/simulate/plan.js";
import { sampleOf } from "../../analysis/simulate/sample.js";
import { simulate as playGames } from "../../analysis/simulate/simulate.js";
import { disk } from "../../node/disk.js";
import { writeWhole } from "../../node/write.js";
import { showFault } from "../../problems/fault.js";
import { distinct } from "../../problems/problem.js";
import { printable, series } from "../../problems/words.js";
import type { Loaded } from "../../scenario/games.js";
import { writeScenario } from "../../scenario/write.js";
import { checkBot, type GameFlags, loadNamed, retyped } from "../game-flags.js";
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
import { SIMULATE_DEFAULTS } from "./defaults.js";
import { findingsOf, type Side } from "./findings.js";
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

function printSample({ game, origin }: Loaded, plan: Plan, number: number, { out, json }: SimulateFlags): Status {
  const { script, transcript, fault, warnings } = sampleOf(game, plan, number);
  const scenario = writeScenario(origin, script, { reader: disk, folder: "." });
  if (out !== undefined) warn(printable(`Wrote ${series(writeAsTest(out, origin, script, transcript), "and")}.`));
  if (json) printJson({ scenario });
  else if (out === undefined) process.stdout.write(scenario);
  warnOf(warnings ?? []);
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

function jsonOf({ report, shrunk }: Side): object {
  if (!shrunk) return report;
  const { fault, ...rest } = shrunk;
  return { ...report, fault: { ...rest, message: fault?.message } };
}

export async function simulate(name: string, flags: SimulateFlags): Promise<Status> {
  const { bot, moves, vs, workers, metric: metrics = [] } = flags;
  if (flags.sample === undefined ? flags.out !== undefined : vs !== undefined || flags.html !== undefined) {
    throw new UsageError("--out goes only with --sample, and --sample with neither --vs nor --html");
  }
  if (flags.html !== undefined && !/\.html?$/i.test(flags.html) && disk.kindOf(flags.html)) {
    throw new UsageError(
      `${flags.html} exists and is not an .html file, so it was left as it is. Choose another name.`,
    );
  }
  const variants = [{ ...loadNamed(name, flags), command: commandFor(name, flags) }];
  if (vs !== undefined) {
    const command = commandFor(name, { ...flags, mod: [...(flags.mod ?? []), vs] });
    variants.push({ ...loadNamed(name, flags, vs), command });
  }
  const games = variants.map(({ game }) => game);
  for (const game of games) checkBot(game, bot);
  const definitions = games.map(({ definition }) => definition);
  const plan: Plan = { definitions, bot, seed: flags.seed.normalize("NFC"), moves, metrics };
  if (flags.sample !== undefined) return printSample(variants[0], plan, flags.sample, flags);

  const progress = new Progress(flags.games, "games, {eta_formatted} to go");
  const options = {
    games: flags.games,
    workers,
    signal: progress.signal,
    onProgress: (done: number) => progress.update(done),
  };
  const { tallies, seconds } = await playGames(games, plan, options).finally(() => progress.stop());

  const interrupted = tallies.sides[0].games < flags.games;
  const findings = findingsOf(variants, plan, tallies, interrupted);
  const { sides, differences } = findings;
  if (flags.json) {
    printJson({
      ...jsonOf(sides[0]),
      seconds,
      interrupted,
      vs: differences && { mod: vs, ...jsonOf(sides[1]), differences },
    });
  } else print(terminalReport(findings));
  warnOf(distinct(tallies.sides.flatMap(({ warnings }) => warnings)));
  for (const { shrunk } of sides) if (shrunk?.fault) warn(showFault(shrunk.fault, errorColours));
  if (flags.html !== undefined) writeWhole(flags.html, await (await import("./page.js")).htmlReport(findings));
  return sides.some(({ shrunk }) => shrunk) ? FAILED : OK;
}
