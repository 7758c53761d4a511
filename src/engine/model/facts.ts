/** Static analysis: what can be worked out from a model without playing it. */

import { getOrAdd } from "../problems/groups.js";
import type { Span } from "../problems/source-text.js";
import {
  type Field,
  type NameSort,
  type OperatorSort,
  rootOf,
  type Target,
  type Variable,
  type WrapperSort,
} from "./expression.js";
import type { Model } from "./model.js";
import type { Table } from "./types.js";
import {
  bodyOf,
  type Callee,
  calleeOf,
  formulasOf,
  type ModelNode,
  nodesIn,
  nodesReachedFrom,
  playRoots,
} from "./walk.js";

/** A variable or a field, which are the two things that hold a game's data. */
export type Stored = Variable | Field;

/**
 * Makes a function that finds the first node that passes a test, or that calls something in which a node passes it. The
 * result for each callee is cached.
 */
function finder(test: (node: ModelNode) => boolean): (roots: readonly ModelNode[]) => Span | undefined {
  const known = new WeakMap<Callee, boolean>();
  const isInside = (callee: Callee | undefined): boolean =>
    callee !== undefined && getOrAdd(known, callee, () => find(bodyOf(callee)) !== undefined);
  const find = (roots: readonly ModelNode[]): Span | undefined =>
    nodesIn(roots).find((node) => test(node) || isInside(calleeOf(node)))?.at;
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
      return "changes";
    default:
      node.is satisfies PureSort | "run" | "say" | "discard" | "let" | "if" | "for";
      return undefined;
  }
}

export const findDraw = finder((node) => sideEffectOf(node) === "draws");
export const findChange = finder((node) => sideEffectOf(node) === "changes");
export const findSideEffect = finder((node) => sideEffectOf(node) !== undefined);
export const findVariable = finder((node) => node.is === "variable");
export const findPop = finder(isPop);

/** Whether a formula changes the state in place, as `deck.pop()` does. */
export function isPop(node: ModelNode): boolean {
  return "target" in node && "type" in node;
}

export function targetOf(node: ModelNode): Target | undefined {
  return "target" in node ? node.target : undefined;
}

export function storedAt(target: Target): Stored {
  const root = rootOf(target);
  return root.is === "variable" ? root.variable : root.field;
}

export function readsOf(roots: readonly ModelNode[]): Set<Stored> {
  const nodes = nodesReachedFrom(roots);
  return new Set(nodes.flatMap((node) => (node.is === "variable" || node.is === "field" ? [storedAt(node)] : [])));
}

export function writesOf(roots: readonly ModelNode[]): Set<Stored> {
  return new Set(
    nodesReachedFrom(roots)
      .flatMap((node) => targetOf(node) ?? [])
      .map(storedAt),
  );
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
  return findDraw(playRoots(model)) !== undefined;
}

export function calleesReachedFrom(roots: readonly ModelNode[]): Set<Callee> {
  const callees = nodesReachedFrom(roots).flatMap((node) => calleeOf(node) ?? []);
  return new Set(callees.flatMap((callee): Callee[] => ("byKind" in callee ? [...callee.byKind.values()] : [callee])));
}

/** Finds the rules and routines that only `score` and `guess` use. No match runs them, so coverage leaves them out. */
export function unplayedIn(model: Model): Set<Callee> {
  const { score, guess, secrets, bots } = model;
  if (!score && !guess) return new Set();
  const played = calleesReachedFrom([
    ...playRoots(model),
    ...[...secrets.values()].flat().map(({ seenBy }) => seenBy),
    ...formulasOf([...bots.values()].flat()),
  ]);
  const used = calleesReachedFrom([...(score ? [score.value] : []), ...(guess ? bodyOf(guess) : [])]);
  return new Set([...used].filter((callee) => !played.has(callee)));
}
