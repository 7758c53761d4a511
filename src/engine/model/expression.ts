/** Checked formulas, as plain data. Every name has been looked up, and every part has its type and its place. */
import type { Place } from "../problems/place.js";
import type { SourceText, Span } from "../problems/source-text.js";
import type { Format } from "../syntax/syntax.js";
import type { Bounds, Kind, Table, Type, Value } from "./types.js";

/** A parameter, a `let` name, a loop's variable, or a temporary value that the checker adds. */
export interface Local {
  /** This is unique among the locals of a game. */
  readonly id: number;
  readonly name: string;
  readonly type: Type;
  readonly definedAt?: Span;
  /** Only a `let` name may be changed by an effect. */
  readonly isLet?: boolean;
}

export interface Parameter extends Local {
  readonly key: SourceText;
  readonly bounds?: Bounds;
  /** Only a command's argument has these three, which are its `from`, `if` and `say`. */
  readonly from?: Expression;
  readonly test?: Expression;
  readonly say?: ExpressionOf<"template">;
  /** This is set for a list argument that selects several of the items of `from`, such as the dice to roll again. */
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
  /** The place where the field is first declared. A built-in field, such as `name`, has none. */
  readonly key?: SourceText;
  readonly type: Type;
  readonly table: Table;
  /** The kinds that have the field, each with the bounds that it gives the field. */
  readonly owners: ReadonlyMap<Kind, Bounds | undefined>;
  /** The values that the rows give, indexed by entity. Values from a kind's `sets` are not here. */
  readonly given: ReadonlyArray<Value | undefined>;
}

/** A global rule, or the version of a kind's rule that one kind has. */
export interface Rule {
  readonly name: string;
  /** The place where the rule is first declared, which is the same for every heir. */
  readonly key: SourceText;
  /** The name of the kind that wrote the rule's formula. */
  readonly owner?: string;
  /** The kind that this version was checked for. It is the owner, or an heir that inherits the formula. */
  readonly kind?: Kind;
  readonly self?: Local;
  readonly takes: readonly Parameter[];
  readonly type: Type;
  /** Only a rule of an abstract kind may have no body. */
  readonly body?: Expression;
}

/** The versions of one rule in several kinds. In play, the entity's kind picks one, as with a virtual method. */
export interface Dispatch {
  readonly name: string;
  /** The first version. They all take the same arguments. */
  readonly signature: Rule;
  readonly type: Type;
  readonly byKind: ReadonlyMap<Kind, Rule>;
}

/** How a loop gives values to names besides its first. */
export type Binding =
  /** A further list of a `zip`. */
  | { readonly is: "zipped"; readonly local: Local; readonly source: Expression }
  /** The count of an `enumerate`. Its `source` is the number to start from, if that is written. */
  | { readonly is: "counted"; readonly local: Local; readonly source?: Expression }
  /** The `x, y` of `for x, y in L`, which take the items of the list that an unnamed local holds. */
  | { readonly is: "unpacked"; readonly list: Local; readonly parts: readonly Local[]; readonly at: Span };

/** One `for x in L if C`. */
export interface LoopClause {
  readonly local: Local;
  readonly source: Expression;
  readonly bindings?: readonly Binding[];
  readonly filter?: Expression;
  /** Only the optimiser sets the rest. With `isLet`, the source is a list of one item, which is only given a name. */
  readonly isLet?: boolean;
  /** The source is a constant, and the loop is compiled once for each item. */
  readonly isUnrolled?: boolean;
  /** The turns that pass the filter stand for the items of the list at `at`, so `local` counts them against its limit. */
  readonly counts?: { readonly local: Local; readonly at: Span };
  /** The locals whose kept values are forgotten each time that this loop starts. */
  readonly forgets?: readonly Local[];
}

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "//" | "%";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not in";

/** One step of a chain such as `a + b - c`. Its type and its span are those of the result so far. */
export interface ArithmeticStep {
  readonly operator: ArithmeticOperator;
  readonly operand: Expression;
  readonly type: Type;
  readonly at: Span;
}

/** A piece of a message or an f-string: either literal text, or a formula to insert. */
export type Piece = string | { readonly value: Expression; readonly format?: Format };

export type DrawName = "chance" | "randint" | "roll" | "choice" | "shuffled";
export type RoundingName = "floor" | "ceil" | "round" | "int";
export type FunctionName =
  "len" | "abs" | "min" | "max" | "str" | "range" | "reversed" | "count" | "index" | "join" | "original" | RoundingName;

/** How a loop combines its items into one value. Only the optimiser makes a loop of `min` or `max`. */
type Fold = "list" | "sum" | "any" | "all" | "first" | "min" | "max";

