/** Plays a scenario, and checks all that the file itself expects. */

import type { Scalar } from "../content/nodes.js";
import type { Expression } from "../model/expression.js";
import { commandKey, isBuiltInRefusal, resultsOf, SEALED_OUTCOME } from "../model/model.js";
import { BOOL } from "../model/types.js";
import { unknownBot, unrepeatableBot } from "../play/bots/bot-names.js";
import { firstWord } from "../play/commands/split-line.js";
import type { CompiledGame } from "../play/compiled-game.js";
import type { Engine } from "../play/engine.js";
import { type MatchOptions, MatchRunner } from "../play/match-runner.js";
import type { PlayedCommand } from "../play/played-command.js";
import { seatNamed, unknownSeat } from "../play/seating.js";
import { Fault, valuesSentence } from "../problems/fault.js";
import { type Place, showPosition, textAt } from "../problems/place.js";
import { Problems } from "../problems/problems.js";
import { type SourceText, spanText } from "../problems/source-text.js";
import { suggest } from "../problems/suggest.js";
import { counted, quote } from "../problems/words.js";
import type { Roll } from "../runtime/chance.js";
import type { Probe } from "../runtime/probe.js";
import { firstDifference } from "./diff.js";
import type { Failure } from "./failure.js";
import { asWritten, replayMisread } from "./format-1.js";
import type { Scenario, Step } from "./scenario.js";
import { linesOf } from "./transcript.js";

export interface RunOptions extends Pick<MatchOptions, "onDraw"> {
  /** In place of the scenario's own. */
  readonly seed?: string;
  readonly probe?: Probe<Engine>;
  /** Wraps the opening and each command, for whoever wants to know what happened inside them. */
  readonly around?: <T>(play: () => T) => T;
  /** Leaves the playing to the caller, who goes through the run's `moves`. */
  readonly isStepwise?: boolean;
}

export class Run {
  readonly seed: string;
  /** There is none if the opening faulted. */
  match: MatchRunner | undefined;
  readonly failures: Failure[] = [];
  /** A fault ends the run, as all that follows would only echo it. */
  faulted = false;
  /** For each step that was played, the length of the transcript before it. */
  readonly starts: number[] = [];
  /** Plays the scenario, and yields after each command so that a long run can be stopped. */
  readonly moves: Generator<void, void, void>;
  /** The lines of the transcript that the file itself holds, if it does. */
  private readonly inlineLines: readonly string[];
  private readonly around: NonNullable<RunOptions["around"]>;

  /** Throws a ContentError if the scenario names a bot or a seat, or has a formula, that does not fit the game. */
  constructor(
    readonly scenario: Scenario,
    readonly game: CompiledGame,
    options: RunOptions = {},
  ) {
    const expectations = this.check();
    this.seed = options.seed ?? scenario.seed;
    this.around = options.around ?? ((play) => play());
    this.inlineLines = typeof scenario.transcript === "object" ? linesOf(scenario.transcript.text) : [];
    this.moves = this.playAll(expectations, options);
    if (!options.isStepwise) while (!this.moves.next().done);
  }

  private *playAll(expectations: readonly Expression[][], { probe, onDraw }: RunOptions): Generator<void, void, void> {
    const { scenario, game } = this;
    try {
      const match = this.around(() => new MatchRunner(game, { seed: this.seed, probe, rolls: scenario.rolls, onDraw }));
      this.match = match;
      for (const [i, step] of scenario.steps.entries()) yield* this.play(match, step, expectations[i]);
      this.starts.push(match.transcript.length);
      this.checkEnd(match);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.faulted = true;
      this.fail(
        scenario.steps[this.starts.length - 1]?.at ?? scenario.root,
        error.code === "bad-roll" ? "a roll is wrong" : "a rule faulted",
        { fault: error, cause: `a fault at ${showPosition(error)} (${error.code})` },
      );
    }
    const { transcript } = scenario;
    if (typeof transcript === "object")
      this.compare(scenario.file, asWritten(this.inlineLines, this.match), transcript);
  }

  get transcript(): readonly string[] {
    return this.match?.transcript ?? [];
  }

  /** Fails the run if its transcript is another, at the first step that differs. `inline` is one in the file. */
  compare(name: string, expected: readonly string[], inline?: Scalar): void {
    // YAML drops the blank lines at the end of a `|` text.
    const actual = inline ? withoutBlankEnd(this.transcript) : this.transcript;
    const wanted = inline ? withoutBlankEnd(expected) : expected;
    const line = this.faulted ? undefined : firstDifference(wanted, actual);
    if (line === undefined) return;
    // A line that is missing belongs to the step before the next command.
    const missing = wanted[line]?.startsWith("> ") === false && this.starts.includes(line);
    const { steps, root } = this.scenario;
    const step = this.starts.findLastIndex((start) => (missing ? start < line : start <= line)) + 1;
    const where = step > steps.length ? "after the last step" : step > 0 ? `at ${this.nameOf(step)}` : "in the opening";
    const message = `the transcript first differs ${where}, on its line ${line + 1}`;
    this.failures.push({
      at: steps[step - 1]?.at ?? root,
      step,
      message,
      cause: "the transcript differs",
      transcript: { name, expected: wanted, actual },
    });
  }

  private check(): Expression[][] {
    const problems = new Problems();
    const { steps, opponent, seat } = this.scenario;
    for (const name of [seat, ...steps.map((step) => step.as)]) {
      const report = name && unknownSeat(this.game, name);
      if (report) problems.add(report);
    }
    for (const bot of [opponent, ...steps.map((step) => step.bot)]) {
      const report = bot && (bot === opponent ? unknownBot : unrepeatableBot)(this.game.model, bot);
      if (report) problems.add(report);
    }
    const formulas = steps.map((step) =>
      step.expect.flatMap((written) => this.game.check(written, problems, BOOL) ?? []),
    );
    problems.throwIfAny();
    return formulas;
  }

