/** Checked effects, as plain data, and the blocks that they make up. */
import type { SourceText, Span } from "../problems/source-text.js";
import type { Expression, ExpressionOf, Local, LoopClause, Parameter, Target } from "./expression.js";

export type ListOperation = "append" | "remove" | "insert" | "extend" | "clear";

/** Statements that play may or may not reach, such as an `else`, and the key that they are written under. */
export interface Branch {
  readonly key: SourceText;
  readonly statements: readonly Statement[];
}

/**
 * The routine that a `later` queues. A routine may queue itself, so this is the one link among blocks that can lead round
 * in a circle. A mutant keeps the original's links, so code is made from the model's routine of the same name.
 */
export interface RoutineLink {
  readonly name: string;
  /** This is set once the routine has been checked. */
  routine?: Block;
}

/** One checked effect. `x += y` becomes an `assign` whose value is `x + y`. */
export type Statement = { readonly at: Span } & (
  | { readonly is: "assign"; readonly target: Target; readonly value: Expression }
  | {
      readonly is: "edit";
      readonly operation: ListOperation;
      readonly target: Target;
      readonly args: readonly Expression[];
    }
  | { readonly is: "run"; readonly routine: Block; readonly args: readonly Expression[] }
  | { readonly is: "later"; readonly link: RoutineLink; readonly args: readonly Expression[] }
  | { readonly is: "say"; readonly message: ExpressionOf<"template">; readonly to?: Expression }
  /** A `pop` whose result is not used. */
  | { readonly is: "discard"; readonly value: Expression }
  | { readonly is: "let"; readonly local: Local; readonly value: Expression }
  | { readonly is: "if"; readonly test: Expression; readonly body: Branch; readonly otherwise?: Branch }
  | { readonly is: "while"; readonly test: Expression; readonly body: Branch }
  | { readonly is: "for"; readonly clause: LoopClause; readonly body: Branch; readonly empty?: Branch }
);

export type StatementOf<Tag extends Statement["is"]> = Statement & { readonly is: Tag };

export interface Outcome extends Branch {
  readonly name: string;
  /** The outcome's index among all the game's outcomes, by which the machine counts it. */
  readonly id: number;
  readonly test?: Expression;
  /** This is false for `done`, which is the only outcome of a block that has no `outcomes`. */
  readonly isWritten: boolean;
}

/** A trigger, checked for one of the blocks that it follows. It sees that block's names. */
export interface Trigger extends Branch {
  /** The indexes of the outcomes that it follows. */
  readonly outcomes: readonly number[];
  readonly test?: Expression;
}

/** The body of an action, a routine, a view, the opening or `guess`. */
export interface Block {
  readonly role: "action" | "routine" | "view" | "opening" | "guess";
  readonly name: string;
  readonly key: SourceText;
  readonly takes: readonly Parameter[];
  /** The block's `let`, `do` and `say`, in that order. */
  readonly statements: readonly Statement[];
  /** They are tried in order, and the last has no test. */
  readonly outcomes: readonly Outcome[];
  readonly triggers: readonly Trigger[];
}
