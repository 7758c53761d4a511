/** Checked effects, as plain data, and the blocks that they make up. */
import type { SourceText, Span } from "../problems/source-text.js";
import type { Expression, ExpressionOf, Local, LoopClause, Parameter, Target } from "./expression.js";

export type ListOperation = "append" | "remove" | "insert" | "extend" | "clear";

/** Statements that play may or may not reach, and the key that they stand under. */
export interface Branch {
  readonly key: SourceText;
  readonly statements: readonly Statement[];
}

/** `x += y` is an `assign` whose value is `x + y`. */
export type Statement = { readonly at: Span } & (
  | { readonly is: "assign"; readonly target: Target; readonly value: Expression }
  | {
      readonly is: "edit";
      readonly operation: ListOperation;
      readonly target: Target;
      readonly args: readonly Expression[];
    }
  | { readonly is: "run"; readonly routine: Block; readonly args: readonly Expression[] }
  | { readonly is: "say"; readonly message: ExpressionOf<"template">; readonly to?: Expression }
  /** A `pop` whose result is not used. */
  | { readonly is: "discard"; readonly value: Expression }
  | { readonly is: "let"; readonly local: Local; readonly value: Expression }
  | { readonly is: "if"; readonly test: Expression; readonly body: Branch; readonly otherwise?: Branch }
  | { readonly is: "for"; readonly clause: LoopClause; readonly body: Branch; readonly empty?: Branch }
);

export type StatementOf<Tag extends Statement["is"]> = Statement & { readonly is: Tag };

export interface Outcome extends Branch {
  readonly name: string;
  /** Its place among all the game's outcomes, by which they are counted. */
  readonly id: number;
  readonly test?: Expression;
  /** A block with no `outcomes` has the one outcome `done`, which is not written. */
  readonly isWritten: boolean;
}

/** A trigger as it follows one block, whose names it sees. */
export interface Trigger extends Branch {
  /** The indexes of the outcomes that it follows. */
  readonly outcomes: readonly number[];
  readonly test?: Expression;
}

/** What actions, routines, views, the opening and `guess` all are. */
export interface Block {
  readonly role: "action" | "routine" | "view" | "opening" | "guess";
  readonly name: string;
  readonly key: SourceText;
  readonly takes: readonly Parameter[];
  /** `let`, `do` and `say`. */
  readonly statements: readonly Statement[];
  /** The last has no test. */
  readonly outcomes: readonly Outcome[];
  readonly triggers: readonly Trigger[];
}
