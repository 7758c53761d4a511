/** Declares the variables under `state`. */

import { namesOf, type VariableDeclaration } from "../../content/declarations.js";
import type { Variable } from "../../model/expression.js";
import { emptyValue, type Type, type Value } from "../../model/types.js";
import { didYouMean } from "../../problems/advice.js";
import { CheckError } from "../../problems/problems.js";
import { nearest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import { checkName } from "../names.js";
import { checkBounds, readBounds, readType } from "./types.js";
import { readData } from "./values.js";

/** Gives the start of a variable that has no `start`, for the types that have an obvious one. */
function impliedStart(type: Type): Value | undefined {
  return type.is === "list" || type.is === "entity" ? emptyValue(type) : undefined;
}

/** A plain value is short for a field's type but for a variable's start, so `deck: list of Card` makes a text. */
function warnOfTypeAsStart({ problems }: Context, { key, start, type }: VariableDeclaration): void {
  const isUntyped = type?.style === "literal" && start?.is === "scalar" && start.style === "plain";
  if (!isUntyped || !/^(int|bool|((list of|map of \S+ to) )+\S+)$/.test(start.text)) return;
  problems.add({
    code: "ambiguous-value",
    warning: true,
    at: start,
    message: `${quote(key.text)} is a text, which starts as ${quote(start.text)}`,
    hint: `For a type, write '${key.text}: { type: ${start.text} }'. For a text, put it in quotes.`,
  });
}

function declareVariable(context: Context, declaration: VariableDeclaration): Variable {
  const { problems, declarations } = context;
  const { key, start: written, type: typeAt, ask } = declaration;
  const name = key.text;
  if (!checkName(problems, key)) throw new CheckError();
  const lacks = (what: string, advice: string): CheckError => {
    const near = nearest(name, namesOf(declarations.variables.filter((other) => other !== declaration)));
    const hint = near && problems.layerOf(key) > 0 ? didYouMean(key, near) : advice;
    const message = `${quote(name)} needs a '${what}'`;
    return new CheckError({ code: "missing-key", at: key, message, hint, missing: name });
  };
  if (!typeAt && written) {
    const example = written.is === "map" ? "map of Resource to int" : "list of int";
    throw lacks("type", `Its start does not show one. Write '${name}: { type: ${example} }', say.`);
  }
  warnOfTypeAsStart(context, declaration);
  const type = typeAt && readType(context, typeAt);
  const start = type && (written ? readData(written, type) : impliedStart(type));
  if (start === undefined || !type) throw lacks("start", "Add 'start: ...', its value as the game starts.");
  const bounds = readBounds(context, declaration, type);
  checkBounds(problems, `the start of ${name}`, start, type, bounds, {
    at: written ?? key,
    message: "the start is here",
  });
  return { name, key, type, start, startAt: written, bounds, ask };
}

export function declareVariables(context: Context): Map<string, Variable> {
  const variables = new Map<string, Variable>();
  for (const declaration of context.declarations.variables) {
    const variable = context.define(declaration.key, () => declareVariable(context, declaration));
    if (variable) variables.set(variable.name, variable);
  }
  return variables;
}
