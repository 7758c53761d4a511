import { type Type, typeName } from "../../model/types.js";

/** Names a type so that a card can be matched with an argument: all the kinds of one table have the same name. */
export function cardType(type: Type): string {
  return type.is === "entity" ? `row of ${type.table.name}` : typeName(type);
}
