/**
 * Reports a `secret` action that stores its argument where other seats can see it. This is a taint analysis: it follows
 * the argument's value through the action's formulas.
 */
import {
  type Expression,
  type ExpressionOf,
  type Local,
  type LoopClause,
  parametersOf,
  type Rule,
} from "../../model/expression.js";
import { letChangedBy, storedChangedBy } from "../../model/facts.js";
import type { Command, Model } from "../../model/model.js";
import type { Block, StatementOf } from "../../model/statement.js";
import { bodyOf, nodesIn, operandsOf } from "../../model/walk.js";
import { placeOf } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import type { Context } from "../context.js";

/**
 * Lists the operands whose values flow into a formula's value. `bid + 1` passes `bid` on. `bid > 3` and `card.power` do
 * not, as they are consequences of the argument, which may be public.
 */
function operandsPassedOn(node: Expression): readonly Expression[] {
  switch (node.is) {
    case "field":
      return node.field.name === "name" || node.field.name === "number" ? [node.of] : [];
    case "item":
    case "slice":
      return [node.list];
    case "conditional":
      return [node.yes, node.no];
    case "function":
      return ["len", "count"].includes(node.name) ? [] : node.args;
    case "loop":
      return node.fold === "any" || node.fold === "all" ? [] : [node.item];
    case "dispatch":
    case "compare":
    case "draw":
      return [];
    default:
      // Any other sort is taken to pass all its operands on, so that no leak is missed.
      return operandsOf(node);
  }
}

/** Follows a secret action's arguments through `let`, loops and the routines that it runs. */
class ArgumentFlow {
  /** The names that hold an argument, or an item of one. */
  private readonly names: Set<Local>;
  private readonly rules = new Map<Rule, boolean>();
  /** The effects that store an argument. */
  readonly effects = new Set<StatementOf<"assign" | "edit">>();

  constructor(action: Command) {
    this.names = new Set(action.takes);
    this.follow(action);
  }

  /** A loop may read a `let` name above the effect that changes it, so this repeats until no name is added. */
  private follow(block: Block): void {
    const { size } = this.names;
    for (const node of nodesIn(bodyOf(block))) {
      if (node.is === "let" && this.holdsArgument(node.value)) this.names.add(node.local);
      if (node.is === "for") this.loopOver(node.clause);
      if (node.is === "run") this.pass(node.args, node.routine);
      if (node.is === "later" && node.link.routine) this.pass(node.args, node.link.routine);
      if (node.is === "edit" && node.args.some((arg) => this.holdsArgument(arg))) this.store(node);
      if (node.is === "assign" && (this.holdsArgument(node.value) || this.marksArgument(node))) this.store(node);
    }
    if (this.names.size > size) this.follow(block);
  }

  private store(effect: StatementOf<"assign" | "edit">): void {
    const local = letChangedBy(effect);
    if (local) this.names.add(local);
    else this.effects.add(effect);
  }

  private loopOver({ local, source, bindings = [] }: LoopClause): void {
    if (this.holdsArgument(source)) this.names.add(local);
    for (const binding of bindings) {
      if (binding.is !== "unpacked") {
        if (binding.source && this.holdsArgument(binding.source)) this.names.add(binding.local);
      } else if (this.names.has(binding.list)) for (const part of binding.parts) this.names.add(part);
    }
  }

  private pass(args: readonly Expression[], routine: Block): void {
    const added = routine.takes.filter((parameter, i) => !this.names.has(parameter) && this.holdsArgument(args[i]));
    for (const parameter of added) this.names.add(parameter);
    if (added.length > 0) this.follow(routine);
  }

  private holdsArgument(node: Expression): boolean {
    if (node.is === "local") return this.names.has(node.local);
    if (node.is === "call") return this.passesThrough(node);
    if (node.is === "loop") for (const clause of node.clauses) this.loopOver(clause);
    return operandsPassedOn(node).some((operand) => this.holdsArgument(operand));
  }

  /** Whether a rule that is given an argument, as in `twice(bid)`, makes its result from it. */
  private passesThrough({ rule, args }: ExpressionOf<"call">): boolean {
    const given = parametersOf(rule).filter((_, i) => this.holdsArgument(args[i]));
    for (const parameter of given) this.names.add(parameter);
    if (given.length === 0 || !rule.body) return false;
    // Rules may call one another many times over, so each is followed once.
    const passes = this.rules.get(rule) ?? this.holdsArgument(rule.body);
    this.rules.set(rule, passes);
    return passes;
  }

  /** `card.chosen = true`, `board[cell] += 1` and `spot = doors[n]` store an argument as the place that it picks. */
  private marksArgument({ target, value }: StatementOf<"assign">): boolean {
    if (value.is === "item" && this.holdsArgument(value.index)) return true;
    const isMark = target.is === "item" || value.is === "literal";
    return isMark && operandsOf(target).some((place) => this.holdsArgument(place));
  }
}

export function checkSecretActions({ problems }: Context, { commands, secrets, seats }: Model): void {
  if (!seats || seats.values.length < 2) return;
  for (const action of commands.filter(({ isSecret }) => isSecret)) {
    for (const effect of new ArgumentFlow(action).effects) {
      const stored = storedChangedBy(effect);
      if (!stored || secrets.has(stored)) continue;
      const [name, command] = [stored.name, action.name].map(quote);
      const message = `${command} is secret, but this puts its argument in ${name}, which every seat can see`;
      const hint = `Give ${name} a 'seen_by'. To reveal the argument, keep it in a variable that has one, and copy it from there.`;
      problems.error("public-secret", placeOf(effect.at), message, hint);
    }
  }
}
