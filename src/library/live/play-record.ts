/** A game in progress, as plain data from which it can be played again under any rules. */

import type { PlayedCommand } from "../../play/match.js";
import type { Said } from "../../runtime/machine.js";
import { textHash } from "../text-hash.js";
import { screenful } from "./screenful.js";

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
  const texts = screenful(said.map(({ text }) => text));
  if (texts.length === said.length && texts.every((text, i) => text === said[i].text)) return { said };
  return { said: texts.map((text, i) => ({ ...said[i], text })), hash: textHash(JSON.stringify(said)) };
}

/** A command, and how it went when it was first played. One that has never been played has only its words. */
export interface RecordedStep extends Pick<PlayedCommand, "command" | "by"> {
  readonly result?: Speech & Pick<PlayedCommand, "outcome" | "seat">;
}

export interface PlayRecord extends PlaySetup {
  /** What the opening first said. */
  readonly opening?: Speech;
  readonly steps: readonly RecordedStep[];
}

export function newRecord(seed: string): PlayRecord {
  return { seed, answers: [], bots: [], seesAll: false, viewer: 0, steps: [] };
}

/** The same game, with what today's rules make of it taken as how it goes. */
export function withoutResults({ steps, ...setup }: PlayRecord): PlayRecord {
  return { ...setup, opening: undefined, steps: steps.map(({ command, by }) => ({ command, by })) };
}
