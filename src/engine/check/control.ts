/** The closures of `let`, `if` and `for`. */
import { computed, read } from "../../formula/code.js";
import type { Cell } from "../../formula/layout.js";
import { compileTest, type Term } from "../../formula/term.js";
import type { Value } from "../../formula/types.js";
import type { Place } from "../../problems/place.js";
import { type Effect, effect, NO_STEP } from "./effect.js";

export function letEffect(cell: Cell, term: Term, at: Place): Effect {
  return effect([term], (compiler) => {
    const plain = compiler.code(term);
    const site = { is: "let", label: cell.name, at, term } as const;
    const code = compiler.mode.probe ? computed(compiler.watch(() => site, plain.run)) : plain;
    const { slot } = cell;
    return (machine) => {
      machine.slots[slot] = read(machine, code);
    };
  });
}

/** `then` if the test holds, and else `otherwise`. */
export function guarded(test: Term, label: string, then: Effect, otherwise?: Effect): Effect {
  return effect([test, then, otherwise], (compiler) => {
    const holds = compileTest(compiler, test, label);
    const [yes, no] = [then.compile(compiler), otherwise?.compile(compiler)];
    return (machine) => {
      if (holds(machine)) yes(machine);
      else if (no !== undefined) no(machine);
    };
  });
}

export function loopEffect(
  cell: Cell,
  source: Term,
  test: Term | undefined,
  body: Effect,
  empty: Effect | undefined,
): Effect {
  return effect([source, test, body, empty], (compiler) => {
    const list = compiler.code(source);
    const passes = test && compileTest(compiler, test, "for", [cell]);
    const step = body.compile(compiler);
    const ifNone = empty?.compile(compiler) ?? NO_STEP;
    const { slot } = cell;
    const { at } = source;
    return (machine) => {
      const items = read<Value[]>(machine, list);
      let ran = false;
      for (let i = 0; i < items.length; i++) {
        machine.spend(1, at);
        machine.slots[slot] = items[i];
        if (passes !== undefined && !passes(machine)) continue;
        ran = true;
        if (step !== NO_STEP) step(machine);
      }
      if (!ran && ifNone !== NO_STEP) ifNone(machine);
    };
  });
}
