/** Handles the lines that a player types. Each is a command for the game, such as `roll`, or for the prompt, such as `:undo`. */

import { commandKey } from "../../engine/model/model.js";
import { firstWord, unquoted } from "../../engine/play/commands/split-line.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import type { Move } from "../../engine/play/moves.js";
import type { SeatView, Shown } from "../../engine/play/seat-view.js";
import { Fault } from "../../engine/problems/fault.js";
import { likeliest, nearest, suggest } from "../../engine/problems/suggest.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { grouped, printable, quote, series } from "../../engine/problems/words.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { hasPassed, testScenario } from "../../engine/scenario/golden.js";
import { textOf } from "../../engine/scenario/transcript.js";
import { disk } from "../../node/disk.js";
import { WriteError } from "../../node/write.js";
import { Pacer } from "../../tools/common/pacer.js";
import {
  colours,
  FAILED,
  INVALID,
  note,
  OK,
  print,
  type Status,
  showError,
  warnOf,
  warnOfFault,
  write,
} from "../output.js";
import { showWritten } from "../record.js";
import { Autosave, type AutosaveOptions } from "./autosave.js";
import { printWhy } from "./explain.js";
import { acceptsArgument, helpText, movesText, PROMPT_COMMANDS, type PromptCommand } from "./help.js";
import type { MatchFiles } from "./match-files.js";

/** A bot pauses after this many moves in a row, so that the player can type even if it never runs out of moves. */
const MOST_BOT_MOVES = 1000;

export class Dialogue {
  private faults = 0;
  /** How many `:save` and `:record` commands have written nothing. */
  private failedWrites = 0;
  private warningsShown = 0;
  /** Whether the bot has ever had no move on its turn. */
  private wasStuck = false;
  private readonly autosave: Autosave;
  private readonly match: MatchRunner;

  constructor(
    private readonly view: SeatView,
    private readonly files: MatchFiles,
    private readonly options: AutosaveOptions,
    private readonly interrupted: AbortSignal,
  ) {
    this.match = view.match;
    this.autosave = new Autosave(files, options);
  }

  /** Saves the last moves, and gives the exit status. Only a script gets a failing one, as a person has seen each error. */
  finish(): Status {
    this.autosave.flush();
    if (this.options.interactive) return OK;
    if (this.autosave.hasFailed || this.failedWrites > 0 || this.wasStuck) return INVALID;
    return this.faults > 0 ? FAILED : OK;
  }

  async handle(typed: string): Promise<void> {
    const line = typed.replace(/^\ufeff/, "").trim();
    const [word, rest] = firstWord(line);
    const name = commandKey(word.replace(/^:/, ""));
    const isPromptCommand = Object.hasOwn(PROMPT_COMMANDS, name);
    await this.reportingErrors(async () => {
      if (isPromptCommand && (word.startsWith(":") || !this.match.game.commands.has(name))) {
        this.runPromptCommand(name as PromptCommand, unquoted(rest));
      } else if (word.startsWith(":")) {
        const names = Object.keys(PROMPT_COMMANDS).map((one) => `:${one}`);
        throw new UsageError(`there is no ${quote(word)}. ${suggest(word, names)}`);
      } else {
        if (line !== "") this.send(line);
        await this.letBotMove();
      }
    });
  }

  /** Lets the bot move until it has no move left or, if the player has a seat, until it is the player's turn. */
  async letBotMove(): Promise<void> {
    const pacer = new Pacer(this.interrupted);
    await this.reportingErrors(async () => {
      for (let made = 0; ; made++) {
        const command = await this.botMove(pacer);
        if (command === undefined) return;
        if (made === MOST_BOT_MOVES)
          return note(`The bot has made ${grouped(made)} moves. Press Enter to let it go on.`);
        this.show(this.view.sendForBot(command), true);
      }
    });
  }

  /** Gives the bot's next move, or undefined if it has none or Ctrl-C interrupts it. */
  private async botMove(pacer: Pacer): Promise<Move | undefined> {
    try {
      return await pacer.finish(this.view.botThinking());
    } catch (error) {
      if (error instanceof UsageError) this.wasStuck = true;
      throw error;
    }
  }

