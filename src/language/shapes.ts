/** What the JSON schemas say of each place in a file. */

import gameSchema from "../../schemas/game.schema.json" with { type: "json" };
import modSchema from "../../schemas/mod.schema.json" with { type: "json" };
import scenarioSchema from "../../schemas/scenario.schema.json" with { type: "json" };
import type { FileRole } from "../engine/content/links.js";
import { shorthandAt } from "../engine/content/merge/shorthands.js";
import { entriesOf, implied, list, mapping, type Node, type Scalar, scalar } from "../engine/content/nodes.js";
import type { YamlPath } from "../engine/content/yaml/partial-document.js";
import { readBool, readNumber } from "../engine/syntax/scalars.js";

interface Schema {
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, Schema>>;
  readonly description?: string;
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
  readonly required?: readonly string[];
  readonly minItems?: number;
}

export interface Shape extends Schema {
  readonly file: Schema;
  /** Its name under `$defs`, if it has one. */
  readonly name?: string;
}

const SCHEMAS: Readonly<Record<string, Schema>> = { game: gameSchema, mod: modSchema, scenario: scenarioSchema };

export function shapeOfFile(role: string): Shape {
  return { ...SCHEMAS[role], file: SCHEMAS[role] };
}

function inside(
  { file, items, properties = {}, additionalProperties }: Shape,
  step: YamlPath[number],
): Shape | undefined {
  const schema =
    typeof step === "number" ? items : Object.hasOwn(properties, step) ? properties[step] : additionalProperties;
  if (typeof schema !== "object") return undefined;
  if (!schema.$ref) return { ...schema, file };
  const [other, name] = schema.$ref.split("#/$defs/");
  return other ? shapeOfFile(other.split(".")[0]) : { ...file.$defs?.[name], file, name };
}

export function shapeAt(role: FileRole, route: YamlPath): Shape | undefined {
  return route.reduce<Shape | undefined>((shape, step) => shape && inside(shape, step), shapeOfFile(role));
}

/** The game or the mod inside a scenario has routes of its own. */
export function withinGame(role: FileRole, route: YamlPath): YamlPath | undefined {
  if (role !== "scenario") return route;
  return route[0] === "given" || route[0] === "snapshot" ? route.slice(1) : undefined;
}

function allows({ type }: Shape, ...names: string[]): boolean {
  return !type || names.some((name) => (typeof type === "string" ? type === name : type.includes(name)));
}

/** The name of the shape of a plain value here, such as "formula" or "type". */
export function valueShapeAt(role: FileRole, route: YamlPath): string | undefined {
  const long = shorthandAt(withinGame(role, route)?.map(String) ?? []);
  const shape = shapeAt(role, long ? [...route, long] : route);
  // Where a list is due, one item alone may do.
  return shape && allows(shape, "string") ? (shape.name ?? inside(shape, 0)?.name) : undefined;
}

/** How a text is parsed. A `loop` is the `x in L` after `for`. */
export type Grammar = "formula" | "message" | "effect" | "loop";

export function grammarAt(role: FileRole, route: YamlPath): Grammar | undefined {
  const name = valueShapeAt(role, route);
  if (name === "formula" && route.at(-1) === "for" && typeof route.at(-2) === "number") return "loop";
  return name === "formula" || name === "message" || name === "effect" ? name : undefined;
}

/** What to check in a value's place, if anything. */
export type Swap = (value: Scalar) => Scalar | undefined;

/**
 * Leaves out only what does not fit, where the loader sets aside the whole action or kind around it, and fills in
 * what a branch cannot be checked without.
 */
export function fitted(node: Node, shape: Shape | undefined, swap: Swap): Node | undefined {
  if (!shape) return undefined;
  if (node.is === "null") return allows(shape, "null") ? node : undefined;
  if (node.is === "scalar") {
    if (shape.name === "flag") return readBool(node.text) === undefined ? undefined : node;
    const isNumber = allows(shape, "number", "integer") && readNumber(node.text) !== undefined;
    return isNumber || allows(shape, "string") ? swap(node) : undefined;
  }
  if (!allows(shape, node.is === "list" ? "array" : "object")) return undefined;
  if (node.is === "list") {
    const items = node.items.flatMap((item) => fitted(item, inside(shape, 0), swap) ?? []);
    return items.length < (shape.minItems ?? 0) ? undefined : list(node, items);
  }
  const entries = entriesOf<Node>(node).flatMap(({ key, value }) => {
    const kept = fitted(value, inside(shape, key.text), swap);
    return kept ? [{ key, value: kept }] : [];
  });
  const has = (name: string): boolean => entries.some(({ key }) => key.text === name);
  if (shape.name === "effect" && (has("if") || has("for")) && !has("do")) entries.push(implied("do", list(node, [])));
  if (shape.required?.includes("if") && !has("if")) entries.push(implied("if", scalar(node, "false")));
  return (shape.required ?? []).every(has) ? mapping(node, entries) : undefined;
}
