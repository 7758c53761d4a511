/** The fuzzer's inputs. A plan holds what a scenario would: a start state, a seed, rolls and steps. */
import type { Stored } from "../../../engine/model/facts.js";
import type { Value } from "../../../engine/model/types.js";
import type { Stores } from "../../../engine/runtime/state-layout.js";

/** A variable, or one row's field, whose start a `given` can set. */
export interface Cell {
  /** The name by which `--set` knows it, such as `heroes.Ada.fee`. */
  readonly path: string;
  readonly stored: Stored;
  readonly entity: number;
  readonly store: keyof Stores;
  readonly index: number;
  /** Whether no effect changes it. Another value then makes a variant of the game, and not a later moment in it. */
  readonly isConstant: boolean;
}

/** The cells that start with other values than usual. The values are as the state stores them, so a bool is 0 or 1. */
export type Start = ReadonlyMap<Cell, Value>;

export interface PlanStep {
  /** With `bot`, this is what that bot chose when the step was generated. */
  readonly command: string;
  readonly bot?: string;
  readonly rolls: readonly string[];
}

export interface Plan {
  readonly start: Start;
  readonly seed: string;
  /** The rolls for the opening. */
  readonly rolls: readonly string[];
  readonly steps: readonly PlanStep[];
}

/** A plan that the original game plays with no fault, and what it replied. */
export interface Recording {
  readonly plan: Plan;
  /** Everything that a scenario would compare: first for the opening, and then for each step. */
  readonly replies: readonly string[];
  /** The original took at most this much work to play it. */
  readonly work: number;
}

export const USUAL_START: Start = new Map();
export const USUAL_SEED = "0";
export const NO_ROLLS: readonly string[] = [];

/** Keeps the opening and this many steps. */
export function cutTo({ plan, replies, work }: Recording, steps: number): Recording {
  return { plan: { ...plan, steps: plan.steps.slice(0, steps) }, replies: replies.slice(0, steps + 1), work };
}

/** The kinds of start, from the plainest to the least plain. */
export const StartKind = {
  usual: 0,
  /** Some state has another value, as it might later in a game. */
  midGame: 1,
  /** A constant has another value, as it might in a mod. */
  variant: 2,
} as const;
export type StartKind = (typeof StartKind)[keyof typeof StartKind];
export const START_KINDS = Object.values(StartKind);

export function startKindOf({ start }: Plan): StartKind {
  if (start.size === 0) return StartKind.usual;
  return [...start.keys()].some(({ isConstant }) => isConstant) ? StartKind.variant : StartKind.midGame;
}
