/** Reads plain data, such as a row's value or a variable's start, as its declared type. */
import { splitMap } from "../../content/csv/map-cell.js";
import { entriesOf, type Mapping, type Node, type Scalar } from "../../content/nodes.js";
import { offerLine, replacingValue } from "../../content/yaml/parse.js";
import { writtenTwice } from "../../content/yaml/read-yaml.js";
import { lengthReport } from "../../content/yaml/syntax-errors.js";
import {
  aType,
  emptyValue,
  INT,
  isMap,
  isNumeric,
  type MapType,
  type ScalarType,
  TEXT,
  type Type,
  typeName,
  type Value,
} from "../../model/types.js";
import { readValue, whatInstead } from "../../model/values.js";
import { type Hint, quoteIt, suggestedAt } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { textAt } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import { fold, quote, series } from "../../problems/words.js";
import { excessOf, hasDie, parseDice } from "../../syntax/dice.js";
import { readNumber } from "../../syntax/scalars.js";

/** Advises quoting a list that should be a text. A list with dashes may be level with its key, so the fix moves it. */
function quotingAdvice(list: Node): Hint {
  const { words, edit } = quoteIt(list);
  return edit && textAt(list).startsWith("-") ? replacingValue(list, edit.text, words) : { words, edit };
}

function mapAdvice(at: Node, type: Type): Hint | undefined {
  const isFlow = textAt(at).startsWith("{");
  if (type.is === "entity") {
    const { name } = type.table;
    return `Write this row in the table ${name}, and its name here. Only a numbered table's rows may stand in place.`;
  }
  if (type.is === "list") return isFlow ? offerLine(at, `[${textAt(at)}]`) : "Start each item with '- '.";
  return type === TEXT && !textAt(at).trim().includes("\n") ? quoteIt(at) : "Check its indent.";
}

function readMap(at: Mapping | Scalar, type: MapType): Value {
  const { keys, of } = type;
  const values = keys.words.map(() => emptyValue(of));
  const given = new Map<number, Scalar>();
  for (const { key, value } of at.is === "map" ? entriesOf<Node>(at) : splitMap(at, fold(typeName(of)), keys.words)) {
    const word = readValue(key.text, keys) as number | undefined;
    if (word === undefined) {
      const found = whatInstead(key.text, keys);
      const example = `Write each word with its value, and commas between entries.`;
      const hint =
        at.is === "map" ? suggestedAt(key, found) : `${found?.words ?? ""} ${found?.meant ? "" : example}`.trim();
      const message = `${quote(key.text)} is not ${aType(keys)}`;
      throw new CheckError({ code: "bad-value", at: key, message, hint, missing: key.text });
    }
    const earlier = given.get(word);
    if (earlier) throw new CheckError(writtenTwice(key, earlier));
    given.set(word, key);
    values[word] = readData(value, of);
  }
  const lacking = keys.words.filter((_, i) => values[i] === undefined);
  if (lacking.length === 0) return values as Value[];
  const message = `this map needs ${series(lacking.map(quote), "and")}`;
  throw new CheckError({ code: "missing-key", at, message, hint: "A map to an enum must give every word." });
}

function numberAdvice(text: string, type: Type): string | undefined {
  if (isNumeric(type) && hasDie(text))
    return "To hold dice, declare it with 'type: dice', and throw them with roll(x).";
  const isFraction = type === INT && readNumber(text) !== undefined && /\.\d*[1-9]/.test(text);
  return isFraction ? "Write a whole number. For fractions, declare it with 'type: number'." : undefined;
}

export function readData(at: Node, type: Type): Value {
  const size = at.is === "list" ? at.items.length : at.is === "scalar" ? at.text.length : 0;
  if (size > LIMITS.length) throw new CheckError(lengthReport(at.is === "list" ? "list" : "text", at));
  if (isMap(type)) {
    if (at.is === "map" || at.is === "scalar") return readMap(at, type);
    const hint = `Give each word its value, as in { ${type.keys.words[0]}: ... }.`;
    throw new CheckError({ code: "wrong-shape", at, message: `this must be ${aType(type)}`, hint });
  }
  if (at.is === "list" && type.is === "list") return at.items.map((item) => readData(item, type.of));
  if (at.is === "map") {
    const message = `this must be ${aType(type)}, not a map`;
    throw new CheckError({ code: "wrong-shape", at, message, hint: mapAdvice(at, type) });
  }
  if (at.is !== "scalar" || type.is === "list") {
    const bracket = type.is === "list" ? offerLine(at, `[${textAt(at)}]`) : undefined;
    const hint = type === TEXT ? quotingAdvice(at) : bracket;
    throw new CheckError({ code: "bad-value", at, message: `this must be ${aType(type)}`, hint });
  }
  const { text } = at;
  const value = readValue(type === TEXT ? text : text.trim(), type satisfies ScalarType);
  if (value !== undefined) return value;
  const excess = type.is === "dice" && excessOf(parseDice(text) ?? []);
  if (excess) throw new CheckError({ code: "limit", at, message: `${quote(text)} passes ${excess}` });
  if (at.isRowInPlace && type.is === "entity") {
    const message = `this row is ${aType(type.table.kindOf[Number(text)] ?? type)}, where ${aType(type)} is needed`;
    throw new CheckError({ code: "bad-value", at, message, hint: "Change its 'kind'.", missing: text });
  }
  const missing = type.is === "enum" || type.is === "entity" ? text : undefined;
  const instead = (): Hint | undefined =>
    type.is === "entity" && /.#\d+$/.test(text)
      ? "Data names only rows. Make copies in 'opening', with copy(x)."
      : suggestedAt(at, whatInstead(text, type));
  const hint = type.is === "entity" ? instead : instead();
  const message = `${quote(text)} is not ${aType(type)}`;
  throw new CheckError({ code: "bad-value", at, message, hint: numberAdvice(text, type) ?? hint, missing });
}
