/** Checked effects. Like a term, an effect knows how to become a closure. */
import type { Compiler, Site } from "../../formula/code.js";
import type { Span } from "../../problems/written.js";
import type { Machine } from "../machine.js";

export type Step = (machine: Machine) => void;

/** What a part of the rules may do that a view may not, and where. */
export interface Traits {
  readonly draws?: Span;
  readonly assigns?: Span;
}

export interface Effect extends Traits {
  compile(compiler: Compiler): Step;
}

export const NO_STEP: Step = () => {};

export function effect(parts: ReadonlyArray<Traits | undefined>, compile: Effect["compile"]): Effect {
  return {
    compile,
    draws: parts.find((part) => part?.draws)?.draws,
    assigns: parts.find((part) => part?.assigns)?.assigns,
  };
}

/** Steps to run, and the ids of outcomes to count. When an outcome is counted makes no difference. */
interface Parts {
  readonly steps: readonly Step[];
  readonly ids: readonly number[];
}

/** What each sequence is made of, so that sequences within sequences become one. */
const partsOf = new WeakMap<Step, Parts>();
const MOST_FLATTENED = 16;

export function inSequence(all: readonly Step[], counted: readonly number[] = []): Step {
  const parts = all.filter((step) => step !== NO_STEP).map((step) => partsOf.get(step) ?? { steps: [step], ids: [] });
  const steps = parts.flatMap((part) => part.steps);
  const ids = [...parts.flatMap((part) => part.ids), ...counted];
  if (steps.length < 2 && ids.length === 0) return steps[0] ?? NO_STEP;
  const whole: Step = (machine) => {
    for (let i = 0; i < ids.length; i++) machine.counts[ids[i]]++;
    for (let i = 0; i < steps.length; i++) steps[i](machine);
  };
  if (steps.length + ids.length <= MOST_FLATTENED) partsOf.set(whole, { steps, ids });
  return whole;
}

export function sequence(effects: readonly Effect[]): Effect {
  return effect(effects, (compiler) => inSequence(effects.map((one) => one.compile(compiler))));
}

/** An effect that probes can see. */
export function watched(inner: Effect, site: () => Site): Effect {
  return { ...inner, compile: (compiler) => compiler.watch(site, inner.compile(compiler)) };
}
