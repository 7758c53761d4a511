/** Mutates actions, views and routines: their arguments, refusals, outcomes and triggers. */
import type { Parameter } from "../../../engine/model/expression.js";
import type { Case, Command, WrittenBounds } from "../../../engine/model/model.js";
import type { Block, Trigger } from "../../../engine/model/statement.js";
import { INT } from "../../../engine/model/types.js";
import type { Edit } from "../rewrite.js";
import { type MutationContext, offerEdit, offerSwap, pairsIn, swapped, without } from "./change.js";
import { changeBranch, changeEffects, interact } from "./effects.js";
import { changeChoices, changeFormula } from "./formulas.js";

/** Mutates a list of refusals or endings. It leaves each one out, mutates its contents, and swaps pairs. */
export function changeCases(context: MutationContext, cases: readonly Case[], noun: string): void {
  for (const [i, one] of cases.entries()) {
    const { key, name, test } = one;
    const tested = { ...context, part: context.part || `${noun} ${name}`, gate: test };
    offerEdit({ ...tested, gate: key }, key, `${noun} ${name}`, "", [cases, without(cases, i)]);
    changeFormula(tested, test, undefined, true);
    changeBranch(tested, one);
  }
  for (const [i, j] of pairsIn(cases)) {
    const { key, name } = cases[i];
    const tested = { ...context, part: context.part || `${noun} ${name}`, gate: cases[i].test };
    offerSwap(tested, key, name, cases[j].name, [cases, swapped(cases, i, j)]);
  }
}

function changeBounds(context: MutationContext, parameter: Parameter): void {
  const bounds: WrittenBounds | undefined = parameter.bounds;
  if (!bounds || parameter.type !== INT) return;
  for (const [end, at] of [["min", bounds.minAt] as const, ["max", bounds.maxAt] as const]) {
    if (!at) continue;
    for (const value of [bounds[end] + 1, bounds[end] - 1]) {
      const other = { ...bounds, [end]: value };
      if (other.min > other.max) continue;
      offerEdit(context, at, String(bounds[end]), String(value), [parameter, { ...parameter, bounds: other }]);
    }
  }
}

function changeArguments(outer: MutationContext, takes: readonly Parameter[]): void {
  for (const [i, parameter] of takes.entries()) {
    const { from, test, say, some } = parameter;
    const context = { ...outer, locals: takes.slice(0, i), gate: undefined };
    changeBounds(context, parameter);
    if (from) changeChoices({ ...context, gate: from }, from);
    if (test) changeFormula({ ...context, gate: test }, test);
    for (const formula of [say, some?.atLeast, some?.atMost]) if (formula) changeFormula(context, formula);
  }
}

function eventsText({ name, outcomes }: Block, indexes: readonly number[]): string {
  const events = indexes.map((i) => `${name}.${outcomes[i].name}`);
  return `after: ${events.length === outcomes.length ? name : events.length === 1 ? events[0] : `[${events.join(", ")}]`}`;
}

function changeTrigger(outer: MutationContext, block: Block, trigger: Trigger): void {
  const { key, outcomes, test } = trigger;
  // A trigger sees only the names that all of its events have, so no other name is put in it.
  const context = { ...outer, part: `trigger ${key.text}`, locals: [] };
  const was = eventsText(block, outcomes);
  const { triggers } = block;
  offerEdit(context, key, was, "", [triggers, triggers.filter((other) => other !== trigger)]);
  for (const i of block.outcomes.keys()) {
    const others = [...block.outcomes.keys()].filter((j) => outcomes.includes(j) !== (i === j));
    if (others.length === 0) continue;
    offerEdit(context, key, was, eventsText(block, others), [trigger, { ...trigger, outcomes: others }]);
  }
  if (test) changeFormula({ ...context, gate: test }, test);
  changeBranch(context, trigger);
}

function changeOrders(context: MutationContext, block: Block): void {
  const { outcomes, triggers } = block;
  for (const [i, j] of pairsIn(outcomes.slice(0, -1))) {
    const follow = (index: number): number => (index === i ? j : index === j ? i : index);
    const moved = triggers.map((trigger): Edit => [trigger, { ...trigger, outcomes: trigger.outcomes.map(follow) }]);
    const [a, b] = [outcomes[i], outcomes[j]];
    offerSwap(context, a.key, a.name, b.name, [outcomes, swapped(outcomes, i, j)], ...moved);
  }
  for (const [i, j] of pairsIn(triggers)) {
    const [a, b] = [triggers[i], triggers[j]];
    if (!a.outcomes.some((outcome) => b.outcomes.includes(outcome))) continue;
    if (!a.test && !b.test && !interact(a.statements, b.statements)) continue;
    const inTrigger = { ...context, part: `trigger ${a.key.text}` };
    offerSwap(inTrigger, a.key, a.key.text, b.key.text, [triggers, swapped(triggers, i, j)]);
  }
}

export function changeBlock(outer: MutationContext, block: Block): void {
  const { role, name, key, takes } = block;
  const part = role === "opening" ? "the opening" : `${role} ${name}`;
  const context = changeEffects({ ...outer, part, locals: takes, gate: key }, block.statements);
  for (const outcome of block.outcomes) {
    if (outcome.test) changeFormula({ ...context, gate: outcome.test }, outcome.test);
    changeBranch(context, outcome);
  }
  for (const trigger of block.triggers) changeTrigger(context, block, trigger);
  changeOrders(context, block);
}

export function changeCommand(outer: MutationContext, command: Command): void {
  const { role, name, takes, auto } = command;
  const context = { ...outer, part: `${role} ${name}`, locals: takes };
  changeArguments(context, takes);
  changeCases(context, command.refusals, "refusal");
  if (auto) changeFormula({ ...context, gate: auto }, auto);
  changeBlock(context, command);
}
