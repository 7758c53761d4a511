/** Checked formulas, as plain data: every name is looked up, and every part has its type and its place. */
import type { Place } from "../problems/place.js";
import type { SourceText, Span } from "../problems/source-text.js";
import type { Format } from "../syntax/syntax.js";
import type { Bounds, Kind, Table, Type, Value } from "./types.js";

/** A parameter, a `let` name, a loop's variable, or a value that the checker keeps under no name. */
export interface Local {
  /** No two locals of a game share one. */
  readonly id: number;
  readonly name: string;
  readonly type: Type;
  readonly definedAt?: Span;
}

export interface Parameter extends Local {
  readonly key: SourceText;
  readonly bounds?: Bounds;
  /** For a command's argument: its choices, whether it is asked for, and what is said of a bad one. */
  readonly from?: Expression;
  readonly test?: Expression;
  readonly say?: ExpressionOf<"template">;
  /** Set if it is some of the items of `from`, and not one of them. */
  readonly some?: { readonly atLeast?: Expression; readonly atMost?: Expression };
}

export interface Variable {
  readonly name: string;
  readonly key: SourceText;
  readonly type: Type;
  readonly start: Value;
  readonly startAt?: Place;
  readonly bounds?: Bounds;
  readonly ask?: string;
}

export interface Field {
  readonly name: string;
  /** Where it is first declared. A built-in field has no such place. */
  readonly key?: SourceText;
  readonly type: Type;
  readonly table: Table;
  /** The kinds that have it, each with its bounds. */
  readonly owners: ReadonlyMap<Kind, Bounds | undefined>;
  /** What the rows give, by entity. What a kind `sets` is not here. */
  readonly given: ReadonlyArray<Value | undefined>;
}

/** A global rule, or a kind's rule as one kind has it. */
export interface Rule {
  readonly name: string;
  /** Where it is first declared. Heirs share that. */
  readonly key: SourceText;
  /** The kind that wrote its value. */
  readonly owner?: string;
  /** The kind that has it so, which may be an heir of that one. */
  readonly kind?: Kind;
  readonly self?: Local;
  readonly takes: readonly Parameter[];
  readonly type: Type;
  /** Only an abstract kind's rule has none. */
  readonly body?: Expression;
}

/** The rules of one name, of which an entity's kind picks one in play. */
export interface Dispatch {
  readonly name: string;
  /** The first of them, which shows what they all take. */
  readonly signature: Rule;
  readonly type: Type;
  readonly byKind: ReadonlyMap<Kind, Rule>;
}

/** One `for x in L if C`. */
export interface LoopClause {
  readonly local: Local;
  readonly source: Expression;
  readonly filter?: Expression;
}

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "//" | "%";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not in";

/** One operator of `a + b - c`. Its type and its span are those of the result so far. */
export interface ArithmeticStep {
  readonly operator: ArithmeticOperator;
  readonly operand: Expression;
  readonly type: Type;
  readonly at: Span;
}

/** Words, or a formula to insert between them. */
export type Piece = string | { readonly value: Expression; readonly format?: Format };

export type DrawName = "chance" | "randint" | "choice" | "shuffled";
export type RoundingName = "floor" | "ceil" | "round" | "int";
export type FunctionName =
  "len" | "abs" | "min" | "max" | "str" | "range" | "reversed" | "count" | "index" | "original" | RoundingName;

/** What a loop makes of its items. */
export type Fold = "list" | "sum" | "any" | "all" | "first";

