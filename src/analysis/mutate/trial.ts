/** A scenario that passes, as something to try mutants against. */

import { BOOL } from "../../model/types.js";
import { bodyOf, calleeOf, nodesReachedFrom } from "../../model/walk.js";
import type { Game } from "../../play/game.js";
import type { Probe } from "../../runtime/probe.js";
import { firstDifference } from "../../scenario/diff.js";
import { Run } from "../../scenario/run.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Mutant, mutantIn } from "./mutant.js";

export class Trial {
  /** The bots that choose its commands. */
  readonly bots: readonly string[];
  private readonly transcript: readonly string[];
  private readonly gates = new Set<unknown>();
  /** The scenario without its `expect`s, each of which must be compiled for each mutant. */
  private readonly commandsOnly: Scenario | undefined;

  constructor(
    private readonly scenario: Scenario,
    readonly game: Game,
  ) {
    const { steps, transcript } = scenario;
    const probe: Probe<unknown> = {
      start() {},
      enter: ({ at, expression }) => this.gates.add(at).add(expression),
      leave() {},
    };
    this.transcript = new Run(scenario, game, { probe }).transcript;
    this.bots = steps.flatMap(({ bot, by }) => bot?.text ?? by ?? []);
    // No probe watches an `expect`.
    const expected = steps.flatMap(({ expect }) => expect.map((written) => game.formula(written, BOOL)));
    for (const callee of nodesReachedFrom(expected).flatMap((node) => calleeOf(node) ?? []))
      for (const body of bodyOf(callee)) this.gates.add(body);
    if (expected.length > 0 && transcript !== "none")
      this.commandsOnly = { ...scenario, steps: steps.map((step) => ({ ...step, expect: [] })) };
  }

  /** A bot lists its moves with no probe watching, so it may reach anything. */
  reaches(mutant: Mutant): boolean {
    const own = mutantIn(this.game, mutant);
    if (!own) return false;
    return this.bots.length > 0 || (own.gates?.some((gate) => this.gates.has(gate)) ?? !own.bots);
  }

  /** Whether the scenario fails on a changed game. */
  failsOn(changed: Game): boolean {
    const fails = (scenario: Scenario): boolean => {
      const run = new Run(scenario, changed);
      const isCompared = scenario.transcript === "golden";
      return run.failures.length > 0 || (isCompared && firstDifference(this.transcript, run.transcript) !== undefined);
    };
    return (this.commandsOnly !== undefined && fails(this.commandsOnly)) || fails(this.scenario);
  }
}
