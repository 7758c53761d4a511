/** Keeps each game's mods and its record of play in the browser's storage, under the id of the project. */

import { type PlayRecord, withoutResults } from "../session/play-record.js";
import type { Selection } from "../session/selection.js";
import { storedRecord } from "./legacy-storage.js";
import { remember, remembered, store, stored } from "./storage.js";

/** A longer record is stored as its commands alone, which are enough to replay it. That leaves room for edits. */
const MOST_RECORD_CHARACTERS = 250_000;

function asSelection(value: unknown): Selection | undefined {
  const { game, mods } = Object(value);
  const isValid = typeof game === "string" && Array.isArray(mods) && mods.every((mod) => typeof mod === "string");
  return isValid ? { game, mods } : undefined;
}

export class StoredGames {
  constructor(private readonly projectId: string) {}

  /** The game that was last open, with its mods. */
  lastOpen(): Selection | undefined {
    return asSelection(remembered(this.selectionKey("")));
  }

  rememberOpen(selection: Selection): void {
    remember(this.selectionKey(""), selection);
  }

  selectionOf(game: string): Selection | undefined {
    return asSelection(stored(this.selectionKey(game)));
  }

  storeSelection(selection: Selection): void {
    store(this.selectionKey(selection.game), selection);
  }

  recordOf(game: string): PlayRecord | undefined {
    return storedRecord(this.recordKey(game));
  }

  /** Gives false if the browser would not store the record. */
  storeRecord(game: string, record: PlayRecord): boolean {
    const key = this.recordKey(game);
    const isShort = JSON.stringify(record).length <= MOST_RECORD_CHARACTERS;
    return (isShort && store(key, record)) || store(key, withoutResults(record));
  }

  /** Whether a key of the storage holds something of this game. */
  isKeyOf(game: string, key: string | null): boolean {
    return key === this.recordKey(game) || key === this.selectionKey(game);
  }

  private selectionKey(game: string): string {
    return `${this.projectId}:selection:${game}`;
  }

  private recordKey(game: string): string {
    return `${this.projectId}:game:${game}`;
  }
}
