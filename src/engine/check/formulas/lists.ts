/** Checks the targets of changes, and the methods of lists. */

import type { Expression, Target } from "../../model/expression.js";
import type { ListOperation, Statement } from "../../model/statement.js";
import { aType, INT, isList, isMap, TEXT, type Type, unify } from "../../model/types.js";
import { retyping } from "../../problems/advice.js";
import { spanText } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import { reject } from "../../syntax/syntax.js";
import { convert, itemType, keyAdvice } from "./convert.js";
import { entriesAdvice } from "./maps.js";
import { rejectMismatch } from "./mismatch.js";
import type { Call, Meaning } from "./scope.js";

const WHAT_CHANGES = "Only variables in 'state', fields, 'let' names and their items can change.";

/** Gives a formula as the target of a change, or rejects it if it is not something that can change. */
export function asTarget(place: Expression, otherwise?: string): Target {
  const refuse = (why: string, hint?: string): never =>
    reject("not-allowed-here", place.at, `${quote(spanText(place.at))} cannot be changed: ${why}`, hint);
  switch (place.is) {
    case "variable":
      return place;
    case "field":
      return place.field.key ? place : refuse("it says which entity this is");
    case "item":
      asTarget(place.list);
      return place;
    case "local":
      if (place.local.isLet) return place;
      return refuse(
        "key" in place.local ? "it is an argument" : "it is not a state variable or a 'let' name",
        otherwise ?? `${WHAT_CHANGES} To work on a copy, name one with 'let: { mine: ${place.local.name} }'.`,
      );
    case "table":
      return refuse("it is not a state variable", WHAT_CHANGES);
    case "call":
    case "dispatch":
      return refuse(
        "it is a rule, and not a state variable",
        "Change the variables or fields that it is worked out from.",
      );
    case "slice":
      return refuse("a slice is a new list", "Assign the whole list, as in L = L[:a] + M + L[b:].");
    default:
      // Any other sort is a computed value, and refusing to change it is safe.
      return refuse("it is neither a variable nor a field", otherwise);
  }
}

/** The names of each edit's arguments. */
const EDITS: Readonly<Record<ListOperation, ReadonlyArray<"item" | "index" | "list">>> = {
  append: ["item"],
  remove: ["item"],
  insert: ["index", "item"],
  extend: ["list"],
  clear: [],
};

export const LIST_CHANGES = [...Object.keys(EDITS), "pop"];

export function isListEdit(name: string): name is ListOperation {
  return Object.hasOwn(EDITS, name);
}

function checkCount({ name, args, at }: Call, usage: readonly string[], fewest = usage.length): void {
  if (args.length >= fewest && args.length <= usage.length) return;
  const takes = usage.length > 0 ? usage.map((word) => `one ${word}`).join(" and ") : "nothing";
  reject("wrong-arguments", at, `${name.replace(/.*\./, "")} takes ${takes}`, `Write ${name}(${usage.join(", ")}).`);
}

export function checkListEdit(list: Expression, operation: ListOperation, call: Call): Statement {
  const target = asTarget(list);
  const { type } = target;
  if (!isList(type)) {
    const hint = isMap(type) ? entriesAdvice(spanText(target.at), type) : undefined;
    reject("wrong-type", target.at, `${operation} changes a list, and this is ${aType(type)}`, hint);
  }
  checkCount(call, EDITS[operation]);
  const types: Readonly<Record<string, Type>> = { item: type.of, index: INT, list: type };
  const args = EDITS[operation].map((word, i) => {
    const value = call.checker.check(call.args[i], types[word]);
    const isOther = !unify(value.type, types[word]) && unify(value.type, operation === "append" ? type : type.of);
    if (!isOther || (operation !== "append" && operation !== "extend")) return convert(value, types[word], target);
    const other = operation === "append" ? "extend" : "append";
    const start = call.at.written.text.indexOf(operation, list.at.end);
    const words = `append adds one item, and extend adds the items of a list. Write ${other}.`;
    const hint = retyping({ ...call.at, start, end: start + operation.length }, other, words);
    return reject("wrong-type", value.at, `this is ${aType(value.type)}, where ${aType(types[word])} is needed`, hint);
  });
  return { is: "edit", at: call.at, operation, target, args };
}

function pop(list: Expression, call: Call): Expression {
  const item = `${spanText(list.at)}[${call.args.length > 0 ? spanText(call.args[0].at) : -1}]`;
  const hint = `To read an item and change nothing, write ${item}. To take items out, keep the list in 'state', a field or a 'let' name.`;
  const target = asTarget(list, hint);
  checkCount(call, ["index"], 0);
  const [index] = call.args.map((arg) => {
    const value = call.checker.check(arg, INT);
    if (value.type.is !== "entity") return convert(value, INT);
    const hint = `To take out that item, write ${spanText(list.at)}.remove(${spanText(arg.at)}).`;
    return reject("wrong-type", arg.at, `pop takes an index, and this is ${aType(value.type)}`, hint);
  });
  return { is: "pop", type: itemType(list), at: call.at, target, index };
}

function search(list: Expression, name: "count" | "index", call: Call): Expression {
  checkCount(call, ["item"]);
  const items = itemType(list);
  const item = call.checker.check(call.args[0], items);
  if (unify(item.type, items)) return { is: "function", name, type: INT, at: call.at, args: [list, item] };
  return rejectMismatch(
    [
      [item, items],
      [list, item.type],
    ],
    item.at,
    `${aType(item.type)} cannot be in ${aType(list.type)}`,
    keyAdvice(items, item),
  );
}

function join(separator: Expression, call: Call): Expression {
  checkCount(call, ["list"]);
  const list = call.checker.check(call.args[0]);
  itemType(list);
  return { is: "function", name: "join", type: TEXT, at: call.at, args: [separator, list] };
}

/** Gives the meaning of `text.name`, if that is a method. */
export function textMethod(text: Expression, name: string): Meaning | undefined {
  return name === "join" ? { call: (call) => join(text, call) } : undefined;
}

/** Gives the meaning of `list.name`, if that is a method that gives a value. */
export function listMethod(list: Expression, name: string): Meaning | undefined {
  if (name === "pop") return { call: (call) => pop(list, call) };
  return name === "count" || name === "index" ? { call: (call) => search(list, name, call) } : undefined;
}
