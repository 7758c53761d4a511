/**
 * A mod changes a list with `{ add: [...], remove: [...] }`. This module recognises that, and gives hints for attempts
 * such as `append:` or `tags+:`.
 */
import { followedBy, type Hint } from "../../problems/advice.js";
import { addTo } from "../../problems/groups.js";
import { type Place, textAt, trimmed } from "../../problems/place.js";
import type { Diagnostic, Problems } from "../../problems/problems.js";
import { writeIt } from "../../problems/source-text.js";
import { fold, quote, singleSpaced } from "../../problems/words.js";
import { quoteIfNeeded } from "../../problems/yaml-quoting.js";
import { readBool, readNumber } from "../../syntax/scalars.js";
import { type Entry, entriesOf, type List, type Mapping, type Node, type Path, type Scalar } from "../nodes.js";
import { replacingValue, replacingYaml } from "../yaml/parse.js";
import { CHANGE_KEYS } from "./shorthands.js";

/** Matches the paths of plain data, at any depth of rows in place. The steps of a path are joined by line breaks. */
const DATA_PLACES = /^(data\n.*\n.*\n.*|state\n.*\nstart|kinds\n.*\nfields\n.*\ndefault)(\n|$)/;

/** Matches the paths at which a list may be changed. Elsewhere, `add` and `remove` are names like any other. */
const LIST_PLACES =
  /^(data\n.*\n.*\n.*|(enums|bots)\n.*|state\n.*\nstart|kinds\n.*\n(skip|skip_rows|keep_rows|fields\n.*\ndefault)|triggers\n.*\nafter|seats|(opening|guess|(actions|routines|views|triggers|endings)\n.*|(actions|routines)\n.*\noutcomes\n.*)\ndo)$/;

/** A bot with one of these keys is a searching bot, and not a list of preferences. */
const SEARCHER_KEYS = ["search", "playout", "moves"];

export function mayHoldList(path: Path): boolean {
  return LIST_PLACES.test(path.join("\n"));
}

export function isListChange({ entries }: Mapping): boolean {
  return (
    entries.size > 0 &&
    [...entries.values()].every(({ key, value }) => CHANGE_KEYS.includes(key.text) && value.is === "list")
  );
}

/** Whether a mod's map is meant to change a list. In data it may instead be a row in place, or a change to one. */
export function changesList(base: Node | undefined, patch: Mapping, path: Path): boolean {
  if (path[0] === "bots" && (base?.is === "map" || SEARCHER_KEYS.some((key) => patch.entries.has(key)))) return false;
  if (!DATA_PLACES.test(path.join("\n"))) return mayHoldList(path);
  return base?.is === "list" || (base?.is !== "map" && isListChange(patch));
}

export const ONLY_MODS_CHANGE = "Only a mod changes a list. Write the whole list here.";

/**
 * The problem with a map that tries to change a list, either where that is not allowed or with a word such as `append`.
 */
export function wrongChange(name: string, map: Mapping, isMod: boolean, list?: List): Diagnostic | undefined {
  const advice = adviceForVerb(name, map, list);
  if (!advice) return undefined;
  const hint = isMod ? advice : ONLY_MODS_CHANGE;
  return {
    code: "wrong-shape",
    at: map,
    message: `${quote(name)} must be a value or a list of values, not a map`,
    hint,
  };
}

/** The form in which `remove` compares items. It ignores letter case, spacing, quotes and the order of keys. */
function comparisonKey(node: Node): string {
  if (node.is === "null") return "null";
  if (node.is === "list") return `[${node.items.map(comparisonKey).join()}]`;
  if (node.is === "scalar")
    return JSON.stringify(readNumber(node.text) ?? readBool(node.text) ?? fold(node.text).replaceAll(" ", ""));
  return `{${entriesOf<Node>(node)
    .map(({ key, value }) => `${key.text}:${comparisonKey(value)}`)
    .sort()
    .join()}}`;
}

/**
 * Gives a function that finds the index of an item like the wanted one. It prefers an exact match, and never gives one
 * index twice.
 */
export function itemTaker(items: readonly Node[]): (wanted: Node) => number | undefined {
  const byKey = new Map<string, number[]>();
  for (const [i, item] of items.entries()) addTo(byKey, comparisonKey(item), i);
  return (wanted) => {
    const alike = byKey.get(comparisonKey(wanted)) ?? [];
    const exact = alike.findIndex((i) => itemText(items[i]) === itemText(wanted));
    return alike.splice(Math.max(exact, 0), 1)[0];
  };
}

export function itemText(item: Node): string {
  return item.is === "scalar" ? item.text : singleSpaced(textAt(item));
}

