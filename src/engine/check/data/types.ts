/** Declares enums, and reads the parts that many sections have: types, bounds, plain values and `takes`. */

import type { ParameterDeclaration, TypedDeclaration } from "../../content/declarations.js";
import type { Node } from "../../content/nodes.js";
import { offerLine, replacingValue } from "../../content/yaml/parse.js";
import { lengthReport, nestingReport } from "../../content/yaml/syntax-errors.js";
import type { Parameter } from "../../model/expression.js";
import type { WrittenBounds } from "../../model/model.js";
import {
  aType,
  BOOL,
  breach,
  enumOf,
  INT,
  isNumeric,
  listOf,
  NUMBER,
  type ScalarType,
  TEXT,
  type Type,
  type Value,
} from "../../model/types.js";
import { readValue, whatInstead } from "../../model/values.js";
import { type Hint, quoteIt, suggestedAt } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { textAt } from "../../problems/place.js";
import { CheckError, type Note, type Problems } from "../../problems/problems.js";
import { type SourceText, whole } from "../../problems/source-text.js";
import { suggestion } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import { readNumber } from "../../syntax/scalars.js";
import type { Context } from "../context.js";
import { checkName } from "../names.js";

const BUILT_IN_TYPES = new Map<string, Type>([INT, NUMBER, BOOL, TEXT].map((type) => [type.is, type]));

const OTHER_NAMES = new Map([
  ["string", "text"],
  ["str", "text"],
  ["integer", "int"],
  ["float", "number"],
  ["double", "number"],
  ["boolean", "bool"],
]);

/** Checks the name of an enum or a kind. */
export function checkTypeName({ problems }: Context, key: SourceText): boolean {
  return checkName(problems, key, BUILT_IN_TYPES.has(fold(key.text)) ? [key.text] : []);
}

export function declareEnums(context: Context): void {
  for (const { key, words } of context.declarations.enums) {
    if (!checkTypeName(context, key)) continue;
    for (const word of words.filter(({ text }) => text.trim() === "" || text.includes("\n"))) {
      context.problems.error("bad-name", word, "an enum's word must be some text on one line");
    }
    const texts = words.map((word) => word.text);
    context.types.set(fold(key.text), enumOf(key.text, texts));
  }
}

