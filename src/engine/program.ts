/** A game's rules as closures, compiled for one mode. */
import type { Code, Compiler, Run } from "../formula/code.js";
import { compileTest, type Term } from "../formula/term.js";
import { compileBlock } from "./check/block.js";
import { type Command, commandKey } from "./check/commands.js";
import type { Step } from "./check/effect.js";
import type { Ending, Invariant } from "./check/endings.js";
import { compileRule } from "./check/rule-calls.js";
import type { Rulebook } from "./check/rulebook.js";
import type { Machine } from "./machine.js";
import { listMoves, type Move } from "./moves.js";

export interface CompiledCommand {
  readonly command: Command;
  /** The slots of its arguments. */
  readonly slots: readonly number[];
  readonly refusals: ReadonlyArray<{ readonly name: string; readonly holds: Run<boolean>; readonly say: Step }>;
  /** Gives the index of the outcome. */
  readonly run: (machine: Machine) => number;
}

export class Program {
  /** Those that a player can send, by `commandKey`. */
  readonly commands = new Map<string, CompiledCommand>();
  readonly automatic: Array<{ readonly test: Term; readonly due: Run<boolean>; readonly run: Step }> = [];
  readonly opening: Step;
  readonly invariants: ReadonlyArray<{ readonly invariant: Invariant; readonly holds: Run<boolean> }>;
  readonly endings: ReadonlyArray<{
    readonly ending: Ending;
    readonly holds: Run<boolean>;
    readonly winner: Code | undefined;
    readonly run: Step;
  }>;
  private listed: readonly Move[] | undefined;

  constructor(
    readonly rules: Rulebook,
    readonly compiler: Compiler,
  ) {
    // A probe learns of each part as it is compiled, so those that nothing calls are compiled too.
    for (const rule of rules.rules) compileRule(compiler, rule);
    for (const routine of rules.routines) compileBlock(compiler, routine);
    for (const command of rules.commands) {
      const { name, auto, takes } = command;
      const run = compileBlock(compiler, command);
      const refusals = command.refusals.map((refusal) => ({
        name: refusal.name,
        holds: compileTest(compiler, refusal.test, `refusal ${refusal.name}`),
        say: refusal.say.compile(compiler),
      }));
      if (auto) this.automatic.push({ test: auto, due: compileTest(compiler, auto, `auto ${name}`), run });
      else this.commands.set(commandKey(name), { command, slots: takes.map(({ slot }) => slot), refusals, run });
    }
    this.opening = compileBlock(compiler, rules.opening);
    this.invariants = rules.invariants.map((invariant) => ({
      invariant,
      holds: compileTest(compiler, invariant.test, `invariant ${invariant.name}`),
    }));
    this.endings = rules.endings.map((ending) => ({
      ending,
      holds: compileTest(compiler, ending.test, `ending ${ending.name}`),
      winner: ending.winner && compiler.code(ending.winner),
      run: ending.effect.compile(compiler),
    }));
  }

  /** Every action with every choice of arguments. It throws a Fault if there are too many. */
  get moves(): readonly Move[] {
    this.listed ??= listMoves([...this.commands.values()].filter(({ command }) => !command.isView));
    return this.listed;
  }
}
