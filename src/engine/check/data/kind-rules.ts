/**
 * Checks the rules of kinds. An inherited rule is checked again for each heir, where the rules that it calls are the
 * heir's own. So a cycle is reported only if some kind really has it.
 */

import type { RuleDeclaration } from "../../content/declarations.js";
import {
  type Dispatch,
  type Expression,
  type Field,
  type Local,
  type Rule,
  readLocal,
} from "../../model/expression.js";
import { aType, type Kind, type Type, typeName, unify } from "../../model/types.js";
import { didYouMean, retyping, suggestFor } from "../../problems/advice.js";
import { CheckError } from "../../problems/problems.js";
import { type SourceText, type Span, spanText } from "../../problems/source-text.js";
import { nearest } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import { type Name, reject, spanning } from "../../syntax/syntax.js";
import type { Context, KindDraft, TableDraft } from "../context.js";
import type { CallLink } from "../formulas/call-graph.js";
import { ruleMeaning } from "../formulas/calls.js";
import { checkOrThrow } from "../formulas/formulas.js";
import { withEmptyCall } from "../formulas/name-advice.js";
import { type Checker, localMeaning, type Meaning } from "../formulas/scope.js";
import { checkName, checkUnique } from "../names.js";
import { BUILT_IN_FIELDS } from "./fields.js";
import { readTakes, readType } from "./types.js";

/** A rule as one kind has it, merged from its own entry and its ancestors'. */
interface InheritedRule extends RuleDeclaration, CallLink {
  readonly kind: KindDraft;
  /** The kind that wrote the formula. The formula sees that kind's fields and rules. */
  readonly owner: KindDraft;
  readonly firstKey: SourceText;
}

/** The versions of one rule that a kind and its heirs have. */
interface RuleGroup extends CallLink {
  readonly members: InheritedRule[];
}

const NO_RULES: ReadonlyMap<string, InheritedRule> = new Map();

function signature({ takes = [] }: RuleDeclaration): string {
  return takes.map(({ type }) => fold(type.text)).join(", ");
}

function fieldMeaning(field: Field, of: (at: Span) => Expression): Meaning {
  return { read: (at) => ({ is: "field", type: field.type, at, field, of: of(at) }) };
}

export class KindRules {
  private readonly rules = new Map<KindDraft | undefined, ReadonlyMap<string, InheritedRule>>();
  /** The key is "KIND.RULE". All calls share a group, or memory would grow with the square of the number of kinds. */
  private readonly groups = new Map<string, RuleGroup>();
  /** The exact kind of each `self`, so that `self.rule` needs no dispatch. */
  private readonly selves = new WeakMap<Local, KindDraft>();

  constructor(
    private readonly context: Context,
    private readonly global: Checker,
  ) {
    for (const tableDraft of context.tables.values()) for (const kind of tableDraft.kinds) this.declare(kind);
  }

  /** Checks every rule of every kind, used or not. */
  checkAll(): Array<{ rule: Rule; isAbstract: boolean }> {
    return [...this.context.tables.values()].flatMap((tableDraft) => {
      const first = new Map<string, [InheritedRule, Rule]>();
      return tableDraft.kinds.flatMap((kind) =>
        [...this.rulesOf(kind).values()].flatMap((inherited) => {
          const rule = this.context.problems.attempt(() => this.check(inherited));
          if (!rule) return [];
          const other = first.get(rule.name);
          if (other) this.checkAlike(tableDraft, other, [inherited, rule]);
          else first.set(rule.name, [inherited, rule]);
          return [{ rule, isAbstract: kind.abstract }];
        }),
      );
    });
  }

  /** Makes a `self` of the given kind, and a checker that sees it and the fields and rules that `owner` declares. */
  selfOf(kind: KindDraft, owner: KindDraft): [Local, Checker] {
    const self = this.context.local("self", owner.type);
    this.selves.set(self, kind);
    const implied = (at: Span): Expression => readLocal(self, at, true);
    const names = new Map([["self", localMeaning(self)]]);
    for (const name of [...BUILT_IN_FIELDS, ...owner.fields.keys()]) {
      const field = kind.tableDraft.fields.get(name);
      if (field) names.set(name, fieldMeaning(field, implied));
    }
    for (const inherited of this.rulesOf(kind).values()) {
      if (this.rulesOf(owner).has(inherited.name)) names.set(inherited.name, this.ownRule(inherited, implied));
    }
    return [self, this.global.with(names)];
  }

  member(of: Expression, type: Kind, { name, at }: Name): Meaning {
    const { tableDraft } = this.context.kinds.get(type) as KindDraft;
    const field = tableDraft.fields.get(name);
    if (field) return fieldMeaning(field, () => of);
    const own = of.is === "local" ? this.rulesOf(this.selves.get(of.local)).get(name) : undefined;
    if (own) return this.ownRule(own, () => of);
    const group = this.groups.get(`${type.name}.${name}`);
    if (group) return this.anyRule(group, of);
    const names = [...tableDraft.fields.keys(), ...tableDraft.kinds.flatMap((kind) => [...this.rulesOf(kind).keys()])];
    const others = names.filter((other) => other !== name);
    const message = `${aType(type)} has no field or rule ${quote(name)}`;
    const isFunction = name === "copy" || name === "original";
    const call = `${name}(${spanText(of.at)})`;
    const hint = isFunction
      ? retyping(withEmptyCall(spanning(of.at, at)), call, `It is a function. Write ${call}.`)
      : suggestFor(at, others);
    return reject("unknown-name", at, message, hint, name);
  }

