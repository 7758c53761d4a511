/** Keeps a game's file up with its moves. A move is on disk before it is shown. */
import { ChangedError, WriteError } from "../../node/write.js";
import { note, showError } from "../output.js";
import type { MatchFiles } from "./match-files.js";

export interface AutosaveOptions {
  readonly interactive: boolean;
  /** The file to write after every move. */
  readonly saveTo?: string;
  /** Ends the game. */
  readonly stop: () => void;
}

export class Autosave {
  /** Whether a write was ever refused. */
  hasFailed = false;
  private path: string | undefined;
  private isBehind = false;
  /** What will show the moves that are not yet saved. */
  private waiting: (() => void)[] = [];

  constructor(
    private readonly files: MatchFiles,
    private readonly options: AutosaveOptions,
  ) {
    this.path = options.saveTo;
  }

  /** Moves that are already waiting in a pipe share one write, as one for each would take quadratic time. */
  saveThen(show: () => void): void {
    this.waiting.push(show);
    if (this.path === undefined || this.options.interactive) this.flush();
    else if (this.waiting.length === 1) setImmediate(() => this.flush());
  }

  /** Saves and shows what is waiting. It gives false if the game has had to stop. */
  flush(): boolean {
    const shows = this.waiting.splice(0);
    if (shows.length > 0 && this.path !== undefined) this.save(this.path);
    if (this.isBehind && !this.options.interactive) {
      this.options.stop();
      return false;
    }
    for (const show of shows) show();
    return true;
  }

  /** A file that the player has saved to takes the place of one that cannot be written. */
  offer(path: string): void {
    if (this.isBehind) this.moveTo(path);
  }

  private moveTo(path: string): void {
    this.path = path;
    this.isBehind = false;
    note(`From now on, this game is saved to ${path}.`);
  }

  private save(path: string): void {
    try {
      this.saveOrPart(path);
    } catch (error) {
      if (!(error instanceof WriteError)) throw error;
      this.hasFailed = this.isBehind = true;
      showError(error);
      note(this.options.interactive ? "This game is not saved. Keep it with :save FILE." : "Play has stopped.");
    }
  }

  /** If another game has taken the file, that one keeps it, and this one goes on beside it. */
  private saveOrPart(path: string): void {
    try {
      this.files.save(path);
      this.isBehind = false;
    } catch (error) {
      if (!(error instanceof ChangedError)) throw error;
      this.hasFailed = true;
      showError(error);
      this.moveTo(this.files.saveBeside(path));
    }
  }
}
