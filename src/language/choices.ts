/** What could stand at a place in a file. Completion offers it all, and a hover picks the one that is written. */

import type { FileRole } from "../engine/content/links.js";
import { child, entriesOf, type Node, type Scalar } from "../engine/content/nodes.js";
import type { Leaf, YamlPath } from "../engine/content/yaml/partial-document.js";
import { BOOL } from "../engine/model/types.js";
import { formulaChoices, localsDefinedAt } from "./formula-choices.js";
import { entryTerms, folderTerms, overrideTerms, typeTerms, valueTermsAt } from "./game-choices.js";
import type { OpenFile } from "./open-file.js";
import { scenarioChoices } from "./scenario-choices.js";
import { grammarAt, shapeAt, valueShapeAt, withinGame } from "./shapes.js";
import { type Choices, type Term, termAt, valueTerms } from "./terms.js";

/** The map that a route within the game starts from. */
function topOf({ role, sketch: { root } }: OpenFile, route: YamlPath): Node | undefined {
  return role === "scenario" ? child(root, String(route[0])) : root;
}

function keyTerms(role: FileRole, route: YamlPath): Term[] {
  const properties = Object.entries(shapeAt(role, route)?.properties ?? {});
  return properties.map(([name, { description }]) => ({ name, kind: "key", what: "key", about: description }));
}

/** The next part of a path with dots. */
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
  return entriesOf<Node>(path.reduce<Node | undefined>((outer, step) => child(outer, step), game.root))
    .filter(({ key, value }) => (path.length > 0 ? !key.text.includes(".") : entriesOf(value).length > 0))
    .map(({ key }) => known.get(key.text) ?? termAt(key, "key", "key"));
}

function keyChoices(file: OpenFile, { route, scalar }: Leaf, index: number): Choices {
  const inner = withinGame(file.role, route);
  if (inner?.length === 1 && inner[0] === "overrides")
    return pathChoices(scalar, index, (parts) => overrideTerms(file.game, parts));
  if (route.at(-1) === "let" || route.at(-1) === "takes") return { start: 0, terms: localsDefinedAt(file, scalar, 0) };
  const keys = keyTerms(file.role, route);
  const isNamed = inner && inner.length > 0 && keys.length === 0;
  return { start: 0, terms: isNamed ? entryTerms(file.game, topOf(file, route), inner) : keys };
}

/** `index` is a place in the leaf's own text. */
export function choicesAt(file: OpenFile, leaf: Leaf, index: number): Choices | undefined {
  if (leaf.isKey) return keyChoices(file, leaf, index);
  const { route, scalar } = leaf;
  const grammar = grammarAt(file.role, route);
  if (grammar) return formulaChoices(file, scalar, grammar, index);
  const inner = withinGame(file.role, route);
  if (!inner) return scenarioChoices(file, route, scalar.text, index);
  if (inner[0] === "replace") return pathChoices(scalar, index, (parts) => replaceTerms(file, parts));
  if (inner[0] === "include") return { start: 0, terms: folderTerms(file) };
  const shape = valueShapeAt(file.role, route);
  if (shape === "text") return undefined;
  if (shape === "flag") return { start: 0, terms: valueTerms(file.game, BOOL) };
  if (shape !== "type") return { start: 0, terms: valueTermsAt(file, topOf(file, route), inner) };
  return { start: /^(list +of +)*/i.exec(scalar.text.slice(0, index))?.[0].length ?? 0, terms: typeTerms(file.game) };
}
