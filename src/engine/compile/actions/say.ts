/** Compiles `say`. */

import { type Expression, type ExpressionOf, insertsOf, type Piece } from "../../model/expression.js";
import { isMap, type ListType, type Type } from "../../model/types.js";
import { LIMITS } from "../../problems/limits.js";
import { memoize } from "../../problems/memoize.js";
import { MOST_ESTIMATED_CHARACTERS } from "../../runtime/texts.js";
import { type Code, joinCode, js, NO_CODE } from "../code.js";
import { compileInserts } from "../formulas/expressions.js";
import { compileSliceEnds } from "../formulas/loops.js";
import type { Unit } from "../unit.js";

const LONGEST_NUMBER = 25;
const LONGEST_WITH_DECIMALS = 400;
const COPY_SUFFIX = `#${LIMITS.copies}`.length;

const longestWord = memoize(
  (words: readonly string[]) => words.reduce((most, word) => Math.max(most, word.length), 0),
  new WeakMap(),
);

/** Gives the greatest length that a value of a type can have as text, if there is one. */
function longestOf(type: Type): number | undefined {
  if (type.is === "text" || type.is === "list") return undefined;
  if (type.is === "dice") return LIMITS.diceTerms * LONGEST_NUMBER;
  if (type.is !== "enum" && type.is !== "entity") {
    type.is satisfies "int" | "number" | "bool" | "none" | "nothing";
    return LONGEST_NUMBER;
  }
  return type.is === "enum" ? longestWord(type.words) : longestWord(type.table.keys) + COPY_SUFFIX;
}

/** An entry of a map also has its word, and a space. */
function longestItemOf(type: ListType): number | undefined {
  const item = longestOf(type.of);
  return item !== undefined && isMap(type) ? item + Number(longestOf(type.keys)) + 1 : item;
}

/** Gives the part of a piece's greatest length that is known before play. */
function fixedLength(piece: Piece): number {
  if (typeof piece === "string") return piece.length;
  const { width = 0, decimals } = piece.format ?? {};
  return width + (decimals === undefined ? (longestOf(piece.value.type) ?? 0) : LONGEST_WITH_DECIMALS);
}

/** How quiet play gets an insert: the code that always runs, the value if the text is built, and its length. */
interface Insert {
  readonly before: Code;
  readonly value: Code;
  readonly length: Code;
}

/** A message cannot change a list, so a slice or a reversed list is made only if the text is built. */
function compileInsert(unit: Unit, node: Expression): Insert {
  if (node.is === "function" && node.name === "reversed") {
    const list = compileInsert(unit, node.args[0]);
    return { ...list, value: unit.call("reversed", js`m`, list.value, unit.constant(node.at)) };
  }
  if (node.is === "slice" && node.type.is === "list") {
    const { before, list, start, stop } = compileSliceEnds(unit, node);
    const value = unit.call("slice", js`m`, list, start, stop, unit.constant(node.at));
    return { before, value, length: js`Math.max(0, ${stop} - ${start})` };
  }
  const value = unit.temporary();
  return { before: js`${value} = ${unit.expression(node)};`, value, length: js`${value}.length` };
}

/** Compiles a message for quiet play. Its formulas still run, as they may fault, but the text is seldom built. */
function compileQuietSay(unit: Unit, message: ExpressionOf<"template">): Code {
  const inserts = insertsOf(message.pieces).map((node) => ({ node, ...compileInsert(unit, node) }));
  const lengths = [js`${message.pieces.reduce((sum, piece) => sum + fixedLength(piece), 1)}`];
  const costs: Code[] = [];
  for (const { node, length } of inserts) {
    if (node.type.is === "text") lengths.push(length);
    if (node.type.is !== "list") continue;
    const item = longestItemOf(node.type);
    lengths.push(item === undefined ? js`${MOST_ESTIMATED_CHARACTERS}` : js`${length} * ${item + 2}`);
    costs.push(js`${unit.spend(length, node.at)};`);
  }
  const estimate = joinCode(lengths, js` + `);
  const values = js`[${joinCode(inserts.map(({ value }) => value))}]`;
  const built = unit.call("sayQuietly", js`m`, unit.constant(message), estimate, values);
  return js`${inserts.map(({ before }) => before)}
if ((m.saidLength += ${estimate}) > ${MOST_ESTIMATED_CHARACTERS}) ${built}; else { ${costs} }`;
}

export function compileSay(unit: Unit, message: ExpressionOf<"template">, to?: Expression): Code {
  const seats =
    to && unit.call("audience", js`m`, unit.constant(unit.layout.model.seats), unit.expression(to), unit.constant(to));
  if (unit.mode === "quiet") return js`${seats ?? NO_CODE}; ${compileQuietSay(unit, message)}`;
  const [audience, inserts] = [unit.temporary(), compileInserts(unit, message)];
  const code = js`${audience} = ${seats ?? js`undefined`}; ${unit.call("say", js`m`, unit.constant(message), inserts, audience)};`;
  return unit.watchStatements(() => ({ is: "hidden", label: "say", at: message.at.written }), code);
}
