/** Compiles a whole model, or some formulas, to functions that run on a machine. */

import { moveCount } from "../model/choices.js";
import type { Expression } from "../model/expression.js";
import { isPop, letChangedBy, readsOf, unplayedIn } from "../model/facts.js";
import { actionsOf, type Command, hasLiveChoices, type Model, type Seats, type Setter } from "../model/model.js";
import { formulasOfPanel } from "../model/panel.js";
import type { Value } from "../model/types.js";
import { showValue } from "../model/values.js";
import { allNodes } from "../model/walk.js";
import { LIMITS } from "../problems/limits.js";
import { placeOf } from "../problems/source-text.js";
import type { Layout } from "../runtime/layout.js";
import type { Machine } from "../runtime/machine.js";
import type { Site } from "../runtime/probe.js";
import type { Selections } from "../runtime/selections.js";
import { argumentFunctions, compileRewording } from "./arguments.js";
import { loopsToCache } from "./cache.js";
import { type Code, joinCode, js, NO_CODE } from "./code.js";
import { newUnit } from "./expressions.js";
import { actionFunctions, listFunction } from "./listing.js";
import { compileTest } from "./loops.js";
import { preferenceFunction, refusalFunction, runListedFunction } from "./moves.js";
import { ruleFunction } from "./rules.js";
import { entryPoint, moverAccess, visibilityFunction } from "./secrets.js";
import { blockFunction, compileBranch, compileQueued } from "./statements.js";
import type { Access, Instrument, Mode, Unit } from "./unit.js";
import { compileNamedValue } from "./values.js";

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

/** Compiles `turn`. Its result is kept in the state, so that it is worked out once for each move. */
function compileTurn(unit: Unit, seats: Seats): Code {
  const { turn, values } = seats;
  const [value, index] = [unit.temporary(), js`N[${unit.layout.turn}]`];
  const code = unit.watch(() => ({ is: "hidden", label: "turn", at: placeOf(turn.at) }), unit.expression(turn));
  if (turn.type.is === "list")
    return js`${index} = ${unit.call("openRound", js`m`, unit.layout.round, unit.constant(seats), code)};`;
  const indexes = new Int32Array(values.reduce<number>((most, seat) => Math.max(most, Number(seat)), 0) + 1).fill(-1);
  for (const [i, seat] of values.entries()) indexes[Number(seat)] = i;
  const fault = unit.call("notASeat", unit.constant(seats), value, unit.constant(turn));
  return js`${value} = ${code}; if ((${index} = ${value} < ${indexes.length} ? ${unit.constant(indexes)}[${value}] : -1) < 0) ${fault};`;
}

export function compileSettle(unit: Unit, { invariants, endings, commands, seats }: Model, stopsAtAuto = false): Code {
  const settled = stopsAtAuto ? js`return -1;` : js`return;`;
  const checks = invariants.map((invariant) => {
    const test = compileTest(unit, invariant.test, "invariant", invariant.name);
    return js`if (!${test}) ${unit.call("invariantBroken", unit.constant(invariant))};`;
  });
  const seatNames = seats?.values.map((seat) => showValue(seat, seats.type));
  const ends = endings.map((ending, i) => {
    const { name, winner } = ending;
    return js`if (${compileTest(unit, ending.test, "ending", name)}) {
${winner ? js`${unit.call("setWinner", js`m`, unit.constant(seatNames), unit.expression(winner), unit.constant(winner.type))};` : NO_CODE}
m.ending = ${i}; ${seats ? js`N[${unit.layout.turn}] = 0;` : NO_CODE}
${compileBranch(unit, ending, "ending", `ending ${name}`)}
${compileQueued(unit, ending.statements)}
${settled} }`;
  });
  const automatic = commands.map((command, i) => {
    const { auto, name } = command;
    if (!auto) return NO_CODE;
    if (stopsAtAuto) return js`if (${compileTest(unit, auto, "auto", name)}) return ${i};`;
    return js`if (${compileTest(unit, auto, "auto", name)}) {
if (made === ${LIMITS.automaticMoves}) ${unit.call("endlessAuto", unit.constant(auto))};
${blockFunction(unit, command)}(); m.moves++; continue; }`;
  });
  const guard = checks.length > 0 ? js`if (m.unchecked) {\n${checks}\nm.unchecked = false; }` : NO_CODE;
  return js`for (var made = 0; ; made++) {\n${guard}\n${ends}\n${automatic}\n${seats ? compileTurn(unit, seats) : NO_CODE}\n${settled}\n}`;
}

