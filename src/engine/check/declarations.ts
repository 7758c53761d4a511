/** Enums, and the parts that many sections declare: types, bounds, plain values and `takes`. */
import {
  entriesAt,
  entriesOf,
  type List,
  type Mapping,
  type Node,
  type Scalar,
  scalarAt,
} from "../../content/nodes.js";
import { lengthReport } from "../../content/yaml-syntax.js";
import type { Cell } from "../../formula/layout.js";
import { readValue, whatInstead } from "../../formula/literals.js";
import type { Type, Value } from "../../formula/types.js";
import { aType, BOOL, type Bounds, breach, enumOf, INT, isNumeric, listOf, NUMBER, TEXT } from "../../formula/types.js";
import { LIMITS } from "../../problems/limits.js";
import { lineWith, textAt } from "../../problems/place.js";
import { CheckError, type Note } from "../../problems/problems.js";
import { suggest } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import { quoteIt, writeIt } from "../../problems/written.js";
import { readNumber } from "../../syntax/scalars.js";
import type { Context } from "./context.js";
import { checkName } from "./names.js";

const BUILT_IN_TYPES = new Map([INT, NUMBER, BOOL, TEXT].map((type) => [type.is as string, type]));

const OTHER_NAMES = new Map([
  ["string", "text"],
  ["str", "text"],
  ["integer", "int"],
  ["float", "number"],
  ["double", "number"],
  ["boolean", "bool"],
]);

/** Checks the name of an enum or a kind. */
export function checkTypeName({ problems }: Context, key: Scalar): boolean {
  return checkName(problems, key, BUILT_IN_TYPES.has(fold(key.text)) ? [key.text] : []);
}

export function declareEnums(context: Context): void {
  for (const { key, value } of entriesAt<List>(context.root, "enums")) {
    if (!checkTypeName(context, key)) continue;
    const words = value.items as Scalar[];
    for (const word of words.filter(({ text }) => text.trim() === "" || text.includes("\n"))) {
      context.problems.error("bad-name", word, "an enum's word must be some text on one line");
    }
    context.types.set(
      fold(key.text),
      enumOf(
        key.text,
        words.map((word) => word.text),
      ),
    );
  }
}

export function readType(context: Context, written: Scalar): Type {
  const steps = written.text.trim().split(/\blist +of +/i);
  const name = steps.pop() ?? "";
  const named = BUILT_IN_TYPES.get(fold(name)) ?? context.types.get(fold(name));
  if (named && steps.length <= LIMITS.nesting && steps.every((step) => step === "")) {
    context.used.add(`type ${fold(name)}`);
    return steps.reduce<Type>(listOf, named);
  }
  const names = [...BUILT_IN_TYPES.keys(), ...[...context.types.values()].map((type) => type.name)];
  const other = OTHER_NAMES.get(fold(name));
  const hint = /^(list|array)\b|\[/i.test(name)
    ? "Write 'list of T', such as 'list of int'."
    : suggest(other ?? name, names);
  throw new CheckError({
    code: "unknown-name",
    at: written,
    message: `there is no type ${quote(name)}`,
    hint,
    missing: name,
  });
}

/** Bounds, and where each was written. */
export interface WrittenBounds extends Bounds {
  readonly minAt?: Scalar;
  readonly maxAt?: Scalar;
}

export function readBounds(
  context: Context,
  node: Node,
  type: Type,
  inherited?: WrittenBounds,
): WrittenBounds | undefined {
  const minAt = scalarAt(node, "min") ?? inherited?.minAt;
  const maxAt = scalarAt(node, "max") ?? inherited?.maxAt;
  const at = minAt ?? maxAt;
  if (!at) return undefined;
  if (!isNumeric(type)) {
    throw new CheckError({
      code: "bad-definition",
      at,
      message: `only a number has bounds, and this is ${aType(type)}`,
    });
  }
  const [min, max] = [minAt, maxAt].map((bound) => bound && (readPlain(bound, type) as number));
  if (minAt && maxAt && (min as number) > (max as number)) {
    const notes = [minAt, maxAt].map((bound) => ({ at: bound, message: "the other bound is here" }));
    context.problems.addAmong({ code: "out-of-bounds", message: `the min, ${min}, is above the max, ${max}` }, notes);
    throw new CheckError();
  }
  return { min: min ?? -Infinity, max: max ?? Infinity, minAt, maxAt };
}

/** Reports a value that is out of its bounds. `places` are those that gave the value, the likeliest first. */
export function checkBounds(
  context: Context,
  what: string,
  value: Value,
  bounds: WrittenBounds | undefined,
  places: Note[],
): void {
  const how = bounds && breach(value as number, bounds);
  if (!how) return;
  const at = ((value as number) < bounds.min ? bounds.minAt : bounds.maxAt) as Scalar;
  const notes = [...places, { at, message: "the bound is set here" }];
  context.problems.addUnlessModded({ code: "out-of-bounds", message: `${what} is ${value}, ${how}` }, notes);
  throw new CheckError();
}

/** Plain data, read from its text by its declared type. */
export function readPlain(node: Node, type: Type): Value {
  const size = node.is === "list" ? node.items.length : node.is === "scalar" ? node.text.length : 0;
  if (size > LIMITS.length) throw new CheckError(lengthReport(node.is === "list" ? "list" : "text", node));
  if (node.is === "list" && type.is === "list") return node.items.map((item) => readPlain(item, type.of));
  if (node.is !== "scalar" || type.is === "list") {
    const bracket = type.is === "list" ? writeIt(lineWith(node, `[${textAt(node)}]`)) : undefined;
    const hint = type === TEXT ? quoteIt(node) : bracket;
    throw new CheckError({ code: "bad-value", at: node, message: `this must be ${aType(type)}`, hint });
  }
  const value = readValue(type === TEXT ? node.text : node.text.trim(), type);
  if (value !== undefined) return value;
  const named = type.is === "enum" || type.is === "entity";
  const message = `${quote(node.text)} is not ${aType(type)}`;
  const hint = type.is === "entity" ? () => whatInstead(node.text, type) : whatInstead(node.text, type);
  const fraction = type === INT && readNumber(node.text) !== undefined && /\.\d*[1-9]/.test(node.text);
  const advice = fraction ? "Write a whole number. For fractions, declare it with 'type: number'." : hint;
  throw new CheckError({ code: "bad-value", at: node, message, hint: advice, missing: named ? node.text : undefined });
}

export interface Parameter extends Cell {
  readonly key: Scalar;
  readonly bounds?: Bounds;
}

/** New cells for the arguments. It throws a CheckError once it has reported every one that is unsound. */
export function readTakes(context: Context, takes: Node | undefined): Parameter[] {
  const parameters = entriesOf<Mapping>(takes).map(({ key, value }) =>
    context.problems.attempt((): Parameter => {
      if (!checkName(context.problems, key)) throw new CheckError();
      const type = readType(context, scalarAt(value, "type") as Scalar);
      return { ...context.layout.cell(key.text, type), key, bounds: readBounds(context, value, type) };
    }),
  );
  if (parameters.includes(undefined)) throw new CheckError();
  return parameters as Parameter[];
}
