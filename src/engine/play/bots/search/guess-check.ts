/** Finds the slips in a game's `guess` that only show as it runs, and that would let a search cheat or go astray. */
import type { Stored } from "../../../model/facts.js";
import type { Value } from "../../../model/types.js";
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

/** Runs the guess, and throws a RuleError at its first slip. That names no value, as a person at a seat may be shown it. */
export function checkedGuess(engine: Engine, seat: number): void {
  const { game } = engine;
  const hidden = hiddenFrom(engine, seat);
  const assigned = new Map<Stored, Set<number>>();
  engine.guess(seat, (stored, entity) => assigned.set(stored, (assigned.get(stored) ?? new Set<number>()).add(entity)));
  for (const { stored, entity, length, isBlank } of hidden) {
    const [{ seenBy }] = game.model.secrets.get(stored) ?? [];
    const name = nameOfStored(stored, entity);
    if (lengthOf(engine.read(stored, entity)) !== length) {
      const reason = `'guess' changed the length of ${name}, which every seat can see`;
      fail("bad-guess", seenBy.at, reason, [], "In 'guess', deal each list as many items as it had.");
    }
    if (!isBlank && !assigned.get(stored)?.has(entity)) {
      const reason = `'guess' left ${name} as it is, so a searching bot would know it`;
      fail("bad-guess", seenBy.at, reason, [], "In 'guess', assign every secret that the seat cannot see.");
    }
  }
}
