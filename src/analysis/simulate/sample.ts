/** One simulated game as a script. If it faults, its commands are shrunk to a few that show the fault. */
import type { Game } from "../../play/game.js";
import type { Fault } from "../../problems/fault.js";
import type { Problem } from "../../problems/problem.js";
import { UsageError } from "../../problems/usage-error.js";
import { counted } from "../../problems/words.js";
import type { Script } from "../../scenario/write.js";
import { Pacer } from "../pacer.js";
import { metricsOf, type Plan, seedOf } from "./plan.js";
import { type Faulting, MOST_COMMANDS, measuringStep, type Replay, type ReplaySetup, replay } from "./replay.js";
import { shrink } from "./shrink.js";
import type { Tally } from "./tally.js";

export interface Sample {
  readonly script: Script;
  /** There is at most one of these two. */
  readonly transcript?: readonly string[];
  readonly fault?: Fault;
  readonly warnings: readonly Problem[];
  readonly interrupted: boolean;
}

function setupOf(game: Game, plan: Plan, number: number, pacer: Pacer): ReplaySetup {
  return { game, seed: seedOf(plan, number), bot: plan.bot, metrics: metricsOf(game, plan), pacer };
}

function playByBot(setup: ReplaySetup, { moves, bot }: Plan): Promise<Replay> {
  return replay(setup, (match) => (match.played.length < moves ? match.botCommand(bot) : undefined));
}

async function shrunkSample(setup: ReplaySetup, number: number, found: Faulting): Promise<Sample> {
  const { fault, commands, last } = await shrink(setup, found);
  const steps = [...commands.map((command) => ({ command })), ...(last ? [last] : [])];
  const about = `A fault from simulated game ${number}, cut down to the steps that show it.`;
  return { script: { about, seed: setup.seed, steps }, fault, warnings: [], interrupted: setup.pacer.mustStop };
}

/** If it is stopped, the script has the steps so far. It throws a UsageError for a game that is too long to keep. */
export async function sampleOf(
  game: Game,
  plan: Plan,
  number: number,
  pacer: Pacer = new Pacer(undefined),
): Promise<Sample> {
  const setup = setupOf(game, plan, number, pacer);
  const played = await playByBot(setup, plan);
  if (played.end === "fault") return shrunkSample(setup, number, played);
  const { played: steps, ending, transcript, warnings } = played.match;
  if (played.end === "too-long") {
    throw new UsageError(
      `game ${number} is still going after ${counted(steps.length, "command")}, and is too long for a scenario. Lower --moves.`,
    );
  }
  const interrupted = played.end === "interrupted";
  const about = `${interrupted ? "The start of simulated" : "Simulated"} game ${number}, played by the bot ${plan.bot}.`;
  return { script: { about, seed: setup.seed, steps, ending }, transcript, warnings, interrupted };
}

/** A script for a game that is known to fault. If that cannot be replayed here, the script has the bot play it. */
export async function faultSample(
  game: Game,
  plan: Plan,
  { game: number, commands }: NonNullable<Tally["fault"]>,
  pacer: Pacer,
): Promise<Sample> {
  const setup = setupOf(game, plan, number, pacer);
  const played = commands < MOST_COMMANDS ? await playByBot(setup, plan) : undefined;
  if (played?.end === "fault") return shrunkSample(setup, number, played);
  const moves = Math.min(commands + 1, plan.moves);
  const steps = [...(moves > 0 ? [{ bot: plan.bot, moves }] : []), ...plan.metrics.map(measuringStep)];
  const about = `A fault from simulated game ${number}, which was not cut down. Run this to see it.`;
  return { script: { about, seed: setup.seed, steps }, warnings: [], interrupted: played?.end === "interrupted" };
}
