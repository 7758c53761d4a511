/**
 * With `--no-given`, a mutant stands for a student's program, and is judged as `mark` would judge that. It is sent the
 * commands and the draws of the right game, and only what it prints counts. It has no invariants or bounds to stop it.
 */
import type { Value } from "../../../engine/model/types.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { Engine } from "../../../engine/play/engine.js";
import { MatchRunner } from "../../../engine/play/match-runner.js";
import { Fault, type FaultCode } from "../../../engine/problems/fault.js";
import { memoize } from "../../../engine/problems/memoize.js";
import { singleSpaced } from "../../../engine/problems/words.js";
import { textOf } from "../../../engine/scenario/transcript.js";
import { boardRowsAmong, withoutSpaces } from "../../common/spacing.js";
import { type Edit, editedGame } from "../rewrite.js";
import { replayDraws } from "./draws.js";

/** What a program is handed. */
interface Input {
  readonly commands: readonly string[];
  readonly draws: readonly Value[];
}

export interface Exercise extends Input {
  /** What a right program prints: first as it starts, and then for each command. */
  readonly expected: readonly string[];
  /** The lines in which spaces count, each without its spaces. */
  readonly boardRows: ReadonlySet<string>;
}

/** These faults would stop a program in any language. After another, we cannot tell what a program would print. */
const CRASHES: readonly FaultCode[] = ["division-by-zero", "no-field", "no-item", "bad-roll", "limit"];

/** The game without its invariants and the bounds of its state. */
export const withoutChecks = memoize((game: CompiledGame): CompiledGame => {
  const { invariants, variables, tables } = game.model;
  const fields = tables.flatMap((table) => [...table.fields.values()]);
  return editedGame(game, [
    [invariants, []],
    ...variables.map((variable): Edit => [variable, { ...variable, bounds: undefined }]),
    ...fields.map((field): Edit => {
      const owners = new Map([...field.owners.keys()].map((kind) => [kind, undefined]));
      return [field, { ...field, owners }];
    }),
  ]);
}, new WeakMap());

/** Blank lines do not count, and nor does the width of a gap, except in a row of a board. */
function printedText(lines: readonly string[], boardRows: ReadonlySet<string>): string {
  const compared = lines.map((line) => (boardRows.has(withoutSpaces(line)) ? line : singleSpaced(line)));
  return textOf(compared.filter((line) => line !== ""));
}

export class MarkedProgram {
  readonly engine: Engine;
  /** How many commands it has been sent, with one more for each start. */
  steps = 0;

  constructor(private readonly game: CompiledGame) {
    this.engine = new Engine(game, "play");
  }

  /** Takes this program for the right one. It must not fault on the input. */
  exerciseFor(input: Input): Exercise {
    const replies = [...this.output(input)];
    const boardRows = new Set([...boardRowsAmong(replies.flat())].map(withoutSpaces));
    return { ...input, boardRows, expected: replies.map((lines) => printedText(lines, boardRows)) };
  }

  /**
   * Returns the step from which the output is wrong, if it is. A line that only comes a step early or late is not
   * wrong, since `mark` sees the output as a whole.
   */
  wrongFrom(exercise: Exercise): number | undefined {
    const output = this.output(exercise);
    let [wanted, printed, from] = ["", "", 0];
    for (const [step, text] of exercise.expected.entries()) {
      wanted += text;
      try {
        printed += printedText(output.next().value ?? [], exercise.boardRows);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        if (!CRASHES.includes(error.code)) return undefined;
      }
      if (wanted === printed) [wanted, printed, from] = ["", "", step + 1];
      else if (!wanted.startsWith(printed) && !printed.startsWith(wanted)) break;
    }
    return wanted === printed ? undefined : from;
  }

  private *output({ commands, draws }: Input): Generator<readonly string[], undefined> {
    this.steps++;
    const match = new MatchRunner(this.game, { seed: "", engine: this.engine, chance: replayDraws(draws) });
    yield [...match.transcript];
    for (const command of commands) {
      this.steps++;
      yield match.send(command).lines;
    }
  }
}