export type Expression = { readonly type: Type; readonly at: Span } & (
  | { readonly is: "literal"; readonly value: Value }
  /** `isImplied` is for one that the author did not write, such as the `self` of a bare field. */
  | { readonly is: "local"; readonly local: Local; readonly isImplied?: boolean }
  | { readonly is: "variable"; readonly variable: Variable }
  /** The winner as text, which only a formula that analyses a game can read. */
  | { readonly is: "winner" }
  /** A view's `it`: the one of these seats that asks. */
  | { readonly is: "asker"; readonly seats: readonly Value[] }
  | { readonly is: "table"; readonly table: Table }
  | { readonly is: "field"; readonly field: Field; readonly of: Expression }
  | { readonly is: "item"; readonly list: Expression; readonly index: Expression }
  | { readonly is: "slice"; readonly list: Expression; readonly from?: Expression; readonly to?: Expression }
  | { readonly is: "pop"; readonly target: Target; readonly index?: Expression }
  | { readonly is: "row"; readonly table: Table; readonly key: Expression }
  /** For a kind's rule, the first argument is the entity. */
  | { readonly is: "call"; readonly rule: Rule; readonly args: readonly Expression[] }
  | { readonly is: "dispatch"; readonly dispatch: Dispatch; readonly args: readonly Expression[] }
  | { readonly is: "function"; readonly name: FunctionName; readonly args: readonly Expression[] }
  | { readonly is: "draw"; readonly name: DrawName; readonly args: readonly Expression[] }
  | { readonly is: "list"; readonly items: readonly Expression[] }
  | { readonly is: "loop"; readonly fold: Fold; readonly clauses: readonly LoopClause[]; readonly item: Expression }
  | { readonly is: "best"; readonly clause: LoopClause; readonly score: Expression }
  | { readonly is: "sorted"; readonly clause: LoopClause; readonly score: Expression }
  | { readonly is: "template"; readonly pieces: readonly Piece[] }
  | { readonly is: "not" | "negative"; readonly operand: Expression }
  | { readonly is: "copy"; readonly operand: Expression }
  | { readonly is: "and" | "or"; readonly operands: readonly Expression[] }
  | { readonly is: "conditional"; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  /** A chain is flat, so that a sum of thousands of terms is no deeper than one of two. */
  | { readonly is: "arithmetic"; readonly first: Expression; readonly steps: readonly ArithmeticStep[] }
  | {
      readonly is: "compare";
      readonly operator: ComparisonOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  /** The operand, which is also kept in a local: the `b` of `a < b < c` is worked out once. */
  | { readonly is: "remember"; readonly local: Local; readonly operand: Expression }
  /** The operand, which play must find to be of this narrower kind. */
  | { readonly is: "narrow"; readonly operand: Expression }
  /** The operand, which play must find within the bounds of the parameter that it is given to. */
  | { readonly is: "bounded"; readonly name: string; readonly bounds: Bounds; readonly operand: Expression }
);

/** The sorts of expression that are one name, and those that the checker puts around another, which nobody writes. */
export type NameSort = "local" | "variable" | "winner" | "asker" | "table";
export type WrapperSort = "remember" | "narrow" | "bounded";
export type OperatorSort = "not" | "negative" | "and" | "or" | "conditional" | "arithmetic" | "compare";
/** The sorts that are written as a call, such as `f(x)`. */
export type CallSort = "call" | "dispatch" | "function" | "draw" | "copy" | "pop" | "best" | "sorted";

export type ExpressionOf<Tag extends Expression["is"]> = Expression & { readonly is: Tag };

/** What can be changed: a variable, a field, or an item of a list that one of those holds, at any depth. */
export type Target = ExpressionOf<"variable" | "field" | "item">;

/** The variable or the field that a target is, or is inside. */
export function rootOf(target: Target): ExpressionOf<"variable" | "field"> {
  return target.is === "item" ? rootOf(target.list as Target) : target;
}

export function literal(type: Type, at: Span, value: Value): Expression {
  return { is: "literal", type, at, value };
}

export function readLocal(local: Local, at: Span, isImplied = false): Expression {
  return { is: "local", type: local.type, at, local, isImplied };
}

export function insertsOf(pieces: readonly Piece[]): Expression[] {
  return pieces.flatMap((piece) => (typeof piece === "string" ? [] : [piece.value]));
}

/** The locals that a rule's arguments go to. */
export function parametersOf({ self, takes }: Rule): readonly Local[] {
  return self ? [self, ...takes] : takes;
}
