/** Lets bots play many games, and gathers the results. */

import { actionsOf } from "../../engine/model/model.js";
import type { Fault } from "../../engine/problems/fault.js";
import { distinct } from "../../engine/problems/problem.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { baseName } from "../../engine/project/files.js";
import type { Reader } from "../../engine/project/reader.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { writeScenario } from "../../engine/scenario/write.js";
import type { Host } from "../common/host.js";
import { Pacer } from "../common/pacer.js";
import { GRACE_MS } from "../common/progress.js";
import { askedMetrics } from "../explore/metrics.js";
import { bannedRows } from "./bans.js";
import { csvLayout } from "./csv.js";
import { makePlan } from "./make-plan.js";
import type { SimulateRequest } from "./options.js";
import { planForVariant } from "./plan.js";
import { playToEnd } from "./play/run-batches.js";
import { freshPlan, gapOf, REPLAYED, ranked } from "./ranking.js";
import { faultSample, type Reach, type Sample, sampleOf } from "./sample.js";
import type { BanResult, Simulation, SweepVariant, Variant } from "./simulation.js";
import { changePerChoiceOf, differencesOf, scoreChangeOf } from "./statistics/differences.js";
import type { Faulted } from "./statistics/tally.js";
import { sweptGames } from "./sweep.js";
import { type FaultScenario, reportOf } from "./variant-report.js";

/**
 * Plays the same seeds on `loaded` and on each of `modded`, which has one game for each name in the option `vs`.
 * `faults` holds the error behind each of the simulation's fault scenarios. Those name their files through `reader`.
 */
