import { type Code, read } from "../formula/code.js";
import type { Dice } from "../formula/dice.js";
import type { Diagnostic } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import type { Written } from "../problems/written.js";
import type { Rulebook } from "./check/rulebook.js";
import type { Machine } from "./machine.js";
import type { ListedMove } from "./moves.js";
import type { Program } from "./program.js";

interface Preference {
  readonly moves: readonly ListedMove[];
  readonly test?: Code;
  readonly score?: Code;
}

/** The seed of a match's second generator, from which its bots choose. */
export function botSeed(seed: string): string {
  return `${seed}:bot`;
}

/** The problem with naming this bot, if the game has none of that name. */
export function unknownBot(rules: Rulebook, name: Written): Diagnostic | undefined {
  const names = ["random", ...rules.bots.keys()];
  if (names.includes(name.text)) return undefined;
  return {
    code: "unknown-name",
    at: name,
    message: `there is no bot ${quote(name.text)}`,
    hint: suggest(name.text, names),
  };
}

export class Bot {
  private readonly preferences: readonly Preference[];
  private readonly candidates: ListedMove[] = [];

  constructor({ rules, compiler, moves }: Program, name: string) {
    const declared = rules.bots.get(name)?.map(({ action, test, score }) => ({
      moves: moves.filter((move) => move.compiled.command === action),
      test: test && compiler.code(test),
      score: score && compiler.code(score),
    }));
    this.preferences = declared ?? [{ moves }];
  }

  /** Each decision is one draw, even among one candidate. With none, the bot stops, and draws nothing. */
  decide(machine: Machine, dice: Dice): ListedMove | undefined {
    const { preferences, candidates } = this;
    for (let i = 0; i < preferences.length; i++) {
      const preference = preferences[i];
      const legal = machine.legal(preference.moves, candidates);
      const count = preference.test || preference.score ? this.narrow(machine, preference, legal) : legal;
      if (count > 0) return candidates[dice.below(count)];
    }
    return undefined;
  }

  /** Keeps the candidates that pass `if` and have the highest `best`, and gives their number. */
  private narrow(machine: Machine, { test, score }: Preference, legal: number): number {
    const { candidates } = this;
    let count = 0;
    let highest = -Infinity;
    for (let i = 0; i < legal; i++) {
      const move = candidates[i];
      const { takes } = move.compiled.command;
      for (let j = 0; j < takes.length; j++) machine.slots[takes[j].slot] = move.args[j];
      if (test && !read(machine, test)) continue;
      const value = score ? read<number>(machine, score) : 0;
      if (value > highest) count = 0;
      highest = Math.max(highest, value);
      if (value === highest) candidates[count++] = move;
    }
    return count;
  }
}
