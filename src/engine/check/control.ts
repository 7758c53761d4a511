/** The closures of `let`, `if` and `for`. */
import { holds, read } from "../../formula/code.js";
import type { Cell } from "../../formula/layout.js";
import { compileTest, type Term } from "../../formula/term.js";
import type { Value } from "../../formula/types.js";
import type { Place } from "../../problems/place.js";
import { type Effect, effect, inSequence, NO_STEP } from "./effect.js";

export function letEffect(cell: Cell, term: Term, at: Place): Effect {
  return effect([term], (compiler) => {
    const code = compiler.watched(() => ({ is: "let", label: cell.name, at, term }), compiler.code(term));
    const { slot } = cell;
    return (machine) => {
      machine.slots[slot] = read(machine, code);
    };
  });
}

/** `then` if the test holds, and else `otherwise`. */
export function guarded(test: Term, label: string, then: Effect, otherwise?: Effect): Effect {
  return effect([test, then, otherwise], (compiler) => {
    const code = compileTest(compiler, test, label);
    const { known, harmless } = code;
    const [yes, no] = [then.compile(compiler), otherwise?.compile(compiler) ?? NO_STEP];
    if (known !== undefined || (harmless && yes === no)) return known ? yes : no;
    return (machine) => {
      if (holds(machine, code)) yes(machine);
      else if (no !== NO_STEP) no(machine);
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
    const turns =
      !empty && compiler.unrolled(cell, list, () => (test ? guarded(test, "for", body) : body).compile(compiler));
    if (turns) return inSequence(turns);
    const passes = test && compiler.repeated(() => compileTest(compiler, test, "for", [cell])).run;
    const step = compiler.repeated(() => body.compile(compiler));
    const ifNone = empty?.compile(compiler) ?? NO_STEP;
    const { slot } = cell;
    const { at } = source;
    return (machine) => {
      const items = read<Value[]>(machine, list);
      let ran = false;
      for (let i = 0; i < items.length; i++) {
        machine.spend(1, at);
        machine.slots[slot] = items[i];
        if (passes !== undefined && passes(machine) === false) continue;
        ran = true;
        if (step !== NO_STEP) step(machine);
      }
      if (!ran && ifNone !== NO_STEP) ifNone(machine);
    };
  });
}
