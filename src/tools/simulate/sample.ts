/** One simulated game as a script. If it faults, its commands are shrunk to a few that show the fault. */

import { searcherNamed } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import { spell } from "../../engine/play/moves.js";
import type { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted, series } from "../../engine/problems/words.js";
import { stepsPlayed } from "../../engine/scenario/record.js";
import type { Script } from "../../engine/scenario/write.js";
import { Pacer } from "../common/pacer.js";
import { metricsOf } from "../explore/metrics.js";
import { botNamesOf, type Plan, seedOf } from "./plan.js";
import { Lineup } from "./play/lineup.js";
import { type Commands, type Faulting, MOST_COMMANDS, measuringSteps, type ReplaySetup, replay } from "./replay.js";
import { shrink } from "./shrink.js";
import type { Faulted } from "./statistics/tally.js";

/** How far a script goes toward a fault. A scenario has no step for a searching bot's thinking, or for some measures. */
export type Reach = "shows" | "leads" | "starts";

export interface Sample {
  readonly script: Script;
  /** There is at most one of these two. */
  readonly transcript?: readonly string[];
  readonly fault?: Fault;
  readonly warnings: readonly Problem[];
  readonly interrupted: boolean;
}

export interface FaultSample extends Sample {
  readonly reach: Reach;
}

function setupOf(game: CompiledGame, plan: Plan, number: number, pacer: Pacer): ReplaySetup {
  return { game, seed: seedOf(plan, number), metrics: metricsOf(game, plan.metrics), pacer };
}

/** The bots decide as they did in the simulation: in the same seats, from the same generator, with the same horizon. */
function botsCommands({ engine, played }: MatchRunner, plan: Plan, number: number, banned?: number): Commands {
  const lineup = new Lineup(engine, plan);
  const { bots, names, chance } = lineup;
  lineup.sit(number, banned);
  const isOver = (): boolean => engine.hasEnded || played.length >= plan.moves;
  return {
    ponder: () => isOver() || (bots[lineup.turn].ponder?.(chance, plan.moves - played.length) ?? true),
    next: () => (!isOver() && bots[lineup.turn].decide(chance) ? spell(engine.selected()) : undefined),
    asking: () => (bots[lineup.turn].ponder ? undefined : { bot: names[lineup.turn] }),
  };
}

async function shrunkSample(setup: ReplaySetup, number: number, found: Faulting): Promise<FaultSample> {
  const isAhead = found.during === "deciding" && !found.last;
  const { fault, commands, seats, last, during } = isAhead ? found : await shrink(setup, found);
  const steps = [...commands.map((command, i) => ({ as: seats[i], command })), ...(last ? [last] : [])];
  const reach = last || during === "opening" ? "shows" : "leads";
  const about = isAhead
    ? `Simulated game ${number}, up to where a searching bot met a fault in looking ahead.`
    : `A fault from simulated game ${number}, cut down to the steps that ${reach === "shows" ? "show" : "lead to"} it.`;
  return { script: { about, seed: setup.seed, steps }, reach, fault, warnings: [], interrupted: setup.pacer.mustStop };
}

function lineupText(match: MatchRunner, plan: Plan, number: number): string {
  const lineup = new Lineup(match.engine, plan);
  if (lineup.names.length === 1) return `the bot ${lineup.names[0]}`;
  lineup.sit(number);
  return series(
    match.game.seatNames.map((seat, i) => `${lineup.names[lineup.seated[i]]} as ${seat}`),
    "and",
  );
}

/** If it is stopped, the script has the steps so far. It throws a UsageError for a game that is too long to keep. */
export async function sampleOf(
  game: CompiledGame,
  plan: Plan,
  number: number,
  pacer: Pacer = new Pacer(undefined),
): Promise<Sample> {
  const setup = setupOf(game, plan, number, pacer);
  const played = await replay(setup, (match) => botsCommands(match, plan, number));
  if (played.end === "fault") return shrunkSample(setup, number, played);
  const { ending, transcript, warnings } = played.match;
  const steps = stepsPlayed(played.match);
  if (played.end === "too-long") {
    throw new UsageError(
      `game ${number} is still going after ${counted(steps.length, "command")}, and is too long for a scenario. Lower --moves.`,
    );
  }
  const interrupted = played.end === "interrupted";
  const players = lineupText(played.match, plan, number);
  const about = `${interrupted ? "The start of simulated" : "Simulated"} game ${number}, played by ${players}.`;
  return { script: { about, seed: setup.seed, steps, ending }, transcript, warnings, interrupted };
}

/**
 * A script for a game that is known to fault. If that cannot be replayed here, the script has the bot play it, or
 * where a scenario cannot do that, has the commands that there was time for.
 */
export async function faultSample(
  game: CompiledGame,
  plan: Plan,
  faulted: Faulted,
  pacer: Pacer,
): Promise<FaultSample> {
  const { game: number, commands, banned } = faulted;
  const setup = setupOf(game, plan, number, pacer);
  const played =
    commands < MOST_COMMANDS ? await replay(setup, (match) => botsCommands(match, plan, number, banned)) : undefined;
  if (played?.end === "fault") return shrunkSample(setup, number, played);
  const unshrunk = { warnings: [], interrupted: played?.end === "interrupted" };
  const [bot, ...others] = botNamesOf(plan);
  if (others.length > 0 || banned !== undefined || searcherNamed(game.model, bot)) {
    const about = `Only the start of simulated game ${number}, which faults after ${counted(commands, "command")}.`;
    return {
      script: { about, seed: setup.seed, steps: played ? stepsPlayed(played.match) : [] },
      reach: "starts",
      ...unshrunk,
    };
  }
  const moves = Math.min(commands + 1, plan.moves);
  const steps = [...(moves > 0 ? [{ bot, moves }] : []), ...measuringSteps(setup, plan.metrics)];
  const about = `A fault from simulated game ${number}, which was not cut down. Run this to see it.`;
  return { script: { about, seed: setup.seed, steps }, reach: "shows", ...unshrunk };
}
