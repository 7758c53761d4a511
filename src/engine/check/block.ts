/** The one kind of block that actions, routines, views and the opening all are, and its closure. */
import { type Compiler, holds } from "../../formula/code.js";
import { compileTest, type Term } from "../../formula/term.js";
import type { Place } from "../../problems/place.js";
import type { Parameter } from "./declarations.js";
import { type Effect, inSequence, type Step, type Traits } from "./effect.js";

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

/** The closure takes the arguments to be in their cells. Of several outcomes, it leaves the index in the machine. */
export function compileBlock(compiler: Compiler, { name, at, takes, body, outcomes }: Block): Step {
  const tests = outcomes.flatMap(({ test, name: outcome }) =>
    test ? [compileTest(compiler, test, `outcome ${outcome}`)] : [],
  );
  const steps = outcomes.map(({ effect }) => effect.compile(compiler));
  const { id } = outcomes[0];
  const choose: Step = (machine) => {
    let i = 0;
    while (i < tests.length && !holds(machine, tests[i])) i++;
    machine.counts[id + i]++;
    steps[i](machine);
    machine.outcome = i;
  };
  const whole =
    tests.length > 0
      ? inSequence([body.compile(compiler), choose])
      : inSequence([body.compile(compiler), steps[0]], [id]);
  return compiler.watch(() => ({ is: "call", label: name, at, cells: takes }), whole);
}

/** The one closure for any arguments. */
export function sharedBlock(compiler: Compiler, block: Block): Step {
  return compiler.once(block, () => compileBlock(compiler, block));
}
