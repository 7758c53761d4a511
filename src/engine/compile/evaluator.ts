/**
 * Works out single formulas, for `evaluate`, faults and explanations. An explanation may ask for thousands of formulas
 * that call the same rules, so each rule is compiled once, on its own, and they all share it.
 */
import type { Expression, Rule } from "../model/expression.js";
import type { Value } from "../model/types.js";
import { getOrAdd } from "../problems/groups.js";
import type { Machine } from "../runtime/machine.js";
import type { StateLayout } from "../runtime/state-layout.js";
import { type Code, js } from "./code.js";
import { newUnit } from "./formulas/expressions.js";
import { defineRule } from "./formulas/rules.js";
import type { Unit } from "./unit.js";

type Part = Expression | Rule;
type Compiled = (...args: Value[]) => Value;

export class Evaluator {
  private readonly compiled = new WeakMap<Part, (machine: Machine) => Compiled>();
  private readonly bound = new WeakMap<Machine, WeakMap<Part, Compiled>>();

  constructor(private readonly layout: StateLayout) {}

  /** The formula sees the locals that play has left in the machine. */
  evaluate(formula: Expression, machine: Machine): Value {
    return this.functionOf(machine, formula, (unit) =>
      unit.define([], () => js`return ${unit.expression(formula)};`),
    )();
  }

  private functionOf(machine: Machine, part: Part, define: (unit: Unit) => Code): Compiled {
    const bind = getOrAdd(this.compiled, part, () => this.compile(define));
    const functions = getOrAdd(this.bound, machine, () => new WeakMap());
    return getOrAdd(functions, part, () => bind(machine));
  }

  private compile(define: (unit: Unit) => Code): (machine: Machine) => Compiled {
    const unit = newUnit(this.layout, "play");
    unit.findRule = (machine, rule) => this.functionOf(machine, rule, (own) => defineRule(own, rule));
    return unit.link(define(unit));
  }
}
