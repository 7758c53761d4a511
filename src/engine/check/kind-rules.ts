/**
 * Kinds' rules. An inherited rule is checked again for each heir, where the rules that it names are the heir's.
 * So a circle is reported only if some kind really has it.
 */
import {
  child,
  type Entry,
  entriesAt,
  entriesOf,
  type Mapping,
  type Node,
  type Scalar,
  scalarAt,
} from "../../content/nodes.js";
import { Checker } from "../../formula/check.js";
import type { Cell } from "../../formula/layout.js";
import { type Meaning, Scope } from "../../formula/scope.js";
import { cellTerm, type Term } from "../../formula/term.js";
import { aType, isKindOf, type Kind, type Type, typeName, unify } from "../../formula/types.js";
import { CheckError } from "../../problems/problems.js";
import { nearest, suggest } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import type { Span } from "../../problems/written.js";
import { type Name, reject } from "../../syntax/syntax.js";
import type { Callee } from "./calls.js";
import type { Context } from "./context.js";
import { readTakes, readType } from "./declarations.js";
import { BUILT_IN_FIELDS, type Field, fieldTerm } from "./fields.js";
import { checkFormula, insist } from "./formulas.js";
import { concreteKinds, type KindInfo, type TableInfo } from "./kinds.js";
import { checkName, checkUnique } from "./names.js";
import { checkArguments, dispatchTerm, type Rule, ruleTerm } from "./rule-calls.js";

/** A rule as a kind has it, from its own entry and its ancestors'. */
interface Spec extends Callee {
  readonly key: Scalar;
  readonly takes?: Node;
  readonly type?: Scalar;
  readonly value?: Scalar;
  /** The kind that wrote the value, whose fields and rules it sees. */
  readonly owner: KindInfo;
}

function signature(takes: Node | undefined): string {
  return entriesOf(takes)
    .map(({ value }) => fold(scalarAt(value, "type")?.text ?? ""))
    .join(", ");
}

/** A rule is read if it takes nothing, and called otherwise. `make` gets the way to check the arguments. */
export function ruleMeaning(
  takes: Node | undefined,
  make: (at: Span, argsFor: (rule: Rule) => Term[]) => Term,
): Meaning {
  if (entriesOf(takes).length === 0) return { read: (at) => make(at, () => []) };
  return { call: (call) => make(call.at, (rule) => checkArguments(call, rule.takes)) };
}

export class KindRules {
  private readonly specs = new Map<KindInfo, Map<string, Spec>>();

  constructor(
    private readonly context: Context,
    private readonly global: () => Checker,
  ) {
    for (const home of context.tables.values()) for (const kind of home.kinds) this.declare(kind);
  }

  /** Checks every rule of every kind, and gives those that play can reach. */
  checkAll(): Rule[] {
    return [...this.context.tables.values()].flatMap((home) => {
      const first = new Map<string, [Spec, Rule]>();
      return home.kinds.flatMap((kind) =>
        [...this.specsOf(kind).values()].flatMap((spec) => {
          const rule = this.context.problems.attempt(() => this.rule(kind, spec));
          if (!rule) return [];
          const other = first.get(spec.name);
          if (other) this.checkAlike(home, other, [spec, rule]);
          else first.set(spec.name, [spec, rule]);
          return kind.abstract ? [] : [rule];
        }),
      );
    });
  }

  /** A checker that sees `self`, and the fields and rules of `owner` as `kind` has them. */
  checkerFor(kind: KindInfo, owner: KindInfo, self: Cell): Checker {
    const selfAt = (at: Span): Term => ({ ...cellTerm(self, at), shown: false });
    const names = new Map<string, Meaning>([
      ["self", { read: (at) => ({ ...cellTerm(self, at), exactly: kind.type }) }],
    ]);
    for (const [name, field] of kind.home.fields) {
      if (owner.fields.has(name) || !field.typeAt) names.set(name, this.ownField(field, selfAt));
    }
    for (const name of this.specsOf(owner).keys()) names.set(name, this.ownRule(kind, name, selfAt));
    const { world, scope } = this.global();
    return new Checker(world, new Scope(names, scope));
  }

  member(of: Term, type: Kind, { name, at }: Name): Meaning {
    const { home } = this.context.kinds.get(type) as KindInfo;
    const field = home.fields.get(name);
    if (field) return this.ownField(field, () => of);
    const exact = of.exactly && this.context.kinds.get(of.exactly);
    if (exact && this.specsOf(exact).has(name)) return this.ownRule(exact, name, () => of);
    const heirs = home.kinds.filter((kind) => isKindOf(kind.type, type) && this.specsOf(kind).has(name));
    if (heirs.length > 0) return this.anyRule(home, heirs, name, of);
    const names = [...home.fields.keys(), ...home.kinds.flatMap((kind) => [...this.specsOf(kind).keys()])];
    const hint = suggest(
      name,
      names.filter((other) => other !== name),
    );
    return reject("unknown-name", at, `${aType(type)} has no field or rule ${quote(name)}`, hint, name);
  }

  private specsOf(kind: KindInfo | undefined): ReadonlyMap<string, Spec> {
    return (kind && this.specs.get(kind)) ?? new Map();
  }

