/** What completions and hovers say of the built-in functions and list operations. */
import { USAGES } from "../engine/check/formulas/functions.js";
import type { Term } from "./terms.js";

const FUNCTIONS: Readonly<Record<string, string>> = {
  len: "The length of a list or a text.",
  abs: "The number without its sign.",
  min: "The least of a list, or of several arguments.",
  max: "The greatest of a list, or of several arguments.",
  sum: "The total of a list of numbers.",
  any: "Whether at least one item is true.",
  all: "Whether every item is true.",
  floor: "The number, rounded down.",
  ceil: "The number, rounded up.",
  round: "The nearest integer, with halves going away from zero.",
  int: "A number without its fraction, a bool as 0 or 1, or the number that a text spells.",
  str: "The value as text.",
  range: "A list of integers, which ends before stop.",
  first: "The first item, or none of a list with no entities.",
  best: "The first item with the highest score.",
  leaders: "Every item with the highest score, as a list.",
  sorted: "The list from least to greatest.",
  reversed: "The list, last item first.",
  enumerate: "Each item of a list with its place, counted from 0 or from start. Only a loop's head can use it.",
  zip: "The items of several lists in step, until the shortest ends. Only a loop's head can use it.",
  copy: "A new entity like this one.",
  original: "The row that a copy comes from.",
  chance: "True with this probability, from 0 to 1.",
  randint: "A random integer, with both ends included.",
  roll: "The total of a throw of dice, such as '2d6+1'.",
  choice: "A random item of the list.",
  shuffled: "The list in a random order.",
};

export const FUNCTION_TERMS: readonly Term[] = [...USAGES].map(([name, usage]) => ({
  name,
  kind: "function",
  what: "function",
  type: usage,
  about: FUNCTIONS[name],
}));

export const LIST_TERMS: readonly Term[] = [
  ["append", "item", "Puts an item at the end."],
  ["remove", "item", "Takes out the first item that equals this one."],
  ["insert", "index, item", "Puts an item in at a place, counted from 0."],
  ["extend", "list", "Puts the items of another list at the end."],
  ["clear", "", "Takes out every item."],
  ["pop", "index", "Takes out the item at a place, or else the last, and gives it."],
  ["count", "item", "How many items equal this one."],
  ["index", "item", "The place of the first item that equals this one, counted from 0."],
].map(([name, takes, about]) => ({ name, kind: "function", what: "list operation", type: `${name}(${takes})`, about }));

export const TEXT_TERMS: readonly Term[] = [
  {
    name: "join",
    kind: "function",
    what: "text operation",
    type: "join(list)",
    about: "The items of a list as one text, with this text between them.",
  },
];
