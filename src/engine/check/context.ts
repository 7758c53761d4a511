/** The state that all parts of the checker share while they check one game. */
import type { Declarations, KindDeclaration, RowDeclaration } from "../content/declarations.js";
import type { Edition } from "../model/edition.js";
import type { Field, Local } from "../model/expression.js";
import type { KindField, KindModel, Seats, TableModel, WrittenBounds } from "../model/model.js";
import type { Enum, Kind, Type, Value } from "../model/types.js";
import { CheckError, type Diagnostic, type Problems } from "../problems/problems.js";
import type { SourceText, Span } from "../problems/source-text.js";
import { CallGraph } from "./formulas/call-graph.js";
import { blameChangedRule, notesOnRules } from "./formulas/changed-rules.js";
import type { Mismatch } from "./formulas/mismatch.js";
import type { Observer } from "./formulas/scope.js";
import { blameUntypedWords } from "./formulas/untyped-words.js";

/** A draft is a part of the model that is still being filled in. */
export interface FieldDraft extends Field {
  readonly typeAt?: SourceText;
  readonly owners: Map<Kind, WrittenBounds | undefined>;
  readonly given: Array<Value | undefined>;
}

export interface KindDraft extends KindModel {
  readonly declaration: KindDeclaration;
  readonly parent?: KindDraft;
  readonly tableDraft: TableDraft;
  readonly fields: Map<string, Omit<KindField, "field"> & { readonly field: FieldDraft }>;
}

export interface TableDraft extends TableModel {
  readonly kinds: KindDraft[];
  rows: readonly RowDeclaration[];
  readonly fields: Map<string, FieldDraft>;
}

export class Context {
  readonly calls: CallGraph;
  /** The enums and kinds, by their names in folded case. */
  readonly types = new Map<string, Enum | Kind>();
  readonly usedTypes = new Set<Type>();
  readonly kinds = new Map<Type, KindDraft>();
  readonly tables = new Map<string, TableDraft>();
  /** Each `let` name, with the names in the same `let`. */
  readonly lets = new Map<SourceText, readonly SourceText[]>();
  /** Text that was left out of the model for an error. A name that it mentions is not reported as unused. */
  readonly skippedTexts: string[] = [];
  /** This is set when `turn` is checked, which is before any effect is. */
  seats: Seats | undefined;
  /** Whether the lack of a `turn` has been reported. */
  missesTurn = false;
  localCount = 0;

  constructor(
    readonly declarations: Declarations,
    readonly problems: Problems,
    readonly edition: Edition,
    readonly observe?: Observer,
  ) {
    this.calls = new CallGraph(problems);
  }

  get enums(): Enum[] {
    return [...this.types.values()].filter((type) => type.is === "enum");
  }

  local(name: string, type: Type, definedAt?: Span): Local {
    return { id: this.localCount++, name, type, definedAt };
  }

  /** Runs the check of a definition. If that fails, later uses of the name are not reported as unknown. */
  define<T>(key: SourceText, check: () => T): T | undefined {
    const result = this.problems.attempt(check);
    if (result === undefined) this.problems.suppressMissing(key.text);
    return result;
  }

  /** Runs the check of one formula, message or effect. It gives nothing if that has a problem. */
  attempt<T>(written: SourceText, check: () => T): T | undefined {
    const result = this.problems.attempt(() => {
      try {
        return check();
      } catch (error) {
        if (!(error instanceof CheckError && error.report)) throw error;
        throw new CheckError(this.moveToCause(error.report, written));
      }
    });
    if (result === undefined) this.skippedTexts.push(written.text);
    return result;
  }

  /** Moves a type error from a formula to the definition of a rule or a variable, if that is the place to fix it. */
  private moveToCause({ mismatched = [], ...use }: Mismatch, formula: SourceText): Diagnostic {
    if (use.code !== "wrong-type" && use.code !== "wrong-arguments") return use;
    const { declarations, problems, enums } = this;
    const [plainWords] = mismatched.flatMap((value) => blameUntypedWords(value, use, declarations, enums) ?? []);
    const cause = plainWords ?? blameChangedRule(use, formula, declarations, problems);
    return cause ?? { ...use, also: [...(use.also ?? []), ...notesOnRules(mismatched)] };
  }
}
