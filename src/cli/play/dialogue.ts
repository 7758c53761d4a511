/** A game at the prompt: each line is a command for the game, or for the prompt itself. */

import { commandKey } from "../../engine/model/model.js";
import { firstWord, unquoted } from "../../engine/play/commands/split-line.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import type { Move } from "../../engine/play/moves.js";
import type { SeatView, Shown } from "../../engine/play/seat-view.js";
import { Fault, showFault } from "../../engine/problems/fault.js";
import { likeliest, nearest, suggest } from "../../engine/problems/suggest.js";
import { grouped, printable, quote, series } from "../../engine/problems/words.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { hasPassed, testScenario } from "../../engine/scenario/golden.js";
import { textOf } from "../../engine/scenario/transcript.js";
import { disk } from "../../node/disk.js";
import { WriteError } from "../../node/write.js";
import { Pacer } from "../../tools/common/pacer.js";
import {
  colours,
  errorColours,
  FAILED,
  INVALID,
  note,
  OK,
  print,
  type Status,
  showError,
  UsageError,
  warn,
  warnOf,
  write,
} from "../output.js";
import { Autosave, type AutosaveOptions } from "./autosave.js";
import { printWhy } from "./explain.js";
import { helpText, movesText, PROMPT_COMMANDS, type PromptCommand } from "./help.js";
import type { MatchFiles } from "./match-files.js";

/** A bot that never runs out of moves must still let the person speak. */
const MOST_BOT_MOVES = 1000;

export class Dialogue {
  private faults = 0;
  /** How many `:save` and `:record` commands have written nothing. */
  private unwritten = 0;
  /** The warnings that have been shown. */
  private warned = 0;
  /** Whether the bot has ever had no move on its turn. */
  private wasStuck = false;
  private readonly autosave: Autosave;
  private readonly match: MatchRunner;

  constructor(
    private readonly sitting: SeatView,
    private readonly files: MatchFiles,
    private readonly options: AutosaveOptions,
    private readonly interrupted: AbortSignal,
  ) {
    this.match = sitting.match;
    this.autosave = new Autosave(files, options);
  }

  /** Saves and shows what is still waiting. A person has seen each failure, but a script needs the status. */
  finish(): Status {
    this.autosave.flush();
    if (this.options.interactive) return OK;
    if (this.autosave.hasFailed || this.unwritten > 0 || this.wasStuck) return INVALID;
    return this.faults > 0 ? FAILED : OK;
  }

  async handle(typed: string): Promise<void> {
    const line = typed.replace(/^\ufeff/, "").trim();
    const [word, rest] = firstWord(line);
    const name = commandKey(word.replace(/^:/, ""));
    const isOwn = Object.hasOwn(PROMPT_COMMANDS, name);
    await this.carryOn(async () => {
      if (isOwn && (word.startsWith(":") || !this.match.game.commands.has(name))) {
        this.obey(name as PromptCommand, unquoted(rest));
      } else if (word.startsWith(":")) {
        const names = Object.keys(PROMPT_COMMANDS).map((own) => `:${own}`);
        throw new UsageError(`there is no ${quote(word)}. ${suggest(word, names)}`);
      } else {
        if (line !== "") this.send(line);
        await this.letBotMove();
      }
    });
  }

  /** The opponent moves for as long as it has a move, or at a seat, until the person's turn comes. */
  async letBotMove(): Promise<void> {
    const pacer = new Pacer(this.interrupted);
    await this.carryOn(async () => {
      for (let made = 0; ; made++) {
        const command = await this.botMove(pacer);
        if (command === undefined) return;
        if (made === MOST_BOT_MOVES)
          return note(`The bot has made ${grouped(made)} moves. Press Enter to let it go on.`);
        this.show(this.sitting.sendForBot(command), true);
      }
    });
  }

