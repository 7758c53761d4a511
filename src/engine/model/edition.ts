/**
 * The behaviour that differs between formats of save. A save holds its own copy of the game, which must go on playing
 * as it did when it was saved.
 */
import { splitList } from "../content/csv/list-cell.js";
import type { List, Scalar } from "../content/nodes.js";
import type { FaultCode } from "../problems/fault.js";
import type { ProblemCode } from "../problems/problem.js";
import { withDecimals } from "./decimals.js";

export interface Edition {
  /** The `format` of the saves that such a game writes. */
  readonly format: number;
  /** The errors and faults that are not raised. */
  readonly waived: ReadonlySet<ProblemCode | FaultCode>;
  /** Whether it is a fault for an action's `refuse` or `takes` to read what is secret from the mover. */
  readonly guardsMoves: boolean;
  /** Whether the results of arithmetic have their binary error taken out. */
  readonly correctsDecimals: boolean;
  /** Whether the limits on the numbers of arguments and of `let` names apply. */
  readonly limitsNames: boolean;
  /** Formats a value for `{value:.2f}`. */
  withDecimals(value: number, decimals: number): string;
  /** Splits a list that `overrides` holds as one text, as in `--set deck=a,b,c`. */
  splitList(text: Scalar, itemType: string): List;
}

/** Every game has this edition, except the copy of a game inside an older save. */
export const CURRENT_EDITION: Edition = {
  format: 2,
  waived: new Set(),
  guardsMoves: true,
  correctsDecimals: true,
  limitsNames: true,
  withDecimals,
  splitList,
};
