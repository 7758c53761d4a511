/** A match, as the library shows it. */
import type { Reader } from "../content/reader.js";
import type { Game as CheckedGame } from "../engine/game.js";
import type { Match as EngineMatch } from "../engine/match.js";
import { type Plain, toPlain } from "../formula/literals.js";
import type { Term } from "../formula/term.js";
import { writtenAs } from "../problems/written.js";
import type { Origin } from "../scenario/games.js";
import { writeSave } from "../scenario/write.js";
import { aString } from "./arguments.js";

export interface Reply {
  readonly outcome: string;
  readonly refused: boolean;
  readonly lines: string[];
  /** With a built-in refusal: what was wrong. */
  readonly hint?: string;
}

export interface Match {
  readonly transcript: string[];
  readonly ending: string | null;
  readonly winner: string | null;
  /** It throws a Fault, and changes nothing, if a rule fails. */
  send(command: string): Reply;
  /** An entity is given as its key, and `none` as null. It throws a ContentError for a bad formula. */
  evaluate(formula: string): Plain;
  legalMoves(): string[];
  /** Takes back the last move, and tells whether there was one. */
  undo(): boolean;
  /** The save, as YAML text. */
  save(): string;
}

/** What a save says besides the match itself. */
interface SaveContext {
  readonly origin: Origin;
  readonly reader: Reader;
  readonly opponent?: string;
}

/** The matches of one game share the formulas that they have checked. */
const checkedFormulas = new WeakMap<CheckedGame, Map<string, Term>>();

function checked(game: CheckedGame, formula: string): Term {
  const formulas = checkedFormulas.get(game) ?? new Map<string, Term>();
  const term = formulas.get(formula) ?? game.formula(writtenAs("evaluate", formula));
  checkedFormulas.set(game, formulas.set(formula, term));
  return term;
}

export function publicMatch(match: EngineMatch, { origin, reader, opponent }: SaveContext): Match {
  return {
    get transcript() {
      return [...match.transcript];
    },
    get ending() {
      return match.ending;
    },
    get winner() {
      return match.machine.winner;
    },
    send(command) {
      aString(command, "send: the command");
      const { outcome, refused, lines, hint } = match.send(command);
      return { outcome, refused, lines: [...lines], ...(hint ? { hint } : {}) };
    },
    evaluate(formula) {
      aString(formula, "evaluate: the formula");
      const term = checked(match.game, formula);
      return toPlain(match.evaluate(term), term.type);
    },
    legalMoves: () => match.legalMoves(),
    undo: () => match.undo() !== undefined,
    save: () => writeSave(origin, match, { reader }, opponent),
  };
}
