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

export function inSequence(all: readonly Step[]): Step {
  const steps = all.filter((step) => step !== NO_STEP);
  const [a = NO_STEP, b, c] = steps;
  if (steps.length < 2) return a;
  if (steps.length > 3) {
    return (machine) => {
      for (let i = 0; i < steps.length; i++) steps[i](machine);
    };
  }
  return (machine) => {
    a(machine);
    b(machine);
    if (c !== undefined) c(machine);
  };
}

export function sequence(effects: readonly Effect[]): Effect {
  return effect(effects, (compiler) => inSequence(effects.map((one) => one.compile(compiler))));
}

/** An effect that probes can see. */
export function watched(inner: Effect, site: () => Site): Effect {
  return { ...inner, compile: (compiler) => compiler.watch(site, inner.compile(compiler)) };
}
