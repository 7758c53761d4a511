import { type Plan, seedOf } from "../../analysis/simulate/plan.js";
import { differencesOf, reportOf } from "../../analysis/simulate/report.js";
import { sampleOf } from "../../analysis/simulate/sample.js";
import { simulate as playGames } from "../../analysis/simulate/simulate.js";
import { baseName } from "../../content/find.js";
import { disk } from "../../files/disk.js";
import { writeWhole } from "../../files/write.js";
import { showFault } from "../../problems/fault.js";
import { counted, printable, series } from "../../problems/words.js";
import type { Loaded } from "../../scenario/games.js";
import { writeScenario } from "../../scenario/write.js";
import { checkBot, type GameFlags, loadNamed, retyped } from "../game-flags.js";
import { errorColours, FAILED, OK, print, printJson, type Status, shellWord, UsageError, warn } from "../output.js";
import { Progress } from "../progress.js";
import { writeAsTest } from "../record.js";
import type { Findings } from "./findings.js";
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
  const { script, transcript, fault } = sampleOf(game, plan, number);
  const scenario = writeScenario(origin, script, { reader: disk, folder: "." });
  if (out !== undefined) warn(printable(`Wrote ${series(writeAsTest(out, origin, script, transcript), "and")}.`));
  if (json) printJson({ scenario });
  else if (out === undefined) process.stdout.write(scenario);
  if (fault) warn(showFault(fault, errorColours));
  return fault ? FAILED : OK;
}

/** The command that prints one of these games as a scenario. */
function sampleCommand(name: string, flags: SimulateFlags, number: number): string {
  const { bot, seed, moves } = flags;
  const changed = [
    bot !== "random" && `--bot ${shellWord(bot)}`,
    seed !== "0" && `--seed ${shellWord(seed)}`,
    moves !== 200 && `--moves ${moves}`,
  ];
  return [
    `rulebook simulate ${shellWord(name)}${retyped(flags)}`,
    ...changed.filter(Boolean),
    `--sample ${number}`,
  ].join(" ");
}

export async function simulate(name: string, flags: SimulateFlags): Promise<Status> {
  const { bot, moves, vs, metric: metrics = [] } = flags;
  if (flags.sample === undefined ? flags.out !== undefined : vs !== undefined || flags.html !== undefined) {
    throw new UsageError("--out goes only with --sample, and --sample with neither --vs nor --html");
  }
  const variants = [flags, ...(vs === undefined ? [] : [{ ...flags, mod: [...(flags.mod ?? []), vs] }])];
  const loaded = variants.map((own) => loadNamed(name, own));
  const games = loaded.map(({ game }) => game);
  for (const game of games) checkBot(game, bot);
  const plan: Plan = {
    definitions: games.map(({ definition }) => definition),
    bot,
    seed: flags.seed.normalize("NFC"),
    moves,
    metrics,
  };
  if (flags.sample !== undefined) return printSample(loaded[0], plan, flags.sample, flags);

  const progress = new Progress(flags.games, "games, {eta_formatted} to go");
  const options = {
    games: flags.games,
    workers: flags.workers,
    signal: progress.signal,
    onProgress: (done: number) => progress.update(done),
  };
  const { tallies, seconds } = await playGames(games, plan, options).finally(() => progress.stop());

  const sides = tallies.sides.map((tally, i) => {
    const label = vs === undefined ? "" : `${i === 0 ? "Without" : "With"} ${baseName(vs)}`;
    const number = tally.fault?.game;
    const sample = number === undefined ? undefined : sampleOf(games[i], plan, number);
    const fault = sample && {
      game: number,
      seed: sample.script.seed,
      message: sample.fault?.message,
      commands: sample.script.steps.flatMap(({ command }) => command ?? []),
      scenario: writeScenario(loaded[i].origin, sample.script, { reader: disk, folder: "." }),
    };
    return { label, report: reportOf(games[i], plan, tally), fault, shown: sample?.fault };
  });
  const played = sides[0].report.games;
  const differences = vs === undefined ? undefined : differencesOf(tallies);
  const faults = sides.reduce((all, { report }) => all + report.faults, 0);
  const findings: Findings = {
    title:
      [games[0].title, ...(flags.mod ?? []).map(baseName)].join(" + ") +
      (vs === undefined ? "" : `, without and with ${baseName(vs)}`),
    summary: [
      `${counted(played, "game")} by the bot ${bot}, with the seeds ${seedOf(plan, 1)} to ${seedOf(plan, played)}.`,
      ...(played < flags.games ? ["Stopped early."] : []),
      ...(faults > 0 ? [`${counted(faults, "game")} faulted, and are left out of the figures.`] : []),
    ].join(" "),
    sides,
    differences,
    samples: sides.flatMap(({ label, report, fault }, i) => {
      const numbers = [
        ...Object.entries(report.samples),
        ...(fault ? [["a fault", fault.game as number] as const] : []),
      ];
      const asked = fault ? metrics.map((metric) => ` --metric ${shellWord(metric)}`).join("") : "";
      return numbers.map(([ending, number]) => ({
        label: label ? `${label}, ${ending}` : ending,
        command: sampleCommand(name, variants[i], number) + asked,
      }));
    }),
  };

  const [plain, modded] = sides.map(({ report, fault }) => ({ ...report, ...(fault ? { fault } : {}) }));
  if (flags.json)
    printJson({
      ...plain,
      seconds,
      interrupted: played < flags.games,
      ...(modded ? { vs: { mod: vs, ...modded, differences } } : {}),
    });
  else print(terminalReport(findings));
  for (const { fault, shown } of sides) {
    if (fault && !flags.json) print(`\nThis scenario shows the fault:\n\n${fault.scenario}`);
    if (shown) warn(showFault(shown, errorColours));
  }
  if (flags.html !== undefined) writeWhole(flags.html, await (await import("./page.js")).htmlReport(findings));
  return faults > 0 ? FAILED : OK;
}
