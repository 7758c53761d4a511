/** Compiles the arguments of a command whose choices depend on the state. */
import { choicesOf } from "../../model/choices.js";
import type { ExpressionOf, Parameter } from "../../model/expression.js";
import type { Command } from "../../model/model.js";
import { NO_ENTITY } from "../../model/types.js";
import { LIMITS } from "../../problems/limits.js";
import { placeOf, whole } from "../../problems/source-text.js";
import { type Code, joinCode, js } from "../code.js";
import { compileTest } from "../formulas/loops.js";
import { entryPoint } from "../secrets.js";
import type { Unit } from "../unit.js";
import { compileSay } from "./say.js";

const NOT_ASKED = [NO_ENTITY];

/**
 * Compiles the list of an argument's choices. For a list argument, these are the items that it may select, and repeats
 * stay, as two sixes can both be selected. The result may be one of the state's own lists.
 */
export function itemsCode(unit: Unit, parameter: Parameter): Code {
  const { from, some, name, key, bounds, test } = parameter;
  if (!from) return unit.constant(choicesOf(parameter));
  const site = { is: "let", role: "argument", label: `the choices for ${name}`, expression: from } as const;
  const given = unit.watch(() => ({ ...site, at: placeOf(from.at) }), unit.expression(from));
  const items = unit.temporary();
  const paid = js`(${items} = ${given}, ${unit.spend(js`${items}.length`, whole(key))}, ${items})`;
  const type = some && parameter.type.is === "list" ? parameter.type.of : parameter.type;
  if (!some && type.is === "list") return unit.call("distinctLists", paid, unit.constant(key));
  const allFit = !bounds && !test && from.type.is === "list" && from.type.of === type;
  const allowed = allFit ? paid : unit.call("allowedChoices", paid, unit.constant(type), unit.constant(parameter));
  return some ? allowed : unit.call("distinctChoices", allowed);
}

export function countsCode(unit: Unit, { some }: Parameter): Code {
  const { atLeast, atMost } = some ?? {};
  return joinCode([atLeast ? unit.expression(atLeast) : 1, atMost ? unit.expression(atMost) : LIMITS.length]);
}

/** Compiles the list of all the values that an argument has in the legal moves. */
export function choicesCode(unit: Unit, { key }: Command, parameter: Parameter): Code {
  const { test, some } = parameter;
  const items = itemsCode(unit, parameter);
  if (some) return unit.call("selections", js`m`, items, countsCode(unit, parameter), unit.constant(key));
  return test ? js`(${unit.expression(test)} ? ${items} : ${unit.constant(NOT_ASKED)})` : items;
}

/** Compiles a message that replaces a built-in refusal's. `label` names it in a coverage report. */
export function compileRewording(unit: Unit, message: ExpressionOf<"template">, label: string): Code {
  return unit.watchStatements(
    () => ({ is: "branch", role: "refusal", label, at: message.at.written }),
    compileSay(unit, message),
  );
}

/** Compiles the `ArgumentFunctions` of each argument, which are used to read a typed command. */
export function argumentFunctions(unit: Unit, command: Command): Code[] {
  return command.takes.map((parameter, i) => {
    const { name, test, from, some, say } = parameter;
    if (!test && !from && !say) return js`{}`;
    const earlier = command.takes.slice(0, i);
    const define = <Part>(part: Part | undefined, body: (part: Part) => Code): Code => {
      const name = part && unit.define(earlier, () => body(part));
      return name ? entryPoint(unit, name) : js`undefined`;
    };
    return js`{
isAsked: ${define(test, (own) => js`return ${compileTest(unit, own, "argument", name)};`)},
items: ${define(from, () => js`return ${itemsCode(unit, parameter)}.slice();`)},
counts: ${define(some, () => js`return [${countsCode(unit, parameter)}];`)},
say: ${define(say, (own) => compileRewording(unit, own, `refusal of ${command.name}'s ${name}`))},
}`;
  });
}
