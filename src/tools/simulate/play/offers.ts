/**
 * Counts how often each value of an argument was on offer, and how often it was then taken. Listing every legal move can
 * cost more than playing, so unless a bot searches, only a sample of the games is watched. A game's number decides that,
 * so the sample is the same on any number of workers.
 */
import type { Parameter } from "../../../engine/model/expression.js";
import { isList, type Value } from "../../../engine/model/types.js";
import { unlessRuleFails } from "../../../engine/runtime/rule-error.js";
import { type ChoiceKey, type ChoiceTally, countedType, isOpenEnded, keyOf } from "./choices.js";
import type { Runner } from "./runner.js";

/** The sample thins out as a run goes on. Its steps are primes, so that it meets every rotation of the bots. */
function isSampled(number: number): boolean {
  return number <= 200 || number % (number <= 10_000 ? 53 : 503) === 0;
}

interface Offer {
  /** The last decisions at which it was offered and taken. Many moves of one decision may name it. */
  offeredAt: number;
  takenAt: number;
  /** The decisions of the game in play at which it was offered, and those at which it was taken. */
  readonly counts: [offered: number, taken: number];
}

interface Argument {
  readonly parameter: Parameter;
  readonly inGame: Map<ChoiceKey, Offer>;
  totals: Map<ChoiceKey, number[]>;
}

function eachKey(value: Value, parameter: Parameter, visit: (key: ChoiceKey) => void): void {
  const type = countedType(parameter);
  for (const item of isList(parameter.type) ? (value as Value[]) : [value]) {
    const key = keyOf(item, type, parameter);
    if (key !== undefined) visit(key);
  }
}

export class OfferCounter {
  /** There is one for each argument of each action. */
  private readonly all: ReadonlyArray<readonly Argument[]>;
  private readonly flat: readonly Argument[];
  private isWatching = false;
  private decision = 0;

  constructor(
    private readonly runner: Runner,
    private readonly mostMoves: number,
  ) {
    this.all = runner.engine.legal.actions.map(({ takes }) =>
      takes.map((parameter) => ({ parameter, inGame: new Map(), totals: new Map() })),
    );
    this.flat = this.all.flat();
  }

  /** Call this, once or more, before the game of this number opens. */
  begin(number: number): void {
    if (this.isWatching) return;
    if (this.flat.length === 0 || !(isSampled(number) || this.runner.lineup.searches)) return;
    this.isWatching = true;
    this.runner.afterMove.push(this.noteOffers);
    this.runner.beforeMove.push(this.noteTaken);
  }

  /** Stops watching the game in play. A game that faulted or was given up is not counted. */
  end(isCounted: boolean): void {
    if (!this.isWatching) return;
    this.isWatching = false;
    this.runner.afterMove.pop();
    this.runner.beforeMove.pop();
    for (const { inGame, totals } of this.flat) {
      for (const [key, { counts }] of isCounted ? inGame : []) {
        const [offered, taken] = totals.get(key) ?? [0, 0];
        totals.set(key, [offered + counts[0], taken + counts[1]]);
      }
      inGame.clear();
    }
  }

  /** Returns a tally for each argument of each action, in which a value has its times offered and taken. */
  take(): ChoiceTally[] {
    this.end(false);
    return this.flat.map((argument) => {
      const { parameter, totals } = argument;
      argument.totals = new Map();
      return { isOpenEnded: isOpenEnded(parameter), values: totals };
    });
  }

  private readonly noteOffers = (): void => {
    const { engine, commands } = this.runner;
    const { legal, functions } = engine;
    const decision = ++this.decision;
    if (engine.hasEnded || commands >= this.mostMoves) return;
    // A bot need not list every action, so a fault in listing one is not this game's fault.
    if (unlessRuleFails(() => legal.listCheaply()) === undefined) return;
    this.all.forEach((own, action) => {
      const { args, counted } = functions.actions[action];
      if (counted) return;
      own.forEach(({ parameter, inGame }, i) => {
        const note = (key: ChoiceKey): void => {
          const offer = inGame.get(key);
          if (!offer) inGame.set(key, { offeredAt: decision, takenAt: 0, counts: [1, 0] });
          else if (offer.offeredAt !== decision) {
            offer.offeredAt = decision;
            offer.counts[0]++;
          }
        };
        for (let move = 0; move < legal.counts[action]; move++) eachKey(args[move * own.length + i], parameter, note);
      });
    });
  };

  private readonly noteTaken = (): void => {
    const { legal } = this.runner.engine;
    const { args } = legal.selected();
    this.all[legal.action].forEach(({ parameter, inGame }, i) => {
      eachKey(args[i], parameter, (key) => {
        const offer = inGame.get(key);
        if (offer?.offeredAt !== this.decision || offer.takenAt === this.decision) return;
        offer.takenAt = this.decision;
        offer.counts[1]++;
      });
    });
  };
}
