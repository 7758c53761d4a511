/** Compiles a whole model, or some formulas, to functions that run on a machine. */

import { moveCount } from "../model/choices.js";
import type { Expression } from "../model/expression.js";
import { isPop, letChangedBy, readsOf, unplayedIn } from "../model/facts.js";
import { actionsOf, type Command, type Setter } from "../model/model.js";
import { formulasOfPanel } from "../model/panel.js";
import type { Value } from "../model/types.js";
import { allNodes } from "../model/walk.js";
import { LIMITS } from "../problems/limits.js";
import type { Machine } from "../runtime/machine.js";
import type { Site } from "../runtime/probe.js";
import type { Selections } from "../runtime/selections.js";
import type { StateLayout } from "../runtime/state-layout.js";
import { compileRewording } from "./actions/arguments.js";
import { actionFunctions, listAllFunction } from "./actions/listing.js";
import { commandFunctions, preferenceFunction, runListedFunction } from "./actions/moves.js";
import { settleFunction } from "./actions/settle.js";
import { blockFunction } from "./actions/statements.js";
import { joinCode, js } from "./code.js";
import { loopsToCache } from "./formulas/cache.js";
import { newUnit } from "./formulas/expressions.js";
import { ruleFunction } from "./formulas/rules.js";
import { compileNamedValue } from "./formulas/values.js";
import { visibilityFunction } from "./secrets.js";
import type { Access, Mode, Unit } from "./unit.js";

/** The formulas that an argument has, as functions of the arguments before it. */
export interface ArgumentFunctions {
  isAsked?(...earlier: Value[]): boolean;
  items?(...earlier: Value[]): readonly Value[];
  counts?(...earlier: Value[]): [atLeast: number, atMost: number];
  say?(...earlier: Value[]): void;
}

/**
 * Puts the indexes of a preference's candidates among `count` listed moves in a list, and gives their number.
 * Except in quiet play, `scores` is given each move that passes `if`, with its `best`.
 */
export type PreferenceFunction = (
  count: number,
  candidates: number[],
  scores?: Map<number, number | undefined>,
) => number;

export interface ActionFunctions {
  /** Puts the arguments of the legal moves in `args`, one move after another, and gives the number of moves. */
  list(onlyCounts: boolean): number;
  readonly args: Value[];
  /** If an action has this, `onlyCounts` leaves its `args` as they were, and its moves are found here. */
  readonly counted: Selections | undefined;
}

/** A game's generated functions, for one machine. Each throws a RuleError if a rule fails. */
export interface GameFunctions {
  opening(): void;
  /** Checks invariants and endings, and makes automatic moves, until the game ends or waits for a command. */
  settle(): void;
  /**
   * Does what `settle` does, but stops before an automatic move and gives its index, or -1. Quiet play has it, and so does
   * the mode `play` in a game that hides something, where a solver must hear each step's lines.
   */
  settleUntilAuto(): number;
  /**
   * These are in the order of the model's commands. In quiet play, an action has only `run`, and a view has nothing.
   */
  readonly commands: ReadonlyArray<{
    refuse(...args: Value[]): number;
    run(...args: Value[]): number;
    readonly takes: readonly ArgumentFunctions[];
  }>;
  /** These say the game's words for the built-in refusals, in the order of the model's messages. */
  readonly messages: ReadonlyArray<() => void>;
  /** These two take a seat's value, if the game has seats. Only quiet play has `guess`. */
  score?(seat?: Value): number;
  guess?(seat?: Value): void;
  /** These tell whether the machine's `viewer` can see each of the model's secrets. Only quiet play has them. */
  readonly secrets: ReadonlyArray<(entity: number) => boolean>;
  /** These are in the order of `actionsOf`. */
  readonly actions: readonly ActionFunctions[];
  /** Lists every action's moves, puts how many each has in `counts`, and gives the total. */
  listAll(counts: Int32Array, onlyCounts: boolean): number;
  runListed(action: number, index: number): number;
  /** These are indexed by bot, and then by preference. */
  readonly bots: ReadonlyArray<readonly PreferenceFunction[]>;
}

export interface Program {
  readonly sites: readonly Site[];
  /** The action that takes the number of moves over the limit, if one does. No moves can be listed then. */
  readonly unlistable?: Command;
  bind(machine: Machine): GameFunctions;
}

export function findUnlistable(actions: readonly Command[]): Command | undefined {
  let total = 0;
  return actions.find(({ takes }) => {
    total += moveCount(takes);
    return total > LIMITS.length;
  });
}

