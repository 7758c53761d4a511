/** What a game declares, typed. Formulas are still text, and names are not yet looked up. */
import type { Place } from "../problems/place.js";
import type { Written } from "../problems/source-text.js";

/** A value in a row, a `start` or a `default`. What it means depends on the type declared for it. */
export type Data =
  | (Written & { readonly is: "scalar"; readonly isRowInPlace?: boolean })
  | (Place & { readonly is: "list"; readonly items: readonly Data[] })
  | (Place & { readonly is: "map" | "null" });

export interface Named {
  /** The name, and where it is written. */
  readonly key: Written;
}

export interface NamedFormula extends Named {
  readonly value: Written;
}

export interface EnumDeclaration extends Named {
  readonly words: readonly Written[];
}

export interface TypedDeclaration extends Named {
  readonly type?: Written;
  readonly min?: Data;
  readonly max?: Data;
}

export interface ParameterDeclaration extends TypedDeclaration {
  readonly type: Written;
  /** Only a command's argument has these. */
  readonly from?: Written;
  readonly test?: Written;
  readonly say?: Written;
  readonly atLeast?: Written;
  readonly atMost?: Written;
}

export interface FieldDeclaration extends TypedDeclaration {
  readonly default?: Data;
  readonly seenBy?: Written;
}

export interface VariableDeclaration extends TypedDeclaration {
  readonly start?: Data;
  readonly ask?: string;
  readonly seenBy?: Written;
}

export interface RuleDeclaration extends Named {
  /** An heir that leaves it out keeps its parent's. */
  readonly takes?: readonly ParameterDeclaration[];
  readonly type?: Written;
  readonly value?: Written;
}

export interface KindDeclaration extends Named {
  readonly table?: Written;
  readonly extends?: Written;
  readonly numbered: boolean;
  readonly abstract: boolean;
  /** The keys that it has which only a table's first kind may have. */
  readonly tableKeys: readonly Written[];
  readonly fields: readonly FieldDeclaration[];
  readonly sets: readonly NamedFormula[];
  readonly rules: readonly RuleDeclaration[];
}

export interface RowDeclaration extends Named {
  readonly key: Written & { readonly isRowInPlace?: boolean };
  /** By field, `kind` among them. */
  readonly values: ReadonlyMap<string, Named & { readonly value: Data }>;
  /** For a row of a CSV file: the header, and the fields that it names. */
  readonly header?: Place & { readonly fields: readonly string[] };
}

export interface TableDeclaration extends Named {
  readonly rows: readonly RowDeclaration[];
}

/** Its key is a path to a field. */
export interface OverrideDeclaration extends Named {
  readonly value: Data;
}

/** A `do` and the `say` after it, under the key that leads to them. */
export interface BranchDeclaration extends Named {
  /** All of its text. */
  readonly whole: Place;
  readonly test?: Written;
  readonly effects: readonly EffectDeclaration[];
  readonly say?: Written;
  readonly to?: Written;
}

export type EffectDeclaration =
  | { readonly is: "text"; readonly text: Written }
  | { readonly is: "say"; readonly text: Written; readonly to?: Written }
  | { readonly is: "let"; readonly names: readonly NamedFormula[] }
  | { readonly is: "if"; readonly body: BranchDeclaration; readonly otherwise?: BranchDeclaration }
  | {
      readonly is: "for";
      readonly head: Written;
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
  /** Set if it is `secret`. */
  readonly secret?: Written;
  readonly refusals: readonly BranchDeclaration[];
  readonly auto?: NamedFormula;
  /** The keys that it has which only a player's command may have. */
  readonly commandKeys: readonly Written[];
}

export interface TriggerDeclaration extends BranchDeclaration {
  readonly after: readonly Written[];
  readonly acts: boolean;
}

export interface EndingDeclaration extends BranchDeclaration {
  readonly winner?: Written;
}

export interface PreferenceDeclaration {
  readonly action: Written;
  readonly test?: Written;
  readonly best?: Written;
}

export interface BotDeclaration extends Named {
  readonly preferences: readonly PreferenceDeclaration[];
}

export interface SearcherDeclaration extends Named {
  readonly effort?: Written;
  readonly playout?: Written;
  readonly moves?: Written;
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
  readonly turn?: Written;
  readonly seats?: Data;
  readonly score?: Written;
  readonly guess?: BlockDeclaration;
  readonly messages: readonly NamedFormula[];
}

export function keysOf(entries: readonly Named[]): Written[] {
  return entries.map(({ key }) => key);
}

export function namesOf(entries: readonly Named[]): string[] {
  return entries.map(({ key }) => key.text);
}
