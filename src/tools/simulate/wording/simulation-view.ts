/** A simulation with the headings and labels that a report for people needs. It is plain data, which a worker can send. */

import { counted, series } from "../../../engine/problems/words.js";
import { botNamesOf, type Plan, type Schedule, seedOf } from "../plan.js";
import type { Report } from "../report.js";
import { type BanResult, modsOf, type Simulation, shownSides, type Variant } from "../simulation.js";
import type { SweptGame } from "../simulation-plan.js";
import type { Difference } from "../statistics/differences.js";
import { cautionsOf } from "./caveats.js";
import { type Line, sweepLinesOf } from "./sweep-lines.js";

export interface SideFindings {
  readonly report: Report;
  readonly seatNames: readonly string[];
  readonly hasScore: boolean;
}

/** A game that is worth a look. */
export interface SampleGame {
  readonly label: string;
  /** Counted from 0 over the game itself, each mod, and each swept value. */
  readonly side: number;
  readonly game: number;
}

export interface SimulationView {
  readonly plan: Schedule;
  readonly title: string;
  /** How many games, by which bots, from which seeds. */
  readonly summary: string;
  /** Why the figures may mean little. */
  readonly cautions: readonly string[];
  readonly base: SideFindings;
  readonly mods: ReadonlyArray<SideFindings & { readonly name: string; readonly differences: readonly Difference[] }>;
  readonly sweep: ReadonlyArray<Omit<SweptGame, "variant">>;
  readonly sweepLines: readonly Line[];
  readonly bans: ReadonlyArray<Omit<BanResult, "shrunk">>;
  readonly samples: readonly SampleGame[];
  /** Games that faulted, on any side. */
  readonly faults: number;
}

function findingsOn({ report, variant: { game } }: Variant): SideFindings {
  return { report, seatNames: game.seatNames, hasScore: game.model.score !== undefined };
}

function playersOf(plan: Plan): string {
  const [first, ...others] = botNamesOf(plan);
  if (others.length === 0) return `the bot ${first}`;
  return `the bots ${series(plan.bots, "and")}${plan.rotate ? " in every seat in turn" : ""}`;
}

/** A game for each ending. Of a sweep, that is at the first value that has the ending. No sample has a ban. */
function samplesOf(simulation: Simulation, modNames: readonly string[]): SampleGame[] {
  const { base, mods, sweep, bans } = simulation;
  const sides = [
    mods.length > 0 ? `Without ${series(modNames, "or")}, ` : bans.length > 0 ? "With no ban, " : "",
    ...modNames.map((name) => `With ${name}, `),
    ...sweep.map(({ path, text }) => `With ${path}=${text}, `),
  ];
  const all = [base, ...mods, ...sweep].map(({ report, shrunk }, side) =>
    [...Object.entries(report.samples), ...(shrunk ? [["a fault", shrunk.game] as const] : [])].map(
      ([ending, game]) => ({ ending, label: `${sides[side]}${ending}`, side, game }),
    ),
  );
  const swept = all.slice(1 + mods.length).flat();
  const firsts = swept.filter((one) => one === swept.find(({ ending }) => ending === one.ending));
  return [...(shownSides(simulation).includes(base) ? all.slice(0, 1 + mods.length).flat() : []), ...firsts];
}

/** `modNames` say what sets each of the simulation's `mods` apart from the game. */
export function findingsOf(
  simulation: Simulation,
  modNames: readonly string[] = simulation.mods.map((side) => modsOf(side).at(-1) ?? ""),
): SimulationView {
  const { plan, base, mods, sweep, bans, interrupted } = simulation;
  const { games } = base.report;
  const shown = shownSides(simulation);
  const reports = shown.map(({ report }) => report);
  const otherFaults = shown.includes(base) ? 0 : base.report.faults;
  const faults = [...reports, ...bans].reduce((all, one) => all + one.faults, 0);
  const seeds = games > 0 ? `, with the seeds ${seedOf(plan, 1)} to ${seedOf(plan, games)}` : "";
  const summary = [
    `${counted(games, "game")} by ${playersOf(plan)}${seeds}.`,
    ...(sweep.length > 0 ? [`The same at ${counted(sweep.length, "value")} of ${sweep[0].path}.`] : []),
    ...(bans.length > 0 ? [`The same with each of ${counted(bans.length, "row")} banned.`] : []),
    ...(interrupted ? ["Stopped early."] : []),
    ...(faults > 0 ? [`The figures leave out ${counted(faults, "game")} that faulted.`] : []),
    ...(otherFaults > 0 ? [`Outside the sweep, the game as it is faulted in ${counted(otherFaults, "game")}.`] : []),
  ];
  const compared = mods.length > 0 ? `, without and with ${series(modNames, "or")}` : "";
  const { definitions: _definitions, ...schedule } = plan;
  return {
    plan: schedule,
    title: [base.variant.game.model.title, ...modsOf(base)].join(" + ") + compared,
    summary: summary.join(" "),
    cautions: cautionsOf(simulation),
    base: findingsOn(base),
    mods: mods.map((side, i) => ({ ...findingsOn(side), name: modNames[i], differences: side.differences })),
    sweep: sweep.map(({ path, text, value }) => ({ path, text, value })),
    sweepLines: sweepLinesOf(simulation),
    bans: bans.map(({ shrunk: _shrunk, ...ban }) => ban),
    samples: samplesOf(simulation, modNames),
    faults: faults + otherFaults,
  };
}
