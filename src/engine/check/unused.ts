/** What nothing uses. In a mod, that is often a misspelt change to something else, which would load and do nothing. */
import { entriesAt, keysAt, type Scalar } from "../../content/nodes.js";
import { nearest } from "../../problems/suggest.js";
import { fold, quote, wordsIn } from "../../problems/words.js";
import type { Context } from "./context.js";

/** How many names are searched for a near one, so that the time stays in line with the size. */
const MOST_COMPARED = 2_000_000;

export function reportUnused(context: Context): void {
  const { root, problems, used, tables } = context;
  const wasSound = !problems.failed;
  const mentioned = new Set(context.unread.flatMap(wordsIn));
  let compared = 0;

  const misspelt = (what: string, key: Scalar, others: readonly Scalar[]): boolean => {
    const layer = problems.layerOf(key);
    compared += layer > 0 ? others.length : 0;
    if (layer === 0 || compared > MOST_COMPARED) return false;
    const earlier = others.filter((other) => problems.layerOf(other) < layer);
    const { length } = key.text;
    const near = nearest(
      key.text,
      earlier.map((other) => other.text),
      length < 3 ? 0 : length < 7 ? 1 : 2,
    );
    const at = earlier.find((other) => other.text === near);
    if (!at) return false;
    const message = `this adds a new ${what} ${quote(key.text)}, which ${what === "action" ? "does nothing" : "nothing uses"}`;
    const also = [{ at, message: `${quote(at.text)} is defined here` }];
    problems.add({
      code: "misspelt-name",
      at: key,
      message,
      hint: `Did you mean ${quote(at.text)}?`,
      also,
      missing: key.text,
    });
    return true;
  };
  const report = (what: string, key: Scalar, others: readonly Scalar[]): void => {
    if (mentioned.has(key.text) || misspelt(what, key, others) || !wasSound) return;
    const message = `nothing uses the ${what} ${quote(key.text)}`;
    problems.add({ code: "unused", warning: true, at: key, message, hint: "Use it, or delete it." });
  };

  const [variables, rules, routines, enums] = ["state", "rules", "routines", "enums"].map((key) => keysAt(root, key));
  const globals = [...variables, ...rules, ...[...tables.values()].map(({ key }) => key)];
  const kindRules = [...tables.values()].flatMap(({ kinds }) => kinds.flatMap(({ node }) => keysAt(node, "rules")));
  const rulesNearby = [...globals, ...kindRules];
  for (const key of variables) if (!used.has(`variable ${key.text}`)) report("variable", key, globals);
  for (const key of rules) if (!used.has(`rule ${key.text}`)) report("rule", key, rulesNearby);
  for (const key of routines) if (!used.has(`routine ${key.text}`)) report("routine", key, routines);
  for (const key of enums) if (!used.has(`type ${fold(key.text)}`)) report("enum", key, enums);
  for (const [key, use] of context.lets) if (!use.used) report("'let' name", key, use.siblings);
  for (const { table, kinds, fields } of tables.values()) {
    const own = kinds.flatMap(({ node }) => keysAt(node, "rules"));
    const fieldKeys = kinds.flatMap(({ node }) => keysAt(node, "fields"));
    const members = [...own, ...fieldKeys];
    // A field that no formula reads may be there for people to read, so it is a slip only beside its like.
    for (const kind of kinds) {
      const siblings = [...kind.fields.values()].map(({ key }) => key);
      for (const key of siblings) {
        const isIdle =
          !used.has(`field ${table.name}.${key.text}`) && !fields.get(key.text)?.changes && !mentioned.has(key.text);
        if (isIdle && kind.fields.get(key.text)?.default !== undefined) misspelt("field", key, siblings);
      }
    }
    const firsts = new Map(own.toReversed().map((key) => [key.text, key]));
    for (const [name, key] of firsts) if (!used.has(`rule ${table.name}.${name}`)) report("rule", key, members);
  }
  const actions = keysAt(root, "actions");
  for (const { key, value } of entriesAt(root, "actions")) {
    if (!["do", "say", "outcomes"].some((part) => value.entries.has(part))) misspelt("action", key, actions);
  }
  for (const { key, value } of entriesAt(root, "triggers")) {
    if (!wasSound || value.entries.has("do") || value.entries.has("say")) continue;
    const message = `the trigger ${quote(key.text)} does nothing`;
    problems.add({ code: "unused", warning: true, at: key, message, hint: "Give it 'do' or 'say'." });
  }
}
