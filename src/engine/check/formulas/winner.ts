/** Checks uses of `winner`, which goals and metrics can read as text. */
import type { Expression } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { entitiesOf, TEXT } from "../../model/types.js";
import { showValue } from "../../model/values.js";
import { type ModelNode, nodesIn } from "../../model/walk.js";
import { suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { reject } from "../../syntax/syntax.js";
import type { Meaning } from "./scope.js";

export const WINNER = new Map<string, Meaning>([["winner", { read: (at) => ({ is: "winner", type: TEXT, at }) }]]);

/** Lists the texts that an ending's `winner` can give. An undefined entry stands for one that is known only in play. */
export function winnerNames(winner: Expression): Array<string | undefined> {
  const { type } = winner;
  if (winner.is === "literal") return [showValue(winner.value, type)];
  if (winner.is === "conditional") return [winner.yes, winner.no].flatMap(winnerNames);
  if (type.is === "enum") return [...type.words];
  return type.is === "entity" ? entitiesOf(type).map((entity) => showValue(entity, type)) : [undefined];
}

/** Gives the `a` of `winner == a`, and the `a` and `b` of `winner in [a, b]`. */
function textsComparedWithWinner(node: ModelNode): readonly Expression[] {
  if (node.is !== "compare") return [];
  const { left, operator, right } = node;
  if (left.is === "winner" && right.is === "list") return right.items;
  if (operator !== "==" && operator !== "!=") return [];
  return left.is === "winner" ? [right] : right.is === "winner" ? [left] : [];
}

/**
 * Rejects `winner == 'Whtie'`, which would silently measure 0. Any seat's name is allowed, even if it cannot win, and
 * so is a copy's.
 */
export function checkWinnersNamed(formula: Expression, { endings, seats }: Model): void {
  const possible = [
    ...(seats?.values.map((seat) => showValue(seat, seats.type)) ?? []),
    ...endings.flatMap(({ winner }) => (winner ? winnerNames(winner) : [])),
    "none",
  ];
  const names = possible.filter((name) => name !== undefined);
  if (names.length < possible.length) return;
  for (const node of nodesIn([formula])) {
    for (const text of textsComparedWithWinner(node)) {
      if (text.is !== "literal") continue;
      const name = String(text.value);
      if (names.includes(name) || names.includes(name.replace(/#\d+$/, ""))) continue;
      reject("unknown-name", text.at, `the winner is never ${quote(name)}`, suggest(name, names));
    }
  }
}
