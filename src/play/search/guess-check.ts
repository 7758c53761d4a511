/** Finds the slips in a game's `guess` that only show as it runs, and that would let a search cheat or go astray. */
import type { Stored } from "../../model/facts.js";
import { sameValue, type Value } from "../../model/types.js";
import type { Diagnostic } from "../../problems/problems.js";
import { placeOf } from "../../problems/written.js";
import { nameOfStored } from "../../runtime/entities.js";
import { rowsOf } from "../../runtime/layout.js";
import type { Engine } from "../engine.js";

/** A variable, or one row's field, that the seat cannot see, as it really is. */
interface Hidden {
  readonly stored: Stored;
  readonly entity: number;
  readonly length: number | undefined;
  /** Whether it is a seat's field, and has been given a value in play. */
  readonly isHeld: boolean;
}

const lengthOf = (value: Value | undefined): number | undefined =>
  typeof value === "object" ? value.length : undefined;

function hiddenFrom({ game: { model, layout }, machine, functions }: Engine, seat: number): Hidden[] {
  const { seats } = model;
  machine.begin();
  machine.viewer = seat;
  return [...model.secrets.keys()].flatMap((stored, i) => {
    const entities = "table" in stored ? rowsOf(stored.table) : [0];
    const isOfSeats = "table" in stored && seats?.type.is === "entity" && seats.type.table === stored.table;
    return entities.flatMap((entity) => {
      const [value, start] = [machine, layout.start].map((stores) => layout.read(stores, stored, entity));
      if (value === undefined || start === undefined || functions.secrets[i](entity)) return [];
      const isHeld = isOfSeats && seats.values.includes(entity) && !sameValue(value, start);
      return { stored, entity, length: lengthOf(value), isHeld };
    });
  });
}

/** Runs the guess, and gives its slips. They name no values, as a person at a seat may be shown them. */
export function checkedGuess(engine: Engine, seat: number): Diagnostic[] {
  const { machine, game } = engine;
  const hidden = hiddenFrom(engine, seat);
  const assigned = new Map<Stored, Set<number>>();
  machine.onGuess = (stored, entity) => assigned.set(stored, (assigned.get(stored) ?? new Set<number>()).add(entity));
  try {
    engine.guess(seat);
  } finally {
    machine.onGuess = undefined;
  }
  return hidden.flatMap(({ stored, entity, length, isHeld }): Diagnostic[] => {
    const slip = (message: string, hint: string): Diagnostic[] => {
      const [{ seenBy }] = game.model.secrets.get(stored) ?? [];
      return [{ code: "bad-guess", warning: true, at: placeOf(seenBy.at), message, hint }];
    };
    const name = nameOfStored(stored, entity);
    if (lengthOf(game.layout.read(machine, stored, entity)) !== length) {
      return slip(
        `'guess' changed the length of ${name}, which every seat can see`,
        "Deal each list as many items as it had.",
      );
    }
    // A guess that assigns this field for nobody may know that it does not matter now.
    if (!isHeld || (assigned.get(stored)?.has(entity) ?? true)) return [];
    return slip(
      `'guess' left ${name} as it is, so a searching bot as ${game.seatNames[seat]} knows it`,
      "In 'guess', assign it for every seat whose secret 'it' cannot see.",
    );
  });
}
