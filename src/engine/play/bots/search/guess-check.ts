/** Finds the mistakes in a game's `guess` that show only as it runs, and that would let a search cheat. */
import { type Stored, storedChangedBy, writesOf } from "../../../model/facts.js";
import type { Block } from "../../../model/statement.js";
import type { Value } from "../../../model/types.js";
import { bodyOf, type ModelNode, nodesReachedFrom } from "../../../model/walk.js";
import { memoize } from "../../../problems/memoize.js";
import { nameOfStored } from "../../../runtime/entities.js";
import { fail } from "../../../runtime/rule-error.js";
import type { CompiledGame } from "../../compiled-game.js";
import type { Engine } from "../../engine.js";
import { entitiesReached, ObservedState } from "../../observed-state.js";

/** A variable, or one entity's field, that the seat cannot see. */
interface Hidden {
  readonly stored: Stored;
  readonly entity: number;
  readonly length: number | undefined;
  readonly isBlank: boolean;
}

const lengthOf = (value: Value | undefined): number | undefined =>
  typeof value === "object" ? value.length : undefined;

/** Whether a secret holds nothing to guess: an empty list, or a player's field that is still unset, as before a bid. */
function isBlank({ model: { seats }, layout }: CompiledGame, stored: Stored, entity: number, value: Value): boolean {
  const isOfPlayer = "table" in stored && seats?.type.is === "entity" && seats.type.table === stored.table;
  return lengthOf(value) === 0 || (isOfPlayer && !value && value === layout.read(layout.start, stored, entity));
}

/** The secrets of every row, and of every copy that the game still holds. */
function hiddenFrom(engine: Engine, seat: number): Hidden[] {
  const observed = new ObservedState(engine, seat);
  const inUse = entitiesReached(engine, (stored, entity) => engine.read(stored, entity));
  return [...engine.game.model.secrets.keys()].flatMap((stored) =>
    [...("table" in stored ? (inUse.get(stored.table) ?? []) : [0])].flatMap((entity) => {
      const value = engine.read(stored, entity);
      if (value === undefined || observed.canSee(stored, entity)) return [];
      return { stored, entity, length: lengthOf(value), isBlank: isBlank(engine.game, stored, entity, value) };
    }),
  );
}

/** The lists that a guess changes only an item at a time and in no loop, as in `doors[0] = 1`. */
const changedByItem = memoize((guess: Block): Set<Stored> => {
  const nodes = nodesReachedFrom(bodyOf(guess));
  const isItemChange = (node: ModelNode): boolean => node.is === "assign" && node.target.is === "item";
  const inLoops = writesOf(nodes.filter(({ is }) => is === "for" || is === "while" || is === "later"));
  const whole = nodes.flatMap((node) => (isItemChange(node) ? [] : (storedChangedBy(node) ?? [])));
  return new Set([...writesOf(nodes)].filter((stored) => !inLoops.has(stored) && !whole.includes(stored)));
}, new WeakMap());

/**
 * Runs the guess, and throws a RuleError at its first mistake. The error names no value, as a person at a seat may be
 * shown it.
 */
export function checkedGuess(engine: Engine, seat: number): void {
  const { game } = engine;
  const hidden = hiddenFrom(engine, seat);
  const byItem = game.model.guess ? changedByItem(game.model.guess) : new Set();
  /** By variable or field, and then by entity: how often the guess has assigned it. */
  const assigned = new Map<Stored, Map<number, number>>();
  engine.guess(seat, (stored, entity) => {
    const counts = assigned.get(stored) ?? new Map<number, number>();
    assigned.set(stored, counts.set(entity, (counts.get(entity) ?? 0) + 1));
  });
  for (const { stored, entity, length, isBlank } of hidden) {
    const [{ seenBy }] = game.model.secrets.get(stored) ?? [];
    const name = nameOfStored(stored, entity);
    if (lengthOf(engine.read(stored, entity)) !== length) {
      const reason = `'guess' changed the length of ${name}, which every seat can see`;
      fail("bad-guess", seenBy.at, reason, [], "In 'guess', deal each list as many items as it had.");
    }
    const count = assigned.get(stored)?.get(entity) ?? 0;
    if (!isBlank && count < (byItem.has(stored) ? (length ?? 1) : 1)) {
      const reason = `'guess' left ${count > 0 ? "some of " : ""}${name} as it is, so a searching bot would know it`;
      fail("bad-guess", seenBy.at, reason, [], "In 'guess', assign every secret that the seat cannot see.");
    }
  }
}
