/** Links each use of a name to its definition, for the editor and for finding what is unused. */
import { type Span, whole } from "../problems/source-text.js";
import type { Model } from "./model.js";
import { allNodes, calleeOf, layoutNodes, type ModelNode } from "./walk.js";

export interface Reference {
  readonly use: Span;
  readonly definition: Span;
}

function definitionOf(node: ModelNode): Span | undefined {
  if (node.is === "local") return node.local.definedAt;
  const named = "variable" in node ? node.variable : "field" in node ? node.field : calleeOf(node);
  const key = named && ("signature" in named ? named.signature : named).key;
  return key && whole(key);
}

export function referencesIn(model: Model): Reference[] {
  return [...allNodes(model), ...layoutNodes(model)].flatMap((node) => {
    const definition = definitionOf(node);
    return definition ? [{ use: node.at, definition }] : [];
  });
}
