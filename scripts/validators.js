// Compiling the schemas at start-up would take longer than running a scenario, so the build does it.
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import { modSchemaOf } from "./mod-schema.js";
import { patched } from "./patch.js";

export const schema = (name) => JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8"));

export const VALIDATORS = ["game", "mod", "scenario"];

/** A module that exports the validators of these names. */
export function validatorsCode(names) {
  const code = { source: true, esm: true };
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    messages: false,
    allowUnionTypes: true,
    inlineRefs: false,
    code,
  });
  // A scenario's `given` and `snapshot` are checked when they are loaded, like any other mod or game.
  const scenario = schema("scenario");
  for (const key of ["given", "snapshot"]) scenario.properties[key] = { title: "a map of sections", type: "object" };
  const game = schema("game");
  ajv.addSchema(game, "game").addSchema(modSchemaOf(game), "mod").addSchema(scenario, "scenario");
  // Ajv copies its list of errors for each new one, which takes quadratic time on a large bad table.
  const copying = /vErrors\.concat\((\w+\.errors)\)/g;
  const exported = standalone(ajv, Object.fromEntries(names.map((name) => [name, name])));
  return `${patched(exported, copying, "append(vErrors, $1)")}
function append(list, more) { for (const item of more) list.push(item); return list; }`;
}

/**
 * Most of a validator's code describes errors, and most files have none. This module has the same checks with the
 * descriptions cut out, and loads the whole validator from `whole` only for a file that fails them.
 */
export function quickValidatorCode(name, whole) {
  const cuts = [
    [
      /const (err\d+) = \{.*?\};if\(vErrors === null\)\{vErrors = \[\1\];\}else \{vErrors\.push\(\1\);\}/g,
      "(vErrors ??= []).push(0);",
    ],
    [/, \{instancePath(?!=)[^{}]*,rootData,dynamicAnchors\}\)/g, ")"],
    [/, \{instancePath="", parentData, parentDataProperty, rootData=data, dynamicAnchors=\{\}\}=\{\}\)/g, ")"],
    [new RegExp(`export const ${name} = (\\w+);`, "g"), "const isValid = $1;"],
  ];
  return `${cuts.reduce((code, cut) => patched(code, ...cut), validatorsCode([name]))}
export function ${name}(data) {
  if (isValid(data)) return true;
  const explain = require("${whole}").${name};
  const verdict = explain(data);
  ${name}.errors = explain.errors;
  return verdict;
}`;
}
