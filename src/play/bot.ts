import type { Model } from "../model/model.js";
import type { Diagnostic } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import type { Written } from "../problems/written.js";
import type { Random } from "../runtime/random.js";
import type { Engine } from "./engine.js";

export interface Bot {
  /**
   * Selects a move on its engine, and tells whether it had one. Each decision is one draw, even among one candidate.
   * With none, the bot stops, and draws nothing.
   */
  decide(random: Random): boolean;
}

/** The seed of a match's second generator, from which its bots choose. */
export function botSeed(seed: string): string {
  return `${seed}:bot`;
}

/** The problem with naming this bot, if the game has none of that name. */
export function unknownBot({ bots }: Model, at: Written): Diagnostic | undefined {
  const names = ["random", ...bots.keys()];
  if (names.includes(at.text)) return undefined;
  return { code: "unknown-name", at, message: `there is no bot ${quote(at.text)}`, hint: suggest(at.text, names) };
}

class RandomBot implements Bot {
  constructor(private readonly engine: Engine) {}

  decide(random: Random): boolean {
    const count = this.engine.listMoves();
    if (count > 0) this.engine.select(random.below(count));
    return count > 0;
  }
}

class DeclaredBot implements Bot {
  /** `isFirst` is for the first preference for an action, which lists its moves for all the rest. */
  private readonly preferences: ReadonlyArray<{
    readonly action: number;
    readonly isFirst: boolean;
    narrow(count: number, candidates: number[]): number;
  }>;
  private readonly candidates: number[] = [];

  constructor(
    private readonly engine: Engine,
    name: string,
  ) {
    const { bots } = engine.game.model;
    const functions = engine.functions.bots[[...bots.keys()].indexOf(name)];
    const actions = (bots.get(name) ?? []).map(({ action }) => engine.actions.indexOf(action));
    this.preferences = actions.map((action, i) => ({
      action,
      isFirst: actions.indexOf(action) === i,
      narrow: functions[i],
    }));
  }

  decide(random: Random): boolean {
    const { engine, preferences, candidates } = this;
    const { counts, functions, machine } = engine;
    if (engine.hasEnded) return false;
    for (let i = 0; i < preferences.length; i++) {
      const { action, isFirst, narrow } = preferences[i];
      machine.beginLooking();
      if (isFirst) counts[action] = functions.actions[action].list();
      const count = counts[action] > 0 ? narrow(counts[action], candidates) : 0;
      if (count === 0) continue;
      engine.action = action;
      engine.index = candidates[random.below(count)];
      return true;
    }
    return false;
  }
}

/** Throws a Fault if the game has too many moves to list. */
export function botFor(engine: Engine, name: string): Bot {
  engine.checkListable();
  return engine.game.model.bots.has(name) ? new DeclaredBot(engine, name) : new RandomBot(engine);
}
