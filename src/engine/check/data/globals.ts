/** Declares the names that every formula sees: variables, rules and tables. */

import { keysOf, namesOf, type RuleDeclaration } from "../../content/declarations.js";
import { literal, type Rule, type Variable } from "../../model/expression.js";
import type { Model } from "../../model/model.js";
import { type Enum, listOf } from "../../model/types.js";
import { rowAt } from "../../model/values.js";
import { type Hint, retyping } from "../../problems/advice.js";
import { CheckError } from "../../problems/problems.js";
import type { Span } from "../../problems/source-text.js";
import { fold, quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import type { CallLink } from "../formulas/call-graph.js";
import { ruleMeaning } from "../formulas/calls.js";
import { ExpressionChecker } from "../formulas/expressions.js";
import { checkOrThrow } from "../formulas/formulas.js";
import { BUILT_INS } from "../formulas/functions.js";
import { textLiteral } from "../formulas/name-advice.js";
import { type Checker, type Environment, type Meaning, Scope } from "../formulas/scope.js";
import { checkName, checkUnique } from "../names.js";
import { KindRules } from "./kind-rules.js";
import { readTakes, readType } from "./types.js";
import { declareVariables } from "./variables.js";

const WHERE_MOVER_IS =
  "Only the actions that a seat chooses have a mover, with their triggers and bots. Pass it to a rule or a routine as an argument. In a view, the seat is 'it'.";

export class Globals {
  readonly variables: ReadonlyMap<string, Variable>;
  readonly kindRules: KindRules;
  readonly checker: Checker;
  private readonly rules: Array<() => Rule> = [];

  constructor(readonly context: Context) {
    const { declarations, problems, tables } = context;
    const names = new Map<string, Meaning>();
    const environment: Environment = {
      local: (name, type, definedAt) => context.local(name, type, definedAt),
      member: (of, kind, name) => this.kindRules.member(of, kind, name),
      outOfScopeHint: (name, at) => this.outOfScopeHint(name, at),
      observe: context.observe,
    };
    this.checker = new ExpressionChecker(environment, new Scope(names, BUILT_INS));
    this.variables = declareVariables(context);
    this.kindRules = new KindRules(context, this.checker);
    const clashes = checkUnique(problems, {
      table: keysOf([...tables.values()]),
      variable: keysOf(declarations.variables),
      rule: keysOf(declarations.rules),
    });
    // The enums go first, so that a table, a variable or a rule of the same name hides one.
    // In a goal or a metric, `winner` is the game's winner, even if an enum has that name.
    for (const type of context.enums) if (type.name !== "winner") names.set(type.name, this.wordsOf(type));
    for (const [name, { table, kinds }] of tables) {
      names.set(name, { read: (at) => ({ is: "table", type: listOf(kinds[0].type), at, table }) });
    }
    for (const [name, variable] of this.variables) {
      names.set(name, { read: (at) => ({ is: "variable", type: variable.type, at, variable }) });
    }
    for (const rule of declarations.rules)
      if (checkName(problems, rule.key)) names.set(rule.key.text, this.declare(rule));
    for (const name of clashes) names.delete(name);
  }

  /** Checks every rule, used or not. */
  checkRules(): Pick<Model, "rules" | "abstractRules"> {
    const rules = this.rules.flatMap((check) => this.context.problems.attempt(check) ?? []);
    const abstractRules: Rule[] = [];
    for (const { rule, isAbstract } of this.kindRules.checkAll()) (isAbstract ? abstractRules : rules).push(rule);
    return { rules, abstractRules };
  }

  /** An enum's name is the list of its words. */
  private wordsOf(type: Enum): Meaning {
    return {
      read: (at) => {
        this.context.usedTypes.add(type);
        return literal(listOf(type), at, [...type.words.keys()]);
      },
    };
  }

  private declare(declaration: RuleDeclaration): Meaning {
    const { context } = this;
    const { key, value } = declaration;
    const link: CallLink = { name: key.text, at: value ?? key };
    const check = (): Rule =>
      context.calls.checkOnce(link, () => {
        if (!value) throw new CheckError();
        const takes = readTakes(context, declaration.takes);
        const type = declaration.type && readType(context, declaration.type);
        const body = checkOrThrow(context, this.checker.with(takes), value, type);
        return { name: key.text, key, takes, type: type ?? body.type, body };
      });
    this.rules.push(check);
    return ruleMeaning(declaration.takes, (at, argsFor) => {
      const rule = check();
      return { is: "call", type: rule.type, at, rule, args: argsFor(rule.takes) };
    });
  }

  /** Gives advice for a name that the game has, but that a formula cannot use alone, such as a row's or a field's. */
  private outOfScopeHint(name: string, at: Span): Hint | undefined {
    const { declarations, tables, types } = this.context;
    const { actions, routines } = declarations;
    if (namesOf(routines).includes(name))
      return `${quote(name)} is a routine. Call it as an effect of its own, in 'do'.`;
    for (const { table, fields } of tables.values()) {
      const entity = rowAt(table, name);
      if (entity !== undefined) {
        const key = table.keys[entity];
        return retyping(at, `${table.name}[${textLiteral(key)}]`, `For that row, write ${table.name}['${key}'].`);
      }
      if (fields.has(name)) return `${quote(name)} is a field in ${table.name}. Say whose: x.${name}.`;
    }
    const type = types.get(fold(name));
    if (type?.name === name && type.is === "entity") return `To test a kind, write x.kind == '${name}'.`;
    if (name === "mover") return declarations.turn ? WHERE_MOVER_IS : "Only a game with a 'turn' has a mover.";
    const owner = [...actions, ...routines].find(({ lets }) => namesOf(lets).includes(name));
    return (
      owner &&
      `It is a 'let' name of ${owner.key.text}. Refusals and bots do not see those, and a trigger sees only the names that everything in its 'after' has.`
    );
  }
}
