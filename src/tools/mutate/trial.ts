/** A scenario that passes on the original game, and so can be run on mutants. */

import { BOOL, type Value } from "../../engine/model/types.js";
import { bodyOf, calleeOf, nodesReachedFrom } from "../../engine/model/walk.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { Engine } from "../../engine/play/engine.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import type { Probe } from "../../engine/runtime/probe.js";
import { firstDifference } from "../../engine/scenario/diff.js";
import { Run } from "../../engine/scenario/run.js";
import type { Scenario } from "../../engine/scenario/scenario.js";
import type { Work } from "../common/work.js";
import { type Exercise, MarkedProgram, withoutChecks } from "./marking/marked-program.js";
import { type Mutant, mutantIn } from "./mutant.js";

export class Trial {
  /** The bots that choose its commands. */
  readonly bots: readonly string[];
  private transcript: readonly string[] = [];
  /** It is set if mutants are judged as `mark` judges programs. */
  private exercise: Exercise | undefined;
  /** The places in the rules that the scenario reaches. See `Mutant.gates`. */
  private readonly gates = new Set<unknown>();
  /** The scenario without its `expect`s. It is run first, since an `expect` must be compiled again for each mutant. */
  private readonly commandsOnly: Scenario | undefined;

  private constructor(
    private readonly scenario: Scenario,
    readonly game: CompiledGame,
  ) {
    const { steps, transcript } = scenario;
    this.bots = steps.flatMap(({ bot, by }) => bot?.text ?? by ?? []);
    // The probe does not see an `expect`, so all the rules that one calls count as reached.
    const expected = steps.flatMap(({ expect }) => expect.map((written) => game.formula(written, BOOL)));
    for (const callee of nodesReachedFrom(expected).flatMap((node) => calleeOf(node) ?? []))
      for (const body of bodyOf(callee)) this.gates.add(body);
    if (expected.length > 0 && transcript !== "none")
      this.commandsOnly = { ...scenario, steps: steps.map((step) => ({ ...step, expect: [] })) };
  }

  /**
   * Plays the scenario on the unchanged game, to learn what it says and which rules it reaches. If it is for marking,
   * it need not pass, but it must not fault.
   */
  static *of(scenario: Scenario, game: CompiledGame, isForMarking = false): Work<Trial> {
    const trial = new Trial(scenario, isForMarking ? withoutChecks(game) : game);
    const draws: Value[] = [];
    const probe: Probe<Engine> = {
      start() {},
      enter: ({ at, expression }) => trial.gates.add(at).add(expression),
      leave() {},
    };
    const onDraw = isForMarking ? (result: Value) => draws.push(structuredClone(result)) : undefined;
    const run = new Run(scenario, trial.game, { probe, onDraw, isStepwise: true });
    yield* run.moves;
    const commands = run.match?.played.map(({ command }) => command) ?? [];
    trial.transcript = run.transcript;
    if (isForMarking) trial.exercise = new MarkedProgram(trial.game).exerciseFor({ commands, draws });
    return trial;
  }

  /** The probe does not see a bot list its moves, so a scenario with a bot may reach anything. */
  reaches(mutant: Mutant): boolean {
    const own = mutantIn(this.game, mutant);
    if (!own) return false;
    return this.bots.length > 0 || (own.gates?.some((gate) => this.gates.has(gate)) ?? !own.bots);
  }

  /** Whether the scenario fails on a changed game. */
  *failsOn(changed: CompiledGame): Work<boolean> {
    if (this.exercise) return new MarkedProgram(changed).wrongFrom(this.exercise) !== undefined;
    for (const scenario of [this.commandsOnly ?? [], this.scenario].flat()) {
      const run = unlessInvalid(() => new Run(scenario, changed, { isStepwise: true }));
      // A mutant of `seats` may lack a seat that the scenario names.
      if (!run) return true;
      yield* run.moves;
      if (run.failures.length > 0) return true;
      if (scenario.transcript === "golden" && firstDifference(this.transcript, run.transcript) !== undefined)
        return true;
    }
    return false;
  }
}
