/** Mutates the list that a loop goes through, by missing an end or by using another order. */
import { type Expression, type LoopClause, literal, readLocal } from "../../../engine/model/expression.js";
import { BOOL, INT, isNumeric } from "../../../engine/model/types.js";
import type { Alternative, MutationContext } from "./change.js";
import { PRECEDENCE, textOf } from "./formula-text.js";
import { fieldsOf } from "./names.js";

/** Drops the first item or the last. A range is skipped, since its ends are mutated as numbers. */
export function endsMissed(list: Expression): Alternative[] {
  if (list.is === "list" || (list.is === "function" && list.name === "range")) return [];
  const { type, at } = list;
  const text = list.is === "table" ? `[x for x in ${textOf(list)}]` : textOf(list, PRECEDENCE.atom);
  return [
    [`${text}[1:]`, { is: "slice", type, at, list, from: literal(INT, at, 1) }],
    [`${text}[:-1]`, { is: "slice", type, at, list, to: literal(INT, at, -1) }],
  ];
}

export function backwards(list: Expression): Alternative[] {
  if (list.is === "function" && list.name === "reversed") return [];
  return [
    [`reversed(${textOf(list)})`, { is: "function", name: "reversed", type: list.type, at: list.at, args: [list] }],
  ];
}

const MOST_SORT_KEYS = 3;

/** Lists other orders for `first`: sorted by a number field in either direction, or in the order of the table. */
export function otherOrders(context: MutationContext, { source, local }: LoopClause): Alternative[] {
  const { type, at } = source;
  if (local.type.is !== "entity") return [];
  const [clause, of, text] = [{ local, source }, readLocal(local, at), textOf(source)];
  const fields = fieldsOf(context, local.type).filter((field) => isNumeric(field.type));
  const sorted = fields.slice(0, MOST_SORT_KEYS).flatMap((field): Alternative[] => {
    const score: Expression = { is: "field", type: field.type, at, field, of };
    const falling: Expression = { is: "negative", type: field.type, at, operand: score };
    return [
      [`sorted(${text}, it.${field.name})`, { is: "sorted", type, at, clause, score }],
      [`sorted(${text}, -it.${field.name})`, { is: "sorted", type, at, clause, score: falling }],
    ];
  });
  if (source.is !== "variable") return sorted;
  const { table } = local.type;
  const filter: Expression = { is: "compare", type: BOOL, at, operator: "in", left: of, right: source };
  const clauses = [{ local, source: { is: "table", type, at, table } as const, filter }];
  const inTableOrder: Expression = { is: "loop", fold: "list", type, at, clauses, item: of };
  return [...sorted, [`[x for x in ${table.name} if x in ${text}]`, inTableOrder]];
}
