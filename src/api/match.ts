/** A match, as the library shows it. */

import type { Expression } from "../engine/model/expression.js";
import { type Plain, toPlain } from "../engine/model/values.js";
import type { CompiledGame } from "../engine/play/compiled-game.js";
import { explainLast } from "../engine/play/explain/explain.js";
import type { Reason } from "../engine/play/explain/tracer.js";
import type { MatchRunner } from "../engine/play/match-runner.js";
import { type PlainState, plainState } from "../engine/play/plain-state.js";
import type { Seating } from "../engine/play/seating.js";
import { LruCache } from "../engine/problems/lru-cache.js";
import type { Problem } from "../engine/problems/problem.js";
import { labelledText } from "../engine/problems/source-text.js";
import type { Reader } from "../engine/project/reader.js";
import type { GameSpec } from "../engine/scenario/game-loader.js";
import { writeSave } from "../engine/scenario/write.js";
import { aString } from "../tools/common/value-types.js";

export interface Reply {
  readonly outcome: string;
  readonly refused: boolean;
  readonly lines: string[];
  /** For a built-in refusal, such as an unknown command, this says what was wrong. */
  readonly hint?: string;
}

export interface Match {
  readonly transcript: string[];
  readonly ending: string | null;
  readonly winner: string | null;
  /** The seat that must decide now, as `evaluate` would give it. It is null with no seats, and after the end. */
  readonly turn: Plain;
  /** It is always empty. Only a searching bot gives warnings in play, and a `Match` has no bots. */
  readonly warnings: Problem[];
  /** It throws a Fault, and changes nothing, if a rule fails. */
  send(command: string): Reply;
  /** An entity is given as its key, and `none` as null. It throws a ContentError for a bad formula. */
  evaluate(formula: string): Plain;
  legalMoves(): string[];
  /** Takes back the last move, and tells whether there was one. */
  undo(): boolean;
  /**
   * Explains the last action, whether it was made, refused or faulted. Before any action, it explains the opening. The
   * reasons are those that `run --why --json` prints for a step.
   */
  why(): Reason[];
  /** The variables and the tables, as `run --json` gives them. */
  state(): PlainState;
  /** The save, as YAML text. */
  save(): string;
}

const MOST_FORMULAS = 200;

/** The matches of one game share the formulas that they have checked lately. */
const checkedFormulas = new WeakMap<CompiledGame, LruCache<Expression>>();

function checked(game: CompiledGame, formula: string): Expression {
  const formulas = checkedFormulas.get(game) ?? new LruCache<Expression>(MOST_FORMULAS);
  checkedFormulas.set(game, formulas);
  return formulas.get(formula) ?? formulas.set(formula, game.formula(labelledText("evaluate", formula)));
}

/** The arguments after `match` are only for its saves. */
export function publicMatch(match: MatchRunner, spec: GameSpec, reader: Reader, seating?: Seating): Match {
  return {
    get transcript() {
      return [...match.transcript];
    },
    get ending() {
      return match.ending;
    },
    get winner() {
      return match.winner;
    },
    get turn() {
      const { seats } = match.game.model;
      return seats && match.turn !== undefined ? toPlain(seats.values[match.turn], seats.type) : null;
    },
    warnings: [],
    send(command) {
      aString.check(command, "send: the command");
      const { outcome, refused, lines, hint } = match.send(command);
      return { outcome, refused, lines: [...lines], ...(hint ? { hint } : {}) };
    },
    evaluate(formula) {
      aString.check(formula, "evaluate: the formula");
      const expression = checked(match.game, formula);
      return toPlain(match.evaluate(expression), expression.type);
    },
    legalMoves: () => match.legalCommands(),
    undo: () => match.undo() !== undefined,
    why: () =>
      explainLast(match)
        .at(-1)
        ?.moves.flatMap(({ reasons }) => reasons) ?? [],
    state: () => plainState(match.game, match.engine.state),
    save: () => writeSave(spec, match, { reader }, seating),
  };
}
