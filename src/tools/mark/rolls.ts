/** Records a game's draws, so that a program can be told what they gave. */
import type { Expression } from "../../engine/model/expression.js";
import type { Value } from "../../engine/model/types.js";
import { type Plain, toPlain } from "../../engine/model/values.js";
import type { Chance } from "../../engine/runtime/chance.js";

/** Draws from `source`, and adds each result to `results`. */
export class RecordedChance implements Chance {
  constructor(
    private readonly source: Chance,
    private readonly results: Plain[],
  ) {}

  chance(probability: number, draw: Expression): boolean {
    return this.record(this.source.chance(probability, draw), draw);
  }

  randint(low: number, high: number, draw: Expression): number {
    return this.record(this.source.randint(low, high, draw), draw);
  }

  choice(items: readonly Value[], draw: Expression): Value {
    return this.record(this.source.choice(items, draw), draw);
  }

  shuffled(items: Value[], draw: Expression): Value[] {
    return this.record(this.source.shuffled(items, draw), draw);
  }

  private record<Result extends Value>(result: Result, { type }: Expression): Result {
    this.results.push(toPlain(result, type));
    return result;
  }
}
