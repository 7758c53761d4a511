/** Looks up what the JSON schemas say of each place in a file, such as that `actions.dig.say` is a message. */

import gameSchema from "../../schemas/game.schema.json" with { type: "json" };
import modSchema from "../../schemas/mod.schema.json" with { type: "json" };
import scenarioSchema from "../../schemas/scenario.schema.json" with { type: "json" };
import type { FileRole } from "../engine/content/links.js";
import { shorthandAt } from "../engine/content/merge/shorthands.js";
import { implied, list, mapValues, type Node, type Scalar, scalar, withEntries } from "../engine/content/nodes.js";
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

/** The schema of one place. `file` is the whole schema that it is part of, in which its `$ref`s are looked up. */
interface Shape extends Schema {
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

export function shapeAt(role: FileRole, keyPath: YamlPath): Shape | undefined {
  return keyPath.reduce<Shape | undefined>((shape, step) => shape && inside(shape, step), shapeOfFile(role));
}

/** A key path from the top of the game or mod. In a scenario, only `given` and `snapshot` hold one. */
export function withinGame(role: FileRole, keyPath: YamlPath): YamlPath | undefined {
  if (role !== "scenario") return keyPath;
  return keyPath[0] === "given" || keyPath[0] === "snapshot" ? keyPath.slice(1) : undefined;
}

function allows({ type }: Shape, ...names: string[]): boolean {
  return !type || names.some((name) => (typeof type === "string" ? type === name : type.includes(name)));
}

/** The name of the shape of a plain value here, such as "formula" or "type". */
export function valueShapeAt(role: FileRole, keyPath: YamlPath): string | undefined {
  const long = shorthandAt(withinGame(role, keyPath)?.map(String) ?? []);
  const shape = shapeAt(role, long ? [...keyPath, long] : keyPath);
  // Where a list is expected, a single item may be allowed too.
  return shape && allows(shape, "string") ? (shape.name ?? inside(shape, 0)?.name) : undefined;
}

/** How a text is parsed. A `loop` is the `x in L` after `for`, and a `call` is what follows `later`. */
export type Grammar = "formula" | "message" | "effect" | "loop" | "call";

export function grammarAt(role: FileRole, keyPath: YamlPath): Grammar | undefined {
  if (withinGame(role, keyPath)?.join() === "seats") return "formula";
  const name = valueShapeAt(role, keyPath);
  const isInEffect = name === "formula" && typeof keyPath.at(-2) === "number";
  const isInPanel = name === "formula" && keyPath.at(-3) === "layout";
  if ((isInEffect || isInPanel) && keyPath.at(-1) === "for") return "loop";
  if (isInEffect && keyPath.at(-1) === "later") return "call";
  return name === "formula" || name === "message" || name === "effect" ? name : undefined;
}

/** Gives the value to check in place of another, or undefined to leave it out. */
export type ValueReplacer = (value: Scalar) => Scalar | undefined;

/**
 * Drops only the values that do not fit the schema, whereas validation would drop the whole action or kind around them.
 * It also adds the `if` or `do` without which a half-typed branch could not be checked.
 */
export function prunedToSchema(node: Node, shape: Shape | undefined, replace: ValueReplacer): Node | undefined {
  if (!shape) return undefined;
  if (node.is === "null") return allows(shape, "null") ? node : undefined;
  if (node.is === "scalar") {
    if (shape.name === "flag") return readBool(node.text) === undefined ? undefined : node;
    const isNumber = allows(shape, "number", "integer") && readNumber(node.text) !== undefined;
    return isNumber || allows(shape, "string") ? replace(node) : undefined;
  }
  if (!allows(shape, node.is === "list" ? "array" : "object")) return undefined;
  if (node.is === "list") {
    const items = node.items.flatMap((item) => prunedToSchema(item, inside(shape, 0), replace) ?? []);
    return items.length < (shape.minItems ?? 0) ? undefined : list(node, items);
  }
  let kept = mapValues<Node>(node, (value, key) => prunedToSchema(value, inside(shape, key.text), replace));
  const has = (name: string): boolean => kept.entries.has(name);
  if (shape.name === "effect" && (has("if") || has("for") || has("while")) && !has("do"))
    kept = withEntries(kept, implied("do", list(node, [])));
  if (shape.required?.includes("if") && !has("if")) kept = withEntries(kept, implied("if", scalar(node, "false")));
  return (shape.required ?? []).every(has) ? kept : undefined;
}
