/** Checks `turn`, `seats` and `score`, and the formulas that name seats, which are `to` and `seen_by`. */

import type { Node } from "../../content/nodes.js";
import { replacingValue } from "../../content/yaml/parse.js";
import type { Expression } from "../../model/expression.js";
import type { Score, Seats } from "../../model/model.js";
import {
  aType,
  BOOL,
  type Enum,
  entitiesOf,
  isList,
  type Kind,
  listOf,
  NO_ENTITY,
  NONE,
  NOTHING,
  NUMBER,
  TEXT,
  type Type,
  unify,
  type Value,
} from "../../model/types.js";
import { showValue } from "../../model/values.js";
import { type Place, textAt } from "../../problems/place.js";
import { CheckError, quietly } from "../../problems/problems.js";
import { type Rewrite, rewrite, type SourceText, type Span, whole } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import { inQuotes } from "../../problems/yaml-quoting.js";
import { reject, type Syntax, type SyntaxOf } from "../../syntax/syntax.js";
import type { Context } from "../context.js";
import { readData } from "../data/values.js";
import { keyAdvice } from "../formulas/convert.js";
import { checkFormula, checkQuery, checkText, forbidSideEffects, syntaxOf } from "../formulas/formulas.js";
import { rejectMismatch } from "../formulas/mismatch.js";
import type { Checker } from "../formulas/scope.js";
import { enumOfWords } from "../formulas/untyped-words.js";

const TURN_ADVICE = "Give the players a table or an enum, and name here a variable that holds the one to decide.";

/** Authors may guess at these words for `seen_by`, so each gets its own advice. */
const NOBODY = /^(nobody|no_?one|hidden|secret|false|no)$/i;
const EVERYBODY = /^(all|every(one|body)|public|true|yes)$/i;

/** Reports a key that needs seats in a game with no `turn`. Only the first such key is reported. */
export function reportNoTurn(context: Context, at: Place, key: string): void {
  if (context.declarations.turn || context.missesTurn) return;
  context.missesTurn = true;
  const hint = "Add a line such as 'turn: player', which gives the seat that must decide now.";
  const message = `${quote(key)} needs a game with a 'turn'`;
  context.problems.add({ code: "missing-key", at, message, hint, missing: "turn" });
}

/** Gives a checker in which reading `it` is an error, for `score` and `guess` in a game with no seats. */
export function withNoSeat(context: Context, checker: Checker): Checker {
  const read = (at: Span): never => {
    reportNoTurn(context, at.written, "it");
    throw new CheckError();
  };
  return checker.with(new Map([["it", { read }]]));
}

/** Gives a view's checker, in which `it` is the seat that asks, if the game has a `turn`. */
export function withAsker(context: Context, checker: Checker): Checker {
  const { seats, declarations } = context;
  if (!seats) return declarations.turn ? withNoSeat(context, checker) : checker;
  const read = (at: Span): Expression => ({ is: "seat", type: seats.type, at, who: "asker" });
  return checker.with(new Map([["it", { read }]]));
}

/** Gives a checker that knows `mover`, unless the game has a name of its own that is spelled so. */
export function withMover(context: Context, checker: Checker): Checker {
  const { seats, declarations } = context;
  if (!declarations.turn || checker.scope.find("mover")) return checker;
  const read = (at: Span): Expression => {
    // The mistake in `turn` has been reported already.
    if (!seats) throw new CheckError();
    return { is: "seat", type: seats.type, at, who: "mover" };
  };
  return checker.with(new Map([["mover", { read }]]));
}

function readSeats(written: Node, type: Type): Value[] {
  const [first] = written.is === "list" ? written.items : [];
  if (first?.is === "scalar" && written.is === "list" && /\sfor\s.+\sin\s/.test(first.text)) {
    const quoted = inQuotes(textAt(written));
    const hint = replacingValue(written, quoted, `It needs quotes: seats: ${quoted}`);
    throw new CheckError({ code: "wrong-shape", at: written, message: "YAML reads this formula as a list", hint });
  }
  const values = readData(written, listOf(type)) as Value[];
  values.forEach((value, i) => {
    const at = written.is === "list" ? written.items[i] : written;
    const name = quote(showValue(value, type));
    if (type.is === "entity" && value === NO_ENTITY)
      throw new CheckError({ code: "bad-value", at, message: "none cannot be a seat" });
    if (values.indexOf(value) < i) throw new CheckError({ code: "duplicate", at, message: `${name} has two seats` });
  });
  return values;
}

function seatTypeOf(turn: Expression): Kind | Enum {
  const type = isList(turn.type) ? turn.type.of : turn.type;
  if (type.is === "entity" || type.is === "enum") return type;
  const hint =
    type === TEXT
      ? "Declare its words as an enum, and give the variable or the rule that enum as its 'type'."
      : TURN_ADVICE;
  const message = `'turn' must give an entity or an enum's word, or a list of those, and this is ${aType(turn.type)}`;
  return rejectMismatch([[turn, undefined]], turn.at, message, hint);
}

