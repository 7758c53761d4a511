/** Copies formulas from one place to another. Each copy has locals of its own, so that two can stand in one function. */
import { type Expression, type Local, type LoopClause, literal } from "../model/expression.js";
import { listOf, type Type } from "../model/types.js";
import { nodesIn } from "../model/walk.js";
import { getOrAdd } from "../problems/groups.js";
import { LIMITS } from "../problems/limits.js";
import { mapParts } from "./rewrite.js";

/** The most nodes in one copy, and in all of a game's. These keep the code from growing without bound. */
const MOST_NODES = 150;
const MOST_NODES_IN_ALL = 10_000;

/** Makes a clause that only gives a value a name. */
export function letClause(local: Local, value: Expression, filter?: Expression): LoopClause {
  return { local, source: { is: "list", type: listOf(value.type), at: value.at, items: [value] }, filter, isLet: true };
}

export class Copier {
  private nodesLeft = MOST_NODES_IN_ALL;
  private newLocals = 0;

  /** `ownLocals` lists the locals that a formula itself gives values to. `onRenamed` is told of each one's copy. */
  constructor(
    private readonly ownLocals: (formula: Expression) => Local[],
    private readonly onRenamed: (local: Local, copy: Local) => void,
  ) {}

  /** Its id is above any that the checker can give. */
  newLocal(type: Type): Local {
    return { id: LIMITS.saveBytes + this.newLocals++, name: "", type };
  }

  /**
   * Copies a formula for some arguments, unless it is too large. A literal takes the place of its parameter, and any
   * other argument is named by one of the `clauses`.
   */
  applied(
    parameters: readonly Local[],
    args: readonly Expression[],
    formula: Expression,
  ): { clauses: LoopClause[]; body: Expression } | undefined {
    const nodes = this.nodesLeft > 0 ? (nodesIn([formula]) as Expression[]) : undefined;
    this.nodesLeft -= nodes?.length ?? 0;
    if (!nodes || nodes.length > MOST_NODES) return undefined;
    const own = new Set<unknown>([...parameters, ...nodes.flatMap(this.ownLocals)]);
    const renamed = new Map<Local, Local>();
    const rename = (local: Local): Local =>
      getOrAdd(renamed, local, () => {
        const copy = this.newLocal(local.type);
        this.onRenamed(local, copy);
        return copy;
      });
    const copy = (part: object): object => {
      if ("id" in part) return own.has(part) ? rename(part as Local) : part;
      const node = part as Expression;
      if (node.is === "literal" || "takes" in part || "byKind" in part) return part;
      const arg = node.is === "local" ? args[parameters.indexOf(node.local)] : undefined;
      return arg?.is === "literal" ? literal(node.type, node.at, arg.value) : mapParts(part, copy);
    };
    const clauses = parameters.flatMap((local, i) =>
      args[i].is === "literal" ? [] : letClause(rename(local), args[i]),
    );
    return { clauses, body: copy(formula) as Expression };
  }
}
