import { type PlainState, plainState } from "../play/plain-state.js";
import type { PlayedCommand } from "../play/played-command.js";
import type { Problem } from "../problems/problem.js";
import { type Failure, showFailure } from "./failure.js";
import type { Run } from "./run.js";

export type StepResult = Pick<PlayedCommand, "command" | "outcome" | "refused" | "lines" | "hint">;

/** What `run --json` prints, and `runScenario` gives. */
export interface ScenarioResult extends PlainState {
  readonly seed: string;
  readonly transcript: readonly string[];
  readonly steps: readonly StepResult[];
  readonly ending: string | null;
  readonly winner: string | null;
  readonly failures: readonly string[];
  /** This is always empty. Only a searching bot gives warnings in play, and a scenario cannot use one. */
  readonly warnings: readonly Problem[];
}

/**
 * Once a command is unknown, later failures only follow from that, so they are dropped, but for other unknown commands.
 */
function withoutEchoes(failures: readonly Failure[]): Failure[] {
  const unknown = failures.filter(({ builtInRefusal }) => builtInRefusal === "unknown_command");
  if (unknown.length === 0) return [...failures];
  const firsts = new Map(unknown.toReversed().map((failure) => [failure.cause, failure]));
  return failures.filter((failure) => failure.step < unknown[0].step || firsts.get(failure.cause) === failure);
}

/**
 * A run's failures, in the order of its steps. A save has only those of its first failing step, as the rest follow from
 * that.
 */
export function failuresOf({ failures, scenario }: Run): Failure[] {
  const sorted = withoutEchoes(failures.toSorted((a, b) => a.step - b.step));
  return scenario.snapshot ? sorted.filter(({ step }) => step === sorted[0].step) : sorted;
}

export function resultOf(run: Run): ScenarioResult {
  const { match, seed, transcript, game } = run;
  return {
    seed,
    transcript,
    steps: (match?.played ?? []).map(({ command, outcome, refused, lines, hint }) => ({
      command,
      outcome,
      refused,
      lines,
      ...(hint ? { hint } : {}),
    })),
    ending: match?.ending ?? null,
    winner: match?.winner ?? null,
    ...plainState(game, match?.engine.state ?? game.layout.start),
    failures: failuresOf(run).map((failure) => showFailure(failure)),
    warnings: [],
  };
}
