/** A game's rules as closures, compiled for one mode. */
import type { Code, Compiler } from "../formula/code.js";
import { until } from "../formula/logic.js";
import { compileTest, type Term } from "../formula/term.js";
import { compileBlock, sharedBlock } from "./check/block.js";
import { type Command, commandKey } from "./check/commands.js";
import type { Step } from "./check/effect.js";
import type { Ending, Invariant } from "./check/endings.js";
import { compileRule } from "./check/rule-calls.js";
import type { Rulebook } from "./check/rulebook.js";
import type { Machine } from "./machine.js";
import { type ListedMove, listMoves, type Move } from "./moves.js";

export interface CompiledCommand {
  readonly command: Command;
  /** The slots for its arguments. There are none if it was compiled for one move's arguments alone. */
  readonly slots: readonly number[];
  /** For each of the command's refusals, its test, and what it says. */
  readonly refusals: readonly Code[];
  readonly excuses: readonly Step[];
  readonly run: Step;
}

export class Program {
  /** Those that a player can send, by `commandKey`. */
  readonly commands = new Map<string, CompiledCommand>();
  readonly automatic: Array<{ readonly test: Term; readonly due: Code; readonly run: Step }> = [];
  readonly opening: Step;
  readonly invariants: ReadonlyArray<{ readonly invariant: Invariant; readonly holds: Code }>;
  readonly endings: ReadonlyArray<{
    readonly ending: Ending;
    readonly holds: Code;
    readonly winner: Code | undefined;
    readonly run: Step;
  }>;
  private listed: readonly ListedMove[] | undefined;

  constructor(
    readonly rules: Rulebook,
    readonly compiler: Compiler,
  ) {
    // These go first, so that what the compiler has read by then is what they read.
    this.invariants = rules.invariants.map((invariant) => ({
      invariant,
      holds: compileTest(compiler, invariant.test, `invariant ${invariant.name}`),
    }));
    compiler.guarded = new Set(compiler.inputs);
    // A probe learns of each part as it is compiled, so those that nothing calls are compiled too.
    for (const rule of compiler.mode.probe ? rules.rules : []) compileRule(compiler, rule);
    for (const routine of compiler.mode.probe ? rules.routines : []) sharedBlock(compiler, routine);
    for (const command of rules.commands) {
      const { name, auto, takes, isView } = command;
      if (isView && compiler.mode.quiet) continue;
      const compiled = this.compile(
        command,
        takes.map(({ slot }) => slot),
      );
      if (auto)
        this.automatic.push({ test: auto, due: compileTest(compiler, auto, `auto ${name}`), run: compiled.run });
      else this.commands.set(commandKey(name), compiled);
    }
    this.opening = compileBlock(compiler, rules.opening);
    this.endings = rules.endings.map((ending) => ({
      ending,
      holds: compileTest(compiler, ending.test, `ending ${ending.name}`),
      winner: ending.winner && compiler.code(ending.winner),
      run: ending.effect.compile(compiler),
    }));
  }

  /** Every action with every choice of arguments. It throws a Fault if there are too many. */
  get moves(): readonly ListedMove[] {
    const actions = (): CompiledCommand[] => [...this.commands.values()].filter(({ command }) => !command.isView);
    this.listed ??= listMoves(actions()).map((move, id) => this.list(move, id));
    return this.listed;
  }

  private list(move: Move, id: number): ListedMove {
    const { compiler } = this;
    const { args } = move;
    const { command, refusals } = move.compiled;
    if (!compiler.specialises) {
      const isRefused = refusals.length > 0 ? (machine: Machine): boolean => machine.refusalOf(move) >= 0 : undefined;
      return { compiled: move.compiled, args, id, isRefused };
    }
    const compiled =
      args.length > 0 ? compiler.assuming(command.takes, args, () => this.compile(command, [])) : move.compiled;
    const refused = until(compiler, true, compiled.refusals);
    return { compiled, args, id, isRefused: refused.known === false ? undefined : refused.run };
  }

  private compile(command: Command, slots: readonly number[]): CompiledCommand {
    const { compiler } = this;
    const refusals = command.refusals.map(({ name, test }) => compileTest(compiler, test, `refusal ${name}`));
    const excuses = command.refusals.map(({ say }) => say.compile(compiler));
    return { command, slots, refusals, excuses, run: compileBlock(compiler, command) };
  }
}
