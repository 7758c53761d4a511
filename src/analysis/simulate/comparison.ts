/** Keeps the differences between a game and one with a mod, seed by seed. */
import type { GameCounter } from "./counter.js";
import type { ComparisonTally, Paired } from "./tally.js";

/** Everything measured in the game just played, by the names of `ComparisonTally.paired`. What is absent is 0. */
function observe(counter: GameCounter): Map<string, number> {
  const { engine, columns, metricNames, game, sound, standings, runner } = counter;
  const { machine } = engine;
  const { endings, outcomeNames, score } = game.model;
  const seen = new Map([
    [`ending ${endings[machine.ending]?.name ?? "unfinished"}`, 1],
    ["length moves", machine.moves],
  ]);
  if (machine.winner !== null) seen.set(`winner ${machine.winner}`, 1);
  const scored = game.seatNames.length > 0 ? game.seatNames : score ? ["score"] : [];
  for (const [seat, name] of scored.entries()) seen.set(`score ${name}`, standings.scores[seat]);
  const { names } = runner.lineup;
  if (names.length > 1) for (const [bot, name] of names.entries()) seen.set(`bot ${name}`, standings.scoreOfBot(bot));
  for (const [i, name] of metricNames.entries()) seen.set(`metric ${name}`, columns[i + 1][sound - 1]);
  outcomeNames.forEach((name, id) => {
    if (name && machine.outcomes[id] > 0) seen.set(`outcome ${name}`, machine.outcomes[id]);
  });
  return seen;
}

/** An ending that one side lacks never happens there, but a figure that it lacks is not 0. */
const NEEDS_BOTH = /^(metric|score) /;

export class Comparison {
  private pairs = 0;
  private paired = new Map<string, Paired>();

  constructor(
    private readonly without: GameCounter,
    private readonly withMod: GameCounter,
  ) {}

  /** Call it once both have played a seed. */
  count(): void {
    if (this.without.hasFaulted || this.withMod.hasFaulted) return;
    const [without, withMod] = [observe(this.without), observe(this.withMod)];
    this.pairs++;
    for (const [name, a] of without) {
      const b = withMod.get(name);
      if (b !== undefined || !NEEDS_BOTH.test(name)) this.add(name, a, b ?? 0);
    }
    for (const [name, b] of withMod) if (!without.has(name) && !NEEDS_BOTH.test(name)) this.add(name, 0, b);
  }

  take(): ComparisonTally {
    const { pairs, paired } = this;
    this.pairs = 0;
    this.paired = new Map();
    return { pairs, paired };
  }

  private add(name: string, a: number, b: number): void {
    const [sumA, sumB, squares] = this.paired.get(name) ?? [0, 0, 0];
    this.paired.set(name, [sumA + a, sumB + b, squares + (b - a) ** 2]);
  }
}
