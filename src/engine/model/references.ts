/** Where each name is used, and where it is defined. */
import { type Span, whole } from "../problems/source-text.js";
import type { Model } from "./model.js";
import { allNodes, type ModelNode } from "./walk.js";

export interface Reference {
  readonly use: Span;
  readonly definition: Span;
}

function definitionsOf(node: ModelNode): Span[] {
  switch (node.is) {
    case "local":
      return node.local.definedAt ? [node.local.definedAt] : [];
    case "variable":
      return [whole(node.variable.key)];
    case "field":
      return node.field.key ? [whole(node.field.key)] : [];
    case "call":
      return [whole(node.rule.key)];
    case "dispatch":
      return [whole(node.dispatch.signature.key)];
    case "run":
      return [whole(node.routine.key)];
    default:
      return [];
  }
}

export function referencesIn(model: Model): Reference[] {
  return allNodes(model).flatMap((node) => definitionsOf(node).map((definition) => ({ use: node.at, definition })));
}
