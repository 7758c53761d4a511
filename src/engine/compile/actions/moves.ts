/** Compiles the code that refuses a move, filters the listed moves by a bot's preferences, and makes one. */

import type { Command, Preference } from "../../model/model.js";
import { type Code, joinCode, js, NO_CODE } from "../code.js";
import { compileTest } from "../formulas/loops.js";
import { parameterRange } from "../formulas/ranges.js";
import { entryPoint, moverAccess } from "../secrets.js";
import type { Unit } from "../unit.js";
import { argumentFunctions } from "./arguments.js";
import { argumentsAt } from "./listing.js";
import { blockFunction, compileBranch } from "./statements.js";

/** Compiles a function of a command's arguments that says the first refusal that holds, and gives its index or -1. */
function refusalFunction(unit: Unit, { name, takes, refusals }: Command): Code {
  const tryEach = (): Code[] =>
    refusals.map((refusal, i) => {
      const test = compileTest(unit, refusal.test, "refusal", refusal.name);
      return js`if (${test}) {\n${compileBranch(unit, refusal, "refusal", `refusal ${name}.${refusal.name}`)}\nreturn ${i}; }`;
    });
  return unit.define(takes, () => js`${tryEach()}\nreturn -1;`);
}

/** Compiles a command's entry in `GameFunctions`. */
export function commandFunctions(unit: Unit, command: Command): Code {
  if (unit.mode === "quiet") return command.role === "view" ? js`{}` : js`{ run: ${blockFunction(unit, command)} }`;
  const isView = command.role === "view";
  const run = unit.withAccess(isView ? "seat" : "rules", () => entryPoint(unit, blockFunction(unit, command)));
  return unit.withAccess(isView ? "seat" : moverAccess(unit), () => {
    const takes = joinCode(argumentFunctions(unit, command));
    return js`{ refuse: ${entryPoint(unit, refusalFunction(unit, command))}, run: ${run}, takes: [${takes}] }`;
  });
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
