/** Checks invariants and endings, which play tests after every move. */

import type { Expression } from "../../model/expression.js";
import type { Ending, Invariant } from "../../model/model.js";
import { BOOL, isMap, TEXT } from "../../model/types.js";
import { showValue } from "../../model/values.js";
import { textAt } from "../../problems/place.js";
import { placeOf, spanText } from "../../problems/source-text.js";
import { nearest, suggestion } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import type { Globals } from "../data/globals.js";
import { checkQuery } from "../formulas/formulas.js";
import { suggestedText } from "../formulas/name-advice.js";
import { checkLabel } from "../names.js";
import type { StatementChecker } from "./statements.js";

export function checkInvariants({ context, checker }: Globals): Invariant[] {
  return context.declarations.invariants.flatMap(({ key, value }) => {
    const test = checkQuery(context, checker, value, BOOL, "an invariant");
    return test ? [{ name: key.text, test }] : [];
  });
}

/** Reports a winner such as 'Whtie'. A winner is matched to its seat as text, so a typo would make every seat lose. */
function checkSeatNames(context: Context, winner: Expression): void {
  const { seats, problems } = context;
  if (winner.is === "conditional") for (const side of [winner.yes, winner.no]) checkSeatNames(context, side);
  if (winner.is === "list") for (const item of winner.items) checkSeatNames(context, item);
  if (!seats || winner.is !== "literal" || winner.type !== TEXT) return;
  const name = String(winner.value);
  const names = seats.values.map((seat) => showValue(seat, seats.type));
  // A name that is unlike any seat's may be intended, as when the bank wins.
  const meant = names.includes(name) ? undefined : nearest(name, names);
  if (meant === undefined) return;
  const message = `${quote(name)} is no seat, but is very like one. A winner that is no seat needs a name unlike theirs`;
  problems.error("misspelt-seat", placeOf(winner.at), message, suggestedText(winner.at, suggestion(name, [meant])));
}

export function checkEndings({ context, checker }: Globals, statements: StatementChecker): Ending[] {
  return context.declarations.endings.flatMap((ending) => {
    checkLabel(context.problems, ending.key, ["none", "unfinished"]);
    const test = checkQuery(context, checker, ending.test, BOOL, "an ending's 'if'");
    const winner = checkQuery(context, checker, ending.winner, undefined, "'winner'");
    if (winner) checkSeatNames(context, winner);
    if (winner && isMap(winner.type)) {
      const hint = `For the words with the highest entry, write leaders(${winner.type.keys.name}, ${spanText(winner.at)}[it]).`;
      context.problems.error("wrong-type", placeOf(winner.at), "a map cannot be the winner", hint);
    }
    const branch = statements.branch(checker, ending);
    if (!test) context.skippedTexts.push(textAt(ending.whole));
    return test ? [{ ...branch, name: ending.key.text, test, winner }] : [];
  });
}