/** `seats: 4` and `seats: Ann, Bob` are not meant as formulas, so they get advice of their own. */
function checkSeatsFormula(checker: Checker, written: SourceText, type: Type): Expression {
  if (/^\d+$|^[^([]*,/.test(written.text)) {
    const hint = "Name each, as in 'seats: [Ann, Bob]'. For all that 'turn' can give, leave 'seats' out.";
    reject("wrong-type", whole(written), "'seats' must be a list, or a formula that gives one", hint);
  }
  const formula = checkFormula(checker, written, listOf(type));
  forbidSideEffects([formula], "'seats'");
  return formula;
}

/** Nothing tells `turn` which enum to expect, so in `turn: "['A', 'B']"` the words themselves do. */
function checkTurn(context: Context, checker: Checker): Expression | undefined {
  const written = context.declarations.turn;
  // This trial is of a copy, so that an editor learns only what the real check expects.
  const trial = written && quietly(() => checkFormula(checker, { ...written }));
  const seat = trial && enumOfWords(trial, context.enums);
  if (seat) context.usedTypes.add(seat);
  const type = seat && (isList(trial.type) ? listOf(seat) : seat);
  return checkQuery(context, checker, written, type, "'turn'");
}

export function checkSeats(context: Context, checker: Checker): Seats | undefined {
  const written = context.declarations.seats;
  if (written) reportNoTurn(context, written, "seats");
  const turn = checkTurn(context, checker);
  const type = turn && context.attempt(turn.at.written, () => seatTypeOf(turn));
  if (!turn || !type) return undefined;
  const everyone = type.is === "enum" ? [...type.words.keys()] : entitiesOf(type);
  if (written?.is === "scalar") {
    const formula = context.attempt(written, () => checkSeatsFormula(checker, written, type));
    return { type, values: everyone, formula, turn };
  }
  return context.attempt(turn.at.written, () => {
    const values = written ? readSeats(written, type) : everyone;
    if (values.length > 0) return { type, values, turn };
    // The table's rows may have been left out for a mistake that is reported already.
    if (!written && context.problems.failed) throw new CheckError();
    throw new CheckError({ code: "bad-definition", at: written ?? turn.at.written, message: "this game has no seat" });
  });
}

export function checkScore(context: Context, checker: Checker): Score | undefined {
  const { seats, declarations } = context;
  const { score, turn } = declarations;
  if (score && turn && !seats) context.skippedTexts.push(score.text);
  if (!score || (turn && !seats)) return undefined;
  const seat = seats && context.local("it", seats.type, whole(score));
  const inner = seat ? checker.with([seat]) : withNoSeat(context, checker);
  const value = checkQuery(context, inner, score, NUMBER, "'score'");
  return value && { seat, value };
}

function audienceAdvice(value: Expression, seat: Type): string | Rewrite | undefined {
  if (value.is === "literal") return keyAdvice(seat, value);
  if (value.type === TEXT) return "Give the seat itself, and not its name.";
  return value.type.is === "entity"
    ? "Give it a field that holds its seat, such as 'owner', and name that."
    : undefined;
}

/** Checks a `to` or a `seen_by`, which must give a seat, a list of seats, or `none`. */
export function checkAudience(
  context: Context,
  checker: Checker,
  written: SourceText,
  key: string,
): Expression | undefined {
  const { seats } = context;
  const check = (text: SourceText): Expression => {
    const syntax = syntaxOf(text);
    if (!checker.scope.find(text.text)?.read) {
      const message = `${quote(text.text)} names no seat`;
      if (NOBODY.test(text.text)) reject("wrong-type", syntax.at, message, rewrite(syntax.at, "none"));
      if (EVERYBODY.test(text.text)) reject("wrong-type", syntax.at, message, `For everyone, leave ${quote(key)} out.`);
    }
    return checkSyntax(syntax);
  };
  /**
   * Only an entity can be `none`. So where seats are an enum's words, each side of `a if test else none` becomes a
   * list.
   */
  const checkSides = ({ at, test, yes, no }: SyntaxOf<"conditional">, type: Type): Expression => {
    const side = (syntax: Syntax): Expression => {
      const value = checkSyntax(syntax);
      if (value.type.is === "list") return value;
      return { is: "list", type, at: value.at, items: value.type === NONE ? [] : [value] };
    };
    const checked = checker.expect(test, BOOL);
    forbidSideEffects([checked], quote(key));
    return { is: "conditional", type, at, test: checked, yes: side(yes), no: side(no) };
  };
  const checkSyntax = (syntax: Syntax): Expression => {
    if (syntax.is === "conditional" && seats && seats.type.is !== "entity")
      return checkSides(syntax, listOf(seats.type));
    const isWrittenList = syntax.is === "list" || syntax.is === "comprehension";
    const value = checker.check(syntax, seats && (isWrittenList ? listOf(seats.type) : seats.type));
    forbidSideEffects([value], quote(key));
    const named = isList(value.type) ? value.type.of : value.type;
    if (named === NONE && !isWrittenList && (seats || key !== "to")) return value;
    if (!seats) {
      reportNoTurn(context, written, key);
      throw new CheckError();
    }
    if (named === NOTHING || unify(named, seats.type)) return value;
    const message = `${quote(key)} must give ${aType(seats.type)}, a list of those, or none, and this is ${aType(value.type)}`;
    return rejectMismatch([[value, seats.type]], value.at, message, audienceAdvice(value, seats.type));
  };
  return context.attempt(written, () => checkText(written, check));
}
