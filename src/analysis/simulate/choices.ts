/** The values that bots give to arguments, numbered so that they can be counted. */
import { choicesOf, moveCount } from "../../model/choices.js";
import type { Command } from "../../model/model.js";
import { showValue } from "../../model/values.js";

/** One value of one argument of an action, such as one card to play. */
export interface Choice {
  readonly action: Command;
  readonly argument: string;
  readonly value: string;
  /** Where its counts start, among those of all choices: one for each of the action's outcomes. */
  readonly firstCount: number;
}

/** The index of a value's choice is `indexes[value - lowest]`. */
export interface ChoiceIndex {
  readonly lowest: number;
  readonly indexes: Int32Array;
}

export interface Choices {
  /** In the order in which moves are listed. */
  readonly all: readonly Choice[];
  /** By action, then by argument. */
  readonly indexes: ReadonlyArray<readonly ChoiceIndex[]>;
  readonly counts: number;
}

export function choicesIn(actions: readonly Command[]): Choices {
  const all: Choice[] = [];
  let counts = 0;
  const indexes = actions.map((action) => {
    const { takes, outcomes } = action;
    const values = takes.map((parameter) => (moveCount(takes) > 0 && !parameter.from ? choicesOf(parameter) : []));
    const own = values.map((some): ChoiceIndex => {
      const lowest = Number(some[0] ?? 0);
      return { lowest, indexes: new Int32Array(Number(some.at(-1) ?? 0) - lowest + 1) };
    });
    const add = (i: number, from: number, to?: number): void => {
      for (const value of values[i].slice(from, to)) {
        const choice = { action, argument: takes[i].name, value: showValue(value, takes[i].type), firstCount: counts };
        own[i].indexes[Number(value) - own[i].lowest] = all.push(choice) - 1;
        counts += outcomes.length;
      }
    };
    // The first move has the first value of each argument, and from there the last argument changes first.
    for (let i = 0; i < takes.length; i++) add(i, 0, 1);
    for (let i = takes.length - 1; i >= 0; i--) add(i, 1);
    return own;
  });
  return { all, indexes, counts };
}
