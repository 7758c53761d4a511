/** Saves the game after every move. A move is shown only once it is on disk, so a crash never loses a move that was seen. */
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
  private hasUnsavedMoves = false;
  /** Each of these functions shows a move that is not yet saved. */
  private waiting: (() => void)[] = [];

  constructor(
    private readonly files: MatchFiles,
    private readonly options: AutosaveOptions,
  ) {
    this.path = options.saveTo;
  }

  /**
   * Saves the game, and then calls `show`. Moves that arrive together through a pipe share one write, because writing the
   * whole save for each of them would take quadratic time.
   */
  saveThen(show: () => void): void {
    this.waiting.push(show);
    if (this.path === undefined || this.options.interactive) this.flush();
    else if (this.waiting.length === 1) setImmediate(() => this.flush());
  }

  /** Saves and shows the moves that are waiting. It gives false if a failed write has stopped the game. */
  flush(): boolean {
    const shows = this.waiting.splice(0);
    if (shows.length > 0 && this.path !== undefined) this.save(this.path);
    if (this.hasUnsavedMoves && !this.options.interactive) {
      this.options.stop();
      return false;
    }
    for (const show of shows) show();
    return true;
  }

  /** The player has used `:save` with this path. If our own file cannot be written, we save there from now on. */
  offer(path: string): void {
    if (this.hasUnsavedMoves) this.moveTo(path);
  }

  private moveTo(path: string): void {
    this.path = path;
    this.hasUnsavedMoves = false;
    note(`From now on, this game is saved to ${path}.`);
  }

  private save(path: string): void {
    try {
      this.saveHereOrBeside(path);
    } catch (error) {
      if (!(error instanceof WriteError)) throw error;
      this.hasFailed = this.hasUnsavedMoves = true;
      showError(error);
      note(this.options.interactive ? "This game is not saved. Keep it with :save FILE." : "Play has stopped.");
    }
  }

  /** If another process has changed `save.yaml`, we leave that file alone and go on in `save.2.yaml`. */
  private saveHereOrBeside(path: string): void {
    try {
      this.files.save(path);
      this.hasUnsavedMoves = false;
    } catch (error) {
      if (!(error instanceof ChangedError)) throw error;
      this.hasFailed = true;
      showError(error);
      this.moveTo(this.files.saveBeside(path));
    }
  }
}
