/**
 * The tools explore a game on a quiet engine, which prints nothing and keeps no history. When one of them finds a
 * fault or a solution, it plays the same commands again here, in a full match. That gives a transcript, or a fault
 * with the values that its formula read.
 */
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { type MatchOptions, MatchRunner } from "../../engine/play/match-runner.js";
import { Fault } from "../../engine/problems/fault.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { ScriptStep } from "../../engine/scenario/write.js";
import type { Work } from "../common/work.js";

export class Replay {
  /** The match as it stands, or the fault that ended it. */
  result: MatchRunner | Fault;
  /** There is none if the opening faulted. */
  readonly match: MatchRunner | undefined;
  /** The commands that the game accepted, each with the seat that sent it. */
  readonly accepted: ScriptStep[] = [];
  /** The step that was begun last, which after a fault is the one that met it. A script sets it for steps of its own. */
  lastStep: ScriptStep | undefined;
  /** The number of characters that the commands have printed. */
  printed = 0;

  /** Plays the opening. */
  constructor(game: CompiledGame, options: MatchOptions) {
    try {
      this.match = new MatchRunner(game, options);
      this.result = this.match;
    } catch (error) {
      this.result = this.faultOf(error);
    }
  }

  /**
   * Sends each command that the script yields, until the script ends or a rule faults. The script may use the match
   * between commands, as to evaluate a metric. It yields undefined to let the work pause, as while a bot thinks.
   */
  *play(script: (match: MatchRunner) => Iterable<string | undefined>): Work<MatchRunner | Fault> {
    const { match } = this;
    if (!match) return this.result;
    try {
      for (const command of script(match)) {
        if (command !== undefined) this.send(match, command);
        yield;
      }
    } catch (error) {
      this.result = this.faultOf(error);
    }
    return this.result;
  }

  private send(match: MatchRunner, command: string): void {
    this.lastStep = { as: match.turn === undefined ? undefined : match.game.seatNames[match.turn], command };
    const { refused, lines } = match.send(command);
    if (!refused) this.accepted.push(this.lastStep);
    for (const line of lines) this.printed += line.length + 1;
  }

  /** The match throws Faults, but a script that uses the engine directly meets bare RuleErrors. */
  private faultOf(error: unknown): Fault {
    if (error instanceof RuleError) return new Fault(error, this.match?.valuesIn(error.involved) ?? [], null);
    if (error instanceof Fault) return error;
    throw error;
  }
}
