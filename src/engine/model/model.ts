/** A whole game's checked rules. A game with errors has a model too, which holds its valid parts. */
import type { Place } from "../problems/place.js";
import type { SourceText } from "../problems/source-text.js";
import { fold, quote } from "../problems/words.js";
import type { Edition } from "./edition.js";
import type { Expression, ExpressionOf, Field, Local, Rule, Variable } from "./expression.js";
import type { PanelModel } from "./panel.js";
import type { Block, Branch } from "./statement.js";
import type { Bounds, Enum, Kind, Table, Type, Value } from "./types.js";

/** A `min` and a `max`, with the places where they are written. */
export interface WrittenBounds extends Bounds {
  readonly minAt?: Place;
  readonly maxAt?: Place;
}

/** A field as one kind has it. An heir may give it other bounds, another default or another `seen_by`. */
export interface KindField {
  readonly field: Field;
  readonly key: SourceText;
  readonly bounds?: WrittenBounds;
  readonly default?: Value;
  readonly defaultAt?: Place;
  /** The field's formula in the kind's `sets`, if it has one. */
  readonly formula?: SourceText;
  readonly seenBy?: SourceText;
}

export interface KindModel {
  readonly type: Kind;
  readonly key: SourceText;
  readonly abstract: boolean;
  /** The kind's own fields and those that it inherits. */
  readonly fields: ReadonlyMap<string, KindField>;
}

export interface TableModel {
  readonly table: Table;
  readonly key: SourceText;
  /** Each kind comes before its heirs, so the first is the root. */
  readonly kinds: readonly KindModel[];
  /** The fields of all the table's kinds, with the built-in `kind` and either `name` or `number`. */
  readonly fields: ReadonlyMap<string, Field>;
}

export interface Row {
  readonly entity: number;
  readonly key: SourceText;
  readonly kind: KindModel;
  /** The place of each value that the row gives, by field. */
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
  /** Whether other seats are shown only the action's name, without its arguments. */
  readonly isSecret: boolean;
  readonly refusals: readonly Case[];
  /** For an automatic action, this is the condition on which the engine makes it. */
  readonly auto?: Expression;
}

export type Invariant = Pick<Case, "name" | "test">;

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
  /** The type of a seat is an enum or a kind. */
  readonly type: Type;
  readonly values: readonly Value[];
  /** If `seats` is a formula, `values` has every possible seat until `CompiledGame` has worked the formula out. */
  readonly formula?: Expression;
  /** This gives a seat, or a list of seats that decide at once. */
  readonly turn: Expression;
}

export interface Score {
  /** The local `it`, which a game has only if it has seats. */
  readonly seat?: Local;
  readonly value: Expression;
}

/** The settings of a searching bot, which looks ahead. */
export interface Searcher {
  /** The number of simulated games that it tries for each move. */
  readonly effort: number;
  /** The bot that plays each simulated game on, and the most moves that it makes. */
  readonly playout?: string;
  readonly moves?: number;
}

/** The `seen_by` of a variable, or of a field in one kind. */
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
  /** The rows that have no errors. */
  readonly rows: readonly Row[];
  /** Each kind's `sets`, in the order in which to try them. A kind with an error in its `sets` is left out. */
  readonly setters: ReadonlyMap<KindModel, readonly Setter[]>;
  /** If two override the same field of a row, the later one counts. */
  readonly overrides: readonly Override[];
  readonly variables: readonly Variable[];
  /** The global rules, and those of the kinds that can have rows. */
  readonly rules: readonly Rule[];
  /** The rules of abstract kinds, which play never calls. */
  readonly abstractRules: readonly Rule[];
  /** The rules that only `layout` uses. They are in neither list above. */
  readonly layoutRules: readonly Rule[];
  readonly routines: readonly Block[];
  /** The actions, then the views. */
  readonly commands: readonly Command[];
  readonly opening: Block;
  readonly invariants: readonly Invariant[];
  readonly endings: readonly Ending[];
  /** A game with no `turn` has none, and is played by one player. */
  readonly seats?: Seats;
  readonly score?: Score;
  /** The `seen_by` formulas. A field is public in any kind that has no entry for it here. */
  readonly secrets: ReadonlyMap<Variable | Field, readonly Visibility[]>;
  readonly guess?: Block;
  /** The game's own words for built-in refusals. */
  readonly messages: ReadonlyMap<BuiltInRefusal, ExpressionOf<"template">>;
  readonly bots: ReadonlyMap<string, readonly Preference[]>;
  /** The searching bots that the game declares. */
  readonly searchers: ReadonlyMap<string, Searcher>;
  /** The entries of `layout`, in order. */
  readonly panels: readonly PanelModel[];
  /** The name of each outcome of an action or a routine, such as `attack.missed`, indexed by the outcome's id. */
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

/** The outcome of a command that is held until the other seats have given theirs. */
export const SEALED_OUTCOME = "sealed";

/** Whether several seats may decide at once, because `turn` gives a list. */
export function isSimultaneous({ seats }: Pick<Model, "seats">): boolean {
  return seats?.turn.type.is === "list";
}

/** Lists the outcomes that a scenario may expect of a command, without the built-in refusals. */
export function resultsOf(model: Model, { refusals, outcomes, role }: Command): string[] {
  const names = [...refusals, ...outcomes].map(({ name }) => name);
  return role === "action" && isSimultaneous(model) ? [...names, SEALED_OUTCOME] : names;
}

/** Normalises a command's name for comparison, so that `Take-All` matches `take_all`. */
export function commandKey(name: string): string {
  return fold(name).replaceAll("-", "_");
}

/** Lists the actions that a player can choose, which leaves out views and automatic actions. */
export function actionsOf({ commands }: Pick<Model, "commands">): Command[] {
  return commands.filter(({ role, auto }) => role === "action" && !auto);
}

/** Whether a command's choices depend on the state, because an argument has a `from` or an `if`. */
export function hasLiveChoices({ takes }: Block): boolean {
  return takes.some(({ from, test }) => from ?? test);
}

/** Names a row for a message: "'Ace'", or "row 3 of rooms". */
export function rowName({ key, kind }: Row): string {
  const { table } = kind.type;
  return table.numbered ? `row ${key.text} of ${table.name}` : quote(key.text);
}