/** What the optimiser can tell the compiler about a formula. */
interface Marks {
  /** A `list` or a comprehension is too small to count towards the limit on size. */
  readonly isSmall?: boolean;
  /** A `list` of lists that a `for` goes over is filled in again each time, and not made anew. */
  readonly isReused?: boolean;
  /** Once this filter of a `for` is false, it is false for all later items. */
  readonly endsLoop?: boolean;
  /** A loop reads this `slice` from the whole list. */
  readonly isInPlace?: boolean;
  /** A `remember` works out its operand only if its local has no value. */
  readonly isKept?: boolean;
  /** A `sum` that overflows faults after its last turn, as a fault in any turn comes first. */
  readonly overflowsLast?: boolean;
}

export type Expression = { readonly type: Type; readonly at: Span } & Marks &
  (
    | { readonly is: "literal"; readonly value: Value }
    /** `isImplied` marks a local that the author did not write. In a kind's rule, `health` stands for `self.health`. */
    | { readonly is: "local"; readonly local: Local; readonly isImplied?: boolean }
    | { readonly is: "variable"; readonly variable: Variable }
    /** The winner as text. Only a goal or a metric can read it. */
    | { readonly is: "winner" }
    /** The `it` of a view, which is the seat that asks, or an action's `mover`. */
    | { readonly is: "seat"; readonly who: "asker" | "mover" }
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
    /** With `keepsTies`, this is `leaders`, which gives a list of all the items with the highest score. */
    | { readonly is: "best"; readonly clause: LoopClause; readonly score: Expression; readonly keepsTies?: boolean }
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
    /** Gives its operand and also stores it in a local, so that the `b` of `a < b < c` is worked out once. */
    | { readonly is: "remember"; readonly local: Local; readonly operand: Expression }
    /** Gives its operand, after checking in play that it is of a narrower kind, such as a Dog where any Pet could be. */
    | { readonly is: "narrow"; readonly operand: Expression }
    /**
     * Gives its operand, after checking in play that it is within the `min` and `max` of the parameter that it is for.
     */
    | { readonly is: "bounded"; readonly name: string; readonly bounds: Bounds; readonly operand: Expression }
  );

/**
 * These name groups of sorts, for a `default` branch to list what it handles. Nobody writes a wrapper: the checker puts
 * it around another expression.
 */
export type NameSort = "local" | "variable" | "winner" | "seat" | "table";
export type WrapperSort = "remember" | "narrow" | "bounded";
export type OperatorSort = "not" | "negative" | "and" | "or" | "conditional" | "arithmetic" | "compare";
/** The sorts that are written as a call, such as `f(x)`. */
export type CallSort = "call" | "dispatch" | "function" | "draw" | "copy" | "pop" | "best" | "sorted";

export type ExpressionOf<Tag extends Expression["is"]> = Expression & { readonly is: Tag };

/** What can be changed: a variable, a field, a `let` name, or an item of a list that one of those holds, at any depth. */
export type Target = ExpressionOf<"variable" | "field" | "local" | "item">;

/** Finds the variable, the field or the `let` name that holds a target. For `board[1][2]`, that is `board`. */
export function rootOf(target: Target): ExpressionOf<"variable" | "field" | "local"> {
  return target.is === "item" ? rootOf(target.list as Target) : target;
}

/** Lists the locals that a loop's head gives values to, even those with no name. */
export function localsOf({ local, bindings = [] }: LoopClause): Local[] {
  return [local, ...bindings.flatMap((binding) => (binding.is === "unpacked" ? binding.parts : binding.local))];
}

/** Lists the names that a loop's head gives, in the order written. */
export function loopNames(clause: LoopClause): Local[] {
  const named = localsOf(clause).filter(({ name }) => name !== "");
  return named.sort((a, b) => (a.definedAt?.start ?? 0) - (b.definedAt?.start ?? 0));
}

/** Lists the formulas that a loop works out before its first turn. */
export function sourcesOf({ source, bindings = [] }: LoopClause): Expression[] {
  return [source, ...bindings.flatMap((binding) => (binding.is === "unpacked" ? [] : (binding.source ?? [])))];
}

/** Whether a loop only names some values for its item. The optimiser makes such a loop when it inlines a rule. */
export function isNaming(node: Expression): boolean {
  return (
    node.is === "loop" &&
    node.fold === "first" &&
    node.clauses.every(({ isLet, filter, counts }) => isLet && !filter && !counts)
  );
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

/** Lists the locals that a rule's arguments go to. For a kind's rule, the first is `self`. */
export function parametersOf({ self, takes }: Rule): readonly Local[] {
  return self ? [self, ...takes] : takes;
}
