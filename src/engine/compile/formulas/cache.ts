/**
 * Caches the results of loops while moves are listed and ranked. The state does not change then, and a refusal such as
 * `len([c for c in hand if c.playable]) == 0` would run its loop again for every move. So in quiet play, a loop that a
 * refusal or a bot reaches keeps its latest result until the machine's `cacheEpoch` changes.
 */

import type { Expression } from "../../model/expression.js";
import { findSideEffect } from "../../model/facts.js";
import { actionsOf, type Model } from "../../model/model.js";
import { formulasOf, isLoop, nodesReachedFrom } from "../../model/walk.js";
import { type Code, joinCode, js } from "../code.js";
import type { Unit } from "../unit.js";

/** A loop that reads more locals than this is seldom run twice in a row with the same ones. */
const MOST_KEYS = 2;

export function loopsToCache(model: Model): Set<unknown> {
  const refusals = actionsOf(model).flatMap(({ takes, refusals }) => (takes.length > 0 ? refusals : []));
  const preferences = formulasOf([...model.bots.values()].flat());
  const nodes = nodesReachedFrom([...refusals.map(({ test }) => test), ...preferences]);
  return new Set(nodes.filter((node) => isLoop(node) && !findSideEffect([node])));
}

/**
 * Compiles a function that calls a loop's function, unless it has the result for the same `count` arguments. A cached
 * result still counts the work that it first took, so that the cache does not move the limit on work.
 */
function cachingFunction(unit: Unit, loop: Expression, name: Code, count: number): Code {
  const args = Array.from({ length: count }, (_, i) => js`p${i}`);
  const cache = unit.perMachine(
    js`{ cacheEpoch: -1, work: 0, result: null, ${joinCode(args.map((arg) => js`${arg}: null`))} }`,
  );
  const isKnown = joinCode(
    [js`${cache}.cacheEpoch === m.cacheEpoch`, ...args.map((arg) => js`${cache}.${arg} === ${arg}`)],
    js` && `,
  );
  const call = js`${name}(${joinCode(args)})`;
  const body = js`if (m.cacheEpoch === 0) return ${call};
if (${isKnown}) ${unit.spend(js`${cache}.work`, loop.at)};
else {
var work = m.work;
${cache}.result = ${call}; ${cache}.work = work - m.work; ${cache}.cacheEpoch = m.cacheEpoch;
${args.map((arg) => js`${cache}.${arg} = ${arg};`)}
}
return ${cache}.result;`;
  return unit.define([], () => body, args);
}

/** A loop stands in an expression as the call of a function. `body` gives its statements, which end in `return`. */
export function callOfLoop(unit: Unit, loop: Expression, body: () => Code): Code {
  const { name, args } = unit.outline(body);
  const isCached = unit.cachedLoops.has(loop) && args.length <= MOST_KEYS;
  return js`${isCached ? cachingFunction(unit, loop, name, args.length) : name}(${joinCode(args)})`;
}
