/** The one kind of block that actions, routines, views and the opening all are, and its closure. */
import type { Compiler } from "../../formula/code.js";
import { compileTest, type Term } from "../../formula/term.js";
import type { Place } from "../../problems/place.js";
import type { Machine } from "../machine.js";
import type { Parameter } from "./declarations.js";
import { type Effect, NO_STEP, type Traits } from "./effect.js";

export interface Outcome {
  readonly name: string;
  /** Its place among all the game's outcomes, by which they are counted. */
  readonly id: number;
  readonly test?: Term;
  /** Its own effects, then the triggers that follow it. */
  readonly effect: Effect;
}

export interface Block extends Traits {
  readonly name: string;
  readonly at: Place;
  readonly takes: readonly Parameter[];
  /** `let`, `do` and `say`. */
  readonly body: Effect;
  /** The last has no test. */
  readonly outcomes: readonly Outcome[];
}

/** The closure takes the arguments to be in their cells, and gives the index of the outcome. */
export function compileBlock(compiler: Compiler, block: Block): (machine: Machine) => number {
  return compiler.once(block, () => {
    const { name, at, takes, outcomes } = block;
    const body = block.body.compile(compiler);
    const tests = outcomes.flatMap(({ test, name: outcome }) =>
      test ? [compileTest(compiler, test, `outcome ${outcome}`)] : [],
    );
    const steps = outcomes.map(({ effect }) => effect.compile(compiler));
    const firstId = outcomes[0].id;
    return compiler.watch(
      () => ({ is: "call", label: name, at, cells: takes }),
      (machine: Machine) => {
        if (body !== NO_STEP) body(machine);
        let i = 0;
        while (i < tests.length && !tests[i](machine)) i++;
        machine.counts[firstId + i]++;
        if (steps[i] !== NO_STEP) steps[i](machine);
        return i;
      },
    );
  });
}
