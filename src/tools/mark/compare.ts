/**
 * Finds where a program's output first differs from what the game says.
 *
 * Piped input is not shown, so a prompt runs into the reply after it, as in `> 7 buckets left.` A game may say a `>` of
 * its own too. So the output is read beside the game's lines, and a `>` is a prompt only where the game has none.
 */
import { addTo } from "../../engine/problems/groups.js";
import { fold } from "../../engine/problems/words.js";
import type { ExamCase } from "./exam.js";
import { type Matching, singleSpaced } from "./matching.js";

export interface Leniency {
  readonly matching: Matching;
  /** Text to take out of each line, both the game's and the program's. */
  readonly ignore: readonly RegExp[];
  /** The line that is sent after the last command. */
  readonly quit?: string;
}

export interface Difference {
  /** The index of the first wrong reply. If only what follows the last reply is wrong, it is the number of replies. */
  readonly reply: number;
  /** The lines that differ. Null stands for no line at all. */
  readonly expected: string | null;
  readonly actual: string | null;
}

interface Part {
  readonly text: string;
  readonly line: string;
  /** The index of its reply. In a program's output, that is how many commands have been echoed. */
  readonly reply: number;
}

/** The prompts at the start of a line, if any. There are several if a command had no reply. */
const PROMPTS = /^(?: *> ?)*/;

const promptsOf = (line: string): string => PROMPTS.exec(line)?.[0] ?? "";
const afterPrompts = (line: string): string => line.slice(promptsOf(line).length);

/** The ways to read a line, as a prompt is `>` or `> `, and the game's line may itself start with up to `most` of `>`. */
function readingsOf(line: string, most: number): string[] {
  const ends = Array.from(promptsOf(line).matchAll(/>/g), ({ index }) => index + 1).slice(-most - 1);
  return [line, ...ends.flatMap((end) => [line.slice(end), line.slice(end).replace(/^ /, "")])];
}

const spacesOf = (text: string): string => text.replace(/\S/gu, "x");

export class Comparer {
  /** The game's lines that differ from another only in spaces, such as the rows of a board. */
  private readonly spaced: ReadonlySet<string>;

  constructor(
    cases: readonly ExamCase[],
    private readonly leniency: Leniency,
  ) {
    const texts = new Set(cases.flatMap((examCase) => this.partsSaid(examCase).map(({ text }) => text)));
    const alike = new Map<string, string[]>();
    for (const text of texts) addTo(alike, text.replace(/\s/g, ""), text);
    this.spaced = new Set([...alike.values()].filter((group) => group.length > 1).flat());
  }

  /** Whether a program that prints nothing would pass. */
  expectsNothing(examCase: ExamCase): boolean {
    return this.differenceIn(examCase, "") === undefined;
  }

  differenceIn(examCase: ExamCase, output: string): Difference | undefined {
    const { replies } = examCase;
    const sent = [...replies.map(({ command }) => command), this.leniency.quit];
    const commands = new Set(sent.flatMap((command) => (command === undefined ? [] : fold(command))));
    const isEcho = (line: string): boolean => promptsOf(line) !== "" && commands.has(fold(afterPrompts(line)));
    const said = this.partsSaid(examCase).filter(
      ({ text }) => this.leniency.matching.keyOf(text) || this.spaced.has(text),
    );
    const lines = output.replace(/^\ufeff/, "").split(/\r\n?|\n/);

    // The line `> pass` may be an echo of the command, or a prompt and then the reply `pass`. Either reading will do.
    const [withEchoes, without] = [isEcho, () => false].map((echoes) =>
      this.firstDifference(
        said.filter(({ line }) => !echoes(line)),
        this.partsPrinted(lines, echoes),
        replies.length,
      ),
    );
    return withEchoes && without && (without.reply > withEchoes.reply ? without : withEchoes);
  }

  private partsOf(whole: string, reply: number): Part[] {
    const { ignore, matching } = this.leniency;
    const withoutIgnored = (text: string): string => ignore.reduce((rest, pattern) => rest.replace(pattern, ""), text);
    const rest = withoutIgnored(whole.normalize("NFC"));
    const prompts = promptsOf(rest);
    // A pattern such as `^Bye` must also be found after a prompt.
    const line = (prompts ? prompts + withoutIgnored(afterPrompts(rest)) : rest).trimEnd();
    return line === "" ? [] : matching.partsOf(line).map((text) => ({ text, line, reply }));
  }

  private partsSaid({ replies }: ExamCase): Part[] {
    return replies.flatMap(({ lines }, reply) => lines.flatMap((line) => this.partsOf(line, reply)));
  }

  private *partsPrinted(lines: readonly string[], isEcho: (line: string) => boolean): Generator<Part> {
    let echoes = 0;
    for (const line of lines) {
      if (isEcho(line)) echoes++;
      else yield* this.partsOf(line, echoes);
    }
  }

  private isSame(expected: string, actual: string): boolean {
    const { keyOf } = this.leniency.matching;
    return keyOf(expected) === keyOf(actual) && (!this.spaced.has(expected) || spacesOf(expected) === spacesOf(actual));
  }

  private firstDifference(said: readonly Part[], printed: Iterable<Part>, replies: number): Difference | undefined {
    let next = 0;
    for (const actual of printed) {
      const expected = said.at(next);
      // A program reads before each reply, so only a reply's first line can follow a prompt.
      const mayFollowPrompt = expected?.reply !== said[next - 1]?.reply;
      const readings = mayFollowPrompt
        ? readingsOf(actual.text, promptsOf(expected?.text ?? "").length)
        : [actual.text];
      if (expected && readings.some((reading) => this.isSame(expected.text, reading))) next++;
      else if (this.leniency.matching.keyOf(afterPrompts(actual.text)) !== "") {
        if (!expected) return { reply: replies, expected: null, actual: singleSpaced(afterPrompts(actual.line)) };
        return this.between(expected, mayFollowPrompt ? { ...actual, line: afterPrompts(actual.line) } : actual);
      }
    }
    return next < said.length ? this.between(said[next]) : undefined;
  }

  /** Only echoes tell an extra line in one reply from a wrong line in the next. */
  private between(expected: Part, actual?: Part): Difference {
    const show = ({ line }: Part): string => (this.spaced.has(expected.text) ? line : singleSpaced(line));
    if (actual && actual.reply > 0 && actual.reply < expected.reply)
      return { reply: actual.reply, expected: null, actual: show(actual) };
    const isMissing = !actual || actual.reply > expected.reply;
    return { reply: expected.reply, expected: show(expected), actual: isMissing ? null : show(actual) };
  }
}
