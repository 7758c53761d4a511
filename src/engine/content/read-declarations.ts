/** Turns the merged tree into typed declarations. The schema has already checked which keys hold what. */
import { CheckError, type Problems } from "../problems/problems.js";
import { quote } from "../problems/words.js";
import { readBool } from "../syntax/scalars.js";
import type {
  BlockDeclaration,
  BranchDeclaration,
  CommandDeclaration,
  Declarations,
  EffectDeclaration,
  KindDeclaration,
  PanelDeclaration,
  ParameterDeclaration,
  PreferenceDeclaration,
  RuleDeclaration,
  TypedDeclaration,
} from "./declarations.js";
import { placeRows } from "./merge/rows-in-place.js";
import {
  child,
  type Entry,
  entriesAt,
  entriesOf,
  itemsAt,
  keyOf,
  type Mapping,
  mapping,
  type Node,
  type Scalar,
  scalar,
  scalarAt,
} from "./nodes.js";

/** The keys that may stand beside the one that gives an effect its form. */
const EFFECT_FORMS: Readonly<Record<string, readonly string[]>> = {
  later: [],
  while: ["do", "say", "to"],
  for: ["if", "do", "say", "to", "empty"],
  if: ["do", "say", "to", "else"],
  let: [],
  say: ["to"],
};

const LINE_IT_UP = "Line it up under that key, with no dash of its own.";

function keysAmong(node: Mapping, ...names: string[]): Scalar[] {
  return names.flatMap((name) => node.entries.get(name)?.key ?? []);
}

function flagAt(node: Node, key: string): boolean {
  return readBool(scalarAt(node, key)?.text ?? "") ?? false;
}

function typed({ key, value }: Entry): TypedDeclaration {
  return { key, type: scalarAt(value, "type"), min: scalarAt(value, "min"), max: scalarAt(value, "max") };
}

function parameters(node: Node): ParameterDeclaration[] {
  return entriesAt(node, "takes").flatMap((entry) => {
    const keys = ["type", "from", "if", "say", "at_least", "at_most"];
    const [type, from, test, say, atLeast, atMost] = keys.map((key) => scalarAt(entry.value, key));
    return type ? [{ ...typed(entry), type, from, test, say, atLeast, atMost }] : [];
  });
}

function rule({ key, value }: Entry): RuleDeclaration {
  const takes = child(value, "takes") && parameters(value);
  return { key, takes, type: scalarAt(value, "type"), value: scalarAt(value, "value") };
}

function kind({ key, value }: Entry<Mapping>): KindDeclaration {
  return {
    key,
    table: scalarAt(value, "table"),
    extends: scalarAt(value, "extends"),
    numbered: flagAt(value, "numbered"),
    abstract: flagAt(value, "abstract"),
    tableKeys: keysAmong(value, "table", "numbered"),
    fields: entriesAt(value, "fields").map((entry) => ({
      ...typed(entry),
      default: child(entry.value, "default"),
      seenBy: scalarAt(entry.value, "seen_by"),
    })),
    sets: entriesAt<Scalar>(value, "sets"),
    rules: entriesAt(value, "rules").map(rule),
  };
}

function preference(node: Node): PreferenceDeclaration[] {
  const action = scalarAt(node, "action");
  return action ? [{ action, test: scalarAt(node, "if"), best: scalarAt(node, "best") }] : [];
}

/** The advice for a form, and a key that cannot stand beside it. */
const STRAY_ADVICE = new Map([
  ["for else", "For when no item runs, write 'empty'."],
  ["while if", "Join the two tests with 'and', or put the 'if' in 'do'."],
  ["later if", "Put the 'later' in the 'do' of the 'if'."],
  ["later for", "Put the 'later' in the 'do' of the 'for'."],
]);

/** The key that gives an effect its form. It throws a CheckError if the other keys do not go with it. */
function formOf(node: Mapping): Entry {
  const form = Object.keys(EFFECT_FORMS).find((key) => node.entries.has(key));
  const allowed = [form, ...EFFECT_FORMS[form ?? "say"]];
  const stray = entriesOf(node).find(({ key }) => !allowed.includes(key.text))?.key;
  if (stray) {
    const needs = { else: "an 'if' with no 'for'", empty: "a 'for'", do: "an 'if', a 'for' or a 'while'" }[stray.text];
    const message = needs
      ? `'${stray.text}' goes only with ${needs}`
      : `'${stray.text}' cannot share an item with '${form}'`;
    const other = STRAY_ADVICE.get(`${form} ${stray.text}`);
    const hint = needs ? LINE_IT_UP : "Give it an item of its own, with a dash.";
    throw new CheckError({ code: "unknown-key", at: stray, message, hint: other ?? hint });
  }
  const entry = node.entries.get(form ?? "");
  if (entry && keysAmong(node, "let", "later", "do", "say", "else", "empty").length > 0) return entry;
  const to = node.entries.get("to")?.key;
  if (to && !form) {
    throw new CheckError({ code: "missing-key", at: to, message: "'to' goes only with a 'say'", hint: LINE_IT_UP });
  }
  const message = `this ${form ? quote(form) : "effect"} does nothing`;
  const hint = "Add 'do' or 'say', lined up under it, with no dash.";
  throw new CheckError({ code: "missing-key", at: keyOf(node, form ?? ""), message, hint });
}

