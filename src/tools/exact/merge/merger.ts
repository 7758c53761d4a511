/**
 * The source of chance for a game whose moves have too many outcomes to follow one by one. The game is compiled with
 * calls to this class (`meeting-points.ts`), which lets runs merge (`runs.ts`) and shuffles be lazy (`piles.ts`).
 *
 * Two runs may merge only if the rest of the move is the same for both, but much of that lies on JavaScript's stack. So
 * they meet only within a `Scope`, such as a loop, that both entered after the very same draws. All that is outside it
 * is then equal, and they need compare only the state and what the scope itself has worked out.
 */
import { compileGame } from "../../../engine/compile/program.js";
import type { Expression } from "../../../engine/model/expression.js";
import type { Value } from "../../../engine/model/types.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { Engine } from "../../../engine/play/engine.js";
import { getOrAdd } from "../../../engine/problems/groups.js";
import type { Chance } from "../../../engine/runtime/chance.js";
import { parseDice } from "../../../engine/syntax/dice.js";
import { groupsOf, ordersOf, SAMPLE, TooManyWays } from "../../explore/every-draw.js";
import { Alike } from "./alike.js";
import { MeetingPoints, type Meetings, type Scope } from "./meeting-points.js";
import { Needs } from "./needs.js";
import { isFaceDown, Piles } from "./piles.js";
import { BROKEN_OFF, Runs } from "./runs.js";

export class Merger extends Runs implements Chance, Meetings {
  readonly engine: Engine;
  readonly piles = new Piles(this);
  /** It is called with each result that a draw in the rules gets, except a shuffle's, which is never known in full. */
  onResult: ((value: Value, draw: Expression) => void) | undefined;
  hasShuffled = false;
  private readonly alike: Alike;
  /** The indexes in the state's `objects` of the lists whose order does not matter. */
  private readonly unordered = new Set<number>();
  private readonly routines = new Map<unknown, number>();
  /** The scopes that this run has opened. Bots run the same code between moves, when this is undefined. */
  private scopes: number | undefined;

  constructor(game: CompiledGame, metrics: readonly Expression[], seesAll: boolean) {
    super();
    const { layout, model } = game;
    const needs = new Needs(layout, metrics, seesAll);
    this.alike = new Alike(layout, [...needs.ofNode.keys()]);
    for (const [stored, { base }] of layout.addresses)
      if ("start" in stored && stored.type.is === "list" && !needs.isOrdered(stored)) this.unordered.add(base);
    const program = compileGame(layout, "quiet", { instrument: new MeetingPoints(model, needs, this) });
    this.engine = new Engine(game, "quiet", { program });
  }

  /** Makes one run of a move, from a state with these piles. It gives nothing unless the run is an outcome. */
  run<Result>(piles: Value, move: () => Result): Result | undefined {
    this.piles.load(piles);
    this.scopes = 0;
    try {
      const result = move();
      const { objects } = this.engine.state;
      for (const i of this.unordered) objects[i] = (objects[i] as Value[]).toSorted();
      return this.finish() ? result : undefined;
    } catch (error) {
      if (error !== BROKEN_OFF) throw error;
      return undefined;
    } finally {
      this.scopes = undefined;
    }
  }

  open(): Scope | undefined {
    if (this.scopes === undefined) return undefined;
    return { history: this.history, index: this.scopes++, piles: this.piles.all.length };
  }

  reach(scope: Scope | undefined, values: readonly Value[]): void {
    if (!scope || !this.isNew || scope.history === this.history) return;
    const { numbers, objects, queue } = this.engine.state;
    const lists = objects.map((value, i) => (this.unordered.has(i) ? (value as Value[]).toSorted() : value));
    const calls = queue.map(({ routine, args }) => [getOrAdd(this.routines, routine, () => this.routines.size), args]);
    const json = JSON.stringify([scope.history, scope.index, values, numbers, lists, calls]);
    this.engine.effort += json.length;
    this.meet(json + this.piles.keyFor(json, scope.piles));
  }

  turnUpAll(list: readonly Value[], isOrdered: boolean): readonly Value[] {
    if (!list.some(isFaceDown)) return list;
    const scope = this.open();
    const pile = this.piles.wholePileIn(list);
    // No two orders can merge, so it is quicker to follow them plainly.
    if (pile && isOrdered && ordersOf(pile.counts) > SAMPLE) throw new TooManyWays();
    const isAny = pile !== undefined && !isOrdered && !pile.isShared;
    const items: Value[] = [];
    for (const card of list) {
      items.push(this.piles.turnUp(card, isAny));
      if (!isOrdered && this.isNew) this.reach(scope, items.toSorted());
    }
    return items;
  }

  roll(dice: string, draw: Expression): number {
    const scope = this.open();
    let [total, rolled] = [0, 0];
    for (const { sign, count, sides } of parseDice(dice) ?? []) {
      if (!sides) total += sign * count;
      for (let die = 0; sides && die < count; die++) {
        total += sign * this.engine.hooks.chance.randint(1, sides, draw);
        this.reach(scope, [rolled++, total]);
      }
    }
    return total;
  }

  chance(probability: number, draw: Expression): boolean {
    if (probability <= 0 || probability >= 1) return this.give(probability >= 1, draw);
    return this.give(this.draw(2, (i) => (i === 0 ? probability : 1 - probability)) === 0, draw);
  }

  randint(low: number, high: number, draw: Expression): number {
    const count = high - low + 1;
    return this.give(low + this.draw(count, () => 1 / count), draw);
  }

  choice(items: readonly Value[], draw: Expression): Value {
    const groups = groupsOf(items);
    return this.give(groups[this.draw(groups.length, (i) => groups[i].count / items.length)].item, draw);
  }

  shuffled(items: Value[], draw: Expression): Value[] {
    this.hasShuffled = true;
    return this.piles.shuffle(this.alike.standInsFor(items, draw));
  }

  private give<T extends Value>(value: T, draw: Expression): T {
    this.engine.effort++;
    this.onResult?.(value, draw);
    return value;
  }
}
