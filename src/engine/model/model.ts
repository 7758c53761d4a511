/** A whole game's checked rules. A game with problems has a model too, of its sound parts. */
import type { Place } from "../problems/place.js";
import type { SourceText } from "../problems/source-text.js";
import { fold, quote } from "../problems/words.js";
import type { Edition } from "./edition.js";
import type { Expression, ExpressionOf, Field, Local, Rule, Variable } from "./expression.js";
import type { Block, Branch } from "./statement.js";
import type { Bounds, Enum, Kind, Table, Type, Value } from "./types.js";

/** Bounds, and where each was written. */
export interface WrittenBounds extends Bounds {
  readonly minAt?: Place;
  readonly maxAt?: Place;
}

/** A field as one kind has it. */
export interface KindField {
  readonly field: Field;
  readonly key: SourceText;
  readonly bounds?: WrittenBounds;
  readonly default?: Value;
  readonly defaultAt?: Place;
  /** Its formula in `sets`. */
  readonly formula?: SourceText;
  readonly seenBy?: SourceText;
}

export interface KindModel {
  readonly type: Kind;
  readonly key: SourceText;
  readonly abstract: boolean;
  /** Its own and those that it inherits. */
  readonly fields: ReadonlyMap<string, KindField>;
}

export interface TableModel {
  readonly table: Table;
  readonly key: SourceText;
  /** Parents come before their heirs, so the first is the root. */
  readonly kinds: readonly KindModel[];
  /** Those of all its kinds, and `kind` and `name` or `number`. */
  readonly fields: ReadonlyMap<string, Field>;
}

export interface Row {
  readonly entity: number;
  readonly key: SourceText;
  readonly kind: KindModel;
  /** Where it gives each value. */
  readonly values: ReadonlyMap<string, { readonly value: Place }>;
}

/** One entry of a kind's `sets`. */
export interface Setter {
  readonly own: KindField;
  readonly self: Local;
  readonly value: Expression;
}

/** A value that replaces a row's own, or the one that its kind sets. */
export interface Override {
  readonly row: Row;
  readonly field: Field;
  readonly value: Value;
  readonly at: Place;
}

/** A branch that is taken when its test holds: a refusal or an ending. */
export interface Case extends Branch {
  readonly name: string;
  readonly test: Expression;
}

export interface Command extends Block {
  readonly help?: string;
  /** Whether other seats are shown its name alone. */
  readonly isSecret: boolean;
  readonly refusals: readonly Case[];
  /** Set for an action that the engine makes itself. */
  readonly auto?: Expression;
}

export interface Invariant {
  readonly name: string;
  readonly test: Expression;
}

export interface Ending extends Case {
  readonly winner?: Expression;
}

export interface Preference {
  readonly action: Command;
  readonly at: Place;
  readonly test?: Expression;
  readonly best?: Expression;
}

export interface Seats {
  /** An enum or a kind. */
  readonly type: Type;
  readonly values: readonly Value[];
  readonly turn: Expression;
}

export interface Score {
  /** `it`, in a game with seats. */
  readonly seat?: Local;
  readonly value: Expression;
}

/** A bot that looks ahead. */
export interface Searcher {
  /** The number of futures that it tries for each move. */
  readonly effort: number;
  /** The bot that plays each future on, and for at most how many moves. */
  readonly playout?: string;
  readonly moves?: number;
}

/** A `seen_by`: of a variable, or of a field as one kind has it. */
export interface Visibility {
  readonly kind?: Kind;
  readonly self?: Local;
  readonly seenBy: Expression;
}

export interface Model {
  readonly edition: Edition;
  readonly title: string;
  readonly about?: string;
  readonly enums: readonly Enum[];
  readonly tables: readonly TableModel[];
  /** Those that are sound. */
  readonly rows: readonly Row[];
  /** For each kind whose `sets` are all sound, those in the order to try them. */
  readonly setters: ReadonlyMap<KindModel, readonly Setter[]>;
  /** Of two for one field of one row, the later counts. */
  readonly overrides: readonly Override[];
  readonly variables: readonly Variable[];
  /** The global rules, and those of the kinds that can have rows. */
  readonly rules: readonly Rule[];
  /** Those of abstract kinds, which play never calls. */
  readonly abstractRules: readonly Rule[];
  readonly routines: readonly Block[];
  /** The actions, then the views. */
  readonly commands: readonly Command[];
  readonly opening: Block;
  readonly invariants: readonly Invariant[];
  readonly endings: readonly Ending[];
  /** With none, there is one seat. */
  readonly seats?: Seats;
  readonly score?: Score;
  /** A kind that has a field, and no entry for it here, keeps it in the open. */
  readonly secrets: ReadonlyMap<Variable | Field, readonly Visibility[]>;
  readonly guess?: Block;
  /** The game's own words for built-in refusals. */
  readonly messages: ReadonlyMap<BuiltInRefusal, ExpressionOf<"template">>;
  readonly bots: ReadonlyMap<string, readonly Preference[]>;
  /** The searching bots that the game declares. */
  readonly searchers: ReadonlyMap<string, Searcher>;
  /** `NAME.OUTCOME` by outcome id, for those of actions and routines. */
  readonly outcomeNames: ReadonlyArray<string | undefined>;
}

/** The refusals that every game has. Golden files hold these words, so they never change. */
export const BUILT_IN_REFUSALS = {
  unknown_command: "No such command.",
  bad_argument: "That command does not take that.",
  game_over: "The game is over.",
} as const;

export type BuiltInRefusal = keyof typeof BUILT_IN_REFUSALS;

export function isBuiltInRefusal(outcome: string): outcome is BuiltInRefusal {
  return Object.hasOwn(BUILT_IN_REFUSALS, outcome);
}

/** The form in which commands' names are compared. */
export function commandKey(name: string): string {
  return fold(name).replaceAll("-", "_");
}

/** The actions that a player can choose. */
export function actionsOf({ commands }: Pick<Model, "commands">): Command[] {
  return commands.filter(({ role, auto }) => role === "action" && !auto);
}

/** Whether the values that its arguments can have depend on the state. */
export function hasLiveChoices({ takes }: Block): boolean {
  return takes.some(({ from, test }) => from ?? test);
}

/** "'Ace'", or "row 3 of rooms". */
export function rowName({ key, kind }: Row): string {
  const { table } = kind.type;
  return table.numbered ? `row ${key.text} of ${table.name}` : quote(key.text);
}
