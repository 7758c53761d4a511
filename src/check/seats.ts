/** `turn`, `seats` and `score`, and the formulas that name seats. */
import type { Data } from "../content/declarations.js";
import type { Expression } from "../model/expression.js";
import type { Score, Seats } from "../model/model.js";
import {
  aType,
  entitiesOf,
  listOf,
  NO_ENTITY,
  NONE,
  NOTHING,
  NUMBER,
  TEXT,
  type Type,
  unify,
  type Value,
} from "../model/types.js";
import { showValue } from "../model/values.js";
import { CheckError } from "../problems/problems.js";
import { quote } from "../problems/words.js";
import { type Written, whole } from "../problems/written.js";
import { reject } from "../syntax/syntax.js";
import type { Context } from "./context.js";
import { checkQuery, checkText, forbidSideEffects, syntaxOf } from "./formulas.js";
import type { Checker } from "./scope.js";
import { readData } from "./types.js";

/** Reports a key that means nothing in a game of one seat, unless that is so only because `turn` has a problem. */
export function reportNoTurn({ declarations, problems }: Context, at: Data | Written, key: string): void {
  const hint = "Add a line such as 'turn: player', which gives the seat that must decide now.";
  if (!declarations.turn) problems.error("missing-key", at, `${quote(key)} needs a game with a 'turn'`, hint);
}

function readSeats(written: Data, type: Type): Value[] {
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

function seatsOf(turn: Expression, written: Data | undefined): Seats {
  const { type, at } = turn;
  if (type.is !== "entity" && type.is !== "enum") {
    const hint = type === TEXT ? "If these are an enum's words, make it a rule with that 'type'." : undefined;
    reject("wrong-type", at, `'turn' must give an entity or an enum's word, and this is ${aType(type)}`, hint);
  }
  const values = written
    ? readSeats(written, type)
    : type.is === "enum"
      ? type.words.map((_, i) => i)
      : entitiesOf(type);
  if (values.length > 0) return { type, values, turn };
  throw new CheckError({ code: "bad-definition", at: written ?? at.written, message: "this game has no seat" });
}

export function checkSeats(context: Context, checker: Checker): Seats | undefined {
  const { turn: written, seats } = context.declarations;
  if (seats) reportNoTurn(context, seats, "seats");
  const turn = checkQuery(context, checker, written, undefined, "'turn'");
  return turn && context.problems.attempt(() => seatsOf(turn, seats));
}

export function checkScore(context: Context, checker: Checker): Score | undefined {
  const { seats, declarations } = context;
  const { score, turn } = declarations;
  if (score && turn && !seats) context.leftOut.push(score.text);
  if (!score || (turn && !seats)) return undefined;
  const seat = seats && context.local("it", seats.type, whole(score));
  const value = checkQuery(context, checker.with(seat ? [seat] : []), score, NUMBER, "'score'");
  return value && { seat, value };
}

/** A `to` or a `seen_by`: a seat, a list of seats, or none. */
export function checkAudience(
  context: Context,
  checker: Checker,
  written: Written,
  key: string,
): Expression | undefined {
  const { seats } = context;
  const check = (text: Written): Expression => {
    const syntax = syntaxOf(text);
    const isList = syntax.is === "list" || syntax.is === "comprehension";
    const value = checker.check(syntax, seats && (isList ? listOf(seats.type) : seats.type));
    forbidSideEffects([value], quote(key));
    const named = value.type.is === "list" ? value.type.of : value.type;
    if (named === NONE && !isList && (seats || key !== "to")) return value;
    if (!seats) {
      reportNoTurn(context, written, key);
      throw new CheckError();
    }
    if (named === NOTHING || unify(named, seats.type)) return value;
    const message = `${quote(key)} must give ${aType(seats.type)}, a list of those, or none, and this is ${aType(value.type)}`;
    return reject("wrong-type", value.at, message);
  };
  return context.attempt(written, () => checkText(written, check));
}
