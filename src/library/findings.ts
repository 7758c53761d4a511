/** A simulation with the headings and labels that a report for people needs. */
import { seedOf } from "../analysis/simulate/plan.js";
import type { Difference } from "../analysis/simulate/report.js";
import { baseName } from "../content/find.js";
import { counted } from "../problems/words.js";
import type { Side, Simulation } from "./simulation.js";

export interface Findings {
  readonly title: string;
  /** How many games, by which bot, from which seeds. */
  readonly summary: string;
  readonly sides: ReadonlyArray<Side & { readonly label: string }>;
  readonly differences?: readonly Difference[];
  readonly samples: ReadonlyArray<{ readonly label: string; readonly command: string }>;
}

/** `commands` has, for each side, the command that simulates it, to which `--sample` can be added. */
export function findingsOf(simulation: Simulation, commands: readonly string[]): Findings {
  const { plan, interrupted } = simulation;
  const [mods, others] = simulation.sides.map(({ variant }) =>
    variant.origin.mods.map(({ name }) => baseName(name.text)),
  );
  const vs = others?.at(-1);
  const sides = simulation.sides.map((side, i) => ({
    ...side,
    label: vs === undefined ? "" : `${i === 0 ? "Without" : "With"} ${vs}`,
  }));
  const [{ report, variant }] = sides;
  const faults = sides.reduce((all, side) => all + side.report.faults, 0);
  const seeds = report.games > 0 ? `, with the seeds ${seedOf(plan, 1)} to ${seedOf(plan, report.games)}` : "";
  const summary = [
    `${counted(report.games, "game")} by the bot ${plan.bot}${seeds}.`,
    ...(interrupted ? ["Stopped early."] : []),
    ...(faults > 0 ? [`The figures leave out ${counted(faults, "game")} that faulted.`] : []),
  ];
  const samples = sides.flatMap(({ label, report, shrunk }, i) =>
    [...Object.entries(report.samples), ...(shrunk ? [["a fault", shrunk.game]] : [])].map(([ending, number]) => ({
      label: label ? `${label}, ${ending}` : String(ending),
      command: `${commands[i]} --sample ${number}`,
    })),
  );
  return {
    title: [variant.game.model.title, ...mods].join(" + ") + (vs === undefined ? "" : `, without and with ${vs}`),
    summary: summary.join(" "),
    sides,
    differences: sides.at(-1)?.differences,
    samples,
  };
}