  /** Runs `step`, and reports its errors and any new warnings, so that play can go on after them. */
  private async reportingErrors(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (error instanceof Fault) {
        this.faults++;
        warnOfFault(error);
      } else if (error instanceof UsageError || error instanceof WriteError) {
        showError(error);
        if (error instanceof WriteError && !this.options.interactive) this.options.stop();
      } else throw error;
    }
    const { warnings } = this.view;
    warnOf(warnings.slice(this.warningsShown));
    this.warningsShown = warnings.length;
  }

  private send(line: string): void {
    const { view, match } = this;
    const [wasInPlay, wasWaiting] = [match.ending === null, view.isWaiting];
    const shown = view.send(line);
    if (!shown) {
      if (this.autosave.flush()) note(`It is the turn of ${view.decider}, so that move was not made.`);
    } else if (wasWaiting) {
      // It is another person's turn, and they may be using this save. A view changes nothing, so we do not write it.
      if (this.autosave.flush()) this.print(shown);
    } else {
      this.show(shown, wasInPlay);
      if (this.options.interactive) this.noteWaiting();
    }
  }

  private show(shown: Shown, wasInPlay: boolean): void {
    this.autosave.saveThen(() => this.print(shown));
    if (this.options.interactive && wasInPlay && this.match.ending !== null) this.noteEnding();
  }

  private print(shown: Shown): void {
    const { interactive } = this.options;
    const { command, sender, lines, refused, hint } = shown;
    const echo = !interactive ? [`> ${command}`] : sender ? [colours.cyan(`${printable(sender)}> ${command}`)] : [];
    write(textOf([...echo, ...lines.map(refused && interactive ? colours.yellow : String)]));
    if (hint) note(this.hintFor(shown));
  }

  /** If another person must move next, this tells the player how to hand the game over. */
  noteWaiting(): void {
    const { isWaiting, opponent, decider } = this.view;
    if (!isWaiting || opponent !== undefined) return;
    const keep = this.options.saveTo === undefined ? "Keep the game with :save FILE, leave" : "Leave";
    note(`It is the turn of ${decider}. ${keep} with :quit, and --resume the save once they have moved.`);
  }

  noteEnding(): void {
    note(`The game has ended: ${this.match.ending}. You can still :undo, :why, :record FILE or :quit.`);
  }

  private hintFor({ command, outcome, hint = "" }: Shown): string {
    const [word] = firstWord(command);
    if (outcome !== "unknown_command" || likeliest(commandKey(word), [...this.match.game.commands.keys()])) return hint;
    const meant = nearest(word, Object.keys(PROMPT_COMMANDS));
    return meant ? `Did you mean ':${meant}'?` : `${hint} Type :help for more.`;
  }

  private runPromptCommand(name: PromptCommand, argument: string): void {
    const [takes] = PROMPT_COMMANDS[name];
    if (!acceptsArgument(name, argument)) throw new UsageError(`write :${name} ${takes}`.trim());
    const actions: Record<PromptCommand, () => void> = {
      help: () => print(helpText(this.match)),
      moves: () => print(movesText(this.view, this.options.interactive)),
      undo: () => this.undo(Number(argument || 1)),
      why: () => printWhy(this.view),
      save: () => this.save(argument),
      record: () => this.record(argument),
      quit: this.options.stop,
    };
    if (name !== "undo" && !this.autosave.flush()) return;
    try {
      actions[name]();
    } catch (error) {
      if (takes === "FILE") this.failedWrites++;
      throw error;
    }
  }

  private save(path: string): void {
    this.files.save(path);
    note(`Saved to ${path}.`);
    this.autosave.offer(path);
  }

  private undo(count: number): void {
    const taken = this.view.undo(count).map((command) => quote(command));
    this.autosave.saveThen(() =>
      note(`Took back ${taken.length > 3 ? `${taken.length} moves` : series(taken, "and")}.`),
    );
  }

  private record(name: string): void {
    const paths = this.files.record(name);
    note(showWritten(paths));
    if (hasPassed(testScenario(new GameLoader(disk), paths[0], { modsAndSettings: NO_MODS_OR_SETTINGS }))) return;
    note(
      "It does not pass today, as the content or Rulebook has changed since this game began. 'rulebook test' shows how.",
    );
  }
}
