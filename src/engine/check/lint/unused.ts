/** Reports what nothing uses. In a mod, that is often a misspelt change to something else, which would do nothing. */

import { keysOf } from "../../content/declarations.js";
import { rootOf } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { referencesIn } from "../../model/references.js";
import { allNodes, type ModelNode } from "../../model/walk.js";
import { didYouMean } from "../../problems/advice.js";
import { addTo } from "../../problems/groups.js";
import { placeOf, type SourceText } from "../../problems/source-text.js";
import { nearest } from "../../problems/suggest.js";
import { fold, quote, wordsIn } from "../../problems/words.js";
import type { Context } from "../context.js";

/** The search for similar names stops after this many comparisons, so that a huge game still loads quickly. */
const MOST_COMPARED = 2_000_000;

/** Reports a `let` name that is changed but never read. Its author most likely meant to change what it was taken from. */
function reportLostChanges({ problems }: Context, model: Model): void {
  const nodes = allNodes(model);
  const effects = nodes.flatMap((node) => (node.is === "discard" ? node.value : "type" in node ? [] : node));
  const changes = effects.flatMap((node) => ("target" in node ? rootOf(node.target) : []));
  const changed = new Set<ModelNode>(changes);
  const read = new Set(nodes.flatMap((node) => (node.is === "local" && !changed.has(node) ? node.local : [])));
  for (const root of changes) {
    if (root.is !== "local" || read.has(root.local)) continue;
    read.add(root.local);
    const message = `this changes the 'let' name ${quote(root.local.name)}, which nothing reads`;
    const hint = "A 'let' name holds a copy. To change a variable or a field, write its own name here.";
    problems.add({ code: "unused", warning: true, at: placeOf(root.at), message, hint });
  }
}

export function reportUnused(context: Context, model: Model): void {
  const { declarations, problems, tables } = context;
  const used = new Set(referencesIn(model).map(({ definition }) => definition.written));
  const hadNoErrors = !problems.failed;
  const mentioned = new Set(context.skippedTexts.flatMap(wordsIn));
  let compared = 0;
  if (hadNoErrors) reportLostChanges(context, model);

  const misspelt = (what: string, key: SourceText, others: readonly SourceText[]): boolean => {
    const layer = problems.layerOf(key);
    compared += layer > 0 ? others.length : 0;
    if (layer === 0 || compared > MOST_COMPARED) return false;
    const earlier = others.filter((other) => problems.layerOf(other) < layer);
    const { length } = key.text;
    const mostEdits = length < 3 ? 0 : length < 7 ? 1 : 2;
    const names = earlier.map((other) => other.text);
    const near = nearest(key.text, names, mostEdits);
    const at = earlier.find((other) => other.text === near);
    if (!at) return false;
    const message = `this adds a new ${what} ${quote(key.text)}, which ${what === "action" ? "does nothing" : "nothing uses"}`;
    const also = [{ at, message: `${quote(at.text)} is defined here` }];
    problems.add({ code: "misspelt-name", at: key, message, hint: didYouMean(key, at.text), also, missing: key.text });
    return true;
  };
  const report = (what: string, key: SourceText, others: readonly SourceText[]): void => {
    if (mentioned.has(key.text) || misspelt(what, key, others) || !hadNoErrors) return;
    const message = `nothing uses the ${what} ${quote(key.text)}`;
    problems.add({ code: "unused", warning: true, at: key, message, hint: "Use it, or delete it." });
  };

  const { variables, rules, routines, enums, actions, triggers } = declarations;
  const globals = keysOf([...variables, ...rules, ...tables.values()]);
  const reportAll = (what: string, keys: readonly SourceText[], others: readonly SourceText[]): void => {
    for (const key of keys) if (!used.has(key)) report(what, key, others);
  };
  reportAll("variable", keysOf(variables), globals);
  reportAll("rule", keysOf(rules), [...globals, ...declarations.kinds.flatMap((kind) => keysOf(kind.rules))]);
  reportAll("routine", keysOf(routines), keysOf(routines));
  for (const [key, siblings] of context.lets) reportAll("'let' name", [key], siblings);
  for (const { key } of enums) {
    const type = context.types.get(fold(key.text));
    if (!type || !context.usedTypes.has(type)) report("enum", key, keysOf(enums));
  }
  for (const { kinds } of tables.values()) {
    // A field that no formula reads may be there for people. It is reported only if it looks like a typo of another.
    for (const kind of kinds) {
      const siblings = keysOf([...kind.fields.values()]);
      for (const { key, field, default: start } of kind.fields.values()) {
        const isUnused = !used.has(field.key ?? key) && !mentioned.has(key.text);
        if (isUnused && start !== undefined) misspelt("field", key, siblings);
      }
    }
    const own = kinds.flatMap(({ declaration }) => keysOf(declaration.rules));
    const members = [...own, ...kinds.flatMap(({ declaration }) => keysOf(declaration.fields))];
    const byName = new Map<string, SourceText[]>();
    for (const key of own) addTo(byName, key.text, key);
    for (const keys of byName.values()) if (!keys.some((key) => used.has(key))) report("rule", keys[0], members);
  }
  const actionKeys = keysOf(actions);
  for (const { key, acts } of actions) if (!acts) misspelt("action", key, actionKeys);
  for (const { key } of hadNoErrors ? triggers.filter(({ acts }) => !acts) : []) {
    const message = `the trigger ${quote(key.text)} does nothing`;
    problems.add({ code: "unused", warning: true, at: key, message, hint: "Give it 'do' or 'say'." });
  }
}
