/** A simulation with the headings and labels that a report for people needs. */
import { botNamesOf, type Plan, seedOf } from "../analysis/simulate/plan.js";
import { baseName } from "../content/find.js";
import { counted, series } from "../problems/words.js";
import { cautionsOf } from "./cautions.js";
import type { ShrunkFault, Side, Simulation } from "./simulation.js";
import { type Line, sweepLinesOf } from "./sweep-lines.js";

export interface Findings extends Simulation {
  readonly title: string;
  /** How many games, by which bots, from which seeds. */
  readonly summary: string;
  /** Why the figures may mean little. */
  readonly cautions: readonly string[];
  /** Of each of `mods`. */
  readonly modNames: readonly string[];
  readonly samples: ReadonlyArray<{ readonly label: string; readonly command: string }>;
  readonly sweepLines: readonly Line[];
  /** Games that faulted, on any side, and those of them that were cut down. */
  readonly faults: number;
  readonly shrunk: readonly ShrunkFault[];
}

function modsOf({ variant }: Side): string[] {
  return variant.origin.mods.map(({ name }) => baseName(name.text));
}

function playersOf(plan: Plan): string {
  const [first, ...others] = botNamesOf(plan);
  if (others.length === 0) return `the bot ${first}`;
  return `the bots ${series(plan.bots, "and")}${plan.rotate ? " in every seat in turn" : ""}`;
}

/** A game for each ending. Of a sweep, that is at the first value that has the ending. No sample has a ban. */
function samplesOf(
  { base, mods, sweep, bans }: Simulation,
  modNames: readonly string[],
  commands: readonly string[],
): Findings["samples"] {
  const sides = [
    mods.length > 0 ? `Without ${series(modNames, "or")}, ` : bans.length > 0 ? "With no ban, " : "",
    ...modNames.map((name) => `With ${name}, `),
    ...sweep.map(({ path, text }) => `With ${path}=${text}, `),
  ];
  const all = [base, ...mods, ...sweep].map(({ report, shrunk }, i) =>
    [...Object.entries(report.samples), ...(shrunk ? [["a fault", shrunk.game]] : [])].map(([ending, number]) => ({
      ending,
      label: `${sides[i]}${ending}`,
      command: `${commands[i]} --sample ${number}`,
    })),
  );
  const swept = all.slice(1 + mods.length).flat();
  const firsts = swept.filter((one) => one === swept.find(({ ending }) => ending === one.ending));
  const isSweepAlone = sweep.length > 0 && mods.length + bans.length === 0;
  return [...(isSweepAlone ? [] : all.slice(0, 1 + mods.length).flat()), ...firsts];
}

/** `commands` has, for the game, each mod and each swept value, the command that simulates it, to which `--sample` can be added. */
export function findingsOf(simulation: Simulation, commands: readonly string[]): Findings {
  const { plan, base, mods, sweep, bans, interrupted } = simulation;
  const { games } = base.report;
  const modNames = mods.map((side) => modsOf(side).at(-1) ?? "");
  const sides = [base, ...mods, ...sweep];
  const faults = [...sides.map(({ report }) => report), ...bans].reduce((all, one) => all + one.faults, 0);
  const seeds = games > 0 ? `, with the seeds ${seedOf(plan, 1)} to ${seedOf(plan, games)}` : "";
  const summary = [
    `${counted(games, "game")} by ${playersOf(plan)}${seeds}.`,
    ...(sweep.length > 0 ? [`The same at ${counted(sweep.length, "value")} of ${sweep[0].path}.`] : []),
    ...(bans.length > 0 ? [`The same with each of ${counted(bans.length, "row")} banned.`] : []),
    ...(interrupted ? ["Stopped early."] : []),
    ...(faults > 0 ? [`The figures leave out ${counted(faults, "game")} that faulted.`] : []),
  ];
  const compared = mods.length > 0 ? `, without and with ${series(modNames, "or")}` : "";
  return {
    ...simulation,
    title: [base.variant.game.model.title, ...modsOf(base)].join(" + ") + compared,
    summary: summary.join(" "),
    cautions: cautionsOf(simulation),
    modNames,
    samples: samplesOf(simulation, modNames, commands),
    sweepLines: sweepLinesOf(simulation),
    faults,
    shrunk: [...sides, ...bans].flatMap(({ shrunk }) => shrunk ?? []),
  };
}
