/** Plays a simulated game, or a part of its commands, in full. */

import type { Expression } from "../../engine/model/expression.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { MatchRunner } from "../../engine/play/match-runner.js";
import { Fault } from "../../engine/problems/fault.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { ScriptStep } from "../../engine/scenario/write.js";
import type { Pacer } from "../common/pacer.js";
import { canBeExpected } from "../explore/metrics.js";

export interface ReplaySetup {
  readonly game: CompiledGame;
  readonly seed: string;
  readonly metrics: ReadonlyMap<string, Expression>;
  readonly pacer: Pacer;
}

/** Where a replay's commands come from. Either function may throw a Fault or a RuleError. */
export interface Commands {
  /** Tells whether the next command is ready. Ask until it is. */
  ponder?(): boolean;
  next(): string | undefined;
  /** The step by which a scenario would ask for the next command, if a scenario can. */
  asking(): ScriptStep | undefined;
}

/** `deciding` is a bot's thinking of its next command. */
type Phase = "opening" | "deciding" | "moving" | "measuring";

/** The commands that were accepted, and the last step, which faulted, if a scenario has a step for that. */
export interface Faulting {
  readonly end: "fault";
  readonly fault: Fault;
  readonly commands: readonly string[];
  /** In a game with seats, the one that sent each command. */
  readonly seats: ReadonlyArray<string | undefined>;
  readonly last?: ScriptStep;
  readonly during: Phase;
}

/** `effort` is the machine's. */
export type Replay = { readonly effort: number } & (
  | Faulting
  | { readonly end: "done" | "interrupted" | "too-long"; readonly match: MatchRunner }
);

/** A match keeps every command and line, so a game that never ends must be given up. */
export const MOST_COMMANDS = 1_000_000;

/** A step that works a formula out, and so meets its fault, if a scenario can. */
function measuringStep(text: string, formula: Expression): ScriptStep | undefined {
  return canBeExpected(formula) ? { expect: `(${text}) == (${text})` } : undefined;
}

/** An `expect` has no `it`, so there is none for a seat's score. */
function scoringStep({ model: { score } }: CompiledGame): ScriptStep | undefined {
  return score && !score.seat ? measuringStep(score.value.at.written.text, score.value) : undefined;
}

/** The steps for these of the metrics, and for the score. */
export function measuringSteps({ game, metrics }: ReplaySetup, texts: readonly string[]): ScriptStep[] {
  const steps = [...metrics].map(([text, formula]) =>
    texts.includes(text) ? measuringStep(text, formula) : undefined,
  );
  return [...steps, scoringStep(game)].flatMap((step) => step ?? []);
}

/** Plays the commands, then measures the game. A fault may come from any of these. */
export async function replay(
  { game, seed, metrics, pacer }: ReplaySetup,
  commandsFor: (match: MatchRunner) => Commands,
): Promise<Replay> {
  const commands: string[] = [];
  const seats: Array<string | undefined> = [];
  let last: ScriptStep | undefined;
  let during: Phase = "opening";
  let match: MatchRunner | undefined;
  let characters = 0;
  const effort = (): number => {
    // The last command's work is added when the next begins.
    match?.engine.beginCommand();
    return match?.engine.effort ?? 0;
  };
  try {
    match = new MatchRunner(game, { seed });
    const source = commandsFor(match);
    for (;;) {
      if (pacer.isDue) await pacer.pause();
      if (pacer.mustStop) return { end: "interrupted", match, effort: effort() };
      last = source.asking();
      during = "deciding";
      if (source.ponder?.() === false) continue;
      const command = source.next();
      during = "moving";
      if (command === undefined) break;
      if (commands.length >= MOST_COMMANDS || characters > LIMITS.saveBytes)
        return { end: "too-long", match, effort: effort() };
      last = { as: match.turn === undefined ? undefined : game.seatNames[match.turn], command };
      const { refused, lines } = match.send(command);
      if (!refused) {
        commands.push(command);
        seats.push(last.as);
      }
      for (const line of lines) characters += line.length + 1;
    }
    during = "measuring";
    for (const [text, formula] of metrics) {
      last = measuringStep(text, formula);
      match.evaluate(formula);
    }
    last = scoringStep(game);
    for (let seat = 0; seat < game.seatCount; seat++) match.engine.score(seat);
    return { end: "done", match, effort: effort() };
  } catch (error) {
    // A searching bot fails in a copy of the game, whose values the match does not have.
    const valuesOf = ({ involved }: RuleError) =>
      match && (last || during !== "deciding") ? match.valuesIn(involved) : [];
    const fault = error instanceof RuleError ? new Fault(error, valuesOf(error), null) : error;
    if (fault instanceof Fault) return { end: "fault", fault, commands, seats, last, during, effort: effort() };
    throw error;
  }
}