function effect(node: Scalar | Mapping, problems: Problems): EffectDeclaration {
  if (node.is === "scalar") return { is: "text", text: node };
  const arm = (name: string): BranchDeclaration | undefined => {
    const entry = node.entries.get(name);
    return entry && { key: entry.key, whole: entry.value, effects: effects(node, name, problems) };
  };
  const form = problems.attempt(() => formOf(node));
  if (form?.value.is !== "scalar") return { is: "let", names: entriesAt<Scalar>(node, "let") };
  if (form.key.text === "say") return { is: "say", text: form.value, to: scalarAt(node, "to") };
  if (form.key.text === "later") return { is: "later", text: form.value };
  const body = branch({ key: form.key, value: node }, problems);
  if (form.key.text === "while") return { is: "while", body: { ...body, test: form.value } };
  if (form.key.text === "if") return { is: "if", body, otherwise: arm("else") };
  return { is: "for", head: form.value, body, empty: arm("empty") };
}

function effects(node: Node, key: string, problems: Problems): EffectDeclaration[] {
  return itemsAt<Scalar | Mapping>(node, key).map((item) => effect(item, problems));
}

function branch({ key, value }: Entry, problems: Problems): BranchDeclaration {
  const [test, say] = [scalarAt(value, "if"), scalarAt(value, "say")];
  return { key, whole: value, test, effects: effects(value, "do", problems), say, to: scalarAt(value, "to") };
}

function block(entry: Entry<Mapping>, problems: Problems): BlockDeclaration {
  const { value } = entry;
  return {
    ...branch(entry, problems),
    takes: parameters(value),
    lets: entriesAt<Scalar>(value, "let"),
    outcomes: entriesAt(value, "outcomes").map((outcome) => branch(outcome, problems)),
    acts: keysAmong(value, "do", "say", "outcomes").length > 0,
  };
}

function command(entry: Entry<Mapping>, problems: Problems): CommandDeclaration {
  const { value } = entry;
  return {
    ...block(entry, problems),
    help: scalarAt(value, "help")?.text,
    secret: flagAt(value, "secret") ? scalarAt(value, "secret") : undefined,
    refusals: entriesAt(value, "refuse").map((refusal) => branch(refusal, problems)),
    auto: entriesOf<Scalar>(value).find(({ key }) => key.text === "auto"),
    commandKeys: keysAmong(value, "takes", "refuse"),
  };
}

function panel({ key, value }: Entry<Mapping>): PanelDeclaration {
  return {
    key,
    whole: value,
    keys: entriesOf(value).map((entry) => entry.key),
    head: scalarAt(value, "for"),
    test: scalarAt(value, "if"),
    title: scalarAt(value, "title"),
    text: scalarAt(value, "text"),
    cards: scalarAt(value, "cards"),
    grid: scalarAt(value, "grid"),
    face: child(value, "face") && entriesAt<Scalar>(value, "face"),
    click: scalarAt(value, "click"),
    shape: scalarAt(value, "shape"),
    isPile: flagAt(value, "pile"),
    isFolded: flagAt(value, "folded"),
  };
}

export function readDeclarations(merged: Mapping, problems: Problems): Declarations {
  const root = placeRows(merged, problems);
  const [opening, guess] = ["opening", "guess"].map((name) => entriesOf(root).find(({ key }) => key.text === name));
  const bots = entriesAt<Node>(root, "bots");
  return {
    at: root,
    title: scalarAt(root, "title")?.text ?? "",
    about: scalarAt(root, "about")?.text,
    enums: entriesAt(root, "enums").map(({ key }) => ({ key, words: itemsAt<Scalar>(child(root, "enums"), key.text) })),
    kinds: entriesAt(root, "kinds").map(kind),
    tables: entriesAt(root, "data").map((table) => ({
      key: table.key,
      rows: entriesOf(table.value).map(({ key, value }) => ({ key, values: value.entries, header: value.header })),
    })),
    overrides: entriesAt<Node>(root, "overrides"),
    variables: entriesAt(root, "state").map((entry) => ({
      ...typed(entry),
      start: child(entry.value, "start"),
      ask: scalarAt(entry.value, "ask")?.text,
      seenBy: scalarAt(entry.value, "seen_by"),
    })),
    rules: entriesAt(root, "rules").map(rule),
    routines: entriesAt(root, "routines").map((entry) => block(entry, problems)),
    actions: entriesAt(root, "actions").map((entry) => command(entry, problems)),
    views: entriesAt(root, "views").map((entry) => command(entry, problems)),
    triggers: entriesAt(root, "triggers").map((entry) => ({
      ...branch(entry, problems),
      after: itemsAt<Scalar>(entry.value, "after"),
      acts: keysAmong(entry.value, "do", "say").length > 0,
    })),
    opening: block(opening ?? { key: scalar(root, "opening"), value: mapping(root, []) }, problems),
    turn: scalarAt(root, "turn"),
    seats: child(root, "seats"),
    score: scalarAt(root, "score"),
    guess: guess && block(guess, problems),
    messages: entriesAt<Scalar>(root, "messages"),
    panels: entriesAt(root, "layout").map(panel),
    invariants: entriesAt<Scalar>(root, "invariants"),
    endings: entriesAt(root, "endings").map((entry) => ({
      ...branch(entry, problems),
      winner: scalarAt(entry.value, "winner"),
    })),
    bots: bots.flatMap(({ key, value }) =>
      value.is === "list" ? [{ key, preferences: value.items.flatMap(preference) }] : [],
    ),
    searchers: bots.flatMap(({ key, value }) => {
      const [effort, playout, moves] = ["search", "playout", "moves"].map((name) => scalarAt(value, name));
      return value.is === "list" ? [] : [{ key, effort, playout, moves }];
    }),
  };
}
