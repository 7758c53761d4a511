/** Judges mutants on the fuzzer's games as `mark` would judge programs. */
import type { Value } from "../../../engine/model/types.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Recording } from "../fuzzer/plan.js";
import { commandIn, type PlanRunner, workOf } from "../fuzzer/plan-runner.js";
import type { Judge } from "../fuzzer/witness-search.js";
import { type Mutant, mutatedGame } from "../mutant.js";
import { workLimitAfter } from "../work-limit.js";
import { logDraws } from "./draws.js";
import { type Exercise, MarkedProgram, withoutChecks } from "./marked-program.js";

export class Marker {
  private readonly game: CompiledGame;
  private readonly right: MarkedProgram;
  private readonly exercises = new WeakMap<Recording, Exercise>();

  /** `runner` plays the original game. */
  constructor(
    game: CompiledGame,
    private readonly runner: PlanRunner,
  ) {
    this.game = withoutChecks(game);
    this.right = new MarkedProgram(this.game);
  }

  /** The judge finds no difference in a game with an edited start, since a program cannot be given one. */
  judgeOf(mutant: Mutant): Judge | undefined {
    const changed = mutatedGame(this.game, mutant);
    if (!changed) return undefined;
    const program = new MarkedProgram(changed);
    return {
      divergence: (recording) =>
        recording.plan.start.size === 0 ? program.wrongFrom(this.exerciseOf(recording)) : undefined,
      get work() {
        return workOf(program.steps, program.engine);
      },
    };
  }

  private exerciseOf(recording: Recording): Exercise {
    const known = this.exercises.get(recording);
    if (known) return known;
    const { plan, replies, work } = recording;
    const draws: Value[] = [];
    this.runner.record(plan, { step: 0, start: (_, engine) => logDraws(engine, draws), leave() {} });
    const commands = replies.slice(1).map(commandIn);
    const exercise = this.right.exerciseFor({ commands, draws, workLimit: workLimitAfter(work) });
    this.exercises.set(recording, exercise);
    return exercise;
  }
}
