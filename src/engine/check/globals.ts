/** The names that every formula sees: variables, rules and tables. */
import { child, type Entry, entriesAt, keysAt, type Mapping, type Scalar, scalarAt } from "../../content/nodes.js";
import { Checker } from "../../formula/check.js";
import { BUILT_INS } from "../../formula/functions.js";
import { type Meaning, Scope, type World } from "../../formula/scope.js";
import { cellTerm, literal } from "../../formula/term.js";
import { entitiesOf, listOf } from "../../formula/types.js";
import { fold, quote } from "../../problems/words.js";
import type { Callee } from "./calls.js";
import type { Context } from "./context.js";
import { readTakes, readType } from "./declarations.js";
import { checkFormula, insist } from "./formulas.js";
import { KindRules, ruleMeaning } from "./kind-rules.js";
import { checkName, checkUnique } from "./names.js";
import { type Rule, ruleTerm } from "./rule-calls.js";
import { declareVariables, type Variable } from "./variables.js";

export class Globals {
  readonly variables: ReadonlyMap<string, Variable>;
  readonly kindRules: KindRules;
  readonly checker: Checker;
  private readonly rules: Array<() => Rule> = [];

  constructor(readonly context: Context) {
    const { root, problems, tables, layout, used } = context;
    this.variables = declareVariables(context);
    this.kindRules = new KindRules(context, () => this.checker);
    const rules = entriesAt(root, "rules");
    const clashes = checkUnique(problems, {
      table: [...tables.values()].map(({ key }) => key),
      variable: keysAt(root, "state"),
      rule: keysAt(root, "rules"),
    });
    const names = new Map<string, Meaning>();
    for (const [name, { table, kinds }] of tables) {
      const type = listOf(kinds[0].type);
      const all = entitiesOf(kinds[0].type);
      names.set(name, { read: (at) => ({ ...literal(type, at, all), table }) });
    }
    for (const [name, variable] of this.variables) {
      names.set(name, {
        read(at) {
          used.add(`variable ${name}`);
          return { ...cellTerm(variable, at), readsState: at, variable: name };
        },
      });
    }
    for (const entry of rules) if (checkName(problems, entry.key)) names.set(entry.key.text, this.declareRule(entry));
    for (const name of clashes) names.delete(name);
    const world: World = {
      layout,
      member: (of, kind, name) => this.kindRules.member(of, kind, name),
      elsewhere: (name) => this.elsewhere(name),
    };
    this.checker = new Checker(world, new Scope(names, BUILT_INS));
  }

  /** Checks every rule, used or not, and gives those that play can reach. */
  checkRules(): Rule[] {
    return [...this.rules.flatMap((rule) => this.context.problems.attempt(rule) ?? []), ...this.kindRules.checkAll()];
  }

  private declareRule({ key, value: node }: Entry<Mapping>): Meaning {
    const { context } = this;
    const value = scalarAt(node, "value") as Scalar;
    const callee: Callee = { name: key.text, at: value };
    const check = (): Rule =>
      context.calls.need(callee, () => {
        const takes = readTakes(context, child(node, "takes"));
        const typeAt = scalarAt(node, "type");
        const type = typeAt && readType(context, typeAt);
        const body = insist(context, value, () => checkFormula(this.checker.with(takes), value, type));
        return { ...callee, takes, type: type ?? body.type, body };
      });
    this.rules.push(check);
    return ruleMeaning(child(node, "takes"), (at, argsFor) => {
      context.used.add(`rule ${key.text}`);
      const rule = check();
      return ruleTerm(rule, argsFor(rule), at);
    });
  }

  /** Advice for a name that the game has, but that a formula cannot use bare. */
  private elsewhere(name: string): string | undefined {
    const { root, tables, types } = this.context;
    const has = (section: string): boolean => child(child(root, section), name) !== undefined;
    if (has("routines")) return `${quote(name)} is a routine. Call it as an effect of its own, in 'do'.`;
    for (const { table, fields } of tables.values()) {
      const entity = table.index.get(fold(name));
      if (entity !== undefined) return `For that row, write ${table.name}['${table.keys[entity]}'].`;
      if (fields.has(name)) return `${quote(name)} is a field in ${table.name}. Say whose: x.${name}.`;
    }
    const type = types.get(fold(name));
    if (type?.name === name && type.is === "entity") return `To test a kind, write x.kind == '${name}'.`;
    const owner = ["actions", "routines"]
      .flatMap((section) => entriesAt(root, section))
      .find(({ value }) => child(child(value, "let"), name));
    return (
      owner &&
      `It is a 'let' name of ${owner.key.text}. Refusals and bots do not see those, and a trigger sees only the names that everything in its 'after' has.`
    );
  }
}
