/** What a simulation plays, and what it measures in a game. */
import type { Definition } from "../../engine/content/merge/definition.js";
import type { Table } from "../../engine/model/types.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";

/** Plain data, so that a worker can be sent it. */
export interface Plan {
  /** The game, then the game with each mod of `--vs`, then with each value of `--sweep`. */
  readonly definitions: readonly Definition[];
  /** How many of those after the first are compared with it, seed by seed. */
  readonly compared: number;
  /** One for each seat, or one for all. */
  readonly bots: readonly string[];
  /** Whether the bots move on by a seat with each game. */
  readonly rotate: boolean;
  /** The table whose rows are each banned in turn. */
  readonly ban?: string;
  readonly seed: string;
  /** The most commands that the bots send in one game. */
  readonly moves: number;
  /** The indexes of the definitions that these bots never end. Their games are cut at `ENDLESS_MOVES` instead. */
  readonly endless: readonly number[];
  readonly metrics: readonly string[];
}

/** A plan without its games. */
export type Schedule = Omit<Plan, "definitions">;

/** The most games in one batch. */
export const BATCH = 10_000;

/** Where a game that the bots never end is cut, unless the user gives a limit. */
export const ENDLESS_MOVES = 200;

/** The plan with the limit of moves that holds for the definition of this index. */
export function planForSide(plan: Plan, side: number): Plan {
  return plan.endless.includes(side) ? { ...plan, moves: ENDLESS_MOVES } : plan;
}

/** Each bot once, however many seats it has. */
export function botNamesOf({ bots }: Schedule): string[] {
  return [...new Set(bots)];
}

/** Rotations share a seed, unless they would all be the same game. */
export function gamesPerSeed({ bots, rotate }: Plan): number {
  return rotate && bots.some((bot) => bot !== bots[0]) ? bots.length : 1;
}

/** Games are numbered from 1. */
export function seedOf(plan: Plan, game: number): string {
  return `${plan.seed}:${Math.ceil(game / gamesPerSeed(plan))}`;
}

export function bannedTable({ model }: CompiledGame, { ban }: Plan): Table | undefined {
  return model.tables.find(({ table }) => table.name === ban)?.table;
}