/** Makes a unit for code that changes the state. Such code depends on what the invariants read, and on any `pop`. */
export function newGameUnit(layout: StateLayout, mode: Mode): Unit {
  const { model } = layout;
  const unit = newUnit(layout, mode);
  unit.readByInvariants = readsOf(model.invariants.map(({ test }) => test));
  const nodes = allNodes(model);
  unit.hasPops = nodes.some(isPop);
  unit.changedLets = new Set(nodes.flatMap((node) => letChangedBy(node) ?? []));
  return unit;
}

/** A site is recorded when it is compiled, so coverage needs even the rules that nothing calls to be compiled. */
function compileAllSites(unit: Unit): void {
  const { model } = unit.layout;
  unit.unplayed = unplayedIn(model);
  for (const rule of model.rules) ruleFunction(unit, rule);
  for (const routine of model.routines) if (!unit.unplayed.has(routine)) blockFunction(unit, routine);
}

/** Compiles a layout's model. A tool may add `watched` formulas or an `instrument`, which `Unit` describes. */
export function compileGame(
  layout: StateLayout,
  mode: Mode,
  added: Partial<Pick<Unit, "watched" | "instrument">> = {},
): Program {
  const { model } = layout;
  const unit = newGameUnit(layout, mode);
  unit.watched = added.watched;
  unit.instrument = added.instrument;
  if (mode === "quiet") unit.cachedLoops = loopsToCache(model);
  if (mode === "probed") compileAllSites(unit);
  const commands = model.commands.map((command) => commandFunctions(unit, command));
  const unlistable = findUnlistable(actionsOf(model));
  const actions = unlistable ? [] : actionsOf(model);
  const listed = actions.map((action) => actionFunctions(unit, action));
  const { score, guess } = model;
  const messages = [...(mode === "quiet" ? [] : model.messages)].map(([name, message]) =>
    unit.define([], () => compileRewording(unit, message, `message ${name}`)),
  );
  const bots = [...(unlistable ? [] : model.bots.values())].map(
    (preferences) => js`[${joinCode(preferences.map((preference) => preferenceFunction(unit, preference)))}]`,
  );
  const secrets = [...(mode === "quiet" ? model.secrets : [])].map((secret) => visibilityFunction(unit, ...secret));
  const isStepped = mode === "quiet" || (mode === "play" && layout.hidesState);
  const bind = unit.link<GameFunctions>(js`{
opening: ${blockFunction(unit, model.opening)},
settle: ${settleFunction(unit)},
settleUntilAuto: ${isStepped ? settleFunction(unit, true) : js`undefined`},
commands: [${joinCode(commands)}],
actions: [${joinCode(listed)}],
listAll: ${listAllFunction(unit, actions)},
runListed: ${runListedFunction(unit, actions)},
bots: [${joinCode(bots)}],
messages: [${joinCode(messages)}],
secrets: [${joinCode(secrets)}],
score: ${score ? unit.define(score.seat ? [score.seat] : [], () => js`return ${unit.expression(score.value)};`) : js`undefined`},
guess: ${guess && mode === "quiet" ? unit.withAccess("guess", () => blockFunction(unit, guess)) : js`undefined`},
}`);
  return { sites: unit.sites, unlistable, bind };
}

/** Compiles each formula to a function of no arguments. */
export function compileFormulas(
  formulas: readonly Expression[],
  layout: StateLayout,
): (machine: Machine) => Array<() => Value> {
  const unit = newUnit(layout, "quiet");
  const names = formulas.map((formula) => unit.define([], () => js`return ${unit.expression(formula)};`));
  return unit.link(js`[${joinCode(names)}]`);
}

/** Compiles each formula of the game's panels to a function of its panel's locals. */
export function compilePanels(
  layout: StateLayout,
  access: Access,
): (machine: Machine) => Map<Expression, (...locals: Value[]) => Value> {
  const unit = newUnit(layout, "quiet");
  unit.access = access;
  const entries = layout.model.panels.flatMap((panel) =>
    formulasOfPanel(panel).map((formula) => {
      const name = unit.define(panel.locals, () => js`return ${unit.expression(formula)};`);
      return js`[${unit.constant(formula)}, ${name}]`;
    }),
  );
  return unit.link(js`new Map([${joinCode(entries)}])`);
}

/** Compiles each entry of `sets` to a function of the entity. */
export function compileSetters(
  setters: readonly Setter[],
  layout: StateLayout,
): (machine: Machine) => Array<(entity: number) => Value> {
  const unit = newUnit(layout, "setup");
  const names = setters.map(({ self, value }) =>
    unit.define([self], () => js`return ${compileNamedValue(unit, value)};`),
  );
  return unit.link(js`[${joinCode(names)}]`);
}
