/** Looks for a way to a goal, and makes the JSON report of the answer. */

import { hasChance } from "../../engine/model/facts.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { MatchRunner } from "../../engine/play/match-runner.js";
import { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import { stepsPlayed } from "../../engine/scenario/record.js";
import type { Script } from "../../engine/scenario/write.js";
import { type Host, memoryBudget } from "../common/host.js";
import type { Resolved } from "../common/options.js";
import { Pacer } from "../common/pacer.js";
import { GRACE_MS } from "../common/progress.js";
import { canBeExpected } from "../explore/metrics.js";
import { Replay } from "../explore/replay.js";
import { goalOf } from "./goal.js";
import type { SOLVE_OPTIONS } from "./options.js";
import { Search, type SearchTask, type Stop } from "./search.js";

/** What `solve --json` prints. */
export interface SolveReport {
  readonly found: boolean;
  readonly commands: readonly string[];
  readonly shortest: boolean;
  readonly states: number;
  /** Whether "not found" is a proof, within the moves. */
  readonly exhaustive: boolean;
  readonly stop: Stop;
  readonly seed: string;
  readonly chance: boolean;
  readonly fault?: { readonly message: string; readonly commands: readonly string[] };
  /** It is always empty. Only a searching bot gives warnings in play, and `solve` uses none. */
  readonly warnings: readonly Problem[];
}

export interface SolveResult {
  readonly report: SolveReport;
  /** No way is shorter than this many moves. */
  readonly atLeast: number;
  readonly fault?: Fault;
  /** The way as a test, if one was found and has been played in full. */
  readonly test?: { readonly script: Script; readonly transcript: readonly string[] };
}

interface SearchProgress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (states: number, depth: number) => void;
}

/** Writes the way as a scenario that checks the goal, as far as a scenario can. `text` is the goal as it was given. */
function scriptOf(match: MatchRunner, goal: SearchTask["goal"], text: string): Script {
  const { seed, ending, winner } = match;
  const script = { about: `A way to ${text}.`, seed, steps: stepsPlayed(match), ending };
  if (typeof goal === "number") return script;
  if (!canBeExpected(goal)) return { ...script, winner: winner ?? "none" };
  return { ...script, steps: [...script.steps, { expect: text }] };
}

/** It throws a ContentError for a bad formula. */
export async function solve(
  host: Host,
  game: CompiledGame,
  options: Resolved<typeof SOLVE_OPTIONS> & SearchProgress,
): Promise<SolveResult> {
  const { moves, states, signal, onProgress } = options;
  const seed = String(options.seed).normalize("NFC");
  const goal = goalOf(game, options.goal);
  const toward = options.toward === undefined ? undefined : game.measure(labelledText("--toward", options.toward));
  const memory = memoryBudget(await host.memory(), toward !== undefined);
  const search = new Search(game, { goal, toward, seed, moves, states, memory });
  const statesSeen = (): number => Math.min(search.states.count, states);
  const reportProgress = (): void => onProgress?.(statesSeen(), search.frontier.depth + 1);
  let stop: Stop;
  let fault: Fault | undefined;
  try {
    stop = search.begin() ?? (await new Pacer(signal).finish(search.run(), reportProgress)) ?? "interrupted";
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    stop = "fault";
    fault = new Fault(error, [], null);
  }
  reportProgress();

  const found = stop === "found";
  const commands = found || fault ? search.commands() : [];
  const atLeast = found && commands.length === 0 ? 0 : toward ? 1 : search.frontier.depth + 1;
  function* script(match: MatchRunner): Generator<string> {
    yield* commands;
    if (found) return;
    // No command faulted, so the fault is in something else that the search does in each state.
    for (const formula of [goal, toward]) if (typeof formula === "object") match.evaluate(formula);
    match.legalMoves();
  }
  // A replay in a full match gives the way's transcript, or the fault's values.
  const played =
    (found || fault) && (await new Pacer(signal, GRACE_MS).finish(new Replay(game, { seed }).play(script)));
  if (played instanceof Fault) fault = played;
  const report: SolveReport = {
    found,
    commands: found ? commands : [],
    shortest: found && commands.length <= atLeast,
    states: statesSeen(),
    exhaustive: stop === "exhausted" || (stop === "moves" && !toward),
    stop,
    seed,
    chance: hasChance(game.model),
    ...(fault && { fault: { message: fault.message, commands } }),
    warnings: [],
  };
  if (!found || !(played instanceof MatchRunner)) return { report, atLeast, fault };
  return { report, atLeast, test: { script: scriptOf(played, goal, options.goal), transcript: played.transcript } };
}
