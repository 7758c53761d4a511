/** Lists may share what is inside them, so a state that is cheap to hold may be far too large to write out. */
import type { Value } from "../model/types.js";
import { Fault } from "../problems/fault.js";
import { LIMITS } from "../problems/limits.js";
import { grouped } from "../problems/words.js";
import { rowsOf, type Stores } from "../runtime/layout.js";
import type { CompiledGame } from "./compiled-game.js";

const CHARACTERS_PER_ITEM = 16;

/** Throws a Fault at the variable or field with which the state passes the limit. It counts no further than that. */
export function checkPrintedSize({ model, layout }: CompiledGame, stores: Stores): void {
  let room: number = LIMITS.printedItems;
  const fits = (value: Value | undefined): boolean => {
    if (typeof value === "string") room -= Math.floor(value.length / CHARACTERS_PER_ITEM);
    if (typeof value !== "object") return room >= 0;
    room -= value.length;
    return room >= 0 && (typeof value[0] === "number" || value.every(fits));
  };
  const fields = model.tables.flatMap(({ fields }) => [...fields.values()]);
  for (const stored of [...model.variables, ...fields]) {
    const { key, name } = stored;
    const entities = "table" in stored ? [...rowsOf(stored.table), ...layout.copiesOf(stores, stored.table)] : [0];
    if (!key || entities.every((entity) => fits(layout.read(stores, stored, entity)))) continue;
    const reason = `with ${name}, the state passes the limit of ${grouped(LIMITS.printedItems)} items to print`;
    throw new Fault({ code: "limit", at: key, reason }, [], null);
  }
}
