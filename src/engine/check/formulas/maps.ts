/** Advice for a formula that treats a map as a list, a number or an entity. */
import type { Expression } from "../../model/expression.js";
import type { MapType } from "../../model/types.js";
import { readValue } from "../../model/values.js";
import { type Rewrite, rewrite, spanText } from "../../problems/source-text.js";
import type { SyntaxOf } from "../../syntax/syntax.js";

/** Shows how to go through the entries of the map that is written as `map`. */
export function entriesAdvice(map: string, { keys }: MapType): string {
  return `To go through its entries, write 'for x in ${keys.name}', and use ${map}[x].`;
}

/** Gives advice for `stock.wood`, and for Python's methods, such as `stock.values()`. */
export function mapMemberAdvice(of: Expression, type: MapType, { member, at }: SyntaxOf<"member">): string | Rewrite {
  const map = spanText(of.at);
  if (readValue(member.name, type.keys) === undefined) {
    return `For one entry, write ${map}['${type.keys.words[0]}'].\n${entriesAdvice(map, type)}`;
  }
  return rewrite(at, `${map}['${member.name}']`, "A map's word goes in brackets and quotes:");
}
