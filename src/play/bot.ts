import type { PreferenceFunction } from "../compile/program.js";
import { findDraw } from "../model/facts.js";
import type { Model, Preference } from "../model/model.js";
import type { Diagnostic } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import type { Written } from "../problems/written.js";
import { SeededChance } from "../runtime/chance.js";
import type { Random } from "../runtime/random.js";
import type { Engine } from "./engine.js";
import type { Move } from "./moves.js";

/** Why a declared bot chose as it did: the preference that it followed, and that one's candidates with their `best`. */
export interface Decision {
  readonly preference: Preference;
  /** From 1. */
  readonly number: number;
  readonly candidates: ReadonlyArray<readonly [Move, number | undefined]>;
}

export interface Bot {
  /** Whether its formulas draw, so that a decision may take any number of values from the generator. */
  readonly draws: boolean;
  /**
   * Selects a move on its engine, and tells whether it had one. Each decision ends with one draw, even among one
   * candidate. With none, the bot stops.
   */
  decide(random: Random): boolean;
  /** Of the decision just made, except in quiet play. */
  explain?(): Decision;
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
  readonly draws = false;

  constructor(private readonly engine: Engine) {}

  decide(random: Random): boolean {
    const count = this.engine.listMoves();
    if (count > 0) this.engine.select(random.below(count));
    return count > 0;
  }
}

class DeclaredBot implements Bot {
  readonly draws: boolean;
  /** `isFirst` is for the first preference for an action, which lists its moves for all the rest. */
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
    const actions = preferences.map(({ action }) => engine.actions.indexOf(action));
    this.steps = actions.map((action, i) => ({ action, isFirst: actions.indexOf(action) === i, narrow: functions[i] }));
    this.draws = findDraw(preferences.flatMap(({ test, best }) => [test ?? [], best ?? []].flat())) !== undefined;
  }

  decide(random: Random): boolean {
    if (!this.draws) return this.follow(random);
    const { machine } = this.engine;
    const { chance } = machine;
    machine.chance = new SeededChance(random);
    try {
      return this.follow(random);
    } finally {
      machine.chance = chance;
    }
  }

  explain(): Decision {
    const { engine, followed } = this;
    const candidates = [...this.scores].map(([index, score]) => [engine.listed(engine.action, index), score] as const);
    return { preference: this.preferences[followed], number: followed + 1, candidates };
  }

  private follow(random: Random): boolean {
    const { engine, steps, candidates, scores } = this;
    const { counts, functions, machine } = engine;
    if (engine.hasEnded) return false;
    machine.viewer = engine.turn;
    if (scores.size > 0) scores.clear();
    for (let i = 0; i < steps.length; i++) {
      const { action, isFirst, narrow } = steps[i];
      machine.beginLooking();
      if (isFirst) counts[action] = functions.actions[action].list();
      const count = counts[action] > 0 ? narrow(counts[action], candidates, scores) : 0;
      if (count === 0) continue;
      this.followed = i;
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
  const { bots } = engine.game.model;
  const preferences = bots.get(name);
  if (!preferences) return new RandomBot(engine);
  return new DeclaredBot(engine, preferences, engine.functions.bots[[...bots.keys()].indexOf(name)]);
}
