import { child, type Entry, entriesAt, type Mapping, type Scalar, scalarAt } from "../../content/nodes.js";
import type { Cell } from "../../formula/layout.js";
import { type Bounds, NO_ENTITY, type Value } from "../../formula/types.js";
import { CheckError } from "../../problems/problems.js";
import { nearest, suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import type { Context } from "./context.js";
import { checkBounds, readBounds, readPlain, readType } from "./declarations.js";
import { checkName } from "./names.js";

export interface Variable extends Cell {
  readonly key: Scalar;
  readonly start: Value;
  readonly bounds?: Bounds;
  readonly ask?: string;
}

function declareVariable(context: Context, { key, value }: Entry<Mapping>): Variable {
  if (!checkName(context.problems, key)) throw new CheckError();
  const written = child(value, "start");
  const typeAt = scalarAt(value, "type");
  const lacks = (what: string, advice: string): CheckError => {
    const others = entriesAt(context.root, "state").filter((other) => other.key !== key);
    const near = nearest(
      key.text,
      others.map((other) => other.key.text),
    );
    const hint = near && context.problems.layerOf(key) > 0 ? suggest(key.text, [near]) : advice;
    return new CheckError({
      code: "missing-key",
      at: key,
      message: `${quote(key.text)} needs a '${what}'`,
      hint,
      missing: key.text,
    });
  };
  if (!typeAt && written)
    throw lacks("type", `Its start does not show one. Write '${key.text}: { type: list of int }', say.`);
  const type = typeAt && readType(context, typeAt);
  const natural = type?.is === "list" ? [] : type?.is === "entity" ? NO_ENTITY : undefined;
  const start = written && type ? readPlain(written, type) : natural;
  if (start === undefined || !type) throw lacks("start", "Add 'start: ...', its value as the game starts.");
  const bounds = readBounds(context, value, type);
  checkBounds(context, `the start of ${key.text}`, start, bounds, [
    { at: written ?? key, message: "the start is here" },
  ]);
  return { name: key.text, type, slot: 0, key, start, bounds, ask: scalarAt(value, "ask")?.text };
}

/** Their slots come later, with the rest of the state. */
export function declareVariables(context: Context): Map<string, Variable> {
  const variables = new Map<string, Variable>();
  for (const entry of entriesAt(context.root, "state")) {
    const variable = context.define(entry.key, () => declareVariable(context, entry));
    if (variable) variables.set(variable.name, variable);
  }
  return variables;
}
