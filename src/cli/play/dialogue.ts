/** A game at the prompt: each line is a command for the game, or for the prompt itself. */
import { commandKey } from "../../model/model.js";
import { disk } from "../../node/disk.js";
import { WriteError } from "../../node/write.js";
import type { Match, PlayedCommand } from "../../play/match.js";
import { firstWord } from "../../play/read-arguments.js";
import { Fault, showFault } from "../../problems/fault.js";
import { likeliest, nearest, suggest } from "../../problems/suggest.js";
import { grouped, printable, quote, series } from "../../problems/words.js";
import { Games, NO_EXTRAS } from "../../scenario/games.js";
import { hasPassed, testScenario } from "../../scenario/golden.js";
import { textOf } from "../../scenario/transcript.js";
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
} from "../output.js";
import { Autosave, type AutosaveOptions } from "./autosave.js";
import { printWhy } from "./explain.js";
import { helpText, movesText, PROMPT_COMMANDS, type PromptCommand } from "./help.js";
import type { MatchFiles } from "./match-files.js";

/** A bot that never runs out of moves must still let the person speak. */
const MOST_BOT_MOVES = 1000;

export interface DialogueOptions extends AutosaveOptions {
  readonly opponent?: string;
}

export class Dialogue {
  private faults = 0;
  /** How many `:save` and `:record` commands have written nothing. */
  private unwritten = 0;
  /** The warnings that have been shown. */
  private warned = 0;
  private readonly autosave: Autosave;

  constructor(
    private readonly match: Match,
    private readonly files: MatchFiles,
    private readonly options: DialogueOptions,
  ) {
    this.autosave = new Autosave(files, options);
  }

  /** Saves and shows what is still waiting. A person has seen each failure, but a script needs the status. */
  finish(): Status {
    this.autosave.flush();
    if (this.options.interactive) return OK;
    if (this.autosave.hasFailed || this.unwritten > 0) return INVALID;
    return this.faults > 0 ? FAILED : OK;
  }

  handle(typed: string): void {
    const line = typed.replace(/^\ufeff/, "").trim();
    const [word, rest] = firstWord(line);
    const name = commandKey(word.replace(/^:/, ""));
    const isOwn = Object.hasOwn(PROMPT_COMMANDS, name);
    this.carryOn(() => {
      if (isOwn && (word.startsWith(":") || !this.match.game.commands.has(name))) {
        this.obey(name as PromptCommand, rest.replace(/^(["'])(.*)\1$/, "$2"));
      } else if (word.startsWith(":")) {
        const names = Object.keys(PROMPT_COMMANDS).map((own) => `:${own}`);
        throw new UsageError(`there is no ${quote(word)}. ${suggest(word, names)}`);
      } else {
        if (line !== "") this.send(line);
        this.letBotMove();
      }
    });
  }

  /** The opponent moves for as long as it has a move. */
  letBotMove(): void {
    const { opponent } = this.options;
    this.carryOn(() => {
      for (let made = 0; opponent !== undefined; made++) {
        const command = this.match.botCommand(opponent);
        if (command === undefined) return;
        if (made === MOST_BOT_MOVES)
          return note(`The bot has made ${grouped(made)} moves. Press Enter to let it go on.`);
        this.send(command, opponent);
      }
    });
  }

  private carryOn(step: () => void): void {
    try {
      step();
    } catch (error) {
      if (error instanceof Fault) {
        this.faults++;
        warn(showFault(error, errorColours));
      } else if (error instanceof UsageError || error instanceof WriteError) {
        showError(error);
        if (error instanceof WriteError && !this.options.interactive) this.options.stop();
      } else throw error;
    }
    const { warnings } = this.match;
    warnOf(warnings.slice(this.warned));
    this.warned = warnings.length;
  }

  private send(command: string, by?: string): void {
    const { match } = this;
    const { interactive } = this.options;
    const wasGoing = match.ending === null;
    const turn = match.send(command, { by });
    const echo = !interactive ? [`> ${turn.command}`] : by ? [colours.cyan(`${printable(by)}> ${turn.command}`)] : [];
    this.autosave.saveThen(() => {
      process.stdout.write(textOf([...echo, ...turn.lines.map(turn.refused && interactive ? colours.yellow : String)]));
      if (turn.hint) note(this.hintFor(turn));
    });
    if (interactive && wasGoing && match.ending !== null) this.noteEnding();
  }

  noteEnding(): void {
    note(`The game has ended: ${this.match.ending}. You can still :undo, :why, :record FILE or :quit.`);
  }

  private hintFor({ command, outcome, hint = "" }: PlayedCommand): string {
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
      moves: () => print(movesText(this.match, this.options.interactive)),
      undo: () => this.undo(Number(argument || 1)),
      why: () => printWhy(this.match),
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

  /** The bot's replies go back with the move that they answered. */
  private undo(count: number): void {
    const { match } = this;
    const moves = match.movesMade();
    const own = this.options.opponent === undefined ? moves : moves.filter((move) => !move.by);
    const taken = own.slice(-count);
    if (taken.length === 0) throw new UsageError("there is no move to take back");
    while (match.undo() !== taken[0]);
    const commands = taken.map((move) => quote(move.command));
    this.autosave.saveThen(() =>
      note(`Took back ${taken.length > 3 ? `${taken.length} moves` : series(commands, "and")}.`),
    );
  }

  private record(name: string): void {
    const paths = this.files.record(name);
    note(`Wrote ${series(paths, "and")}.`);
    if (hasPassed(testScenario(new Games(disk), paths[0], { extras: NO_EXTRAS }))) return;
    note("It does not pass today, as the content has changed since this game began.");
  }
}
