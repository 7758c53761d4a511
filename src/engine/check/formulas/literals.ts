/** Checks a text in quotes. Where an enum, dice or a map is expected, it is read as one when the game loads. */
import { scalar } from "../../content/nodes.js";
import { type Expression, literal } from "../../model/expression.js";
import { aType, isMap, TEXT, type Type } from "../../model/types.js";
import { readValue, whatInstead } from "../../model/values.js";
import { placeOf } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import { reject, type SyntaxOf } from "../../syntax/syntax.js";
import { readData } from "../data/values.js";
import { suggestedText } from "./name-advice.js";

export function checkTextLiteral({ value, at }: SyntaxOf<"text">, expected: Type | undefined): Expression {
  if (expected?.is === "dice" || isMap(expected))
    return literal(expected, at, readData(scalar(placeOf(at), value), expected));
  if (expected?.is !== "enum") return literal(TEXT, at, value);
  const word = readValue(value, expected);
  if (word !== undefined) return literal(expected, at, word);
  const hint = suggestedText(at, whatInstead(value, expected));
  return reject("unknown-name", at, `${quote(value)} is not ${aType(expected)}`, hint, value);
}
