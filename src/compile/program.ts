/** A whole model, or one formula, to functions that run on a machine. */

import { moveCount } from "../model/choices.js";
import type { Expression } from "../model/expression.js";
import { readsOf } from "../model/facts.js";
import { actionsOf, type Command, type Model, type Setter } from "../model/model.js";
import type { Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import type { Layout } from "../runtime/layout.js";
import type { Machine } from "../runtime/machine.js";
import type { Site } from "../runtime/probe.js";
import { loopsToCache } from "./cache.js";
import { type Code, joinCode, js, NO_CODE } from "./code.js";
import { newUnit } from "./expressions.js";
import { compileTest } from "./loops.js";
import { listedArguments, listFunction, preferenceFunction, refusalFunction, runListedFunction } from "./moves.js";
import { ruleFunction } from "./rules.js";
import { blockFunction, compileBranch } from "./statements.js";
import type { Mode, Unit } from "./unit.js";
import { keptValue } from "./values.js";

/** A game's generated functions, for one machine. Each throws a RuleError if a rule fails. */
export interface GameFunctions {
  opening(): void;
  /** Invariants, endings and automatic moves, until the game ends or waits for a command. */
  settle(): void;
  /** By the model's commands. Quiet play has no refusals to say, and no views. */
  readonly commands: ReadonlyArray<{ refuse(...args: Value[]): number; run(...args: Value[]): number }>;
  /** By `actionsOf`. */
  readonly actions: ReadonlyArray<{ list(): number; readonly args: readonly Value[] }>;
  /** Lists every action's moves, puts how many each has in `counts`, and gives the total. */
  listAll(counts: Int32Array): number;
  runListed(action: number, index: number): number;
  /** By bot, then by preference. Each puts the indexes of its candidates in a list, and gives their number. */
  readonly bots: ReadonlyArray<ReadonlyArray<(count: number, candidates: number[]) => number>>;
}

export interface Program {
  readonly sites: readonly Site[];
  /** The action with which there are too many moves to list, if there is one. Then none can be listed. */
  readonly unlistable?: Command;
  bind(machine: Machine): GameFunctions;
}

function compileSettle(unit: Unit, { invariants, endings, commands }: Model): Code {
  const checks = invariants.map((invariant) => {
    const test = compileTest(unit, invariant.test, "invariant", invariant.name);
    return js`if (!${test}) ${unit.call("invariantBroken", unit.constant(invariant))};`;
  });
  const ends = endings.map((ending, i) => {
    const { name, winner } = ending;
    return js`if (${compileTest(unit, ending.test, "ending", name)}) {
${winner ? js`m.winner = ${unit.call("winnerText", unit.expression(winner), unit.constant(winner.type))};` : NO_CODE}
m.ending = ${i};
${compileBranch(unit, ending, "ending", `ending ${name}`)}
return; }`;
  });
  const automatic = commands.map((command) => {
    const { auto, name } = command;
    if (!auto) return NO_CODE;
    return js`if (${compileTest(unit, auto, "auto", name)}) {
if (made === ${LIMITS.automaticMoves}) ${unit.call("endlessAuto", unit.constant(auto))};
${blockFunction(unit, command)}(); m.moves++; continue; }`;
  });
  const guard = checks.length > 0 ? js`if (m.unchecked) {\n${checks}\nm.unchecked = false; }` : NO_CODE;
  return js`for (var made = 0; ; made++) {\n${guard}\n${ends}\n${automatic}\nreturn;\n}`;
}

function findUnlistable(actions: readonly Command[]): Command | undefined {
  let total = 0;
  return actions.find(({ takes }) => {
    total += moveCount(takes);
    return total > LIMITS.length;
  });
}

export function compileGame(model: Model, layout: Layout, mode: Mode): Program {
  const unit = newUnit(layout, mode);
  unit.guarded = readsOf(model.invariants.map(({ test }) => test));
  if (mode === "quiet") unit.cached = loopsToCache(model);
  // A probe learns of each part as it is compiled, so those that nothing calls are compiled too.
  for (const rule of mode === "probed" ? model.rules : []) ruleFunction(unit, rule);
  for (const routine of mode === "probed" ? model.routines : []) blockFunction(unit, routine);
  const commands = model.commands.map((command) => {
    if (mode !== "quiet")
      return js`{ refuse: ${refusalFunction(unit, command)}, run: ${blockFunction(unit, command)} }`;
    return command.role === "view" ? js`{}` : js`{ run: ${blockFunction(unit, command)} }`;
  });
  const unlistable = findUnlistable(actionsOf(model));
  const actions = unlistable ? [] : actionsOf(model);
  const listed = actions.map(
    (action) => js`{ list: ${listFunction(unit, action)}, args: ${listedArguments(unit, action)} }`,
  );
  const counted = actions.map((action, i) => js`total += counts[${i}] = ${listFunction(unit, action)}();`);
  const bots = [...(unlistable ? [] : model.bots.values())].map(
    (preferences) => js`[${joinCode(preferences.map((preference) => preferenceFunction(unit, preference)))}]`,
  );
  const bind = unit.link<GameFunctions>(js`{
opening: ${blockFunction(unit, model.opening)},
settle: ${unit.define([], () => compileSettle(unit, model))},
commands: [${joinCode(commands)}],
actions: [${joinCode(listed)}],
listAll: ${unit.define([], () => js`var total = 0;\n${counted}\nreturn total;`, [js`counts`])},
runListed: ${runListedFunction(unit, actions)},
bots: [${joinCode(bots)}],
}`);
  return { sites: unit.sites, unlistable, bind };
}

/** Formulas on their own, each as a function. In the mode `play` they see the locals that play has left. */
export function compileFormulas(
  formulas: readonly Expression[],
  layout: Layout,
  mode: Mode,
): (machine: Machine) => Array<() => Value> {
  const unit = newUnit(layout, mode);
  const names = formulas.map((formula) => unit.define([], () => js`return ${unit.expression(formula)};`));
  return unit.link(js`[${joinCode(names)}]`);
}

/** Entries of `sets`, each as a function of the entity. */
export function compileSetters(
  setters: readonly Setter[],
  layout: Layout,
): (machine: Machine) => Array<(entity: number) => Value> {
  const unit = newUnit(layout, "setup");
  const names = setters.map(({ self, value }) => unit.define([self], () => js`return ${keptValue(unit, value)};`));
  return unit.link(js`[${joinCode(names)}]`);
}
