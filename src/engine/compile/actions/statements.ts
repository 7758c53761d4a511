/** Compiles statements and blocks to JavaScript. */

import { findChange, findLater, letChangedBy } from "../../model/facts.js";
import type { Block, Branch, Outcome, Statement, StatementOf, Trigger } from "../../model/statement.js";
import { bodyOf, type ModelNode } from "../../model/walk.js";
import { placeOf, spanText } from "../../problems/source-text.js";
import type { SiteRole } from "../../runtime/probe.js";
import { type Code, joinCode, js, NO_CODE } from "../code.js";
import { compileTest, forEach } from "../formulas/loops.js";
import { parameterRange, rangeOf } from "../formulas/ranges.js";
import { compileListItem, compileNamedValue, noteOperandsToCopy } from "../formulas/values.js";
import type { Unit } from "../unit.js";
import { compileAssignment, compileChangingLet, compileEdit } from "./changes.js";
import { compileSay } from "./say.js";

function compileStatements(unit: Unit, statements: readonly Statement[]): Code[] {
  const compile = (statement: Statement): Code => unit.nested(() => compileStatement(unit, statement));
  return unit.instrument?.statements(unit, statements, compile) ?? statements.map(compile);
}

/** Compiles a branch. `label` names it in a coverage report. */
export function compileBranch(unit: Unit, { key, statements }: Branch, role: SiteRole, label: string): Code {
  return unit.watchStatements(() => ({ is: "branch", role, label, at: key }), compileStatements(unit, statements));
}

function compileFor(unit: Unit, statement: StatementOf<"for">): Code {
  const { clause, body, empty } = statement;
  const hasRun = empty && unit.temporary();
  const turn = (): Code =>
    js`${hasRun ? js`${hasRun} = true;` : NO_CODE}${compileBranch(unit, body, "for", "body of 'for'")}`;
  const copy = { canChange: findChange([statement]) !== undefined };
  const loop = forEach(unit, clause, turn, { copy, owner: statement, result: hasRun });
  if (!empty || !hasRun) return loop;
  return js`${hasRun} = false; ${loop}\nif (!${hasRun}) {\n${compileBranch(unit, empty, "for", "'empty' branch")}\n}`;
}

function compileStatement(unit: Unit, statement: Statement): Code {
  const { at } = statement;
  noteOperandsToCopy(unit, statement);
  switch (statement.is) {
    case "assign":
    case "edit": {
      const isAssignment = statement.is === "assign";
      const code = isAssignment ? compileAssignment(unit, statement) : compileEdit(unit, statement);
      const expression = isAssignment ? statement.value : statement.args.at(-1);
      const site = { is: "change", expression, changes: letChangedBy(statement) } as const;
      return unit.watchStatements(() => ({ ...site, label: spanText(at), at: placeOf(at) }), code);
    }
    case "run": {
      const args = statement.args.map((arg) => compileNamedValue(unit, arg));
      return js`${unit.spend(1, at)}; ${blockFunction(unit, statement.routine)}(${joinCode(args)});`;
    }
    case "later": {
      const routine = unit.layout.model.routines.find(({ name }) => name === statement.link.name) as Block;
      const args = joinCode(statement.args.map((arg) => compileListItem(unit, arg)));
      const code = js`${unit.call("enqueue", js`m`, blockFunction(unit, routine), js`[${args}]`, unit.constant(at))};`;
      return unit.watchStatements(() => ({ is: "later", label: spanText(at), at: placeOf(at) }), code);
    }
    case "say":
      return compileSay(unit, statement.message, statement.to);
    case "discard":
      return js`${unit.expression(statement.value)};`;
    case "let": {
      const { local, value } = statement;
      const changes = unit.changedLets.has(local);
      const code = unit.watch(
        () => ({ is: "let", label: local.name, at: at.written, expression: value }),
        changes ? compileChangingLet(unit, local, value) : compileNamedValue(unit, value),
      );
      return js`${unit.declare(local, changes ? undefined : rangeOf(unit, value))} = ${code};`;
    }
    case "if": {
      const { test, body, otherwise } = statement;
      const code = js`if (${compileTest(unit, test, "if")}) {\n${compileBranch(unit, body, "if", "'if' branch")}\n}`;
      return otherwise ? js`${code} else {\n${compileBranch(unit, otherwise, "if", "'else' branch")}\n}` : code;
    }
    case "while": {
      const { test, body } = statement;
      const added = unit.instrument?.loop(unit, undefined, statement);
      return js`${added?.before ?? NO_CODE}while (${compileTest(unit, test, "while")}) {
${unit.spend(1, test.at)};${added?.turn ?? NO_CODE}
${compileBranch(unit, body, "while", "body of 'while'")}
${added?.end ?? NO_CODE}}${added?.after ?? NO_CODE}`;
    }
    case "for":
      return compileFor(unit, statement);
  }
}

/** Compiles the making of the calls that these effects queue. It is nothing if they cannot reach a `later`. */
export function compileQueued(unit: Unit, effects: readonly ModelNode[]): Code {
  return findLater(effects) ? js`${unit.call("runQueue", js`m`)};` : NO_CODE;
}

/** Compiles an outcome. If it is taken, it leaves its index in `chosen` and skips the outcomes that follow. */
function compileOutcome(unit: Unit, { role, name }: Block, outcome: Outcome, index: number, chosen: Code): Code {
  const test = outcome.test && compileTest(unit, outcome.test, "outcome", outcome.name);
  const branch = outcome.isWritten
    ? compileBranch(unit, outcome, "outcome", `outcome ${name}.${outcome.name}`)
    : role === "opening" || role === "guess"
      ? NO_CODE
      : compileBranch(unit, outcome, "block", `${role} ${name}`);
  const code = js`${chosen} = ${index}; m.outcomes[${outcome.id}]++;\n${branch}`;
  return test ? js`if (${test}) {\n${code}\nbreak outcomes; }` : code;
}

function compileTrigger(unit: Unit, { outcomes }: Block, trigger: Trigger, chosen: Code): Code {
  const name = trigger.key.text;
  const follows = joinCode(
    trigger.outcomes.map((index) => js`${chosen} === ${index}`),
    js` || `,
  );
  const conditions = [
    ...(trigger.outcomes.length < outcomes.length ? [js`(${follows})`] : []),
    ...(trigger.test ? [compileTest(unit, trigger.test, "trigger", name)] : []),
  ];
  const code = compileBranch(unit, trigger, "trigger", `trigger ${name}`);
  return conditions.length > 0 ? js`if (${joinCode(conditions, js` && `)}) {\n${code}\n}` : code;
}

/** Compiles a block to a function that takes its arguments, and gives the index of its outcome. */
export function blockFunction(unit: Unit, block: Block): Code {
  const { name, key, takes } = block;
  const body = (): Code => {
    const chosen = unit.temporary();
    for (const parameter of takes) unit.declare(parameter, parameterRange(parameter, block.role));
    const code = js`${compileStatements(unit, block.statements)}
outcomes: {
${block.outcomes.map((outcome, i) => compileOutcome(unit, block, outcome, i, chosen))}
}
${block.triggers.map((trigger) => compileTrigger(unit, block, trigger, chosen))}
${block.role === "routine" ? NO_CODE : compileQueued(unit, bodyOf(block))}`;
    return js`${unit.watchStatements(() => ({ is: "call", label: name, at: key, locals: takes }), code)}\nreturn ${chosen};`;
  };
  return unit.once(`block ${unit.access}`, block, () => unit.define(takes, body));
}
