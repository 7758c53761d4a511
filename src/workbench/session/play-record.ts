/** A game in progress, as plain data from which it can be played again under any rules. */

import type { PlayedCommand } from "../../engine/play/played-command.js";
import type { Said } from "../../engine/runtime/machine.js";
import { textHash } from "../project/text-hash.js";
import { truncateLines } from "./truncate-lines.js";

/** It sees only what is public, and it is never its turn. */
export const NO_SEAT = -1;

export interface PlaySetup {
  readonly seed: string;
  /** To the game's `ask` questions, by variable. */
  readonly answers: ReadonlyArray<readonly [name: string, value: string]>;
  /** The bot at each seat, or null for a person. */
  readonly bots: ReadonlyArray<string | null>;
  readonly seesAll: boolean;
  /** The seat whose secrets are shown, or `NO_SEAT` while the page changes hands. */
  readonly viewer: number;
}

/** What was said, or if that was long, how it began and the hash of it all. */
export interface Speech {
  readonly said: readonly Said[];
  readonly hash?: string;
}

export function speechOf(said: readonly Said[]): Speech {
  const texts = truncateLines(said.map(({ text }) => text));
  if (texts.length === said.length && texts.every((text, i) => text === said[i].text)) return { said };
  return { said: texts.map((text, i) => ({ ...said[i], text })), hash: textHash(JSON.stringify(said)) };
}

/** A command, who sent it, and how it went when it was first played. One that has never been played has only its words. */
export interface RecordedStep extends Pick<PlayedCommand, "command" | "by" | "seat"> {
  /** An edit may put the seats in another order, and then the name counts and not the number. */
  readonly seatName?: string;
  readonly result?: Speech & Pick<PlayedCommand, "outcome" | "shown"> & { readonly refused?: boolean };
}

export interface PlayRecord extends PlaySetup {
  /** What the opening first said. */
  readonly opening?: Speech;
  readonly steps: readonly RecordedStep[];
  /** After Undo in a game that an edit has stopped: how many of the last steps wait for that edit to be taken back. */
  readonly heldBack?: number;
  /** Whether this is a game from a simulation, in which no new move has been made. */
  readonly isSample?: boolean;
  /** The games that were in progress when a sample was opened. The last is the latest. */
  readonly setAside?: readonly PlayRecord[];
}

export function newRecord(seed: string): PlayRecord {
  return { seed, answers: [], bots: [], seesAll: false, viewer: 0, steps: [] };
}

/** The same game, with what today's rules make of its first `count` steps taken as how they go. */
export function withoutResults(record: PlayRecord, count = Infinity): PlayRecord {
  const steps = record.steps.map((step, i) => (i < count ? { ...step, result: undefined } : step));
  return { ...record, opening: undefined, steps, setAside: record.setAside?.map((game) => withoutResults(game)) };
}

/** A sample can be had again from its simulation, so it is not worth keeping. */
function worthKeeping(record: PlayRecord): PlayRecord[] {
  return record.isSample ? [] : [{ ...record, setAside: undefined }];
}

/** A game from a simulation, with the game in progress set aside. */
export function withSample(record: PlayRecord, { seed, steps }: Pick<PlayRecord, "seed" | "steps">): PlayRecord {
  const setAside = [...(record.setAside ?? []), ...worthKeeping(record)];
  return { ...newRecord(seed), seesAll: record.seesAll, steps, isSample: true, setAside };
}

/** The game that was last set aside. The one in progress is set aside in its turn. */
export function withEarlierGame(record: PlayRecord): PlayRecord {
  const { setAside = [] } = record;
  return { ...(setAside.at(-1) ?? record), setAside: [...worthKeeping(record), ...setAside.slice(0, -1)] };
}