  private *play(match: MatchRunner, step: Step, expectations: readonly Expression[]): Generator<void, void, void> {
    const { waiting } = match.chance;
    const before = waiting.length;
    this.starts.push(match.transcript.length);
    for (const roll of step.rolls.toReversed()) waiting.push(roll);
    const { command, bot } = step;
    if (step.as) this.checkSeat(step.as, match);
    let isSealed = false;
    if (command) {
      const send = (): PlayedCommand =>
        replayMisread(match, [step, this.scenario.steps[this.starts.length]], this.inlineLines) ??
        match.send(command.text, { by: step.by });
      const played = this.around(send);
      isSealed = played.outcome === SEALED_OUTCOME;
      this.checkOutcome(step, played);
    }
    for (let made = 0; bot && made < step.moves; made++) {
      const chosen = match.botMove(bot.text);
      if (chosen === undefined) break;
      this.around(() => match.send(chosen, { by: bot.text }));
      yield;
    }
    this.checkRolls(waiting.splice(before), isSealed);
    for (const [i, formula] of expectations.entries()) {
      if (match.evaluate(formula)) continue;
      const detail = valuesSentence(match.valuesIn([formula]));
      this.fail(step.expect[i], `expected ${spanText(formula.at)}, which is false`, { detail });
    }
    yield;
  }

  private checkSeat(as: SourceText, { turn, ending }: MatchRunner): void {
    if (turn === seatNamed(this.game, as.text)) return;
    const actual = turn === undefined ? `the game has ended in ${ending}` : `${this.game.seatNames[turn]} is`;
    this.fail(as, `expected ${as.text} to be the one to move, but ${actual}`);
  }

  private checkOutcome({ at, outcome }: Step, turn: PlayedCommand): void {
    if (outcome ? outcome.text === turn.outcome : !isBuiltInRefusal(turn.outcome)) return;
    const cause =
      turn.outcome === "unknown_command"
        ? `the game has no command ${quote(commandKey(firstWord(turn.command)[0]))}`
        : `refused as ${turn.outcome}. ${turn.hint}`;
    const refusal = isBuiltInRefusal(turn.outcome) ? { builtInRefusal: turn.outcome, cause } : {};
    if (!outcome) {
      const detail = `${turn.hint}\nIf that is meant, add 'outcome: ${turn.outcome}' to the step.`;
      this.fail(at, `the command was refused as ${turn.outcome}`, { detail, ...refusal });
      return;
    }
    const command = this.game.model.commands.find(({ name }) => name === turn.command.split(" ")[0]);
    const names = command ? resultsOf(this.game.model, command) : [];
    const isUnknown = command && !names.includes(outcome.text) && !isBuiltInRefusal(outcome.text);
    const unknown = isUnknown
      ? `${command.name} has no such outcome. ${suggest(outcome.text, names) ?? ""}`.trim()
      : undefined;
    const held = turn.outcome === SEALED_OUTCOME ? "It runs only once the last seat's command is in." : undefined;
    const said = turn.lines.length > 0 ? `The game said: ${turn.lines[0]}` : undefined;
    this.fail(outcome, `expected the outcome ${outcome.text}, but it was ${turn.outcome}`, {
      detail: turn.hint ?? unknown ?? said ?? held,
      ...refusal,
    });
  }

  private checkRolls(left: readonly Roll[], isSealed = false): void {
    const next = left.at(-1);
    const detail = isSealed ? "A sealed command draws nothing yet. Put the round's rolls on its last step." : undefined;
    if (next) this.fail(next, `${counted(left.length, "roll")} left over, from ${quote(textAt(next))} on`, { detail });
  }

  private checkEnd(match: MatchRunner): void {
    this.checkRolls(match.chance.waiting);
    const { ending, winner } = this.scenario;
    const won = match.winner ?? "none";
    if (ending && ending.text !== (match.ending ?? "none")) this.failEnding(ending, match);
    else if (winner && winner.text !== won)
      this.fail(winner, `expected the winner ${quote(winner.text)}, but it was ${quote(won)}`);
  }

  private failEnding(ending: SourceText, match: MatchRunner): void {
    const names = [...this.game.model.endings.map(({ name }) => name), "none"];
    const detail = names.includes(ending.text)
      ? undefined
      : `The game has no such ending. ${suggest(ending.text, names) ?? ""}`;
    const expected = ending.text === "none" ? "the game to be still going" : `the ending ${ending.text}`;
    const actual = match.ending === null ? "the game is still going" : `it ended in ${match.ending}`;
    this.fail(ending, `expected ${expected}, but ${actual}`, { detail });
  }

  private nameOf(step: number): string {
    const { command, bot } = this.scenario.steps[step - 1];
    return `step ${step}${command ? ` (${command.text})` : bot ? ` (bot ${bot.text})` : ""}`;
  }

  private fail(at: Place, what: string, more: Partial<Failure> = {}): void {
    const step = this.starts.length;
    const during = step > this.scenario.steps.length ? "at the end" : step > 0 ? this.nameOf(step) : "in the opening";
    this.failures.push({ at, step, message: `${during}: ${what}`, cause: what, ...more });
  }
}

function withoutBlankEnd(lines: readonly string[]): readonly string[] {
  return lines.slice(0, lines.findLastIndex((line) => line !== "") + 1);
}
