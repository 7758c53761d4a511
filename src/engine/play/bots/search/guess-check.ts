/** Finds the slips in a game's `guess` that only show as it runs, and that would let a search cheat or go astray. */
import type { Stored } from "../../../model/facts.js";
import type { Table, Type, Value } from "../../../model/types.js";
import { nameOfStored } from "../../../runtime/entities.js";
import { rowsOf } from "../../../runtime/layout.js";
import { fail } from "../../../runtime/rule-error.js";
import type { CompiledGame } from "../../compiled-game.js";
import type { Engine } from "../../engine.js";

/** A variable, or one entity's field, that the seat cannot see. */
interface Hidden {
  readonly stored: Stored;
  readonly entity: number;
  readonly length: number | undefined;
  readonly isBlank: boolean;
}

const lengthOf = (value: Value | undefined): number | undefined =>
  typeof value === "object" ? value.length : undefined;

function holdsEntities(type: Type): boolean {
  return type.is === "list" ? holdsEntities(type.of) : type.is === "entity";
}

/** By table: every row, and each copy that a variable holds, or a field of an entity that is in use itself. */
function entitiesInUse({ game: { model, layout }, machine }: Engine): Map<Table, Set<number>> {
  const inUse = new Map([...layout.copies.keys()].map((table) => [table, new Set<number>()]));
  const holders = [...layout.addresses.keys()].filter(({ type }) => holdsEntities(type));
  const waiting: Array<[Table | undefined, number]> = [[undefined, 0]];
  const find = (value: Value | undefined, type: Type): void => {
    if (type.is === "list" && typeof value === "object") for (const item of new Set(value)) find(item, type.of);
    if (type.is !== "entity" || !value || typeof value !== "number") return;
    const found = inUse.get(type.table) ?? new Set<number>();
    if (!found.has(value)) waiting.push([type.table, value]);
    inUse.set(type.table, found.add(value));
  };
  for (const { kinds, table } of model.tables) find(rowsOf(table), { is: "list", of: kinds[0].type });
  for (const [table, entity] of waiting) {
    for (const stored of holders) {
      if (("table" in stored ? stored.table : undefined) === table)
        find(layout.read(machine, stored, entity), stored.type);
    }
  }
  return inUse;
}

/** Whether a secret holds nothing to guess: an empty list, or a player's field that is still unset, as before a bid. */
function isBlank({ model: { seats }, layout }: CompiledGame, stored: Stored, entity: number, value: Value): boolean {
  const isOfPlayer = "table" in stored && seats?.type.is === "entity" && seats.type.table === stored.table;
  return lengthOf(value) === 0 || (isOfPlayer && !value && value === layout.read(layout.start, stored, entity));
}

function hiddenFrom(engine: Engine, seat: number): Hidden[] {
  const { game, machine, functions } = engine;
  const inUse = entitiesInUse(engine);
  machine.viewer = seat;
  return [...game.model.secrets.keys()].flatMap((stored, i) =>
    [...("table" in stored ? (inUse.get(stored.table) ?? []) : [0])].flatMap((entity) => {
      const value = game.layout.read(machine, stored, entity);
      machine.begin();
      if (value === undefined || functions.secrets[i](entity)) return [];
      return { stored, entity, length: lengthOf(value), isBlank: isBlank(game, stored, entity, value) };
    }),
  );
}

/** Runs the guess, and throws a RuleError at its first slip. That names no value, as a person at a seat may be shown it. */
export function checkedGuess(engine: Engine, seat: number): void {
  const { machine, game } = engine;
  const hidden = hiddenFrom(engine, seat);
  const assigned = new Map<Stored, Set<number>>();
  machine.onGuess = (stored, entity) => assigned.set(stored, (assigned.get(stored) ?? new Set<number>()).add(entity));
  try {
    engine.guess(seat);
  } finally {
    machine.onGuess = undefined;
  }
  for (const { stored, entity, length, isBlank } of hidden) {
    const [{ seenBy }] = game.model.secrets.get(stored) ?? [];
    const name = nameOfStored(stored, entity);
    if (lengthOf(game.layout.read(machine, stored, entity)) !== length) {
      const reason = `'guess' changed the length of ${name}, which every seat can see`;
      fail("bad-guess", seenBy.at, reason, [], "In 'guess', deal each list as many items as it had.");
    }
    if (!isBlank && !assigned.get(stored)?.has(entity)) {
      const reason = `'guess' left ${name} as it is, so a searching bot would know it`;
      fail("bad-guess", seenBy.at, reason, [], "In 'guess', assign every secret that the seat cannot see.");
    }
  }
}
