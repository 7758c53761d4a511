/**
 * Reports a mod's entry whose name looks like a typo of an earlier one, such as `atack`. The mod would add a second
 * action where it meant to change the first. The author can put the name in quotes to say that it is intended.
 */

import { keysOf } from "../../content/declarations.js";
import { didYouMeanToChange, followedBy } from "../../problems/advice.js";
import { nearest } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import type { Context } from "../context.js";

const MOST_ENTRIES = 1000;

/**
 * Whether a letter was dropped, doubled or swapped. A changed letter, a plural or a number suggests a different name.
 */
function isTypoOf(name: string, other: string): boolean {
  const stem = (text: string): string => fold(text).replace(/s?_?\d*$/, "");
  if (Math.max(name.length, other.length) < 4 || (stem(name) === stem(other) && fold(name) !== fold(other)))
    return false;
  const letters = (text: string): string => [...fold(text)].sort().join("");
  return nearest(name, [other], 1) !== undefined && (name.length !== other.length || letters(name) === letters(other));
}

export function reportLookalikes({ declarations, problems }: Context): void {
  const { actions, routines, views, triggers, endings, invariants, bots, searchers, panels } = declarations;
  const groups = [
    ...[actions, views, triggers, endings, invariants, panels, [...bots, ...searchers]],
    ...actions.map(({ refusals }) => refusals),
    ...[...actions, ...routines].map(({ outcomes }) => outcomes),
  ].map(keysOf);
  for (const keys of groups.filter(({ length }) => length <= MOST_ENTRIES)) {
    for (const key of keys.filter((one) => problems.layerOf(one) > 0 && one.style === "plain")) {
      const at = keys.find(
        (other) => problems.layerOf(other) < problems.layerOf(key) && isTypoOf(key.text, other.text),
      );
      if (!at) continue;
      const message = `this adds ${quote(key.text)} beside ${quote(at.text)}`;
      const also = [{ at, message: `${quote(at.text)} is defined here` }];
      const ifNew = `\nIf it is a new one, put its name in quotes: "${key.text}".`;
      const hint = followedBy(didYouMeanToChange(key, at.text), ifNew);
      problems.add({ code: "misspelt-name", at: key, message, hint, also });
    }
  }
}