export function readType(context: Context, at: SourceText): Type {
  const steps = [...at.text.trim().matchAll(/list +of +/giy)];
  if (steps.length > LIMITS.nesting) throw new CheckError(nestingReport(at));
  const name = at.text.trim().slice(steps.join("").length);
  const named = BUILT_IN_TYPES.get(fold(name)) ?? context.types.get(fold(name));
  if (named) {
    context.usedTypes.add(named);
    return steps.reduce<Type>(listOf, named);
  }
  const names = [...BUILT_IN_TYPES.keys(), ...[...context.types.values()].map((type) => type.name)];
  const end = at.text.trimEnd().length;
  const nameAt = { written: at, start: end - name.length, end };
  const hint = /^(list|array)\b|\[/i.test(name)
    ? "Write 'list of T', such as 'list of int'."
    : suggestedAt(nameAt, suggestion(OTHER_NAMES.get(fold(name)) ?? name, names));
  throw new CheckError({ code: "unknown-name", at, message: `there is no type ${quote(name)}`, hint, missing: name });
}

export function readBounds(
  { problems }: Context,
  declaration: TypedDeclaration,
  type: Type,
  inherited?: WrittenBounds,
): WrittenBounds | undefined {
  const minAt = declaration.min ?? inherited?.minAt;
  const maxAt = declaration.max ?? inherited?.maxAt;
  const at = minAt ?? maxAt;
  if (!at) return undefined;
  if (!isNumeric(type)) {
    const message = `only a number has bounds, and this is ${aType(type)}`;
    const isArgument = type.is === "list" && "from" in declaration && declaration.from;
    const hint = isArgument ? "To count its items, write 'at_least' and 'at_most'." : undefined;
    throw new CheckError({ code: "bad-definition", at, message, hint });
  }
  const min = declaration.min ? Number(readData(declaration.min, type)) : (inherited?.min ?? -Infinity);
  const max = declaration.max ? Number(readData(declaration.max, type)) : (inherited?.max ?? Infinity);
  if (minAt && maxAt && min > max) {
    const notes = [minAt, maxAt].map((bound) => ({ at: bound, message: "the other bound is here" }));
    problems.addAmong({ code: "out-of-bounds", message: `the min, ${min}, is above the max, ${max}` }, notes);
    throw new CheckError();
  }
  return { min, max, minAt, maxAt };
}

/** Reports a value that is out of its bounds. `places` are where the value came from, the likeliest culprit first. */
export function checkBounds(
  problems: Problems,
  what: string,
  value: Value,
  bounds: WrittenBounds | undefined,
  ...places: Note[]
): void {
  const how = bounds && breach(Number(value), bounds);
  if (!how) return;
  const at = Number(value) < bounds.min ? bounds.minAt : bounds.maxAt;
  const notes = at ? [...places, { at, message: "the bound is set here" }] : places;
  problems.addUnlessModded({ code: "out-of-bounds", message: `${what} is ${value}, ${how}` }, notes);
  throw new CheckError();
}

/** Advises quoting a list that should be a text. A list with dashes may be level with its key, so the fix moves it. */
function textAdvice(list: Node): Hint {
  const { words, edit } = quoteIt(list);
  return edit && textAt(list).startsWith("-") ? replacingValue(list, edit.text, words) : { words, edit };
}

function mapAdvice(at: Node, type: Type): Hint | undefined {
  const isFlow = textAt(at).startsWith("{");
  if (type.is === "entity") {
    const { name } = type.table;
    return `Write this row in the table ${name}, and its name here. Only a numbered table's rows may stand in place.`;
  }
  if (type.is === "list") return isFlow ? offerLine(at, `[${textAt(at)}]`) : "Start each item with '- '.";
  return type === TEXT && !textAt(at).trim().includes("\n") ? quoteIt(at) : "Check its indent.";
}

/** Reads plain data, such as a row's value or a variable's start, as its declared type. */
export function readData(at: Node, type: Type): Value {
  const size = at.is === "list" ? at.items.length : at.is === "scalar" ? at.text.length : 0;
  if (size > LIMITS.length) throw new CheckError(lengthReport(at.is === "list" ? "list" : "text", at));
  if (at.is === "list" && type.is === "list") return at.items.map((item) => readData(item, type.of));
  if (at.is === "map") {
    const message = `this must be ${aType(type)}, not a map`;
    throw new CheckError({ code: "wrong-shape", at, message, hint: mapAdvice(at, type) });
  }
  if (at.is !== "scalar" || type.is === "list") {
    const bracket = type.is === "list" ? offerLine(at, `[${textAt(at)}]`) : undefined;
    const hint = type === TEXT ? textAdvice(at) : bracket;
    throw new CheckError({ code: "bad-value", at, message: `this must be ${aType(type)}`, hint });
  }
  const { text } = at;
  const value = readValue(type === TEXT ? text : text.trim(), type satisfies ScalarType);
  if (value !== undefined) return value;
  if (at.isRowInPlace && type.is === "entity") {
    const message = `this row is ${aType(type.table.kindOf[Number(text)] ?? type)}, where ${aType(type)} is needed`;
    throw new CheckError({ code: "bad-value", at, message, hint: "Change its 'kind'.", missing: text });
  }
  const missing = type.is === "enum" || type.is === "entity" ? text : undefined;
  const instead = (): Hint | undefined =>
    type.is === "entity" && /.#\d+$/.test(text)
      ? "Data names only rows. Make copies in 'opening', with copy(x)."
      : suggestedAt(at, whatInstead(text, type));
  const hint = type.is === "entity" ? instead : instead();
  const isFraction = type === INT && readNumber(text) !== undefined && /\.\d*[1-9]/.test(text);
  const advice = isFraction ? "Write a whole number. For fractions, declare it with 'type: number'." : hint;
  const message = `${quote(text)} is not ${aType(type)}`;
  throw new CheckError({ code: "bad-value", at, message, hint: advice, missing });
}

/** Reads a `takes`. It reports every parameter that has an error, and then throws a CheckError if any had. */
export function readTakes(context: Context, takes: readonly ParameterDeclaration[] = []): Parameter[] {
  // Even an older save has this limit if it uses `from` or `if`, as its moves are listed by a loop for each argument.
  const excess = takes.at(LIMITS.arguments);
  if (excess && (context.edition.limitsNames || takes.some(({ from, test }) => from ?? test))) {
    const message = `an action, a view, a routine or a rule takes at most ${LIMITS.arguments} arguments`;
    context.problems.error("limit", excess.key, message, "Pass several values as one list.");
  }
  const read = (declaration: ParameterDeclaration): Parameter => {
    const { key } = declaration;
    if (!checkName(context.problems, key)) throw new CheckError();
    const type = readType(context, declaration.type);
    return { ...context.local(key.text, type, whole(key)), key, bounds: readBounds(context, declaration, type) };
  };
  const parameters = takes.flatMap((declaration) => context.problems.attempt(() => read(declaration)) ?? []);
  if (parameters.length < takes.length) throw new CheckError();
  return parameters;
}
