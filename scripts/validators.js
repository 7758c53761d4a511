// Compiles the JSON Schemas to JavaScript, because doing that at start-up would take longer than running a scenario.
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import { modSchemaOf } from "./mod-schema.js";

export const readSchema = (name) => JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8"));

export const VALIDATORS = ["game", "mod", "scenario"];

const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  messages: false,
  allowUnionTypes: true,
  inlineRefs: false,
  code: { source: true, esm: true },
});

const game = readSchema("game");
const scenario = readSchema("scenario");
// A scenario's `given` and `snapshot` are checked when they are loaded, like any other mod or game.
for (const key of ["given", "snapshot"]) scenario.properties[key] = { title: "a map of sections", type: "object" };
ajv.addSchema(game, "game").addSchema(modSchemaOf(game), "mod").addSchema(scenario, "scenario");

/**
 * Gives the code of a module that exports the validators with these names. It is Ajv's own output, with one change.
 * Ajv copies its whole list of errors to add to it, so a table of 300,000 bad rows would take minutes to report.
 */
export function validatorsCode(names) {
  const code = standalone(ajv, Object.fromEntries(names.map((name) => [name, name])));
  if (!code.includes("vErrors.concat(")) throw new Error("Ajv no longer copies its errors. Use its output as it is.");
  return `${code.replaceAll("vErrors.concat(", "append(vErrors, ")}
function append(list, more) { for (const item of more) list.push(item); return list; }`;
}
