/**
 * Says which names could be written at a place in a YAML file. That is mostly what completion offers there. This module
 * adds the places where completion offers nothing, or offers several names as one, such as `hire.done`.
 */
import type { Leaf } from "../../engine/content/yaml/partial-document.js";
import { innermostType, type Type } from "../../engine/model/types.js";
import { choicesAt, topOf } from "../choices.js";
import { contextAt, expressionOf } from "../cursor-context.js";
import { outcomeTerms, overrideTerms, slotAt } from "../game-choices.js";
import { lex } from "../lexemes.js";
import type { OpenFile, PartialGame } from "../open-file.js";
import { commandChoices, commandIn } from "../scenario-choices.js";
import { type Grammar, grammarAt, withinGame } from "../shapes.js";
import { type Choices, commandTerms, fieldTerm, routineTerms, type Term, termAt, valueTerms } from "../terms.js";

/** One way to read a place. With no `start`, the terms may stand anywhere in the text, as a list's items do. */
export interface Reading extends Partial<Choices> {
  readonly terms: readonly Term[];
  readonly within?: "formula" | "command" | "heading";
}

/** The words and rows that a value of a type can hold, with the keys of its maps. */
export function namesWithin(game: PartialGame, type: Type | undefined): Term[] {
  if (type?.is !== "list") return valueTerms(game, type);
  return [...valueTerms(game, type.keys), ...namesWithin(game, type.of)];
}

/** Reads a column's name, which is a field, or one entry of a map: `cost.wood`. */
export function columnReading(game: PartialGame, table: string | undefined, text: string, index: number): Reading {
  const fields = [...(game.model.tables.find((one) => one.table.name === table)?.fields.values() ?? [])];
  const dot = text.indexOf(".");
  if (dot < 0 || index < dot) return { start: 0, terms: fields.map((field) => fieldTerm(field)) };
  const map = fields.find(({ name }) => name.toLowerCase() === text.slice(0, dot).toLowerCase().replace(/[ -]/g, "_"));
  return { start: dot + 1, terms: namesWithin(game, map?.type) };
}

function commandReadings(game: PartialGame, line: string, index: number): Reading[] {
  const choices = commandChoices(game, line, index);
  if (choices.start === 0) return [{ ...choices, within: "command" }];
  // An argument may be left out, so the others' values are tried too.
  const others = commandIn(game, line)?.takes.flatMap(({ type }) => valueTerms(game, innermostType(type))) ?? [];
  return [{ terms: [...choices.terms, ...others], within: "command" }];
}

/** Reads a text in quotes that is a map, an ending's winner, or a name to compare with `x.name`. */
function quotedTerms(file: OpenFile, { scalar, keyPath }: Leaf, grammar: Grammar, index: number): Reading {
  const { lexemes } = lex(scalar, grammar === "message");
  const i = lexemes.findIndex(({ start, end }) => start <= index && index < end);
  const context = contextAt(file, scalar, grammar, lexemes, i);
  if (!context) return { terms: [] };
  const { game, checkedNode, checkedNodes } = context;
  if (checkedNode.expected?.is === "list") return { terms: namesWithin(game, checkedNode.expected) };
  if (keyPath.at(-1) === "winner") return { terms: valueTerms(game, game.model.seats?.type) };
  const { start, end } = lexemes[i];
  const terms = checkedNodes.flatMap((node) => {
    const { syntax } = node;
    if (syntax.is !== "comparison" || start < syntax.at.start || syntax.at.end < end) return [];
    return [syntax.first, ...syntax.links.map(({ operand }) => operand)].flatMap((operand) => {
      const value = expressionOf({ ...node, syntax: operand });
      return value?.is === "field" && value.field.name === "name" ? valueTerms(game, value.of.type) : [];
    });
  });
  return {
    start: start + 1,
    terms: terms.filter(({ name }) => checkedNode.syntax.is === "text" && checkedNode.syntax.value === name),
  };
}

