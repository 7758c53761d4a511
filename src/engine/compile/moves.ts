/** Compiles the code that lists the legal moves, filters them by a bot's preferences, and makes one. */

import { choiceCount, choicesOf } from "../model/choices.js";
import type { Parameter } from "../model/expression.js";
import { type Command, hasLiveChoices, type Preference } from "../model/model.js";
import { LIMITS } from "../problems/limits.js";
import { whole } from "../problems/source-text.js";
import { choicesCode } from "./arguments.js";
import { type Code, joinCode, js, NO_CODE } from "./code.js";
import { compileTest } from "./loops.js";
import { parameterRange } from "./ranges.js";
import { entryPoint, moverAccess } from "./secrets.js";
import { blockFunction, compileBranch } from "./statements.js";
import type { Unit } from "./unit.js";

/** Names the array that holds the arguments of an action's listed moves, one move after another. */
export function listedArguments(unit: Unit, action: Command): Code {
  return unit.once("arguments", action, () => unit.perMachine(js`[]`));
}

function argumentsAt(unit: Unit, action: Command, index: Code): Code[] {
  const { length } = action.takes;
  return action.takes.map(
    (_, i) => js`${listedArguments(unit, action)}[${length === 1 ? index : js`${index} * ${length} + ${i}`}]`,
  );
}

/** Compiles a function of a command's arguments that says the first refusal that holds, and gives its index or -1. */
export function refusalFunction(unit: Unit, { name, takes, refusals }: Command): Code {
  const tryEach = (): Code[] =>
    refusals.map((refusal, i) => {
      const test = compileTest(unit, refusal.test, "refusal", refusal.name);
      return js`if (${test}) {\n${compileBranch(unit, refusal, "refusal", `refusal ${name}.${refusal.name}`)}\nreturn ${i}; }`;
    });
  return unit.define(takes, () => js`${tryEach()}\nreturn -1;`);
}

function forEachChoice(unit: Unit, parameter: Parameter, body: () => Code): Code {
  const choices = choicesOf(parameter);
  const [first] = choices;
  const index = unit.temporary();
  const isCounted = typeof first === "number" && choices.every((choice, i) => choice === first + i);
  const choice = isCounted ? js`${index} + ${first}` : js`${unit.constant(choices)}[${index}]`;
  return js`for (${index} = 0; ${index} < ${choices.length}; ${index}++) {\n${unit.declare(parameter, parameterRange(parameter, "action"))} = ${choice};\n${body()}\n}`;
}

/** Loops over choices that depend on the state. Each counts as work, as there may be any number of them. */
function forEachLiveChoice(unit: Unit, action: Command, parameter: Parameter, body: () => Code): Code {
  const [choices, index] = [unit.temporary(), unit.temporary()];
  return js`${choices} = ${choicesCode(unit, action, parameter)};
for (${index} = 0; ${index} < ${choices}.length; ${index}++) {
${unit.spend(1, whole(parameter.key))}; ${unit.declare(parameter, parameterRange(parameter, "action"))} = ${choices}[${index}];
${body()}
}`;
}

/** Compiles a function that lists an action's legal moves, and gives their number. */
export function listFunction(unit: Unit, action: Command): Code {
  const { takes, refusals } = action;
  const isLive = hasLiveChoices(action);
  const body = (): Code => {
    const [args, count] = [listedArguments(unit, action), unit.temporary()];
    const add = (): Code => {
      const places = argumentsAt(unit, action, count);
      const tests = refusals.map(({ test }) => js`!${unit.expression(test)}`);
      const stores = takes.map((parameter, i) => js`${places[i]} = ${unit.local(parameter)};`);
      const counted = isLive
        ? js`if (++${count} > ${LIMITS.length}) ${unit.call("tooManyMoves", unit.constant(action.key))};`
        : js`${count}++;`;
      return js`if (${tests.length > 0 ? joinCode(tests, js` && `) : true}) { ${stores} ${counted} }`;
    };
    const eachLive = (i: number): Code =>
      i < takes.length ? forEachLiveChoice(unit, action, takes[i], () => eachLive(i + 1)) : add();
    if (isLive) return js`${count} = 0;\n${eachLive(0)}\nreturn ${count};`;
    if (takes.some((parameter) => choiceCount(parameter) === 0)) return js`return 0;`;
    // An argument with only one choice gets no loop, so the limit on moves keeps the nesting shallow.
    const open = takes.filter((parameter) => choiceCount(parameter) > 1);
    const forced = takes.flatMap((one) =>
      choiceCount(one) > 1 ? [] : [js`${unit.declare(one)} = ${unit.value(choicesOf(one)[0])};`],
    );
    const each = (i: number): Code => (i < open.length ? forEachChoice(unit, open[i], () => each(i + 1)) : add());
    // Moves that are never refused need to be listed only once.
    const isFixed = refusals.length === 0 && takes.length > 0;
    return js`${isFixed ? js`if (${args}.length > 0) return ${args}.length / ${takes.length};` : NO_CODE}
${forced}\n${count} = 0;\n${each(0)}\nreturn ${count};`;
  };
  const define = (): Code => unit.withAccess(moverAccess(unit), () => entryPoint(unit, unit.define([], body)));
  return unit.once("list", action, define);
}

/**
 * Compiles a function that makes a listed move, given the index of its action and its index among that action's moves.
 */
export function runListedFunction(unit: Unit, actions: readonly Command[]): Code {
  const cases = (): Code[] =>
    actions.map((action, i) => {
      const args = joinCode(argumentsAt(unit, action, js`index`));
      return js`case ${i}: return ${blockFunction(unit, action)}(${args});`;
    });
  return unit.define([], () => js`switch (action) {\n${cases()}\n}`, [js`action`, js`index`]);
}

/** Compiles a function that keeps the listed moves that pass a preference's `if` and have the highest `best`. */
export function preferenceFunction(unit: Unit, { action, test, best }: Preference): Code {
  const body = (): Code => {
    const [index, found, highest, value] = [unit.temporary(), unit.temporary(), unit.temporary(), unit.temporary()];
    const args = argumentsAt(unit, action, index);
    const ranked = js`if (${found} === 0 || ${value} > ${highest}) { ${highest} = ${value}; ${found} = 0; } else if (${value} < ${highest}) continue;`;
    return js`${found} = 0; ${highest} = 0;
for (${index} = 0; ${index} < count; ${index}++) {
${action.takes.map((parameter, i) => js`${unit.declare(parameter, parameterRange(parameter, "action"))} = ${args[i]};`)}
${test ? js`if (!${unit.expression(test)}) continue;` : NO_CODE}
${best ? js`${value} = ${unit.expression(best)};` : NO_CODE}
${unit.mode === "quiet" ? NO_CODE : js`scores?.set(${index}, ${best ? value : js`undefined`});`}
${best ? ranked : NO_CODE}
candidates[${found}++] = ${index};
}
return ${found};`;
  };
  return unit.withAccess("seat", () =>
    entryPoint(unit, unit.define([], body, [js`count`, js`candidates`, js`scores`])),
  );
}
