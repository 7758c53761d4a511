/** What a simulation plays, and what it measures in a game. */
import type { Definition } from "../../content/definition.js";
import type { Expression } from "../../model/expression.js";
import { isNumeric } from "../../model/types.js";
import type { Game } from "../../play/game.js";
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
export function metricsOf(game: Game, plan: Pick<Plan, "metrics">): Map<string, Expression> {
  const variables = game.model.variables.filter(({ type }) => isNumeric(type));
  const metrics = new Map<string, Expression>(
    variables.map((variable) => [
      variable.name,
      { is: "variable", type: variable.type, at: whole(variable.key), variable },
    ]),
  );
  for (const text of plan.metrics) metrics.set(text, game.measure(writtenAs("--metric", text)));
  return metrics;
}
