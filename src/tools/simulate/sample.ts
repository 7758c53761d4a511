/** One simulated game as the script of a scenario. If the game faults, the script has only a few steps that show that. */

import { isBest, searcherNamed } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted, series } from "../../engine/problems/words.js";
import { stepsPlayed } from "../../engine/scenario/record.js";
import type { Script } from "../../engine/scenario/write.js";
import { Pacer } from "../common/pacer.js";
import { botAt, botNamesOf, type Plan } from "./plan.js";
import { MOST_COMMANDS, SimulatedGame } from "./simulated-game.js";
import type { Faulted } from "./statistics/tally.js";

/**
 * How close a script comes to a fault. With `shows`, running it meets the fault. With `leads`, it stops just before,
 * since a scenario has no step for a bot's search or for some metrics. With `starts`, it has only the game's start.
 */
export type Reach = "shows" | "leads" | "starts";

export interface Sample {
  readonly script: Script;
  /** A sample has a transcript or a fault, but never both. */
  readonly transcript?: readonly string[];
  readonly fault?: Fault;
  readonly warnings: readonly Problem[];
  readonly interrupted: boolean;
}

interface FaultSample extends Sample {
  readonly reach: Reach;
}

async function shrunkSample(simulated: SimulatedGame, pacer: Pacer): Promise<FaultSample> {
  const { number, seed, faultedInSearch } = simulated;
  if (!faultedInSearch) await pacer.finish(simulated.shrink());
  const { result, match, accepted, lastStep } = simulated.replay;
  const steps = [...accepted, ...(lastStep ? [lastStep] : [])];
  const reach = lastStep || !match ? "shows" : "leads";
  const about = faultedInSearch
    ? `Simulated game ${number}, up to where a searching bot met a fault in looking ahead.`
    : `A fault from simulated game ${number}, cut down to the steps that ${reach === "shows" ? "show" : "lead to"} it.`;
  return { script: { about, seed, steps }, reach, fault: result as Fault, warnings: [], interrupted: pacer.mustStop };
}

function lineupText({ seatNames }: CompiledGame, plan: Plan, number: number): string {
  if (botNamesOf(plan).length === 1) return `the bot ${plan.bots[0]}`;
  const players = seatNames.map((name, seat) => `${botAt(plan, seat, number)} as ${name}`);
  return series(players, "and");
}

/** If it is stopped, the script has the steps so far. It throws a UsageError for a game that is too long to keep. */
export async function sampleOf(game: CompiledGame, plan: Plan, number: number, signal?: AbortSignal): Promise<Sample> {
  const pacer = new Pacer(signal);
  const simulated = new SimulatedGame(game, plan, number);
  const interrupted = !(await pacer.finish(simulated.play()));
  const { result } = simulated.replay;
  if (result instanceof Fault) return shrunkSample(simulated, pacer);
  const { ending, transcript, warnings } = result;
  const steps = stepsPlayed(result);
  if (simulated.isTooLong) {
    throw new UsageError(
      `game ${number} is still going after ${counted(steps.length, "command")}, and is too long for a scenario. Lower --moves.`,
    );
  }
  const players = lineupText(game, plan, number);
  const about = `${interrupted ? "The start of simulated" : "Simulated"} game ${number}, played by ${players}.`;
  return { script: { about, seed: simulated.seed, steps, ending }, transcript, warnings, interrupted };
}

/**
 * Returns a script for a game that is known to fault. If the game is too long to replay, or the signal comes first, the
 * script has the bot play it. Where a scenario cannot do that, the script has the commands that there was time for.
 */
export async function faultSample(
  game: CompiledGame,
  plan: Plan,
  faulted: Faulted,
  pacer: Pacer,
): Promise<FaultSample> {
  const { game: number, commands, banned } = faulted;
  const simulated = new SimulatedGame(game, plan, number);
  const interrupted = commands < MOST_COMMANDS && !(await pacer.finish(simulated.play(banned)));
  const { seed, replay } = simulated;
  if (replay.result instanceof Fault) return shrunkSample(simulated, pacer);
  const [bot, ...others] = botNamesOf(plan);
  if (others.length > 0 || banned !== undefined || searcherNamed(game.model, bot) || isBest(game.model, bot)) {
    const about = `Only the start of simulated game ${number}, which faults after ${counted(commands, "command")}.`;
    return { script: { about, seed, steps: stepsPlayed(replay.result) }, reach: "starts", warnings: [], interrupted };
  }
  const moves = Math.min(commands + 1, plan.moves);
  const steps = [...(moves > 0 ? [{ bot, moves }] : []), ...simulated.measuringSteps()];
  const about = `A fault from simulated game ${number}, which was not cut down. Run this to see it.`;
  return { script: { about, seed, steps }, reach: "shows", warnings: [], interrupted };
}