/** The model lacks the loops of a scenario's `expect`, so such a loop's variable is found from its uses. */
function loopVariables(file: OpenFile, leaf: Leaf, grammar: Grammar, start: number): Term[] {
  const { lexemes } = lex(leaf.scalar, grammar === "message");
  const name = lexemes.find((lexeme) => lexeme.start === start)?.text;
  return lexemes
    .flatMap((use) => (use.text === name && use.start !== start ? (choicesAt(file, leaf, use.start)?.terms ?? []) : []))
    .filter(({ kind, definition }) => kind === "local" && definition?.start === start);
}

function formulaReadings(file: OpenFile, leaf: Leaf, grammar: Grammar, index: number): Reading[] {
  const choices = choicesAt(file, leaf, index);
  if (choices?.quote && choices.terms.length === 0)
    return [{ ...quotedTerms(file, leaf, grammar, index), quote: choices.quote }];
  if (choices?.terms.length === 0)
    return [{ ...choices, terms: loopVariables(file, leaf, grammar, choices.start), within: "formula" }];
  if (choices) return [{ ...choices, within: choices.quote ? undefined : "formula" }];
  return leaf.keyPath.at(-1) === "click" ? commandReadings(file.game, leaf.scalar.text, index) : [];
}

function scenarioReadings(file: OpenFile, leaf: Leaf, index: number): Reading[] {
  const { game } = file;
  const key = leaf.keyPath.findLast((step) => typeof step === "string");
  if (key === "steps" || key === "command") return commandReadings(game, leaf.scalar.text, index);
  if (key !== "rolls") return [{ terms: choicesAt(file, leaf, index)?.terms ?? [] }];
  const named = game.model.tables.flatMap(({ table, kinds }) => (table.numbered ? [] : [kinds[0].type]));
  return [{ terms: [...named, ...game.model.enums].flatMap((type) => valueTerms(game, type)) }];
}

/** The readings of a key or a value at an offset in its text. The first that fits counts. */
export function readingsAt(file: OpenFile, leaf: Leaf, index: number): Reading[] {
  const { scalar, keyPath, isKey } = leaf;
  const grammar = isKey ? undefined : grammarAt(file.role, keyPath);
  if (grammar) return formulaReadings(file, leaf, grammar, index);
  const path = withinGame(file.role, keyPath);
  if (!path) return isKey ? [] : scenarioReadings(file, leaf, index);
  const { game } = file;
  const [section, name, part] = path;
  const steps = scalar.text.slice(0, index).split(".").slice(0, -1);
  const afterDot = steps.join(".").length + 1;
  if (section === "kinds" && part === "columns" && !isKey) {
    const home = game.model.tables.find(({ kinds }) => kinds.some(({ key }) => key.text === name));
    return [columnReading(game, home?.table.name, scalar.text, index)];
  }
  if (section === "triggers" && part === "after" && !isKey) {
    const hosts = [...commandTerms(game, "actions"), ...routineTerms(game)];
    return [steps.length === 0 ? { start: 0, terms: hosts } : { start: afterDot, terms: outcomeTerms(game, steps[0]) }];
  }
  // The model has only one key for a name that both a game and its mod give.
  if (isKey && path.length > 2 && (path.at(-1) === "let" || path.at(-1) === "takes") && section !== "data")
    return [{ start: 0, terms: [termAt(scalar, "local", path.at(-1) === "let" ? "local name" : "argument")] }];
  const readings: Reading[] = [choicesAt(file, leaf, index) ?? { terms: [] }];
  if (section === "overrides" && path.length === 1) {
    const map = overrideTerms(game, steps.slice(0, -1)).find((term) => term.name === steps.at(-1));
    if (map?.valueType) return [{ start: afterDot, terms: namesWithin(game, map.valueType) }];
  }
  if (section === "data" && !isKey && path.length === 4 && path[3] === "name")
    return [{ start: 0, terms: overrideTerms(game, [String(name)]) }];
  // A list or a map may be written as one text, and a mod may give a map's entries with no `start`.
  const { type } = slotAt(game, topOf(file, keyPath), path);
  if (type?.is !== "list") return readings;
  return [...readings, isKey ? { start: 0, terms: valueTerms(game, type.keys) } : { terms: namesWithin(game, type) }];
}