export async function simulate(
  host: Host,
  reader: Reader,
  [loaded, ...modded]: readonly LoadedGame[],
  request: SimulateRequest,
): Promise<{ readonly simulation: Simulation; readonly faults: readonly Fault[] }> {
  const swept = await sweptGames(loaded, request);
  const games = [loaded, ...modded, ...swept.map((one) => one.loaded)];
  const firstSwept = 1 + modded.length;
  const compiled = games.map(({ game }) => game);
  const planned = await makePlan(games, request, host.threads?.cores());
  const csv = request.csvSink && csvLayout(compiled, planned, request.vs, swept);
  const run = await playToEnd(compiled, { ...planned, csv }, request, host.threads);
  const { plan, tallies } = run;

  const pacer = new Pacer(request.signal, GRACE_MS);
  const faults: Fault[] = [];
  const faultScenarios: Array<{ scenario: string; reach: Reach }> = [];
  let interrupted = tallies.variants[0].games < request.games;
  const scenarioFor = async (
    variant: number,
    faulted: Faulted | undefined,
    own = planForVariant(plan, variant),
  ): Promise<FaultScenario | undefined> => {
    if (!faulted) return undefined;
    const sample = await faultSample(compiled[variant], own, faulted, pacer);
    const { script, reach, fault } = sample;
    const commands = script.steps.flatMap(({ command }) => command ?? []);
    const scenario = writeScenario(games[variant].spec, script, { reader, folder: "." });
    interrupted ||= sample.interrupted;
    faultScenarios.push({ scenario, reach });
    if (fault) faults.push(fault);
    return { game: faulted.game, seed: script.seed, commands, scenario, ...(fault && { message: fault.message }) };
  };

  const faultingValue = tallies.variants.findIndex(({ fault }, i) => fault && i >= firstSwept);
  const variants: Variant[] = [];
  for (const [i, game] of compiled.entries()) {
    const tally = tallies.variants[i];
    const fault = i < firstSwept || i === faultingValue ? await scenarioFor(i, tally.fault) : undefined;
    variants.push({
      report: reportOf(game, planForVariant(plan, i), tally, fault),
      botMoves: tally.botMoves,
      stalls: tally.stalls,
      seatNames: game.seatNames,
      hasScore: game.model.score !== undefined,
      hasEndings: game.model.endings.length > 0,
    });
  }

  const points = ranked(
    swept.map(({ settings }, i) => ({ ...variants[firstSwept + i], settings, number: firstSwept + i })),
    plan,
  );
  const sweep: SweepVariant[] = [...points];
  const best = sweep.filter(({ gap }) => typeof gap === "number").slice(0, REPLAYED);
  const numbers = best.map((_, i) => points[i].number);
  const again = numbers.map((number) => compiled[number]);
  let { milliseconds } = run;
  if (best.length > 0 && !interrupted) {
    const replay = await playToEnd(again, freshPlan(plan, numbers), request, host.threads);
    milliseconds += replay.milliseconds;
    for (const [i, tally] of replay.tallies.variants.entries()) {
      const own = planForVariant(replay.plan, i);
      const fault = faultScenarios.length === 0 ? await scenarioFor(numbers[i], tally.fault, own) : undefined;
      const report = reportOf(again[i], own, tally, fault);
      sweep[i] = { ...sweep[i], fresh: { ...report, seed: own.seed, gap: gapOf(report, plan) } };
      interrupted ||= tally.games < request.games;
    }
  }

  const rows = bannedRows(loaded.game.model, plan.ban);
  const faultingBan = tallies.bans.find(({ fault }) => fault);
  const banFault = await scenarioFor(0, faultingBan?.fault);
  const bans = tallies.bans.map(
    (tally, i): BanResult => ({
      row: rows[i].name,
      score: scoreChangeOf(tally),
      chosen: tally.chosen,
      perChoice: changePerChoiceOf(tally),
      unfinished: tally.unfinished / tally.pairs,
      ...(tally.faults > 0 && { faults: tally.faults }),
      ...(tally === faultingBan && { fault: banFault }),
    }),
  );

  // The caller has seen the warnings of the game that it loaded, but not those that a mod of `vs` brings.
  const seen = distinct(loaded.warnings);
  const mods = request.vs.map((mod, i) => {
    const { report, ...variant } = variants[1 + i];
    const warnings = distinct([...seen, ...modded[i].warnings, ...report.warnings]).slice(seen.length);
    const differences = differencesOf(tallies.comparisons[i]);
    return { ...variant, report: { ...report, warnings }, mod, name: baseName(mod), differences };
  });
  const simulation: Simulation = {
    plan,
    title: [loaded.game.model.title, ...loaded.spec.mods.map(({ name }) => baseName(name.text))].join(" + "),
    hasActions: actionsOf(loaded.game.model).length > 0,
    asked: [...new Set(compiled.flatMap((game) => [...askedMetrics(game, plan.metrics).keys()]))],
    base: variants[0],
    mods,
    sweep,
    bans: bans.sort((a, b) => (plan.forces ? -1 : 1) * ((a.score.difference ?? 0) - (b.score.difference ?? 0))),
    faultScenarios,
    warnings: distinct([...tallies.variants, tallies].flatMap(({ warnings }) => warnings)),
    searches: run.batches.searches,
    seconds: milliseconds / 1000,
    interrupted,
  };
  return { simulation, faults };
}

/** Plays only the game of this number, as the simulation played it, and writes it as a scenario. */
export async function simulateOne(
  reader: Reader,
  loaded: LoadedGame,
  number: number,
  request: SimulateRequest,
): Promise<Sample & { readonly scenario: string }> {
  const { vs, sweep, ban, force, csv, csvSink, html } = request;
  if ([...vs, ...sweep, ban, force, csv, csvSink, html].some((option) => option !== undefined))
    throw new UsageError("--sample does not go with --vs, --sweep, --ban, --force, --csv or --html");
  const plan = planForVariant(await makePlan([loaded], { ...request, onEstimate: undefined }), 0);
  const sample = await sampleOf(loaded.game, plan, number, request.signal);
  return { ...sample, scenario: writeScenario(loaded.spec, sample.script, { reader, folder: "." }) };
}