  /** It gives nothing after Ctrl-C. */
  private async botMove(pacer: Pacer): Promise<Move | undefined> {
    try {
      return await pacer.finish(this.sitting.botThinking());
    } catch (error) {
      if (error instanceof UsageError) this.wasStuck = true;
      throw error;
    }
  }

  private async carryOn(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (error instanceof Fault) {
        this.faults++;
        warn(showFault(error, errorColours));
      } else if (error instanceof UsageError || error instanceof WriteError) {
        showError(error);
        if (error instanceof WriteError && !this.options.interactive) this.options.stop();
      } else throw error;
    }
    const { warnings } = this.sitting;
    warnOf(warnings.slice(this.warned));
    this.warned = warnings.length;
  }

  private send(line: string): void {
    const { sitting, match } = this;
    const [wasGoing, wasWaiting] = [match.ending === null, sitting.isWaiting];
    const shown = sitting.send(line);
    if (!shown) {
      if (this.autosave.flush()) note(`It is the turn of ${sitting.decider}, so that move was not made.`);
    } else if (wasWaiting) {
      // Another person may be playing on this save, so it is not written for a mere look.
      if (this.autosave.flush()) this.print(shown);
    } else {
      this.show(shown, wasGoing);
      if (this.options.interactive) this.noteWaiting();
    }
  }

  private show(shown: Shown, wasGoing: boolean): void {
    this.autosave.saveThen(() => this.print(shown));
    if (this.options.interactive && wasGoing && this.match.ending !== null) this.noteEnding();
  }

  private print(shown: Shown): void {
    const { interactive } = this.options;
    const { command, sender, lines, refused, hint } = shown;
    const echo = !interactive ? [`> ${command}`] : sender ? [colours.cyan(`${printable(sender)}> ${command}`)] : [];
    write(textOf([...echo, ...lines.map(refused && interactive ? colours.yellow : String)]));
    if (hint) note(this.hintFor(shown));
  }

  /** Says so, if another person must move next. */
  noteWaiting(): void {
    const { isWaiting, opponent, decider } = this.sitting;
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
    const own = nearest(word, Object.keys(PROMPT_COMMANDS));
    return own ? `Did you mean ':${own}'?` : `${hint} Type :help for more.`;
  }

  private obey(name: PromptCommand, argument: string): void {
    const [takes] = PROMPT_COMMANDS[name];
    const fits =
      takes === "FILE"
        ? argument !== ""
        : takes === "[N]"
          ? /^([1-9]\d*)?$/.test(argument)
          : name === "help" || argument === "";
    if (!fits) throw new UsageError(`write :${name} ${takes}`.trim());
    const actions: Record<PromptCommand, () => void> = {
      help: () => print(helpText(this.match)),
      moves: () => print(movesText(this.sitting, this.options.interactive)),
      undo: () => this.undo(Number(argument || 1)),
      why: () => printWhy(this.sitting),
      save: () => this.save(argument),
      record: () => this.record(argument),
      quit: this.options.stop,
    };
    if (name !== "undo" && !this.autosave.flush()) return;
    try {
      actions[name]();
    } catch (error) {
      if (takes === "FILE") this.unwritten++;
      throw error;
    }
  }

  private save(path: string): void {
    this.files.save(path);
    note(`Saved to ${path}.`);
    this.autosave.offer(path);
  }

  private undo(count: number): void {
    const taken = this.sitting.undo(count).map((command) => quote(command));
    this.autosave.saveThen(() =>
      note(`Took back ${taken.length > 3 ? `${taken.length} moves` : series(taken, "and")}.`),
    );
  }

  private record(name: string): void {
    const paths = this.files.record(name);
    note(`Wrote ${series(paths, "and")}.`);
    if (hasPassed(testScenario(new GameLoader(disk), paths[0], { extras: NO_MODS_OR_SETTINGS }))) return;
    note(
      "It does not pass today, as the content or Rulebook has changed since this game began. 'rulebook test' shows how.",
    );
  }
}
