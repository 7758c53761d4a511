/** The title, the summary and the list of sample games, which the terminal and the page both show. */

import { counted, series } from "../../../engine/problems/words.js";
import { sum } from "../../common/sum.js";
import { type RunEstimate, SIMULATE_OPTIONS, type SimulateRequest } from "../options.js";
import { botNamesOf, type Plan, seedOf } from "../plan.js";
import { allVariants, cutGames, type Simulation, settingsOf, shownVariants, sweptPaths } from "../simulation.js";

/** A game that is worth a look, such as the first one with each ending. */
export interface SampleGame {
  readonly label: string;
  readonly variant: number;
  readonly game: number;
}

export function modNamesOf({ mods }: Simulation): string {
  return series(
    mods.map(({ name }) => name),
    "or",
  );
}

export function titleOf(simulation: Simulation): string {
  return simulation.title + (simulation.mods.length > 0 ? `, without and with ${modNamesOf(simulation)}` : "");
}

function playersOf(plan: Plan): string {
  const [first, ...others] = botNamesOf(plan);
  if (others.length === 0) return `the bot ${first}`;
  return `the bots ${series(plan.bots, "and")}${plan.rotate ? " in every seat in turn" : ""}`;
}

/** Says how many games were played, by which bots, and from which seeds. */
export function summaryOf(simulation: Simulation): string {
  const { plan, base, sweep, bans, interrupted } = simulation;
  const { games } = base.report;
  const shown = shownVariants(simulation);
  const otherFaults = shown.includes(base) ? 0 : base.report.faults;
  const reports = [...shown.map(({ report }) => report), ...sweep.flatMap(({ fresh }) => fresh ?? []), ...bans];
  const faults = sum(reports.map((one) => one.faults ?? 0));
  const paths = sweptPaths(simulation);
  const values = counted(sweep.length, paths.length > 1 ? "combination" : "value");
  const seeds = games > 0 ? `, with the seeds ${seedOf(plan, 1)} to ${seedOf(plan, games)}` : "";
  return [
    `${counted(games, "game")} by ${playersOf(plan)}${seeds}.`,
    ...(sweep.length > 0 ? [`The same at ${values} of ${series(paths, "and")}.`] : []),
    ...(bans.length > 0
      ? [`The same with each of ${counted(bans.length, "row")} ${plan.forces ? "forced" : "banned"}.`]
      : []),
    ...(interrupted ? ["Stopped early."] : []),
    ...(faults > 0 ? [`The figures leave out ${counted(faults, "game")} that faulted.`] : []),
    ...(otherFaults > 0 ? [`Outside the sweep, the game as it is faulted in ${counted(otherFaults, "game")}.`] : []),
  ].join(" ");
}

function basePrefix(simulation: Simulation): string {
  const { plan, mods, bans } = simulation;
  if (mods.length > 0) return `Without ${modNamesOf(simulation)}, `;
  return bans.length > 0 ? `With no ${plan.forces ? "row forced" : "ban"}, ` : "";
}

/** Picks a game for each ending. In a sweep, it is from the first value that has the ending. No sample has a ban. */
export function samplesOf(simulation: Simulation): SampleGame[] {
  const { base, mods, sweep } = simulation;
  const prefixes = [
    basePrefix(simulation),
    ...mods.map(({ name }) => `With ${name}, `),
    ...sweep.map((point) => `With ${series(settingsOf(point), "and")}, `),
  ];
  const all = allVariants(simulation).map(({ report: { samples, fault } }, variant) =>
    [...Object.entries(samples), ...(fault ? [["a fault", fault.game] as const] : [])].map(([ending, game]) => ({
      ending,
      label: `${prefixes[variant]}${ending}`,
      variant,
      game,
    })),
  );
  const swept = all.slice(1 + mods.length).flat();
  const firsts = swept.filter((one) => one === swept.find(({ ending }) => ending === one.ending));
  return [...(shownVariants(simulation).includes(base) ? all.slice(0, 1 + mods.length).flat() : []), ...firsts];
}

/** Returns the words of the command that prints a sample. `name` and `flags` are those that the simulation was run with. */
export function sampleCommand(
  simulation: Simulation,
  { variant, game }: SampleGame,
  name: string,
  flags: SimulateRequest & { readonly mod?: readonly string[]; readonly set?: readonly string[] },
): string[] {
  const { mod = [], set = [], bot, rotate, seed, metric, track } = flags;
  const played = allVariants(simulation)[variant];
  const ownMod = simulation.mods.filter((one) => one === played).map((one) => one.mod);
  const ownValue = simulation.sweep.filter((one) => one === played).flatMap(settingsOf);
  // A sample is played alone, so it must be told where this run cut its games.
  const moves = cutGames(played) > 0 ? played.report.moveLimit : flags.moves;
  const each = (flag: string, values: readonly string[]): string[] => values.flatMap((value) => [flag, value]);
  return [
    "rulebook",
    "simulate",
    name,
    ...each("--mod", [...mod, ...ownMod]),
    ...each("--set", [...set, ...ownValue]),
    ...(bot.every((one) => SIMULATE_OPTIONS.bot.default.includes(one)) ? [] : each("--bot", bot)),
    ...(rotate ? ["--rotate"] : []),
    ...(seed === SIMULATE_OPTIONS.seed.default ? [] : ["--seed", String(seed)]),
    ...(moves === undefined ? [] : ["--moves", String(moves)]),
    ...each("--metric", metric),
    ...each("--track", track),
    "--sample",
    String(game),
  ];
}

function duration(seconds: number): string {
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ] as const;
  const [unit, length] = units.find(([, one]) => seconds >= 2 * one) ?? ["second", 1];
  return counted(Number(Math.round(seconds / length).toPrecision(2)), unit);
}

export function estimateText({ seconds, games }: RunEstimate): string {
  const advice =
    games > 0
      ? `With --games ${games} it would take under a minute.`
      : "Even one game will take about a minute or more.";
  return `This will take about ${duration(seconds)}. ${advice}`;
}
