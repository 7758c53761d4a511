/** Splits the rest of a typed line among a command's arguments. */
import type { Command } from "../../model/model.js";
import { NO_ENTITY, type Value } from "../../model/types.js";
import type { Engine } from "../engine.js";
import { spell, spellArgument } from "../moves.js";
import { type ArgumentRequest, type NoValue, readArgument, requestAfter, withPositions } from "./read-argument.js";
import { firstWord, hasOuterSpace, longerStarts } from "./split-line.js";

/** What was wrong with a line, and the arguments that had been read by then. */
interface BadArgument {
  readonly earlier: readonly Value[];
  readonly why: string;
  /** The end of the line from the bad argument on, as it was typed and as it was likely meant. */
  readonly slip?: { readonly typed: string; readonly meant: string };
}

/** The most tries at splitting one line. */
const MOST_TRIES = 2000;

/**
 * Tries the plain reading first, as that is how moves are spelled: one word for each argument, and the rest of the line
 * for the last. In a command that uses `from`, an earlier name of several words may also go without quotes, as in `play
 * Deadly Poison Slime`, if just one such reading fits.
 */
export class ArgumentReader {
  private plain: readonly Value[] | undefined;
  private readonly others: Array<readonly Value[]> = [];
  /** What was wrong with the reading that got furthest. */
  private failure: BadArgument | undefined;
  private tries = 0;

  constructor(
    private readonly engine: Engine,
    private readonly command: Command,
    private readonly byPosition: boolean,
  ) {}

  read(line: string): readonly Value[] | BadArgument {
    const { command, others } = this;
    this.readFrom(line, [], true);
    if (this.plain) return this.plain;
    if (others.length === 1 && command.takes.some(({ from }) => from)) return others[0];
    const failure = this.failure ?? { earlier: [], why: "" };
    if (others.length === 0) return failure;
    const spellings = others.slice(0, 3).map((args) => this.spell(args));
    return { earlier: failure.earlier, why: `A name of several words needs quotes here: ${spellings.join(", or ")}.` };
  }

  private spell(args: readonly Value[]): string {
    const move = { command: this.command, args };
    return spell(this.byPosition ? withPositions(this.engine, move) : move);
  }

  private readFrom(line: string, earlier: readonly Value[], isPlain: boolean): void {
    const { engine, command } = this;
    if (earlier.length === command.takes.length) {
      if (line !== "") this.fail(earlier, { why: `Nothing goes after ${this.spell(earlier)}.` });
      else if (isPlain) this.plain = earlier;
      else this.others.push(earlier);
      return;
    }
    const request = requestAfter(engine, command, earlier, this.byPosition);
    if (!request) this.readFrom(line, [...earlier, NO_ENTITY], isPlain);
    else if (earlier.length === command.takes.length - 1) this.readLast(line, request, earlier, isPlain);
    else this.readEarlier(line, request, earlier, isPlain);
  }

  /** The last argument is the rest of the line, or else what is inside the quotes around that. */
  private readLast(line: string, request: ArgumentRequest, earlier: readonly Value[], isPlain: boolean): void {
    const [word, after] = firstWord(line);
    const isQuoted = after === "" && word !== line;
    const needsQuotes = isQuoted && request.items && !request.counts && hasOuterSpace(word);
    const whole = readArgument(needsQuotes ? word : line, request);
    const reading = "why" in whole && isQuoted ? readArgument(word, request) : whole;
    if ("value" in reading) this.readFrom("", [...earlier, reading.value], isPlain);
    else this.fail(earlier, reading, line);
  }

  private readEarlier(line: string, request: ArgumentRequest, earlier: readonly Value[], isPlain: boolean): void {
    const [word, after] = firstWord(line);
    const first = readArgument(word, request);
    if ("value" in first) this.readFrom(after, [...earlier, first.value], isPlain);
    else this.fail(earlier, first, line, after);
    for (const [words, rest] of longerStarts(line)) {
      if (this.plain || ++this.tries > MOST_TRIES) return;
      const longer = readArgument(words, request);
      if ("value" in longer) this.readFrom(rest, [...earlier, longer.value], isPlain && rest === "");
    }
  }

  /** `typed` starts with the bad argument, and ends with what is `after` it. */
  private fail(earlier: readonly Value[], { why, meant }: NoValue, typed = "", after = ""): void {
    if (earlier.length <= (this.failure?.earlier.length ?? -1)) return;
    const { takes } = this.command;
    const word =
      meant !== undefined && spellArgument(meant, takes[earlier.length], earlier.length === takes.length - 1);
    this.failure = { earlier, why, slip: word ? { typed, meant: `${word} ${after}`.trimEnd() } : undefined };
  }
}
