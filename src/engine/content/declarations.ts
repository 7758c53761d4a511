/** What a game declares, typed. Formulas are still text, and names are not yet looked up. */
import type { Place } from "../problems/place.js";
import type { SourceText } from "../problems/source-text.js";

/** A value in a row, a `start` or a `default`. What it means depends on the type declared for it. */
export type Data =
  | (SourceText & { readonly is: "scalar"; readonly isRowInPlace?: boolean })
  | (Place & { readonly is: "list"; readonly items: readonly Data[] })
  | (Place & { readonly is: "map" | "null" });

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
  readonly min?: Data;
  readonly max?: Data;
}

export interface ParameterDeclaration extends TypedDeclaration {
  readonly type: SourceText;
  /** Only a command's argument has these. */
  readonly from?: SourceText;
  readonly test?: SourceText;
  readonly say?: SourceText;
  readonly atLeast?: SourceText;
  readonly atMost?: SourceText;
}

export interface FieldDeclaration extends TypedDeclaration {
  readonly default?: Data;
  readonly seenBy?: SourceText;
}

export interface VariableDeclaration extends TypedDeclaration {
  readonly start?: Data;
  readonly ask?: string;
  readonly seenBy?: SourceText;
}

export interface RuleDeclaration extends Named {
  /** An heir that leaves it out keeps its parent's. */
  readonly takes?: readonly ParameterDeclaration[];
  readonly type?: SourceText;
  readonly value?: SourceText;
}

export interface KindDeclaration extends Named {
  readonly table?: SourceText;
  readonly extends?: SourceText;
  readonly numbered: boolean;
  readonly abstract: boolean;
  /** The keys that it has which only a table's first kind may have. */
  readonly tableKeys: readonly SourceText[];
  readonly fields: readonly FieldDeclaration[];
  readonly sets: readonly NamedFormula[];
  readonly rules: readonly RuleDeclaration[];
}

export interface RowDeclaration extends Named {
  readonly key: SourceText & { readonly isRowInPlace?: boolean };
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
  readonly test?: SourceText;
  readonly effects: readonly EffectDeclaration[];
  readonly say?: SourceText;
  readonly to?: SourceText;
}

export type EffectDeclaration =
  | { readonly is: "text"; readonly text: SourceText }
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
  /** Set if it is `secret`. */
  readonly secret?: SourceText;
  readonly refusals: readonly BranchDeclaration[];
  readonly auto?: NamedFormula;
  /** The keys that it has which only a player's command may have. */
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
  readonly seats?: Data;
  readonly score?: SourceText;
  readonly guess?: BlockDeclaration;
  readonly messages: readonly NamedFormula[];
}

export function keysOf(entries: readonly Named[]): SourceText[] {
  return entries.map(({ key }) => key);
}

export function namesOf(entries: readonly Named[]): string[] {
  return entries.map(({ key }) => key.text);
}