  private declare(kind: KindInfo): void {
    const { problems } = this.context;
    const specs = new Map([...this.specsOf(kind.parent)].map(([name, spec]) => [name, { ...spec }]));
    this.specs.set(kind, specs);
    for (const entry of entriesAt(kind.node, "rules")) {
      const { key } = entry;
      const field = kind.home.kinds.find((other) => other.fields.has(key.text))?.fields.get(key.text);
      if (field) checkUnique(problems, { field: [field.key], rule: [key] });
      else if (checkName(problems, key, BUILT_IN_FIELDS))
        specs.set(key.text, this.specOf(kind, entry, specs.get(key.text)));
    }
  }

  private specOf(owner: KindInfo, { key, value: node }: Entry<Mapping>, inherited: Spec | undefined): Spec {
    const value = scalarAt(node, "value");
    return {
      name: key.text,
      key,
      at: value ?? key,
      takes: child(node, "takes") ?? inherited?.takes,
      type: scalarAt(node, "type") ?? inherited?.type,
      value: value ?? inherited?.value,
      owner: value || !inherited ? owner : inherited.owner,
    };
  }

  private rule(kind: KindInfo, spec: Spec): Rule {
    const { context } = this;
    return context.calls.need(spec, (): Rule => {
      const { name, at, value, owner } = spec;
      const takes = readTakes(context, spec.takes);
      const above = this.specsOf(owner.parent).get(name);
      const inherited = !spec.type && above && owner.parent ? this.rule(owner.parent, above).type : undefined;
      const type = spec.type ? readType(context, spec.type) : inherited;
      const self = context.layout.cell("self", owner.type);
      if (!value) {
        if (!type || !kind.abstract) this.reportNoValue(kind, spec);
        return { name, at, self, takes, type: type as Type };
      }
      const body = insist(context, value, () =>
        checkFormula(this.checkerFor(kind, owner, self).with(takes), value, type),
      );
      return { name, owner: owner.type.name, at, self, takes, type: type ?? body.type, body };
    });
  }

  private reportNoValue(kind: KindInfo, { name, key, type }: Spec): never {
    const { problems } = this.context;
    if (!type)
      throw new CheckError({
        code: "missing-key",
        at: key,
        message: `the rule ${quote(name)} needs a 'value'`,
        missing: name,
      });
    const own = entriesAt(kind.node, "rules").filter((entry) => !this.specsOf(kind.parent).has(entry.key.text));
    const near = own.find((entry) => entry.key !== key && nearest(name, [entry.key.text]));
    const report = {
      code: "missing-key",
      message: `${kind.type.name} must give the rule ${quote(name)} a value`,
      hint: near ? `Did you mean ${quote(name)}?` : `Add '${name}: ...' under its 'rules'.`,
      missing: name,
    } as const;
    const notes = [{ at: near?.key ?? kind.key, message: `${kind.type.name} gives it none` }];
    problems.addUnlessModded(report, [...notes, { at: key, message: "it is declared here, with no value" }]);
    if (near) problems.suppressMissing(near.key.text);
    throw new CheckError();
  }

  private checkAlike(home: TableInfo, ...pair: Array<[Spec, Rule]>): void {
    const [a, b] = pair.map(([spec, rule]) => ({ takes: signature(spec.takes), type: rule.type }));
    if (a.takes === b.takes && unify(a.type, b.type)) return;
    const [one, other] = [a, b].map(({ takes, type }) => `${takes ? `(${takes}) to ` : ""}${typeName(type)}`);
    const message = `${quote(pair[0][0].name)} is both ${one} and ${other} in the table ${home.table.name}`;
    const notes = pair.map(([{ key }]) => ({ at: key, message: "the other is defined here" }));
    this.context.problems.addAmong(
      { code: "wrong-type", message, hint: "Within a table, a name has one type." },
      notes,
    );
  }

  private ownField(field: Field, of: (at: Span) => Term): Meaning {
    return {
      read: (at) => {
        this.context.used.add(`field ${field.table.name}.${field.name}`);
        return fieldTerm(field, of(at), at);
      },
    };
  }

  private ownRule(kind: KindInfo, name: string, self: (at: Span) => Term): Meaning {
    const spec = this.specsOf(kind).get(name) as Spec;
    return ruleMeaning(spec.takes, (at, argsFor) => {
      this.context.used.add(`rule ${kind.home.table.name}.${name}`);
      const rule = this.rule(kind, spec);
      return ruleTerm(rule, [self(at), ...argsFor(rule)], at);
    });
  }

  private anyRule(home: TableInfo, heirs: readonly KindInfo[], name: string, of: Term): Meaning {
    const specOf = (kind: KindInfo): Spec => this.specsOf(kind).get(name) as Spec;
    return ruleMeaning(specOf(heirs[0]).takes, (at, argsFor) => {
      this.context.used.add(`rule ${home.table.name}.${name}`);
      const byKind = concreteKinds(home).map((kind) =>
        heirs.includes(kind) ? this.rule(kind, specOf(kind)) : undefined,
      );
      const rules = byKind.filter((rule) => rule !== undefined);
      const model = rules[0] ?? this.rule(heirs[0], specOf(heirs[0]));
      const type = rules.reduce<Type | undefined>((all, rule) => all && unify(all, rule.type), model.type);
      // Rules that disagree are reported where they are defined.
      if (!type || rules.some((rule) => rule.takes.length !== model.takes.length)) throw new CheckError();
      return dispatchTerm(type, name, home.fields.get("kind") as Field, byKind, [of, ...argsFor(model)], at);
    });
  }
}
