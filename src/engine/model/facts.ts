/** Static analysis: what can be worked out from a model without playing it. */

import { getOrAdd } from "../problems/groups.js";
import type { Span } from "../problems/source-text.js";
import {
  type ExpressionOf,
  type Field,
  type Local,
  type NameSort,
  type OperatorSort,
  type Rule,
  rootOf,
  type Variable,
  type WrapperSort,
} from "./expression.js";
import type { Model } from "./model.js";
import type { Table } from "./types.js";
import {
  allNodes,
  bodyOf,
  type Callee,
  calleeOf,
  formulasOf,
  layoutNodes,
  type ModelNode,
  nodesIn,
  nodesReachedFrom,
  playRoots,
} from "./walk.js";

/** A variable or a field, which are the two things that hold a game's data. */
export type Stored = Variable | Field;

/** A variable, or a field of some entity. */
export type StoredNode = ExpressionOf<"variable" | "field">;

/**
 * Makes a function that finds the first node that passes a test, or that calls something in which a node passes it. The
 * result for each callee is cached. It does not look into a routine that is only queued.
 */
function finder(test: (node: ModelNode) => boolean): (roots: readonly ModelNode[]) => Span | undefined {
  const known = new WeakMap<Callee, boolean>();
  const isInside = (callee: Callee | undefined): boolean =>
    callee !== undefined && getOrAdd(known, callee, () => find(bodyOf(callee)) !== undefined);
  const find = (roots: readonly ModelNode[]): Span | undefined =>
    nodesIn(roots).find((node) => test(node) || (node.is !== "later" && isInside(calleeOf(node))))?.at;
  return find;
}

type PureCallSort = "call" | "dispatch" | "function" | "best" | "sorted" | "loop";
type AccessSort = "field" | "item" | "slice" | "row";
type PureSort = NameSort | WrapperSort | OperatorSort | PureCallSort | AccessSort | "literal" | "list" | "template";

/** Tells what a node itself does to the game. The nodes inside it, and what it calls, are not counted. */
function sideEffectOf(node: ModelNode): "draws" | "changes" | undefined {
  switch (node.is) {
    case "draw":
      return "draws";
    case "assign":
    case "edit":
    case "pop":
    case "copy":
    case "later":
      return "changes";
    default:
      node.is satisfies PureSort | "run" | "say" | "discard" | "let" | "if" | "while" | "for";
      return undefined;
  }
}

export const findDraw = finder((node) => sideEffectOf(node) === "draws");
export const findChange = finder((node) => sideEffectOf(node) === "changes");
/** This passes over the changes to `let` names, which a view may make. */
export const findStateChange = finder((node) => sideEffectOf(node) === "changes" && !letChangedBy(node));
export const findLater = finder((node) => node.is === "later");
export const findSideEffect = finder((node) => sideEffectOf(node) !== undefined);
export const findVariable = finder((node) => node.is === "variable");
export const findPop = finder(isPop);

/** Whether a formula changes the state in place, as `deck.pop()` does. */
export function isPop(node: ModelNode): boolean {
  return "target" in node && "type" in node;
}

/** Gives the variable, the field or the `let` name that a node changes, if it changes one. */
function rootChangedBy(node: ModelNode): ReturnType<typeof rootOf> | undefined {
  return "target" in node ? rootOf(node.target) : undefined;
}

export function letChangedBy(node: ModelNode): Local | undefined {
  const root = rootChangedBy(node);
  return root?.is === "local" ? root.local : undefined;
}

export function storedChangedBy(node: ModelNode): Stored | undefined {
  const root = rootChangedBy(node);
  return root && root.is !== "local" ? storedAt(root) : undefined;
}

export function storedAt(node: StoredNode): Stored {
  return node.is === "variable" ? node.variable : node.field;
}

export function readsOf(roots: readonly ModelNode[]): Set<Stored> {
  const nodes = nodesReachedFrom(roots);
  return new Set(nodes.flatMap((node) => (node.is === "variable" || node.is === "field" ? [storedAt(node)] : [])));
}

export function writesOf(roots: readonly ModelNode[]): Set<Stored> {
  return new Set(nodesReachedFrom(roots).flatMap((node) => storedChangedBy(node) ?? []));
}

/** Finds the `let` names that these nodes change. Nothing that they call can see those names. */
export function letsChangedIn(roots: readonly ModelNode[]): Set<Local> {
  return new Set(nodesIn(roots).flatMap((node) => letChangedBy(node) ?? []));
}

function effectRoots(model: Model): ModelNode[] {
  const callees = [...model.routines, ...(model.guess ? [model.guess] : []), ...model.rules];
  return [...playRoots(model), ...callees.flatMap(bodyOf)];
}

/** Finds the tables whose entities some formula copies. */
export function copiedIn(model: Model): Set<Table> {
  const nodes = nodesReachedFrom(effectRoots(model));
  return new Set(nodes.flatMap((node) => (node.is === "copy" && node.type.is === "entity" ? [node.type.table] : [])));
}

/** Finds the variables and fields that some effect changes, or that are secret. All others are constants. */
export function changingIn(model: Model): Set<Stored> {
  return new Set([...writesOf(effectRoots(model)), ...model.secrets.keys()]);
}

/** Whether a game can depend on its seed. */
export function hasChance(model: Model): boolean {
  return nodesReachedFrom(playRoots(model)).some((node) => sideEffectOf(node) === "draws");
}

export function calleesReachedFrom(roots: readonly ModelNode[]): Set<Callee> {
  const callees = nodesReachedFrom(roots).flatMap((node) => calleeOf(node) ?? []);
  return new Set(callees.flatMap((callee): Callee[] => ("byKind" in callee ? [...callee.byKind.values()] : [callee])));
}

/** Finds the rules and routines that only `score`, `seats` and `guess` use. No match runs them, so coverage leaves them out. */
export function unplayedIn(model: Model): Set<Callee> {
  const { score, seats, guess, secrets, bots } = model;
  const roots = [score?.value ?? [], seats?.formula ?? [], guess ? bodyOf(guess) : []].flat();
  if (roots.length === 0) return new Set();
  const played = calleesReachedFrom([
    ...playRoots(model),
    ...[...secrets.values()].flat().map(({ seenBy }) => seenBy),
    ...formulasOf([...bots.values()].flat()),
  ]);
  return new Set([...calleesReachedFrom(roots)].filter((callee) => !played.has(callee)));
}

/** Moves the rules that only `layout` uses to `layoutRules`, so that no tool covers, mutates or borrows from them. */
export function withLayoutRulesApart(model: Model): Model {
  if (model.panels.length === 0) return model;
  // All the versions of a kind's rule have the same key, and stay together.
  const keysReachedFrom = (roots: readonly ModelNode[]) =>
    new Set([...calleesReachedFrom(roots)].flatMap((callee) => ("key" in callee ? [callee.key] : [])));
  const without = (isApart: (rule: Rule) => boolean): Model => ({
    ...model,
    rules: model.rules.filter((rule) => !isApart(rule)),
    abstractRules: model.abstractRules.filter((rule) => !isApart(rule)),
    layoutRules: [...model.rules, ...model.abstractRules].filter(isApart),
  });
  const shown = keysReachedFrom(layoutNodes(model));
  const used = keysReachedFrom(allNodes(without(({ key }) => shown.has(key))));
  return without(({ key }) => shown.has(key) && !used.has(key));
}
