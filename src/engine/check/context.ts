/** What the parts of a game's check share. */
import type { Mapping, Scalar } from "../../content/nodes.js";
import { Layout } from "../../formula/layout.js";
import type { Enum, Kind } from "../../formula/types.js";
import type { Problems } from "../../problems/problems.js";
import { Calls } from "./calls.js";
import type { KindInfo, TableInfo } from "./kinds.js";

export class Context {
  readonly layout = new Layout();
  readonly calls: Calls;
  /** Enums and kinds, by folded name. */
  readonly types = new Map<string, Enum | Kind>();
  readonly kinds = new Map<Kind, KindInfo>();
  readonly tables = new Map<string, TableInfo>();
  /** What formulas, effects and types have named: "rule total", "routine deal". */
  readonly used = new Set<string>();
  /** Each `let` name, by its key, and whether it was read. */
  readonly lets = new Map<Scalar, { used: boolean; siblings: readonly Scalar[] }>();
  /** Formulas that were given up at a problem. They may use more than was noted. */
  readonly unread: string[] = [];

  constructor(
    readonly root: Mapping,
    readonly problems: Problems,
  ) {
    this.calls = new Calls(problems);
  }

  /** Defines something by a check that stops at its first problem. If it fails, its name will not be missed. */
  define<T>(key: Scalar, check: () => T): T | undefined {
    const result = this.problems.attempt(check);
    if (result === undefined) this.problems.suppressMissing(key.text);
    return result;
  }
}