  private rulesOf(kind: KindDraft | undefined): ReadonlyMap<string, InheritedRule> {
    return this.rules.get(kind) ?? NO_RULES;
  }

  private declare(kind: KindDraft): void {
    const { problems } = this.context;
    const rules = new Map([...this.rulesOf(kind.parent)].map(([name, inherited]) => [name, { ...inherited, kind }]));
    this.rules.set(kind, rules);
    for (const { key, takes, type, value } of kind.declaration.rules) {
      const field = kind.tableDraft.fields.get(key.text)?.key;
      if (field) checkUnique(problems, { field: [field], rule: [key] });
      if (field || !checkName(problems, key, BUILT_IN_FIELDS)) continue;
      const above = rules.get(key.text);
      rules.set(key.text, {
        name: key.text,
        key,
        firstKey: above?.firstKey ?? key,
        at: value ?? key,
        takes: takes ?? above?.takes,
        type: type ?? above?.type,
        value: value ?? above?.value,
        kind,
        owner: value || !above ? kind : above.owner,
      });
    }
    for (const rule of rules.values()) this.addToGroups(rule);
  }

  private check(inherited: InheritedRule): Rule {
    const { context } = this;
    return context.calls.checkOnce(inherited, (): Rule => {
      const { name, firstKey: key, value, kind, owner } = inherited;
      const takes = readTakes(context, inherited.takes);
      const above = this.rulesOf(owner.parent).get(name);
      const type = inherited.type ? readType(context, inherited.type) : above && this.check(above).type;
      const [self, checker] = this.selfOf(kind, owner);
      if (!value) return type && kind.abstract ? { name, key, self, takes, type } : this.reportNoValue(inherited);
      const body = checkOrThrow(context, checker.with(takes), value, type);
      return { name, key, owner: owner.type.name, kind: kind.type, self, takes, type: type ?? body.type, body };
    });
  }

  private reportNoValue({ name, key, type, kind }: InheritedRule): never {
    const { problems } = this.context;
    if (!type) {
      const message = `the rule ${quote(name)} needs a 'value'`;
      throw new CheckError({ code: "missing-key", at: key, message, missing: name });
    }
    const own = kind.declaration.rules.filter((rule) => !this.rulesOf(kind.parent).has(rule.key.text));
    const near = own.find((rule) => rule.key !== key && nearest(name, [rule.key.text]));
    const report = {
      code: "missing-key",
      message: `${kind.type.name} must give the rule ${quote(name)} a value`,
      hint: near ? didYouMean(near.key, name) : `Add '${name}: ...' under its 'rules'.`,
      missing: name,
    } as const;
    const notes = [{ at: near?.key ?? kind.key, message: `${kind.type.name} gives it none` }];
    problems.addUnlessModded(report, [...notes, { at: key, message: "it is declared here, with no value" }]);
    if (near) problems.suppressMissing(near.key.text);
    throw new CheckError();
  }

  private checkAlike(tableDraft: TableDraft, ...pair: Array<[InheritedRule, Rule]>): void {
    const [a, b] = pair.map(([inherited, rule]) => ({ takes: signature(inherited), type: rule.type }));
    if (a.takes === b.takes && unify(a.type, b.type)) return;
    const [one, other] = [a, b].map(({ takes, type }) => `${takes ? `(${takes}) to ` : ""}${typeName(type)}`);
    const message = `${quote(pair[0][0].name)} is both ${one} and ${other} in the table ${tableDraft.table.name}`;
    const notes = pair.map(([{ key }]) => ({ at: key, message: "the other is defined here" }));
    const hint = "Within a table, a name has one type.";
    this.context.problems.addAmong({ code: "wrong-type", message, hint }, notes);
  }

  private ownRule(inherited: InheritedRule, self: (at: Span) => Expression): Meaning {
    return ruleMeaning(inherited.takes, (at, argsFor) => {
      const rule = this.check(inherited);
      return { is: "call", type: rule.type, at, rule, args: [self(at), ...argsFor(rule.takes)] };
    });
  }

  private addToGroups(rule: InheritedRule): void {
    const { name, at } = rule;
    for (let kind: Kind | undefined = rule.kind.type; kind; kind = kind.parent) {
      const key = `${kind.name}.${name}`;
      const group: RuleGroup = this.groups.get(key) ?? { name, at, members: [], isGroup: true, addsNoDepth: true };
      group.members.push(rule);
      this.groups.set(key, group);
    }
  }

  private anyRule(group: RuleGroup, of: Expression): Meaning {
    return ruleMeaning(group.members[0].takes, (at, argsFor) => {
      const dispatch = this.context.calls.checkOnce(group, () => this.dispatchOf(group));
      return { is: "dispatch", type: dispatch.type, at, dispatch, args: [of, ...argsFor(dispatch.signature.takes)] };
    });
  }

  private dispatchOf({ name, members }: RuleGroup): Dispatch {
    const concrete = members.filter(({ kind }) => !kind.abstract);
    const byKind = new Map(concrete.map((inherited) => [inherited.kind.type, this.check(inherited)]));
    const rules = [...byKind.values()];
    const first = rules[0] ?? this.check(members[0]);
    const type = rules.reduce<Type | undefined>((all, rule) => all && unify(all, rule.type), first.type);
    // Rules that disagree are reported where they are defined.
    if (!type || rules.some((rule) => rule.takes.length !== first.takes.length)) throw new CheckError();
    return { name, signature: first, type, byKind };
  }
}
