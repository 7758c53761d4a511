/**
 * Lists what could stand at a place in a file. Completion offers all of it, and a hover picks the one that is written
 * there.
 */

import { includableFolders } from "../engine/content/include.js";
import type { FileRole } from "../engine/content/links.js";
import { CHANGE_KEYS } from "../engine/content/merge/shorthands.js";
import { child, entriesOf, type Node, nodeAt, type Scalar } from "../engine/content/nodes.js";
import type { Leaf, YamlPath } from "../engine/content/yaml/partial-document.js";
import { BOOL } from "../engine/model/types.js";
import { formulaChoices, localsDefinedAt } from "./formula-choices.js";
import { entryTerms, overrideTerms, typeTerms, valueTermsAt } from "./game-choices.js";
import type { OpenFile } from "./open-file.js";
import { scenarioChoices } from "./scenario-choices.js";
import { grammarAt, shapeAt, valueShapeAt, withinGame } from "./shapes.js";
import { type Choices, plainTerms, type Term, termAt, valueTerms } from "./terms.js";

/** The map at the top of the game or mod that a key path leads into. */
export function topOf({ role, document: { root } }: OpenFile, keyPath: YamlPath): Node | undefined {
  return role === "scenario" ? child(root, String(keyPath[0])) : root;
}

function keyTerms(role: FileRole, keyPath: YamlPath): Term[] {
  const properties = Object.entries(shapeAt(role, keyPath)?.properties ?? {});
  return properties.map(([name, { description }]) => ({ name, kind: "key", what: "key", about: description }));
}

/** The choices for the next step of a dotted path, such as `cards.Bash.`. */
function pathChoices({ text }: Scalar, index: number, termsAfter: (parts: string[]) => Term[]): Choices {
  const parts = text.slice(0, index).split(".");
  return { start: index - (parts.pop()?.length ?? 0), terms: termsAfter(parts) };
}

/** What `replace` could empty under a path. At the top, those are the sections that have entries. */
function replaceTerms(file: OpenFile, path: readonly string[]): Term[] {
  const game = file.gameBeneath();
  const known = new Map(
    [...keyTerms("game", path), ...entryTerms(game, undefined, path)].map((term) => [term.name, term]),
  );
  return entriesOf<Node>(nodeAt(game.root, path))
    .filter(({ key, value }) => (path.length > 0 ? !key.text.includes(".") : entriesOf(value).length > 0))
    .map(({ key }) => known.get(key.text) ?? termAt(key, "key", "key"));
}

function keyChoices(file: OpenFile, { keyPath, scalar }: Leaf, index: number): Choices {
  const inner = withinGame(file.role, keyPath);
  if (inner?.length === 1 && inner[0] === "overrides")
    return pathChoices(scalar, index, (parts) => overrideTerms(file.game, parts));
  if (keyPath.at(-1) === "let" || keyPath.at(-1) === "takes")
    return { start: 0, terms: localsDefinedAt(file, scalar, 0) };
  const keys = keyTerms(file.role, keyPath);
  // A mod's schema allows `add` and `remove` in any value, but only the game knows that the value is a map or a row.
  const isNamed = inner && inner.length > 0 && keys.every(({ name }) => CHANGE_KEYS.includes(name));
  const entries = isNamed ? entryTerms(file.game, topOf(file, keyPath), inner) : [];
  return { start: 0, terms: entries.length > 0 ? entries : keys };
}

/** The choices at a key or a value. `index` is an offset in the leaf's own text. */
export function choicesAt(file: OpenFile, leaf: Leaf, index: number): Choices | undefined {
  if (leaf.isKey) return keyChoices(file, leaf, index);
  const { keyPath, scalar } = leaf;
  const grammar = grammarAt(file.role, keyPath);
  if (grammar) return formulaChoices(file, scalar, grammar, index);
  const inner = withinGame(file.role, keyPath);
  if (!inner) return scenarioChoices(file, keyPath, scalar.text, index);
  if (inner[0] === "replace") return pathChoices(scalar, index, (parts) => replaceTerms(file, parts));
  if (inner[0] === "include")
    return { start: 0, terms: plainTerms(includableFolders(file.reader, file.folder), "file", "folder") };
  const shape = valueShapeAt(file.role, keyPath);
  if (shape === "text") return undefined;
  if (shape === "flag") return { start: 0, terms: valueTerms(file.game, BOOL) };
  if (shape !== "type") return { start: 0, terms: valueTermsAt(file, topOf(file, keyPath), inner) };
  return {
    start: /^(list +of +|map +of +(\S+ +to +)?)*/i.exec(scalar.text.slice(0, index))?.[0].length ?? 0,
    terms: typeTerms(file.game),
  };
}
