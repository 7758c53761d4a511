/**
 * A game in progress, as plain data from which it can be replayed under any rules. Browsers store it, so its keys must
 * not change. A step holds a command's text, because edited rules may read or refuse that text in another way.
 */

import type { PlayedCommand } from "../../engine/play/played-command.js";
import type { Said } from "../../engine/runtime/machine.js";
import { textHash } from "../project/text-hash.js";
import { truncateLines } from "./truncate-lines.js";

/** This viewer sees only what is public, and never has the turn. It looks on while the page changes hands. */
export const NO_SEAT = -1;

/** In place of an opponent, this says that people at this device take every seat. */
export const FRIENDS = "friends";

export interface PlaySetup {
  readonly seed: string;
  /** The answers to the game's `ask` questions, by variable. */
  readonly answers: ReadonlyArray<readonly [name: string, value: string]>;
  /** The bot at each seat, or null for a person. */
  readonly bots: ReadonlyArray<string | null>;
  readonly seesAll: boolean;
  /** The seat whose secrets are shown, or `NO_SEAT` while the page changes hands. */
  readonly viewer: number;
}

/** A reply. A long one is cut short, and then has the hash of the whole. */
export interface RecordedReply {
  readonly said: readonly Said[];
  readonly hash?: string;
}

export function replyOf(said: readonly Said[]): RecordedReply {
  const texts = truncateLines(said.map(({ text }) => text));
  if (texts.length === said.length && texts.every((text, i) => text === said[i].text)) return { said };
  return { said: texts.map((text, i) => ({ ...said[i], text })), hash: textHash(JSON.stringify(said)) };
}

/**
 * A command, its sender, and its result when it was first played. A step that has not been played yet has no result.
 */
export interface RecordedStep extends Pick<PlayedCommand, "command" | "by" | "seat"> {
  /** An edit may reorder the seats, so the name is used in preference to the number. */
  readonly seatName?: string;
  readonly result?: RecordedReply & Pick<PlayedCommand, "outcome" | "shown"> & { readonly refused?: boolean };
}

export interface PlayRecord extends PlaySetup {
  /** What the opening said when the game began. */
  readonly opening?: RecordedReply;
  readonly steps: readonly RecordedStep[];
  /**
   * How many of the last steps were undone after an edit had stopped the game. They return if the edit is taken back.
   */
  readonly heldBack?: number;
  /** While a designer steps through a save, this is how many of its last steps are still to come. */
  readonly ahead?: number;
  /** The text of the save that the game came from, if it is played by that save's rules and not by the page's. */
  readonly save?: string;
  /** Whether a playtester has left the opening screen. */
  readonly isBegun?: boolean;
  /** Whether this is a game from a simulation, in which no new move has been made. */
  readonly isSample?: boolean;
  /** The games that were in progress when a sample or a save was opened. The last is the latest. */
  readonly setAside?: readonly PlayRecord[];
}

export function newSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}

export function newRecord(seed: string): PlayRecord {
  return { seed, answers: [], bots: [], seesAll: false, viewer: 0, steps: [] };
}

/** Drops the results of the first `count` steps, so that the next replay records them afresh. */
export function withoutResults(record: PlayRecord, count = Infinity): PlayRecord {
  const steps = record.steps.map((step, i) => (i < count ? { ...step, result: undefined } : step));
  return { ...record, opening: undefined, steps, setAside: record.setAside?.map((game) => withoutResults(game)) };
}

/** A sample game can be opened again from its simulation, so it is not kept. */
function worthKeeping(record: PlayRecord): PlayRecord[] {
  return record.isSample ? [] : [{ ...record, setAside: undefined }];
}

/** Opens a game from a simulation, and sets the game in progress aside. */
export function withSample(record: PlayRecord, { seed, steps }: Pick<PlayRecord, "seed" | "steps">): PlayRecord {
  const setAside = [...(record.setAside ?? []), ...worthKeeping(record)];
  return { ...newRecord(seed), save: undefined, seesAll: record.seesAll, steps, isSample: true, setAside };
}

/** Opens a save's game, and sets the game in progress aside if a move was made in it. */
export function withOpened(record: PlayRecord, opened: PlayRecord): PlayRecord {
  return {
    ...opened,
    setAside: [...(record.setAside ?? []), ...(record.steps.length > 0 ? worthKeeping(record) : [])],
  };
}

/** Returns to the game that was last set aside, and sets the one in progress aside in its turn. */
export function withEarlierGame(record: PlayRecord): PlayRecord {
  const { setAside = [] } = record;
  return {
    save: undefined,
    ...(setAside.at(-1) ?? record),
    setAside: [...worthKeeping(record), ...setAside.slice(0, -1)],
  };
}
