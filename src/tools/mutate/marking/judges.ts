/** Judges mutants on the fuzzer's games as `mark` would judge programs. */
import type { Value } from "../../../engine/model/types.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Engine } from "../../../engine/play/engine.js";
import { memoize } from "../../../engine/problems/memoize.js";
import { watchedChance } from "../../../engine/runtime/chance.js";
import type { Recording } from "../fuzzer/plan.js";
import { commandIn, type PlanRunner, workOf } from "../fuzzer/plan-runner.js";
import type { Judge } from "../fuzzer/witness-search.js";
import { type Mutant, mutatedGame } from "../mutant.js";
import { type Exercise, MarkedProgram, withoutChecks } from "./marked-program.js";

/**
 * Returns a function that makes a mutant's judge. That finds no difference in a game with an edited start, since a
 * program cannot be given one. `runner` plays the original game.
 */
export function markingJudges(original: CompiledGame, runner: PlanRunner): (mutant: Mutant) => Judge | undefined {
  const game = withoutChecks(original);
  const right = new MarkedProgram(game);
  const exerciseOf = memoize(({ plan, replies }: Recording): Exercise => {
    const draws: Value[] = [];
    const watch = ({ hooks }: Engine): void => {
      hooks.chance = watchedChance(hooks.chance, (result) => draws.push(structuredClone(result)));
    };
    runner.record(plan, { step: 0, start: (_, engine) => watch(engine), leave() {} });
    return right.exerciseFor({ commands: replies.slice(1).map(commandIn), draws });
  }, new WeakMap());
  return (mutant) => {
    const changed = mutatedGame(game, mutant);
    if (!changed) return undefined;
    const program = new MarkedProgram(changed);
    return {
      engine: program.engine,
      divergence: (recording) =>
        recording.plan.start.size === 0 ? program.wrongFrom(exerciseOf(recording)) : undefined,
      get work() {
        return workOf(program.steps, program.engine);
      },
    };
  };
}
