/**
 * Rewords Ajv's errors for a game's author. The `title` in each schema says what is wanted there, such as "a formula".
 */

import type { ErrorObject } from "ajv";
import { didYouMean, followedBy, type Hint, replacing } from "../../problems/advice.js";
import { lineAt, lineWith, type Place, textAt } from "../../problems/place.js";
import type { Diagnostic } from "../../problems/problems.js";
import { writeIt } from "../../problems/source-text.js";
import { nearest } from "../../problems/suggest.js";
import { quote, series } from "../../problems/words.js";
import { inQuotes } from "../../problems/yaml-quoting.js";
import { adviceForKey, adviceForVerb, changeMeant, mayHoldList, ONLY_MODS_CHANGE } from "../merge/list-change.js";
import { child, entriesOf, keyOf, type List, type Node, nodeAt, type Path } from "../nodes.js";
import { parsesWith, replacingValue } from "../yaml/parse.js";
import { depthOf, punctuationRepairs, quoting } from "../yaml/repairs.js";
import { reportOf } from "../yaml/syntax-errors.js";

/** For each key, the words that people write instead because other tools use them. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  if: ["when", "condition"],
  do: ["then", "effects", "effect"],
  while: ["repeat", "loop", "until"],
  later: ["queue", "defer"],
  say: ["message", "text", "print"],
  takes: ["params", "parameters", "args", "arguments"],
  help: ["description", "about"],
  about: ["description", "name"],
  state: ["variables", "vars"],
  start: ["default", "value", "initial"],
  default: ["start", "value"],
  after: ["on", "when"],
  extends: ["parent", "inherits"],
  expect: ["assert", "check"],
  steps: ["commands"],
  include: ["import", "imports", "folders"],
  requires: ["needs", "depends", "depends_on", "dependencies", "extends", "mods"],
  skip: ["ignore", "exclude"],
  skip_rows: ["ignore_rows", "exclude_rows", "skip_lines", "comment"],
  columns: ["rename", "headers", "aliases"],
  turn: ["current_player", "active_player", "current", "to_move", "whose_turn"],
  seats: ["players", "sides"],
  score: ["scoring", "points", "utility", "payoff"],
  guess: ["determinize", "determinise", "imagine"],
  messages: ["errors", "refusals"],
  seen_by: ["visible_to", "visible", "visibility", "hidden", "secret", "private", "owner"],
  secret: ["hidden", "private", "seen_by"],
  to: ["seen_by", "visible_to", "audience"],
  from: ["choices", "options", "in", "among", "of", "values"],
  at_least: ["min_items", "min_count", "fewest"],
  at_most: ["max_items", "max_count", "count", "up_to"],
  unknown_command: ["unknown"],
};

/** The hints for a mod's section in a game, and for a game's section in a mod. */
const ELSEWHERE: ReadonlyMap<string, string> = new Map([
  ["include", "Only a game's game.yaml includes folders. To build on another mod, write 'requires: [NAME]'."],
  ["requires", "Only a mod requires others. For a game's own folders, write 'include: [FOLDER]' in game.yaml."],
]);

const COMMAND_KEYS = ["from", "if", "say", "at_least", "at_most"];

/** The keys whose formula is often a list, which authors then write as a YAML list by mistake. */
const LIST_FORMULAS = ["from", "seen_by", "to", "turn", "winner", "cards"];

interface SchemaError {
  readonly root: Node;
  readonly path: Path;
  readonly node: Node;
  readonly error: ErrorObject;
}

function nameOf(path: Path, root: Node): string {
  if (path.length === 0) return "this file";
  const inList = nodeAt(root, path.slice(0, -1))?.is === "list";
  return inList ? `this item of ${quote(path.at(-2) ?? "")}` : quote(path.at(-1) ?? "");
}

function firstLine(node: Node): Node {
  const line = lineAt(node);
  return { ...node, end: Math.min(node.end, line.start + textAt(line).trimEnd().length) };
}

/** Whether a list belongs here, which a mod may change with `add` and `remove`. */
function takesChange({ parentSchema }: ErrorObject): boolean {
  return parentSchema?.minProperties === 1 && parentSchema.properties?.add !== undefined;
}

/** Advice for a map that tries to change a list, either where that is not allowed or with a word such as `append`. */
function changeHint({ root, path, node, error }: SchemaError): Hint | undefined {
  if (path[0] === "data" && path.length === 3 && node.is === "list" && changeMeant(path[2])) {
    return "Rows need no 'add' or 'remove'. Write a new row under its key, and 'KEY: null' to remove one.";
  }
  const parent = nodeAt(root, path.slice(0, -1));
  const inList = parent?.is === "list";
  const advice = adviceForVerb(path[path.length - (inList ? 2 : 1)], node, inList ? parent : undefined);
  if (!advice) return undefined;
  const canChange = inList || error.parentSchema?.properties?.add !== undefined;
  if (!canChange) return mayHoldList(path) || path[0] === "state" ? ONLY_MODS_CHANGE : undefined;
  if (inList && !mayHoldList(path.slice(0, -1)) && path[0] !== "state") return undefined;
  return advice;
}

