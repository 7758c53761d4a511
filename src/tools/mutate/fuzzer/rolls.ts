/** The fuzzer's sources of chance for the game's own draws. */
import { choiceName } from "../../../engine/model/choice-names.js";
import type { Expression } from "../../../engine/model/expression.js";
import type { Value } from "../../../engine/model/types.js";
import { type Chance, SeededChance } from "../../../engine/runtime/chance.js";
import type { Random } from "../../../engine/runtime/random.js";

/** A step with more rolls than this would be hard to read. */
const MOST_ROLLS = 12;

/**
 * Logs draws as a scenario's `rolls`, so that a rare result can be asked for again. Rolls apply to a step's first
 * draws. So once a draw cannot be written out, such as a shuffle, it and all later ones are left to the seed.
 */
export class LoggedChance implements Chance {
  private rolls: string[] = [];
  private isOpen = true;

  constructor(
    private readonly source: Chance,
    private readonly seeded: Chance,
  ) {}

  /** Returns the rolls since the last call. */
  take(): string[] {
    const { rolls } = this;
    this.rolls = [];
    this.isOpen = true;
    return rolls;
  }

  chance(probability: number, draw: Expression): boolean {
    return this.note(draw, (from) => from.chance(probability, draw));
  }

  randint(low: number, high: number, draw: Expression): number {
    return this.note(draw, (from) => from.randint(low, high, draw));
  }

  choice(items: readonly Value[], draw: Expression): Value {
    if (draw.type.is === "list" || draw.type.is === "text") this.isOpen = false;
    return this.note(draw, (from) => from.choice(items, draw));
  }

  shuffled(items: Value[], draw: Expression): Value[] {
    this.isOpen = false;
    return this.seeded.shuffled(items, draw);
  }

  private note<Result extends Value>({ type }: Expression, draw: (from: Chance) => Result): Result {
    if (!this.isOpen || this.rolls.length === MOST_ROLLS) return draw(this.seeded);
    const result = draw(this.source);
    this.rolls.push(choiceName(result, type));
    return result;
  }
}

/** Makes `chance(0.01)` true half the time, and makes `randint` favour its ends and the numbers in the rules. */
export class BiasedChance extends SeededChance {
  constructor(
    random: Random,
    private readonly interestingNumbers: readonly number[],
  ) {
    super(random);
  }

  override chance(probability: number): boolean {
    return super.chance(probability > 0 && probability < 1 ? 0.5 : probability);
  }

  override randint(low: number, high: number): number {
    if (super.chance(0.5)) return super.randint(low, high);
    return Number(this.choice([low, high, ...this.interestingNumbers.filter((n) => n > low && n < high)]));
  }
}
