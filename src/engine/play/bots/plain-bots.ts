/** The bots that do not look ahead: `random`, and those that a game declares as preferences. */

import type { PreferenceFunction } from "../../compile/program.js";
import { findDraw } from "../../model/facts.js";
import type { Preference } from "../../model/model.js";
import { formulasOf } from "../../model/walk.js";
import type { BotChance } from "../../runtime/chance.js";
import type { Engine } from "../engine.js";
import type { Bot, Decision } from "./bot.js";

export class RandomBot implements Bot {
  readonly draws = false;

  constructor(private readonly engine: Engine) {}

  decide(chance: BotChance): boolean {
    return this.engine.legal.pick(chance);
  }
}

export class DeclaredBot implements Bot {
  readonly draws: boolean;
  /** One for each preference. The first preference for an action lists its moves, and later ones use that list. */
  private readonly steps: ReadonlyArray<{
    readonly action: number;
    readonly isFirst: boolean;
    readonly narrow: PreferenceFunction;
  }>;
  private readonly candidates: number[] = [];
  private readonly scores = new Map<number, number | undefined>();
  private followed = 0;

  constructor(
    private readonly engine: Engine,
    private readonly preferences: readonly Preference[],
    functions: readonly PreferenceFunction[],
  ) {
    const actions = preferences.map(({ action }) => engine.legal.actions.indexOf(action));
    this.steps = actions.map((action, i) => ({ action, isFirst: actions.indexOf(action) === i, narrow: functions[i] }));
    this.draws = findDraw(formulasOf(preferences)) !== undefined;
  }

  decide(chance: BotChance): boolean {
    if (!this.draws) return this.follow(chance);
    const { hooks } = this.engine;
    const ofGame = hooks.chance;
    hooks.chance = chance;
    try {
      return this.follow(chance);
    } finally {
      hooks.chance = ofGame;
    }
  }

  explain(): Decision {
    const { engine, followed } = this;
    const candidates = [...this.scores].map(
      ([index, score]) => [engine.legal.listed(engine.legal.action, index), score] as const,
    );
    return { preference: this.preferences[followed], number: followed + 1, candidates };
  }

  private follow(chance: BotChance): boolean {
    return (this.engine.legal.isBanned && this.followAmong(chance, true)) || this.followAmong(chance, false);
  }

  private followAmong(chance: BotChance, obeysBan: boolean): boolean {
    const { engine, steps, candidates, scores } = this;
    const { counts } = engine.legal;
    if (engine.hasEnded) return false;
    if (scores.size > 0) scores.clear();
    for (let i = 0; i < steps.length; i++) {
      const { action, isFirst, narrow } = steps[i];
      engine.beginListing();
      if (isFirst) engine.legal.listAction(action, obeysBan);
      const count = counts[action] > 0 ? narrow(counts[action], candidates, scores) : 0;
      if (count === 0) continue;
      this.followed = i;
      engine.legal.action = action;
      engine.legal.index = candidates[chance.below(count)];
      return true;
    }
    return false;
  }
}
