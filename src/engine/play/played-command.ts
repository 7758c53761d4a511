import type { Said } from "../runtime/machine.js";

/** A command and what came of it. */
export interface PlayedCommand {
  /** The command as the game spells it, or as it was typed if it was not understood. */
  readonly command: string;
  /** Where copies' numbers are hidden, this is the command as its sender names it, with copies by position. */
  readonly byPosition?: string;
  readonly outcome: string;
  readonly refused: boolean;
  /** The reply as a transcript has it, with every seat's lines. */
  readonly lines: readonly string[];
  /** The same reply, with the seats that hear each message. */
  readonly said: readonly Said[];
  /** Advice that goes with a built-in refusal, such as the command's usage. It is no part of the transcript. */
  readonly hint?: string;
  /** The bot that chose the command. */
  readonly by?: string;
  /** The index of the seat whose turn it was. There is none once the game has ended, when all is public. */
  readonly seat?: number;
  /** What the other seats are shown: `bid` for a secret `bid 3`, `(sealed)` for a sealed one, and nothing for a view or a refusal. */
  readonly shown?: string;
}
