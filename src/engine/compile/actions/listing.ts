/**
 * Compiles the listing of an action's legal moves, as a loop for each argument with the refusals inside.
 *
 * A refusal that does not read the last argument is tested before the innermost loop. If it holds, listing goes on with
 * the next value of the last argument that it does read. So `not your_phase` is tested once, and not for each card.
 * Only repeats of formulas that have just been worked out are skipped, and so no fault is missed.
 */

import { choiceCount, choicesOf } from "../../model/choices.js";
import type { Expression, Parameter } from "../../model/expression.js";
import { type Command, hasLiveChoices } from "../../model/model.js";
import { nodesIn } from "../../model/walk.js";
import { LIMITS } from "../../problems/limits.js";
import { whole } from "../../problems/source-text.js";
import { type Code, js, NO_CODE } from "../code.js";
import { parameterRange } from "../formulas/ranges.js";
import { entryPoint, moverAccess } from "../secrets.js";
import type { Unit } from "../unit.js";
import { choicesCode, countsCode, itemsCode } from "./arguments.js";

/** Names the array that holds the arguments of an action's listed moves, one move after another. */
function listedArguments(unit: Unit, action: Command): Code {
  return unit.once("arguments", action, () => unit.perMachine(js`[]`));
}

export function argumentsAt(unit: Unit, action: Command, index: Code): Code[] {
  const { length } = action.takes;
  return action.takes.map(
    (_, i) => js`${listedArguments(unit, action)}[${length === 1 ? index : js`${index} * ${length} + ${i}`}]`,
  );
}

/** Gives the index of the last of these arguments that the formulas read, or -1. */
function lastRead(parameters: readonly Parameter[], formulas: ReadonlyArray<Expression | undefined>): number {
  const nodes = nodesIn(formulas.filter((formula) => formula !== undefined));
  const read = new Set(nodes.flatMap((node) => (node.is === "local" ? node.local.id : [])));
  return parameters.findLastIndex(({ id }) => read.has(id));
}

/**
 * Gives, for each refusal, the index of the last argument that decides whether a move gets that far and is refused.
 * An argument that the choices of a later one depend on is never skipped.
 */
function refusalDepths({ refusals }: Command, looped: readonly Parameter[]): number[] {
  const choices = looped.flatMap(({ from, test, some }) => [from, test, some?.atLeast, some?.atMost]);
  let depth = lastRead(looped, choices);
  return refusals.map(({ test }) => {
    depth = Math.max(depth, lastRead(looped, [test]));
    return depth;
  });
}

/**
 * Compiles a refusal's test. In `card not in hand`, where `card` goes through a whole table or enum, the list is read
 * only the first time, and its items are marked. `stamps` is given a variable for each such list, which must start at 0.
 */
function compileRefusal(unit: Unit, test: Expression, looped: readonly Parameter[], stamps: Code[]): Code {
  if (test.is === "not") return js`(!${compileRefusal(unit, test.operand, looped, stamps)})`;
  if (test.is !== "compare" || (test.operator !== "in" && test.operator !== "not in")) return unit.expression(test);
  const { left, right, operator, at } = test;
  const parameter = looped.find(({ id, from }) => !from && left.is === "local" && left.local.id === id);
  const { type } = left;
  const words = type.is === "entity" ? type.table.keys : type.is === "enum" ? type.words : undefined;
  if (!parameter || !words || right.type.is !== "list" || lastRead(looped, [right]) >= 0) return unit.expression(test);
  const [marks, stamp] = [unit.perMachine(js`new Float64Array(${words.length})`), unit.temporary()];
  stamps.push(stamp);
  const mark = unit.call("markItems", js`m`, marks, unit.expression(right), unit.constant(at));
  return js`((${stamp} ||= ${mark}) ${operator === "in" ? js`===` : js`!==`} ${marks}[${unit.local(parameter)}])`;
}

/** Names the `Selections` of an action's last argument. */
function selectionsOf(unit: Unit, action: Command): Code {
  const create = (): Code => unit.perMachine(unit.call("newSelections", js`m`, unit.constant(action.key)));
  return unit.once("selections", action, create);
}

/** Whether an action's moves can be counted without being listed: its one argument is a selection that no refusal reads. */
function isCountable(action: Command): boolean {
  const { takes } = action;
  return takes.length === 1 && takes[0].some !== undefined && refusalDepths(action, takes).every((depth) => depth < 0);
}

