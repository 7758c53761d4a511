import { type Definition, Merger } from "../content/definition.js";
import { type Mapping, scalarAt } from "../content/nodes.js";
import type { Setting } from "../content/settings.js";
import { Compiler, type Mode } from "../formula/code.js";
import type { Term } from "../formula/term.js";
import { aType, BOOL, isNumeric, type Type } from "../formula/types.js";
import type { Problem } from "../problems/problem.js";
import { contentError, Problems } from "../problems/problems.js";
import type { Written } from "../problems/written.js";
import { Context } from "./check/context.js";
import { checkFormula, noDraws } from "./check/formulas.js";
import { checkRulebook, type Rulebook } from "./check/rulebook.js";
import { Program } from "./program.js";

/** A checked game. Any number of matches can share it. */
export class Game {
  readonly title: string;
  readonly rules: Rulebook;
  readonly warnings: readonly Problem[];
  /** The program that says everything and has no probe. */
  readonly plain: Program;
  private readonly programs = new WeakMap<object, Program>();

  /** Throws a ContentError with what is wrong, and with what `problems` already holds. */
  constructor(
    readonly definition: Definition,
    problems: Problems = new Problems(),
  ) {
    const context = new Context(definition.root, problems);
    try {
      this.rules = checkRulebook(context);
      problems.throwIfAny();
      this.plain = new Program(this.rules, new Compiler(this.rules.layout));
    } catch (error) {
      // Formulas and chains of rules are each within their limits here, but together too deep for the stack.
      if (error instanceof RangeError && /stack/i.test(error.message)) {
        const at = context.calls.innermost?.at ?? definition.root;
        problems.error("limit", at, "these rules are nested too deeply", "Make the chain of rules shorter.");
        problems.throwIfAny();
      }
      throw error;
    }
    this.title = scalarAt(definition.root, "title")?.text ?? "";
    this.warnings = problems.list();
  }

  /** The same rules compiled for another mode, once for each mode object. */
  program(mode: Mode | undefined): Program {
    if (!mode) return this.plain;
    const program = this.programs.get(mode) ?? new Program(this.rules, new Compiler(this.rules.layout, mode));
    this.programs.set(mode, program);
    return program;
  }

  /** Checks a formula that only looks at the game. It gives nothing if it reported a problem. */
  check(written: Written, problems: Problems, type?: Type): Term | undefined {
    const where = "a formula that only looks at the game";
    return problems.attempt(() => noDraws(checkFormula(this.rules.checker, written, type), where));
  }

  /** Like `check`, but it throws a ContentError. */
  formula(written: Written, type?: Type): Term {
    const problems = new Problems();
    const term = this.check(written, problems, type);
    problems.throwIfAny();
    return term as Term;
  }

  /** Like `formula`, for a number, or a bool that counts as 0 or 1. */
  measure(at: Written): Term {
    const term = this.formula(at);
    if (isNumeric(term.type) || term.type === BOOL) return term;
    throw contentError({
      code: "wrong-type",
      at,
      message: `this is ${aType(term.type)}, where a number or a bool is needed`,
    });
  }

  /** This game with other starts for some variables, and the mods that say so. */
  with(settings: readonly Setting[]): { game: Game; mods: Mapping[] } {
    if (settings.length === 0) return { game: this, mods: [] };
    const problems = new Problems();
    const merger = new Merger(problems, undefined, this.definition);
    const mods = settings.flatMap((setting) => merger.addSetting(setting) ?? []);
    return { game: new Game(merger.finish(), problems), mods };
  }
}
