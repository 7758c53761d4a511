/**
 * Adds calls to a game's generated code. Runs may meet after each effect, each turn of a loop, and each part of a sum or
 * a list. Face-down cards are turned up where `Needs` says that the rules look at them.
 */
import { type Code, joinCode, js, NO_CODE } from "../../../engine/compile/code.js";
import type { Instrument, LoopCode, Unit } from "../../../engine/compile/unit.js";
import type { Expression, Local, LoopClause } from "../../../engine/model/expression.js";
import { findDraw, letsChangedIn } from "../../../engine/model/facts.js";
import type { Model } from "../../../engine/model/model.js";
import type { Statement } from "../../../engine/model/statement.js";
import type { Value } from "../../../engine/model/types.js";
import { allNodes, type ModelNode, nodesIn, nodesReachedFrom, operandsOf } from "../../../engine/model/walk.js";
import { FACE_UP, formulasRun, holderOf, type Needs, ORDER } from "./needs.js";
import type { Piles } from "./piles.js";

/** One entry into a loop, say: the draws before it, its index among this run's scopes, and the number of piles by then. */
export interface Scope {
  readonly history: number;
  readonly index: number;
  readonly piles: number;
}

/** What the added code calls. */
export interface Meetings {
  readonly piles: Piles;
  readonly isNew: boolean;
  hasLooped: boolean;
  open(): Scope | undefined;
  /** `values` has the place in the scope, and all that the scope has worked out and still needs. */
  reach(scope: Scope | undefined, values: readonly Value[]): void;
  turnUpAll(list: readonly Value[], isOrdered: boolean): readonly Value[];
  roll(dice: string, draw: Expression): number;
}

function letsDeclaredIn(nodes: readonly ModelNode[]): Local[] {
  return nodesIn(nodes).flatMap((node) => (node.is === "let" ? [node.local] : []));
}

/** Lists the lists that a formula hands on whole or in part, such as `deck` and `rest` in `shuffled(deck + rest)`. */
function handedOn(node: Expression): readonly Expression[] {
  if (node.is === "slice") return handedOn(node.list);
  return node.is === "arithmetic" || node.is === "draw" ? operandsOf(node).flatMap(handedOn) : [node];
}

export class MeetingPoints implements Instrument {
  private readonly reads: ReadonlyArray<ModelNode & { is: "local" }>;
  private readonly hasShuffles: boolean;
  /** The reads that leave no card in two places, such as the second `deck` of `deck = deck[1:]`. */
  private readonly unshared = new Set<ModelNode>();
  /** The sums such as `hits[randint(0, 5)] += 1`. Runs with equal totals cannot meet there, as the place is still needed. */
  private readonly updates = new Set<ModelNode>();
  /** For each operand of a sum or a list that is being compiled, the code that goes round it. */
  private readonly parts = new Map<Expression, (code: Code) => Code>();

  constructor(
    model: Model,
    private readonly needs: Needs,
    private readonly meetings: Meetings,
  ) {
    const nodes = allNodes(model);
    this.reads = nodes.filter((node) => node.is === "local");
    this.hasShuffles = nodes.some((node) => node.is === "draw" && node.name === "shuffled");
    for (const node of nodes) {
      if (node.is === "function" && node.name === "len" && holderOf(node.args[0])) this.unshared.add(node.args[0]);
      if (node.is === "assign" && node.value.is === "arithmetic" && node.value.first.at === node.target.at)
        this.updates.add(node.value);
      if (node.is !== "assign" || (node.target.is !== "variable" && node.target.is !== "local")) continue;
      const reads = nodesReachedFrom([node.value]).filter((read) => holderOf(read) === holderOf(node.target));
      if (reads.length === 1 && handedOn(node.value).includes(reads[0] as Expression)) this.unshared.add(reads[0]);
    }
  }

  expression(unit: Unit, node: Expression, compile: () => Code): Code {
    const meetings = unit.constant(this.meetings);
    const isRoll = node.is === "draw" && node.name === "roll";
    let code = isRoll
      ? js`${meetings}.roll(${unit.expression(node.args[0])}, ${unit.constant(node)})`
      : this.inParts(unit, node, compile);
    if (this.hasShuffles) {
      const isList = node.type.is === "list";
      const need = this.needs.ofNode.get(node) ?? 0;
      if (node.is === "item" || node.is === "pop") code = js`${meetings}.piles.turnUp(${code})`;
      if (isList && holderOf(node) && !this.unshared.has(node)) code = js`${meetings}.piles.share(${code})`;
      if (isList && need & FACE_UP) code = js`${meetings}.turnUpAll(${code}, ${this.isOrdered(node)})`;
    }
    return this.parts.get(node)?.(code) ?? code;
  }