const ADDING = "add|append|push|extend|insert|concat|merge|plus|include";
const REMOVING = "remove|delete|del|drop|pull|minus|without|exclude";
const VERB = new RegExp(`^[$_!]*(?:(${ADDING}|\\+=?)|${REMOVING}|-=?)_*$`, "i");
const AFFIX = `[+-]=?|${ADDING}|${REMOVING}`;
const KEY_WITH_VERB = [
  new RegExp(`^(?<name>.+?)[._ ]?(?<verb>${AFFIX})$`, "i"),
  new RegExp(`^(?<verb>${AFFIX})[._ ]?(?<name>.+)$`, "i"),
];

/** Gives "add" for a word or a sign such as `append` or `+`, and "remove" for one such as `delete`. */
export function changeMeant(verb: string): string | undefined {
  const match = VERB.exec(verb);
  return match ? (match[1] ? "add" : "remove") : undefined;
}

const SOME_ITEMS = "[...]";

/**
 * Advice to write `name: { add: items }`, where `items` is a list in brackets. It has an edit if it is given the
 * `value` to replace, and the `key` if that must change too.
 */
export function changeAdvice(name: string, change: string, items = SOME_ITEMS, value?: Place, key?: Place): Hint {
  const map = `{ ${change}: ${items} }`;
  const words = writeIt(`${name}: ${map}`, `To ${change === "add" ? "add to" : "remove from"} a list, a mod writes:`);
  if (!value || items === SOME_ITEMS) return words;
  return key
    ? replacingYaml({ ...value, start: key.start, end: trimmed(value).end }, `${quoteIfNeeded(name)}: ${map}`, words)
    : replacingValue(value, map, words);
}

/** Advice for a map that has a key such as `append`. `list` is the list that the map is an item of. */
export function adviceForVerb(name: string, map: Node, list?: List): Hint | undefined {
  const entries = entriesOf<Node>(map);
  const isAll = entries.length === 1 && (!list || list.items.length === 1);
  for (const entry of entries) {
    const change = changeMeant(entry.key.text);
    if (change) return changeAdvice(name, change, inBrackets(entry.value), isAll ? (list ?? map) : undefined);
  }
  return undefined;
}

/** Writes items as a list in brackets. */
function inBrackets(value: Node): string {
  const items = value.is === "list" ? value.items : [value];
  return items.every((item) => item.is === "scalar")
    ? `[${items.map(({ text }) => quoteIfNeeded(text)).join(", ")}]`
    : SOME_ITEMS;
}

/** Advice for a key such as `tags+` or `add_tags`, where `tags` holds a list. */
export function adviceForKey({ key, value }: Entry, isList: (name: string) => boolean): Hint | undefined {
  const parts = KEY_WITH_VERB.map((form) => form.exec(key.text)?.groups).find((found) => found && isList(found.name));
  return parts && changeAdvice(parts.name, changeMeant(parts.verb) ?? "add", inBrackets(value), value, key);
}

/** An item such as `+long` or `...`, by which a mod may mean to change a list and not to replace it. */
export const SIGNED_ITEM = /^(\.\.\.|…|[+-]\p{L}.*)$/u;

/** Reports signs in what a mod writes for a list, and tells whether the value can be used. */
export function checkSigns(name: string, value: Node | undefined, problems: Problems): boolean {
  const report = value && signsInValue(name, value);
  if (report) problems.add(report);
  return !report;
}

/** Reports a list that is replaced by `+[long]`, `[+long]` or `[..., long]`. */
function signsInValue(name: string, value: Node): Diagnostic | undefined {
  if (value.is === "scalar") {
    const [, sign, rest] = /^([+-])=? *\[?([\p{L}].*?|(?<=\[).*?)\]?$/u.exec(value.text) ?? [];
    if (!sign) return undefined;
    const hint = changeAdvice(name, changeMeant(sign) ?? "add", `[${rest}]`, value);
    return { code: "wrong-shape", at: value, message: `${quote(value.text)} is not a list`, hint };
  }
  const words = value.is === "list" ? value.items.filter((item): item is Scalar => item.is === "scalar") : [];
  const odd = words.find(({ text, style }) => style === "plain" && SIGNED_ITEM.test(text));
  if (!odd) return undefined;
  const change = changeMeant(odd.text[0]) ?? "add";
  const meant = words.filter(({ text }) => (change === "add" ? !/^(\.\.\.|…|-)/.test(text) : text.startsWith("-")));
  const items = `[${meant.map(({ text }) => quoteIfNeeded(text.replace(/^[+-]/, ""))).join(", ")}]`;
  const message = `${quote(odd.text)} does not change a list: YAML reads it as an item, sign and all`;
  const losesNone =
    value.is === "list" && meant.length === value.items.filter((item) => !/^(\.\.\.|…)$/.test(itemText(item))).length;
  const advice = changeAdvice(name, change, items, losesNone ? value : undefined);
  const hint = followedBy(advice, "\nIf the item is meant, put it in quotes.");
  return { code: "wrong-shape", at: odd, message, hint };
}
