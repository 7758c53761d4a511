/**
 * A source of chance that enumerates every outcome instead of sampling one. Run the same code once after `start`, and
 * again while `next` returns true. The draws count up like an odometer, so two dice give 1 1, then 1 2, up to 6 6.
 */
import type { Expression } from "../../engine/model/expression.js";
import { sameValue, type Value } from "../../engine/model/types.js";
import { fileAndLine } from "../../engine/problems/place.js";
import { placeOf, spanText } from "../../engine/problems/source-text.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { grouped, shorten } from "../../engine/problems/words.js";
import type { BotChance } from "../../engine/runtime/chance.js";

/** One move, or one decision of a bot, may have at most this many outcomes. */
const MOST_WAYS = 2_000_000;
/** After every so many runs, their total is estimated from the share that is done, so that a refusal comes quickly. */
export const SAMPLE = 30_000;

/** A loop such as `while: chance(0.5)` has no last outcome, and each takes longer to reach than the one before. */
const MOST_DRAWS = 5000;

function nameOf(draw: Expression | undefined): string {
  return draw ? `${shorten(spanText(draw.at))} at ${fileAndLine(placeOf(draw.at))}` : "a bot's choice";
}

/** The refusal of a move that has too many outcomes to follow. */
export class TooManyWays extends UsageError {}

function tooLong(draw: Expression | undefined): UsageError {
  const advice = "Use simulate, or make each turn of the loop an automatic move, which can be followed without end.";
  return new TooManyWays(`with ${nameOf(draw)}, one move can draw more than ${grouped(MOST_DRAWS)} times. ${advice}`);
}

function tooLarge(draw: Expression | undefined, isAlone: boolean): UsageError {
  const call = nameOf(draw);
  const what = isAlone ? call : `with ${call}, one move`;
  return new TooManyWays(
    `${what} can go more than ${grouped(MOST_WAYS)} ways, which is too many to follow. Use simulate to estimate the odds.`,
  );
}

export class EveryDraw implements BotChance {
  /** The probability of this run's results. */
  weight = 1;
  /** It is called with each result that a draw in the rules gets. */
  onResult: ((value: Value, draw: Expression) => void) | undefined;
  /** For each draw of this run, the index of the result that it takes, and its number of results. */
  private readonly taken: number[] = [];
  private readonly counts: number[] = [];
  /** The first `planned` draws take the results in `taken`. Later ones start again from their first result. */
  private planned = 0;
  private depth = 0;
  private runs = 0;
  private latest: Expression | undefined;

  constructor(private readonly mostWays = MOST_WAYS) {}

  start(): void {
    this.planned = this.depth = this.runs = 0;
    this.weight = 1;
  }

  /** Moves on to the next run, and tells whether there is one. It throws a UsageError if there are too many. */
  next(): boolean {
    const { taken, counts } = this;
    if (++this.runs % SAMPLE === 0 && this.isTooMany()) throw tooLarge(this.latest, false);
    let last = this.depth - 1;
    while (last >= 0 && ++taken[last] === counts[last]) last--;
    this.planned = last + 1;
    this.depth = 0;
    this.weight = 1;
    return last >= 0;
  }

  below(count: number): number {
    this.weight /= count;
    return this.branch(count);
  }

  chance(probability: number, draw: Expression): boolean {
    if (probability <= 0 || probability >= 1) return this.give(probability >= 1, draw);
    const holds = this.branch(2) === 0;
    this.weight *= holds ? probability : 1 - probability;
    return this.give(holds, draw);
  }

  randint(low: number, high: number, draw: Expression): number {
    if (high - low >= this.mostWays) throw tooLarge(draw, true);
    return this.give(low + this.below(high - low + 1), draw);
  }

  choice(items: readonly Value[], draw: Expression): Value {
    return this.give(this.takeFrom(groupsOf(items), items.length), draw);
  }

  shuffled(items: Value[], draw: Expression): Value[] {
    const groups = groupsOf(items);
    if (ordersOf(groups.map(({ count }) => count)) > this.mostWays) throw tooLarge(draw, true);
    const order = items.map((_, i) => this.takeFrom(groups, items.length - i));
    return this.give(order, draw);
  }

  private isTooMany(): boolean {
    let done = 1;
    for (let i = this.depth - 1; i >= 0; i--) done = (this.taken[i] + done) / this.counts[i];
    return this.runs / done > this.mostWays;
  }

  private takeFrom(groups: Group[], total: number): Value {
    const index = this.branch(groups.length);
    const group = groups[index];
    this.weight *= group.count / total;
    if (--group.count === 0) groups.splice(index, 1);
    return group.item;
  }

  private branch(count: number): number {
    if (count === 1) return 0;
    const depth = this.depth++;
    if (depth === MOST_DRAWS) throw tooLong(this.latest);
    if (depth >= this.planned) this.taken[depth] = 0;
    this.counts[depth] = count;
    return this.taken[depth];
  }

  private give<T extends Value>(value: T, draw: Expression): T {
    this.latest = draw;
    this.onResult?.(value, draw);
    return value;
  }
}

/** Counts the different orders of some items, given how many there are of each sort. */
export function ordersOf(counts: readonly number[]): number {
  let orders = 1;
  let placed = 0;
  for (const count of counts) for (let i = 1; i <= count; i++) orders *= ++placed / i;
  return orders;
}

/** Equal items count as one result, so `choice([1, 1, 2])` has two results and not three. */
interface Group {
  readonly item: Value;
  count: number;
}

/** Up to this many items, comparing them is quicker than a Map. */
const FEW = 12;

export function groupsOf(items: readonly Value[]): Group[] {
  const groups: Group[] = [];
  const byKey = items.length > FEW ? new Map<Value, Group>() : undefined;
  for (const item of items) {
    const key = byKey && typeof item === "object" ? JSON.stringify(item) : item;
    const known = byKey ? byKey.get(key) : groups.find((group) => sameValue(group.item, item));
    if (known) known.count++;
    else {
      groups.push({ item, count: 1 });
      byKey?.set(key, groups[groups.length - 1]);
    }
  }
  return groups;
}
