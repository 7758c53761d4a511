/** Traverses a model's expressions and statements. */
import { type Dispatch, type Expression, insertsOf, type LoopClause, type Rule, sourcesOf } from "./expression.js";
import type { Model, Preference } from "./model.js";
import { formulasOfPanel } from "./panel.js";
import type { Block, Branch, Statement } from "./statement.js";

export type ModelNode = Expression | Statement;

/** What a node can call. */
export type Callee = Rule | Dispatch | Block;

function present<T>(...items: ReadonlyArray<T | undefined>): T[] {
  return items.filter((item) => item !== undefined);
}

function ofClause(clause: LoopClause): Expression[] {
  return present(...sourcesOf(clause), clause.filter);
}

function ofBranch(branch: (Branch & { readonly test?: Expression }) | undefined): ModelNode[] {
  return branch ? [...present(branch.test), ...branch.statements] : [];
}

/** Lists the formulas directly inside a formula. */
export function operandsOf(node: Expression): readonly Expression[] {
  switch (node.is) {
    case "literal":
    case "local":
    case "variable":
    case "winner":
    case "seat":
    case "table":
      return [];
    case "field":
      return [node.of];
    case "item":
      return [node.list, node.index];
    case "slice":
      return present(node.list, node.from, node.to);
    case "pop":
      return present(node.target, node.index);
    case "row":
      return [node.key];
    case "call":
    case "dispatch":
    case "function":
    case "draw":
      return node.args;
    case "list":
      return node.items;
    case "loop":
      return [...node.clauses.flatMap(ofClause), node.item];
    case "best":
    case "sorted":
      return [node.clause.source, node.score];
    case "template":
      return insertsOf(node.pieces);
    case "not":
    case "negative":
    case "copy":
    case "remember":
    case "narrow":
    case "bounded":
      return [node.operand];
    case "and":
    case "or":
      return node.operands;
    case "conditional":
      return [node.test, node.yes, node.no];
    case "arithmetic":
      return [node.first, ...node.steps.map(({ operand }) => operand)];
    case "compare":
      return [node.left, node.right];
  }
}

export function childrenOf(node: ModelNode): readonly ModelNode[] {
  switch (node.is) {
    case "assign":
      return [node.value, node.target];
    case "edit":
      return [node.target, ...node.args];
    case "run":
    case "later":
      return node.args;
    case "say":
      return present(node.message, node.to);
    case "let":
    case "discard":
      return [node.value];
    case "if":
      return [node.test, ...ofBranch(node.body), ...ofBranch(node.otherwise)];
    case "while":
      return [node.test, ...ofBranch(node.body)];
    case "for":
      return [...ofClause(node.clause), ...ofBranch(node.body), ...ofBranch(node.empty)];
    default:
      // A new statement must be handled above, as `operandsOf` takes only expressions.
      return operandsOf(node);
  }
}

/** Whether a formula goes through a list with a name for each item, as `best(foes, it.health)` does. */
export function isLoop(node: ModelNode): boolean {
  return "type" in node && ("clause" in node || "clauses" in node);
}

export function calleeOf(node: ModelNode): Callee | undefined {
  if ("rule" in node) return node.rule;
  if ("dispatch" in node) return node.dispatch;
  if ("link" in node) return node.link.routine;
  return "routine" in node ? node.routine : undefined;
}

export function bodyOf(callee: Callee): ModelNode[] {
  if ("byKind" in callee) return [...callee.byKind.values()].flatMap(bodyOf);
  if (!("role" in callee)) return present(callee.body);
  return [...callee.statements, ...[...callee.outcomes, ...callee.triggers].flatMap(ofBranch)];
}

/** Lists these nodes and all that are inside them, each before its children. */
export function nodesIn(roots: readonly ModelNode[]): ModelNode[] {
  const nodes: ModelNode[] = [];
  const waiting = roots.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    const children = childrenOf(node);
    for (let i = children.length - 1; i >= 0; i--) waiting.push(children[i]);
  }
  return nodes;
}

/** Lists what `nodesIn` does, and also the nodes of every rule and routine that they call or queue. */
export function nodesReachedFrom(roots: readonly ModelNode[]): ModelNode[] {
  const nodes = nodesIn(roots);
  const seen = new Set<Callee>();
  for (const node of nodes) {
    const callee = calleeOf(node);
    if (!callee || seen.has(callee)) continue;
    seen.add(callee);
    for (const inner of nodesIn(bodyOf(callee))) nodes.push(inner);
  }
  return nodes;
}

/** Lists the nodes that the engine runs directly, without the rules and routines that they call. */
export function playRoots({ opening, commands, invariants, endings, seats, messages }: Model): ModelNode[] {
  return [
    ...bodyOf(opening),
    ...present(seats?.turn),
    ...messages.values(),
    ...commands.flatMap((command) => [
      ...present(command.auto),
      ...command.takes.flatMap(({ from, test, say, some }) => present(from, test, say, some?.atLeast, some?.atMost)),
      ...command.refusals.flatMap(ofBranch),
      ...bodyOf(command),
    ]),
    ...invariants.map(({ test }) => test),
    ...endings.flatMap((ending) => [...ofBranch(ending), ...present(ending.winner)]),
  ];
}

export function formulasOf(preferences: readonly Preference[]): Expression[] {
  return preferences.flatMap(({ test, best }) => present(test, best));
}

/** Lists the nodes of `layout`, and of the rules that only it uses. */
export function layoutNodes({ panels, layoutRules }: Model): ModelNode[] {
  return [...new Set(nodesIn([...panels.flatMap(formulasOfPanel), ...layoutRules.flatMap(bodyOf)]))];
}

/** Lists every node of the game but those of `layout`, whether or not play can reach it. */
export function allNodes(model: Model): ModelNode[] {
  return nodesIn([
    ...playRoots(model),
    ...[...model.rules, ...model.abstractRules, ...model.routines, ...present(model.guess)].flatMap(bodyOf),
    ...present(model.score?.value, model.seats?.formula),
    ...[...model.secrets.values()].flat().map(({ seenBy }) => seenBy),
    ...[...model.setters.values()].flat().map(({ value }) => value),
    ...formulasOf([...model.bots.values()].flat()),
  ]);
}
