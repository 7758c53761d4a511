/** A short game as a search handles it: what a scenario would say, and what the game replied. */
import type { Stored } from "../../../engine/model/facts.js";
import type { Value } from "../../../engine/model/types.js";
import type { Stores } from "../../../engine/runtime/layout.js";

/** A variable, or one row's field, whose start a `given` can set. */
export interface Cell {
  /** As `--set` names it. */
  readonly path: string;
  readonly stored: Stored;
  readonly entity: number;
  readonly store: keyof Stores;
  readonly index: number;
  /** Whether no effect changes it, so that another value makes a variant of the game, not a later moment. */
  readonly isConstant: boolean;
}

/** Values as the state keeps them. */
export type Start = ReadonlyMap<Cell, Value>;

export interface PlanStep {
  /** With `bot`, it is what that bot chose when the step was made. */
  readonly command: string;
  readonly bot?: string;
  readonly rolls: readonly string[];
}

export interface Plan {
  readonly start: Start;
  readonly seed: string;
  /** Those of the opening. */
  readonly rolls: readonly string[];
  readonly steps: readonly PlanStep[];
}

/** A plan that the game as it is plays with no fault. */
export interface Recording {
  readonly plan: Plan;
  /** All that a scenario would compare: for the opening, and then for each step. */
  readonly replies: readonly string[];
}

export const USUAL_START: Start = new Map();
export const USUAL_SEED = "0";
export const NO_ROLLS: readonly string[] = [];

/** The opening, and this many steps. */
export function cutTo({ plan, replies }: Recording, steps: number): Recording {
  return { plan: { ...plan, steps: plan.steps.slice(0, steps) }, replies: replies.slice(0, steps + 1) };
}

/** 0 for the usual start, 1 for another moment of the game, and 2 for a variant of it. */
export function oddnessOf({ start }: Plan): number {
  return start.size === 0 ? 0 : [...start.keys()].some(({ isConstant }) => isConstant) ? 2 : 1;
}

/** How many steps a reader would rather follow than have a start so odd. `mark` can use only the usual start. */
const STEPS_WORTH = [0, 12, 24];

/** How hard a plan is to read, in steps, if it stops after so many. */
export function burdenOf(plan: Plan, steps: number = plan.steps.length): number {
  return steps + plan.start.size + STEPS_WORTH[oddnessOf(plan)];
}
