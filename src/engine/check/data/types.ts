/** Declares enums, and reads the parts that many sections have: types, bounds and `takes`. */

import type { ParameterDeclaration, TypedDeclaration } from "../../content/declarations.js";
import { nestingReport } from "../../content/yaml/syntax-errors.js";
import type { Parameter } from "../../model/expression.js";
import type { WrittenBounds } from "../../model/model.js";
import {
  aType,
  BOOL,
  boundedType,
  DICE,
  enumOf,
  firstBreach,
  INT,
  isMap,
  isNumeric,
  listOf,
  mapOf,
  NUMBER,
  TEXT,
  type Type,
  type Value,
} from "../../model/types.js";
import { suggestedAt } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { CheckError, type Note, type Problems } from "../../problems/problems.js";
import { type SourceText, whole } from "../../problems/source-text.js";
import { suggestion } from "../../problems/suggest.js";
import { fold, grouped, quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import { checkName } from "../names.js";
import { readData } from "./values.js";

const BUILT_IN_TYPES = new Map<string, Type>([INT, NUMBER, BOOL, TEXT].map((type) => [type.is, type]));

const OTHER_NAMES = new Map([
  ["string", "text"],
  ["str", "text"],
  ["integer", "int"],
  ["float", "number"],
  ["double", "number"],
  ["boolean", "bool"],
  ["die", "dice"],
  ["roll", "dice"],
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

/** Finds the type whose name starts at an offset in a written type. A game's own type hides `dice`. */
function typeNamed(context: Context, at: SourceText, name: string, start: number): Type {
  const own = BUILT_IN_TYPES.get(fold(name)) ?? context.types.get(fold(name));
  const named = own ?? (fold(name) === "dice" ? DICE : undefined);
  if (named) {
    context.usedTypes.add(named);
    return named;
  }
  const names = [...BUILT_IN_TYPES.keys(), "dice", ...[...context.types.values()].map((type) => type.name)];
  const nameAt = { written: at, start, end: start + name.length };
  const hint = /^(map|dict(ionary)?)\b|\{/i.test(name)
    ? "Write 'map of E to T', where E is an enum, such as 'map of Resource to int'."
    : /^(list|array)\b|\[/i.test(name)
      ? "Write 'list of T', such as 'list of int'."
      : suggestedAt(nameAt, suggestion(OTHER_NAMES.get(fold(name)) ?? name, names));
  throw new CheckError({ code: "unknown-name", at, message: `there is no type ${quote(name)}`, hint, missing: name });
}

export function readType(context: Context, at: SourceText): Type {
  const steps = [...at.text.matchAll(/\s*(?:list +of +|(map +of +)(\S+) +to +)/giy)];
  if (steps.length > LIMITS.nesting) throw new CheckError(nestingReport(at));
  const name = at.text.slice(steps.map(([step]) => step).join("").length).trim();
  let type = typeNamed(context, at, name, at.text.trimEnd().length - name.length);
  let entries = 1;
  for (const { 1: opening, 2: keysName, index } of steps.reverse()) {
    const keys = opening ? typeNamed(context, at, keysName, index + opening.length) : undefined;
    if (keys && keys.is !== "enum") {
      const hint =
        keys.is === "entity"
          ? `To keep a value for each ${keys.name}, give that kind a field.`
          : "List the keys under 'enums'.";
      const message = `a map's keys must be an enum, and ${keysName} is not one`;
      throw new CheckError({ code: "wrong-type", at, message, hint });
    }
    type = keys ? mapOf(keys, type) : listOf(type);
    entries *= keys?.words.length ?? 1;
  }
  if (entries <= LIMITS.length) return type;
  throw new CheckError({
    code: "limit",
    at,
    message: `this map passes the limit of ${grouped(LIMITS.length)} entries`,
  });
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
  const numbers = boundedType(type);
  if (!isNumeric(numbers)) {
    const message = `only a number has bounds, and this is ${aType(type)}`;
    const isArgument = type.is === "list" && "from" in declaration && declaration.from;
    const hint = isArgument ? "To count its items, write 'at_least' and 'at_most'." : undefined;
    throw new CheckError({ code: "bad-definition", at, message, hint });
  }
  const min = declaration.min ? Number(readData(declaration.min, numbers)) : (inherited?.min ?? -Infinity);
  const max = declaration.max ? Number(readData(declaration.max, numbers)) : (inherited?.max ?? Infinity);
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
  type: Type,
  bounds: WrittenBounds | undefined,
  ...places: Note[]
): void {
  const found = bounds && firstBreach(value, type, bounds);
  if (!found) return;
  const at = found.value < bounds.min ? bounds.minAt : bounds.maxAt;
  const notes = at ? [...places, { at, message: "the bound is set here" }] : places;
  problems.addUnlessModded(
    { code: "out-of-bounds", message: `${what}${found.where} is ${found.value}, ${found.how}` },
    notes,
  );
  throw new CheckError();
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
    const bound = declaration.min ?? declaration.max;
    if (bound && isMap(type)) {
      const hint = "Give them to the variable or the field that holds the map.";
      throw new CheckError({
        code: "bad-definition",
        at: bound,
        message: "an argument that is a map has no bounds",
        hint,
      });
    }
    return { ...context.local(key.text, type, whole(key)), key, bounds: readBounds(context, declaration, type) };
  };
  const parameters = takes.flatMap((declaration) => context.problems.attempt(() => read(declaration)) ?? []);
  if (parameters.length < takes.length) throw new CheckError();
  return parameters;
}
