/** All that the terminal report, the page and the JSON show. */
import { type Plan, seedOf } from "../../analysis/simulate/plan.js";
import { type Difference, differencesOf, type Report, reportOf } from "../../analysis/simulate/report.js";
import { sampleOf } from "../../analysis/simulate/sample.js";
import type { Tallies, Tally } from "../../analysis/simulate/tally.js";
import { baseName } from "../../content/find.js";
import { disk } from "../../node/disk.js";
import type { Fault } from "../../problems/fault.js";
import { counted } from "../../problems/words.js";
import type { Loaded } from "../../scenario/games.js";
import { writeScenario } from "../../scenario/write.js";

/** The game as it is, or with the mod of `--vs`. */
export interface Variant extends Loaded {
  /** The command that simulates it, to which `--sample` can be added. */
  readonly command: string;
}

export interface Side {
  readonly label: string;
  readonly report: Report;
  readonly shrunk?: Shrunk;
}

/** The shortest game that faulted, cut down. */
interface Shrunk {
  readonly game: number;
  readonly seed: string;
  readonly commands: readonly string[];
  readonly scenario: string;
  readonly fault?: Fault;
}

export interface Findings {
  readonly title: string;
  /** How many games, by which bot, from which seeds. */
  readonly summary: string;
  readonly sides: readonly Side[];
  readonly differences?: readonly Difference[];
  readonly samples: ReadonlyArray<{ readonly label: string; readonly command: string }>;
}

function shrunkOf({ game, origin }: Loaded, plan: Plan, tally: Tally): Shrunk | undefined {
  if (!tally.fault) return undefined;
  const { script, fault } = sampleOf(game, plan, tally.fault.game);
  const commands = script.steps.flatMap(({ command }) => command ?? []);
  const scenario = writeScenario(origin, script, { reader: disk, folder: "." });
  return { game: tally.fault.game, seed: script.seed, commands, scenario, fault };
}

export function findingsOf(variants: readonly Variant[], plan: Plan, tallies: Tallies, interrupted: boolean): Findings {
  const [mods, others] = variants.map(({ origin }) => origin.mods.map(({ name }) => baseName(name.text)));
  const vs = others?.at(-1);
  const sides = variants.map((variant, i) => ({
    label: vs === undefined ? "" : `${i === 0 ? "Without" : "With"} ${vs}`,
    report: reportOf(variant.game, plan, tallies.sides[i]),
    shrunk: shrunkOf(variant, plan, tallies.sides[i]),
  }));
  const { games } = sides[0].report;
  const faults = sides.reduce((all, { report }) => all + report.faults, 0);
  const summary = [
    `${counted(games, "game")} by the bot ${plan.bot}, with the seeds ${seedOf(plan, 1)} to ${seedOf(plan, games)}.`,
    ...(interrupted ? ["Stopped early."] : []),
    ...(faults > 0 ? [`The figures leave out ${counted(faults, "game")} that faulted.`] : []),
  ];
  const samples = sides.flatMap(({ label, report, shrunk }, i) =>
    [...Object.entries(report.samples), ...(shrunk ? [["a fault", shrunk.game]] : [])].map(([ending, number]) => ({
      label: label ? `${label}, ${ending}` : String(ending),
      command: `${variants[i].command} --sample ${number}`,
    })),
  );
  return {
    title: [variants[0].game.model.title, ...mods].join(" + ") + (vs === undefined ? "" : `, without and with ${vs}`),
    summary: summary.join(" "),
    sides,
    differences: vs === undefined ? undefined : differencesOf(tallies),
    samples,
  };
}