  statements(unit: Unit, statements: readonly Statement[], compile: (statement: Statement) => Code): Code[] {
    const scope = unit.temporary();
    const outer = this.outerLets(statements);
    const steps = statements.map((statement, i) => {
      if (statement.is === "say") return js`${formulasRun(statement).map((node) => js`${unit.expression(node)};`)}`;
      const isLost = statement.is === "edit" && this.needs.orderLost.has(statement);
      const code = js`${compile(statement)}${isLost ? js`${unit.expression(statement.target)}.sort();` : NO_CODE}`;
      const done = statements.slice(0, i + 1);
      const past = new Set(nodesIn(done));
      const live = letsDeclaredIn(done).filter((local) =>
        this.reads.some((read) => read.local === local && !past.has(read)),
      );
      return js`${code}\n${this.reach(unit, scope, [js`${i}`], [...outer, ...live])};`;
    });
    return [js`${scope} = ${unit.constant(this.meetings)}.open();`, ...steps];
  }

  loop(unit: Unit, clause?: LoopClause, owner?: ModelNode, result?: Code): LoopCode {
    const meetings = unit.constant(this.meetings);
    const item = clause && unit.local(clause.local);
    const turn = item ? js`${item} = ${meetings}.piles.turnUp(${item});` : js`${meetings}.hasLooped = true;`;
    if (!owner) return { before: NO_CODE, turn, end: NO_CODE, after: NO_CODE };
    const [scope, turns] = [unit.temporary(), unit.temporary()];
    const isUnordered = owner.is === "loop" && owner.fold === "list" && !this.isOrdered(owner);
    const carried = result ? [isUnordered ? js`${result}.toSorted()` : result] : [];
    const reach = (place: Code): Code => this.reach(unit, scope, [place, ...carried], this.outerLets([owner]));
    return {
      before: js`${scope} = ${meetings}.open(); ${turns} = 0;`,
      turn,
      end: js`${turns}++; ${reach(turns)};`,
      after: js`${reach(js`-1`)};`,
    };
  }

  /** Lets runs meet after each operand of `a + b + c` or `[a, b, c]`, by the total or the items so far. */
  private inParts(unit: Unit, node: Expression, compile: () => Code): Code {
    const isSum =
      node.is === "arithmetic" && node.type.is === "int" && node.steps.every(({ operator }) => "+-".includes(operator));
    if (!(isSum || node.is === "list") || this.updates.has(node) || !findDraw([node])) return compile();
    const [scope, sofar, part] = [unit.temporary(), unit.temporary(), unit.temporary()];
    for (const [i, operand] of operandsOf(node).entries()) {
      const sign = isSum && node.steps[i - 1]?.operator === "-" ? -1 : 1;
      const add = isSum ? js`${sofar} += ${sign} * ${part}` : js`${sofar}.push(${part})`;
      const key = isSum || this.isOrdered(node) ? sofar : js`${sofar}.toSorted()`;
      const reach = this.reach(unit, scope, [js`${i}`, key], this.outerLets([node]));
      this.parts.set(operand, (code) => js`(${part} = ${code}, ${add}, ${reach}, ${part})`);
    }
    const code = compile();
    for (const operand of operandsOf(node)) this.parts.delete(operand);
    return js`(${scope} = ${unit.constant(this.meetings)}.open(), ${sofar} = ${isSum ? 0 : js`[]`}, ${code})`;
  }

  private isOrdered(node: ModelNode): boolean {
    return ((this.needs.ofNode.get(node) ?? ORDER) & ORDER) !== 0;
  }

  /** Lists the `let` names from outside these nodes that they change. */
  private outerLets(nodes: readonly ModelNode[]): Local[] {
    const own = letsDeclaredIn(nodes);
    return [...letsChangedIn(nodes)].filter((local) => !own.includes(local));
  }

  private reach(unit: Unit, scope: Code, values: readonly Code[], locals: readonly Local[]): Code {
    const meetings = unit.constant(this.meetings);
    const named = locals.map((local) =>
      local.type.is === "list" && !this.needs.isOrdered(local)
        ? js`${unit.local(local)}.toSorted()`
        : unit.local(local),
    );
    return js`(${scope} && ${meetings}.isNew && ${meetings}.reach(${scope}, [${joinCode([...values, ...named])}]))`;
  }
}