/** The key that an unknown one is likely meant to be. */
export function keyMeant({ params, parentSchema }: ErrorObject, node: Node): string | undefined {
  const key: string = params.additionalProperty;
  const known = Object.keys(parentSchema?.properties ?? {});
  return known.find((word) => !child(node, word) && SYNONYMS[word]?.includes(key)) ?? nearest(key, known);
}

/** Turns the key `if TEST` into `if: TEST`, with `do` under it. */
function splitHead(key: Place, head: string, words: string): Hint {
  return replacing(key, `${head}\n${" ".repeat(key.start - lineAt(key).start)}do`, words, "Move the colon");
}

function unknownKey(failure: SchemaError): Diagnostic {
  const { root, path, node, error } = failure;
  if (takesChange(error)) return wrongShape(failure);
  const key: string = error.params.additionalProperty;
  const known = Object.keys(error.parentSchema?.properties ?? {});
  const entry = entriesOf<Node>(node).find((one) => one.key.text === key);
  const advice =
    (path.length === 0 && known.includes("kinds") ? ELSEWHERE.get(key) : undefined) ??
    (path.at(-2) === "takes" && !known.includes(key) && COMMAND_KEYS.includes(key)
      ? `Only an argument of an action or a view has ${quote(key)}. Here the caller gives the value.`
      : undefined) ??
    (changeMeant(key) ? changeHint(failure) : undefined) ??
    (entry && adviceForKey(entry, (name) => known.includes(name) && mayHoldList([...path, name])));
  const mayBeText = [error.parentSchema?.type].flat().includes("string");
  const [, keyword, rest] = /^(if|for) (.+)/.exec(key) ?? [];
  if (keyword && known.includes(keyword)) {
    const words = writeIt(`- ${keyword}: ${rest}\n    do:\n      - ...`);
    const hint =
      entry && !entry.key.isInFlow && entry.value.is !== "map"
        ? splitHead(entry.key, `${keyword}: ${rest}`, words)
        : words;
    return { code: "unknown-key", at: keyOf(node, key), message: `the colon goes straight after '${keyword}'`, hint };
  }
  if (mayBeText && /[\s=(]/.test(key) && entriesOf(node).length === 1 && node.source.text[node.start] !== "{") {
    return reportOf(quoting(firstLine(node), ""));
  }
  const near = keyMeant(error, node);
  const message =
    path.length === 0 ? `there is no section ${quote(key)}` : `${nameOf(path, root)} cannot have ${quote(key)}`;
  const guess =
    (near && entry && didYouMean(entry.key, near)) || `Check its indent. The keys here are ${series(known, "and")}.`;
  const refuse =
    key === "if" && known.includes("refuse") ? "To allow a move only at times, give it a 'refuse' entry." : undefined;
  const isVariable = path.at(-2) === "state" && known.includes("start") && !near;
  const entries = isVariable
    ? followedBy(guess, ` A map's entries go under 'start': start: { ${key}: ... }.`)
    : undefined;
  const hint =
    advice ??
    refuse ??
    entries ??
    (known.includes("command") ? followedBy(guess, " A command for the game has no colon.") : guess);
  return { code: "unknown-key", at: keyOf(node, key), message, hint };
}

function missingKey({ root, path, node, error }: SchemaError): Diagnostic {
  const key: string = error.params.missingProperty;
  const parent = nodeAt(root, path.slice(0, -1)) ?? root;
  const name = path.at(-1) ?? "";
  const siblings = entriesOf(parent).filter((entry) => entry.key.source !== keyOf(parent, name).source);
  const own = parent.is === "map" && path.length > 0 ? parent.entries.get(name)?.key : undefined;
  const names = siblings.map((entry) => entry.key.text);
  const near = own && nearest(name, names);
  const about = error.parentSchema?.properties?.[key]?.description;
  return {
    code: "missing-key",
    at: path.length > 0 ? keyOf(parent, name) : node,
    message: `${nameOf(path, root)} needs ${quote(key)}`,
    hint: near ? didYouMean(own, near) : `Add '${key}: ...'. ${about ?? ""}`.trim(),
    missing: key,
  };
}

function listForFormula(key: string, node: List): Diagnostic {
  const items = node.items.map((item) => textAt(item).trim());
  const formula = inQuotes(`[${items.join(", ")}]`);
  const report: Diagnostic & { readonly hint: Hint } = textAt(node).startsWith("[")
    ? reportOf(quoting(node, key))
    : {
        code: "needs-quotes",
        at: node,
        message: `${quote(key)} is one formula, and not a list of YAML's`,
        hint: replacingValue(node, formula, writeIt(`${key}: ${formula}`)),
      };
  if (!items.some((item) => /^\p{L}/u.test(item))) return report;
  return {
    ...report,
    hint: followedBy(report.hint, "\nIn a formula, a word or a text is written 'red', and a row table['Name']."),
  };
}

function wrongShape(failure: SchemaError): Diagnostic {
  const { root, path, node, error } = failure;
  const wanted: string[] = [error.parentSchema?.type ?? []]
    .flat()
    .filter((type) => type !== "object" || !takesChange(error));
  const title: string = error.parentSchema?.title ?? "a map of names, each followed by a colon";
  const key = path.findLast((step) => !/^\d+$/.test(step)) ?? "";
  const report: Diagnostic = { code: "wrong-shape", at: node, message: `${nameOf(path, root)} must be ${title}` };
  if (node.is === "null") {
    return { ...report, hint: "Only a mod can remove with null. For no entity write none, and for a text use quotes." };
  }
  if (node.is !== "scalar") {
    const change = changeHint(failure);
    if (change) return { ...report, hint: change };
    if (node.is === "list" && title === "a formula" && LIST_FORMULAS.includes(key)) return listForFormula(key, node);
    const bracketed = /[[{]/.test(node.source.text[node.start]);
    const isText = /^a (formula|message|text)/.test(title);
    const oneLine = firstLine(node).end >= node.start + textAt(node).trimEnd().length;
    if (isText && (bracketed || (node.is === "map" && oneLine && /^\d+$/.test(path.at(-1) ?? "")))) {
      return reportOf(quoting(bracketed ? node : firstLine(node), key));
    }
    const message = `${report.message}, not ${node.is === "list" ? "a list" : "a map"}`;
    const forList = error.parentSchema?.properties?.do
      ? "Put its effects under 'do:'."
      : "Leave out the dashes or brackets.";
    const advice = node.is === "list" ? forList : "Check its indent.";
    const hint = wanted.includes("array") ? "Start each item with '- '." : advice;
    return { ...report, message, hint: key === "say" ? "For several lines, put several 'say' effects in 'do'." : hint };
  }
  const startsLine = textAt({ ...lineAt(node), end: node.start }).trim() === "";
  const [repair] =
    (startsLine && wanted.includes("object")) || /^-\S|^[\w ]+:\S/.test(node.text)
      ? punctuationRepairs(lineAt(node))
      : [];
  if (repair && parsesWith(repair.at, repair.text)) return reportOf(repair);
  if (!wanted.includes("array")) {
    const isBound = /^(actions|views),.*,takes,.*,(min|max)$/.test(path.join());
    const hint = isBound
      ? `For bounds that change in play, list the choices: from: "range(LOWEST, HIGHEST + 1)".`
      : undefined;
    return { ...report, message: `${report.message}, not ${quote(node.text)}`, hint };
  }
  const raw = textAt(firstLine(node));
  const ownsLine = /^ *(- +)?\w+: *$/.test(textAt({ ...lineAt(node), end: node.start }));
  const asLists = [`[${raw}]`, `[${inQuotes(node.text)}]`];
  if (ownsLine && /^(do|else|empty|steps)$/.test(key))
    asLists.unshift(`\n${" ".repeat(depthOf(lineAt(node)) + 4)}- ${raw}`);
  const asList = asLists.find((text) => parsesWith(node, text));
  if (!asList) return { ...report, hint: "Start each item with '- ', on a line of its own." };
  const words = writeIt(lineWith(node, asList).replace(/ ?\n */, "\n    "));
  // The advice shows only the first line of a longer value, so it then has no edit.
  return { ...report, hint: raw === textAt(node) ? replacingValue(node, asList, words) : words };
}

export function pathOf(error: ErrorObject): string[] {
  const steps = error.instancePath.split("/").slice(1);
  return steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function explain(error: ErrorObject, root: Node): Diagnostic {
  const path = pathOf(error);
  const node = nodeAt(root, path) ?? root;
  const failure = { root, path, node, error };
  switch (error.keyword) {
    case "additionalProperties":
      return unknownKey(failure);
    case "required":
      return missingKey(failure);
    case "minItems":
      return { code: "blank-value", at: node, message: `${nameOf(path, root)} is an empty list`, hint: "Add an item." };
    case "const": {
      const hint = replacingValue(node, "1", "Write 'format: 1'. A file of a later format needs a later Rulebook.");
      return { code: "format-version", at: node, message: `this Rulebook cannot read format ${textAt(node)}`, hint };
    }
    default:
      return wrongShape(failure);
  }
}
