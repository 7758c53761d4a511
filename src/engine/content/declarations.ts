/**
 * A game's declarations as typed objects, which the checker takes in. Formulas are still text, and names are not yet
 * looked up.
 */

import type { Place } from "../problems/place.js";
import type { SourceText } from "../problems/source-text.js";
import type { Entry, Mapping, Node, Scalar } from "./nodes.js";

export interface Named {
  /** The name, and where it is written. */
  readonly key: SourceText;
}

export interface NamedFormula extends Named {
  readonly value: SourceText;
}

export interface EnumDeclaration extends Named {
  readonly words: readonly SourceText[];
}

export interface TypedDeclaration extends Named {
  readonly type?: SourceText;
  readonly min?: Node;
  readonly max?: Node;
}

export interface ParameterDeclaration extends TypedDeclaration {
  readonly type: SourceText;
  /** Only the argument of an action or a view has this and the keys below. */
  readonly from?: SourceText;
  readonly test?: SourceText;
  readonly say?: SourceText;
  readonly atLeast?: SourceText;
  readonly atMost?: SourceText;
}

export interface FieldDeclaration extends TypedDeclaration {
  readonly default?: Node;
  readonly seenBy?: SourceText;
}

export interface VariableDeclaration extends TypedDeclaration {
  readonly start?: Node;
  readonly ask?: string;
  readonly seenBy?: SourceText;
}

export interface RuleDeclaration extends Named {
  /** A kind that redefines a rule and leaves this out keeps its parent's arguments. */
  readonly takes?: readonly ParameterDeclaration[];
  readonly type?: SourceText;
  readonly value?: SourceText;
}

export interface KindDeclaration extends Named {
  readonly table?: SourceText;
  readonly extends?: SourceText;
  readonly numbered: boolean;
  readonly abstract: boolean;
  /** Those of its keys, such as `numbered`, that only the kind which names a table may have. */
  readonly tableKeys: readonly SourceText[];
  readonly fields: readonly FieldDeclaration[];
  readonly sets: readonly NamedFormula[];
  readonly rules: readonly RuleDeclaration[];
}

export interface RowDeclaration extends Pick<Mapping, "header"> {
  readonly key: Scalar;
  /** The row's values by field, including `kind`. */
  readonly values: Mapping["entries"];
}

export interface TableDeclaration extends Named {
  readonly rows: readonly RowDeclaration[];
}

/** An override's key is the path of a field, such as `cards.Bash.cost`. */
export type OverrideDeclaration = Entry;

/** An outcome, a refusal or the body of an `if`: a test, the effects under `do`, and the `say` after them. */
export interface BranchDeclaration extends Named {
  /** The place of the whole branch. */
  readonly whole: Place;
  readonly test?: SourceText;
  readonly effects: readonly EffectDeclaration[];
  readonly say?: SourceText;
  readonly to?: SourceText;
}

export type EffectDeclaration =
  | { readonly is: "text"; readonly text: SourceText }
  | { readonly is: "later"; readonly text: SourceText }
  | { readonly is: "while"; readonly body: BranchDeclaration }
  | { readonly is: "say"; readonly text: SourceText; readonly to?: SourceText }
  | { readonly is: "let"; readonly names: readonly NamedFormula[] }
  | { readonly is: "if"; readonly body: BranchDeclaration; readonly otherwise?: BranchDeclaration }
  | {
      readonly is: "for";
      readonly head: SourceText;
      readonly body: BranchDeclaration;
      readonly empty?: BranchDeclaration;
    };

/** An action, a routine, a view or the opening. */
export interface BlockDeclaration extends BranchDeclaration {
  readonly takes: readonly ParameterDeclaration[];
  readonly lets: readonly NamedFormula[];
  readonly outcomes: readonly BranchDeclaration[];
  /** Whether it has a `do`, a `say` or `outcomes`, even empty ones. */
  readonly acts: boolean;
}

export interface CommandDeclaration extends BlockDeclaration {
  readonly help?: string;
  /** The value of `secret`, if that is true. */
  readonly secret?: SourceText;
  readonly refusals: readonly BranchDeclaration[];
  readonly auto?: NamedFormula;
  /** Those of its keys, such as `takes`, that an action with `auto` may not have. */
  readonly commandKeys: readonly SourceText[];
}

export interface TriggerDeclaration extends BranchDeclaration {
  readonly after: readonly SourceText[];
  readonly acts: boolean;
}

export interface EndingDeclaration extends BranchDeclaration {
  readonly winner?: SourceText;
}

export interface PreferenceDeclaration {
  readonly action: SourceText;
  readonly test?: SourceText;
  readonly best?: SourceText;
}

export interface BotDeclaration extends Named {
  readonly preferences: readonly PreferenceDeclaration[];
}

export interface SearcherDeclaration extends Named {
  readonly effort?: SourceText;
  readonly playout?: SourceText;
  readonly moves?: SourceText;
}

export interface PanelDeclaration extends Named {
  readonly whole: Place;
  /** The keys that it has, such as `cards` and `pile`. */
  readonly keys: readonly SourceText[];
  /** The `p in players` of its `for`. */
  readonly head?: SourceText;
  readonly test?: SourceText;
  readonly title?: SourceText;
  readonly text?: SourceText;
  readonly cards?: SourceText;
  readonly grid?: SourceText;
  readonly face?: readonly NamedFormula[];
  readonly click?: SourceText;
  readonly shape?: SourceText;
  readonly isPile: boolean;
  readonly isFolded: boolean;
}

export interface Declarations {
  readonly at: Place;
  readonly title: string;
  readonly about?: string;
  readonly enums: readonly EnumDeclaration[];
  readonly kinds: readonly KindDeclaration[];
  readonly tables: readonly TableDeclaration[];
  readonly overrides: readonly OverrideDeclaration[];
  readonly variables: readonly VariableDeclaration[];
  readonly rules: readonly RuleDeclaration[];
  readonly routines: readonly BlockDeclaration[];
  readonly actions: readonly CommandDeclaration[];
  readonly views: readonly CommandDeclaration[];
  readonly triggers: readonly TriggerDeclaration[];
  readonly opening: BlockDeclaration;
  readonly invariants: readonly NamedFormula[];
  readonly endings: readonly EndingDeclaration[];
  readonly bots: readonly BotDeclaration[];
  readonly searchers: readonly SearcherDeclaration[];
  readonly turn?: SourceText;
  readonly seats?: Node;
  readonly score?: SourceText;
  readonly guess?: BlockDeclaration;
  readonly messages: readonly NamedFormula[];
  readonly panels: readonly PanelDeclaration[];
}

export function keysOf(entries: readonly Named[]): SourceText[] {
  return entries.map(({ key }) => key);
}

export function namesOf(entries: readonly Named[]): string[] {
  return entries.map(({ key }) => key.text);
}