export function commandFunctions(unit: Unit, command: Command): Code {
  if (unit.mode === "quiet") return command.role === "view" ? js`{}` : js`{ run: ${blockFunction(unit, command)} }`;
  const isView = command.role === "view";
  const run = unit.withAccess(isView ? "seat" : "rules", () => entryPoint(unit, blockFunction(unit, command)));
  return unit.withAccess(isView ? "seat" : moverAccess(unit), () => {
    const takes = joinCode(argumentFunctions(unit, command));
    return js`{ refuse: ${entryPoint(unit, refusalFunction(unit, command))}, run: ${run}, takes: [${takes}] }`;
  });
}

export function findUnlistable(actions: readonly Command[]): Command | undefined {
  let total = 0;
  return actions.find(({ takes }) => {
    total += moveCount(takes);
    return total > LIMITS.length;
  });
}

/** Makes a unit for code that changes the state. Such code depends on what the invariants read, and on any `pop`. */
export function newGameUnit(model: Model, layout: Layout, mode: Mode): Unit {
  const unit = newUnit(layout, mode);
  unit.readByInvariants = readsOf(model.invariants.map(({ test }) => test));
  const nodes = allNodes(model);
  unit.hasPops = nodes.some(isPop);
  unit.changedLets = new Set(nodes.flatMap((node) => letChangedBy(node) ?? []));
  return unit;
}

/** Compiles a whole game. A probe is also told the value of each formula in `watched`. */
export function compileGame(
  model: Model,
  layout: Layout,
  mode: Mode,
  watched?: ReadonlySet<Expression>,
  instrument?: Instrument,
): Program {
  const unit = newGameUnit(model, layout, mode);
  unit.watched = watched;
  unit.instrument = instrument;
  if (mode === "quiet") unit.cachedLoops = loopsToCache(model);
  if (mode === "probed") unit.unplayed = unplayedIn(model);
  // A site is recorded when it is compiled, so coverage needs even the rules that nothing calls to be compiled.
  for (const rule of mode === "probed" ? model.rules : []) ruleFunction(unit, rule);
  for (const routine of mode === "probed" ? model.routines : [])
    if (!unit.unplayed.has(routine)) blockFunction(unit, routine);
  const commands = model.commands.map((command) => commandFunctions(unit, command));
  const unlistable = findUnlistable(actionsOf(model));
  const actions = unlistable ? [] : actionsOf(model);
  const listed = actions.map((action) => actionFunctions(unit, action));
  const isLive = actions.some(hasLiveChoices);
  const counted = actions.map((action, i) => {
    const check = isLive
      ? js`if (total > ${LIMITS.length}) ${unit.call("tooManyMoves", unit.constant(action.key))};`
      : NO_CODE;
    return js`total += counts[${i}] = ${listFunction(unit, action)}(onlyCounts); ${check}`;
  });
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
settle: ${unit.define([], () => compileSettle(unit, model))},
settleUntilAuto: ${isStepped ? unit.define([], () => compileSettle(unit, model, true)) : js`undefined`},
commands: [${joinCode(commands)}],
actions: [${joinCode(listed)}],
listAll: ${unit.define([], () => js`var total = 0;\n${counted}\nreturn total;`, [js`counts`, js`onlyCounts`])},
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
  layout: Layout,
): (machine: Machine) => Array<() => Value> {
  const unit = newUnit(layout, "quiet");
  const names = formulas.map((formula) => unit.define([], () => js`return ${unit.expression(formula)};`));
  return unit.link(js`[${joinCode(names)}]`);
}

/** Compiles each formula of `layout` to a function of its panel's locals. */
export function compileLayout(
  layout: Layout,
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
  layout: Layout,
): (machine: Machine) => Array<(entity: number) => Value> {
  const unit = newUnit(layout, "setup");
  const names = setters.map(({ self, value }) =>
    unit.define([self], () => js`return ${compileNamedValue(unit, value)};`),
  );
  return unit.link(js`[${joinCode(names)}]`);
}
