/** What a simulation plays, and what it measures in a game. */
import type { Definition } from "../../content/definition.js";
import type { Command } from "../../engine/check/commands.js";
import type { Game } from "../../engine/game.js";
import type { Move } from "../../engine/moves.js";
import { showValue } from "../../formula/literals.js";
import { cellTerm, type Term } from "../../formula/term.js";
import { isNumeric } from "../../formula/types.js";
import { whole, writtenAs } from "../../problems/written.js";

/** Plain data, so that a worker can be sent it. */
export interface Plan {
  /** The game, and for `--vs` the game with the mod. */
  readonly definitions: readonly Definition[];
  readonly bot: string;
  readonly seed: string;
  /** The most commands that the bot sends in one game. */
  readonly moves: number;
  readonly metrics: readonly string[];
}

/** Games are numbered from 1. */
export function seedOf({ seed }: Plan, game: number): string {
  return `${seed}:${game}`;
}

/** Each numeric variable, then each `--metric`, by name. A bool counts as 0 or 1. It throws a ContentError. */
export function metricsOf(game: Game, plan: Plan): Map<string, Term> {
  const variables = game.rules.variables.filter(({ type }) => isNumeric(type));
  const metrics = new Map(variables.map((variable) => [variable.name, cellTerm(variable, whole(variable.key))]));
  for (const text of plan.metrics) metrics.set(text, game.measure(writtenAs("--metric", text)));
  return metrics;
}

/** One value of one argument of an action, such as one card to play. */
export interface Choice {
  readonly action: Command;
  readonly argument: string;
  readonly value: string;
  /** Where its counts start, among those of all choices: one for each of the action's outcomes. */
  readonly firstCount: number;
}

/** Every choice, and for each move, by its id, the indexes of those that it makes. */
export function choicesIn(moves: readonly Move[]): { choices: Choice[]; ofMove: number[][]; counts: number } {
  const choices: Choice[] = [];
  const known = new Map<string, number>();
  let counts = 0;
  const ofMove = moves.map(({ compiled: { command: action }, args }) =>
    action.takes.map(({ name, type }, i) => {
      const key = `${action.name} ${name} ${args[i]}`;
      if (!known.has(key)) {
        known.set(
          key,
          choices.push({ action, argument: name, value: showValue(args[i], type), firstCount: counts }) - 1,
        );
        counts += action.outcomes.length;
      }
      return known.get(key) as number;
    }),
  );
  return { choices, ofMove, counts };
}