/** Compiles the loop over an argument's choices. `before` runs first, unless there is no choice. */
function forEachChoice(unit: Unit, action: Command, parameter: Parameter, label: Code, before: Code, body: Code): Code {
  const [choices, index] = [unit.temporary(), unit.temporary()];
  const local = unit.local(parameter);
  if (!hasLiveChoices(action)) {
    const all = choicesOf(parameter);
    const [first] = all;
    const isCounted = typeof first === "number" && all.every((choice, i) => choice === first + i);
    const choice = isCounted ? js`${index} + ${first}` : js`${unit.constant(all)}[${index}]`;
    return js`${before}\n${label}: for (${index} = 0; ${index} < ${all.length}; ${index}++) {\n${local} = ${choice};\n${body}\n}`;
  }
  // Choices that depend on the state count as work, as there may be any number of them.
  const loop = js`${label}: for (${index} = 0; ${index} < ${choices}.length; ${index}++) {
${unit.spend(1, whole(parameter.key))}; ${local} = ${choices}[${index}];
${body}
}`;
  if (!parameter.some || parameter !== action.takes.at(-1))
    return js`if ((${choices} = ${choicesCode(unit, action, parameter)}).length > 0) {\n${before}\n${loop}\n}`;
  const selections = selectionsOf(unit, action);
  return js`if (${selections}.open(${itemsCode(unit, parameter)}, ${countsCode(unit, parameter)})) {
${before}
${isCountable(action) ? js`if (onlyCounts) return ${selections}.count();` : NO_CODE}
${choices} = ${selections}.all();
${loop}
}`;
}

function listingOf(unit: Unit, action: Command): Code {
  const { takes, refusals } = action;
  const isLive = hasLiveChoices(action);
  if (!isLive && takes.some((parameter) => choiceCount(parameter) === 0)) return js`return 0;`;
  const [args, count] = [listedArguments(unit, action), unit.temporary()];
  for (const parameter of takes) unit.declare(parameter, parameterRange(parameter, "action"));
  // An argument with only one choice gets no loop, so the limit on moves keeps the nesting shallow.
  const looped = takes.filter((parameter) => isLive || choiceCount(parameter) > 1);
  const forced = takes.flatMap((one) =>
    looped.includes(one) ? [] : js`${unit.local(one)} = ${unit.value(choicesOf(one)[0])};`,
  );
  const depths = refusalDepths(action, looped);
  const stamps: Code[] = [];
  const tests = refusals.map(({ test }, i) => {
    const skip = depths[i] < 0 ? js`return 0` : js`continue loop${depths[i]}`;
    return js`if (${compileRefusal(unit, test, looped, stamps)}) ${skip};`;
  });
  const last = looped.length - 1;
  const early = tests.filter((_, i) => depths[i] < last);
  const places = argumentsAt(unit, action, count);
  const fault = unit.call("tooManyMoves", unit.constant(action.key));
  const add = js`${tests.slice(early.length)}
${takes.map((parameter, i) => js`${places[i]} = ${unit.local(parameter)};`)}
${isLive ? js`if (++${count} > ${LIMITS.length}) ${fault};` : js`${count}++;`}`;
  const loops = looped.reduceRight(
    (body, parameter, i) =>
      forEachChoice(unit, action, parameter, js`loop${i}`, i === last ? js`${early}` : NO_CODE, body),
    add,
  );
  // Moves that are never refused need to be listed only once.
  const isFixed = !isLive && refusals.length === 0 && takes.length > 0;
  return js`${isFixed ? js`if (${args}.length > 0) return ${args}.length / ${takes.length};` : NO_CODE}
${forced}\n${[count, ...stamps].map((name) => js`${name} = 0;`)}\n${loops}\nreturn ${count};`;
}

/** Compiles a function that lists an action's legal moves, and gives their number. */
function listFunction(unit: Unit, action: Command): Code {
  const define = (): Code => unit.define([], () => listingOf(unit, action), [js`onlyCounts`]);
  return unit.once("list", action, () => unit.withAccess(moverAccess(unit), () => entryPoint(unit, define())));
}

/** Compiles an action's `ActionFunctions`. */
export function actionFunctions(unit: Unit, action: Command): Code {
  const counted = isCountable(action) ? selectionsOf(unit, action) : js`undefined`;
  return js`{ list: ${listFunction(unit, action)}, args: ${listedArguments(unit, action)}, counted: ${counted} }`;
}

/** Compiles `listAll`. Fixed choices have been counted already, so only live ones can pass the limit on moves. */
export function listAllFunction(unit: Unit, actions: readonly Command[]): Code {
  const isLive = actions.some(hasLiveChoices);
  const steps = actions.map((action, i) => {
    const add = js`total += counts[${i}] = ${listFunction(unit, action)}(onlyCounts);`;
    if (!isLive) return add;
    return js`${add} if (total > ${LIMITS.length}) ${unit.call("tooManyMoves", unit.constant(action.key))};`;
  });
  return unit.define([], () => js`var total = 0;\n${steps}\nreturn total;`, [js`counts`, js`onlyCounts`]);
}
