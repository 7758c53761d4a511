/**
 * Finds where a program's output first differs from what the game says.
 *
 * Output can be ambiguous. The line `> pass` is an echo of a command, or a prompt and then the reply `pass`. The space
 * in `> O` belongs to the prompt, or to a board. So the whole output is read in each way, and any one of them will do.
 */
import { memoize } from "../../engine/problems/memoize.js";
import { singleSpaced } from "../../engine/problems/words.js";
import { boardRowsAmong } from "../common/spacing.js";
import { type Exam, type ExamCase, linesSent } from "./exam.js";
import type { Matching } from "./matching.js";
import { afterPrompts, countPrompts, echoTest, withoutMatches, withoutPrompts } from "./prompts.js";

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

interface Line {
  /** The line without what is ignored. */
  readonly text: string;
  readonly looksLikeEcho: boolean;
}

/** What is compared: a whole line, or one of its numbers. */
interface Part {
  readonly text: string;
  readonly line: Line;
}

interface SaidPart extends Part {
  /** The index of its reply. */
  readonly reply: number;
}

interface Reading {
  readonly hasEchoes: boolean;
  readonly prompt: string;
}

/**
 * Tells the index of the reply that a printed line is in, if the program shows when it reads. That is by one prompt for
 * each line that it is sent, and perhaps one for the end of input, or else by echoes.
 */
function replyOf(line: Line, printed: readonly Line[], said: readonly Part[], sent: number): number | undefined {
  const promptsIn = (lines: readonly Line[]): number => lines.reduce((sum, { text }) => sum + countPrompts(text), 0);
  const echoesIn = (lines: readonly Line[]): number => lines.filter(({ looksLikeEcho }) => looksLikeEcho).length;
  const soFar = printed.slice(0, printed.indexOf(line) + 1);
  const gameHasPrompts = promptsIn(said.map((part) => part.line)) > 0;
  if (sent > 0 && !gameHasPrompts && [sent, sent + 1].includes(promptsIn(printed))) return promptsIn(soFar);
  return echoesIn(printed) > 0 ? echoesIn(soFar) : undefined;
}

export class Comparer {
  /** The game's lines in which the place of each character counts, such as `| O |` if there is also `|O  |`. */
  private readonly boardRows: ReadonlySet<string>;

  constructor(
    cases: readonly ExamCase[],
    private readonly leniency: Leniency,
  ) {
    const texts = cases.flatMap((examCase) => this.partsSaid(examCase).map(({ text }) => text));
    this.boardRows = boardRowsAmong(texts, leniency.matching.keyOf);
  }

  /**
   * Leaves out each case in which the game says something, but nothing that is compared, such as no number under
   * `--match numbers`. A program that printed nothing would get its points.
   */
  withoutUncompared(exam: Exam): Exam {
    const saysSomething = ({ replies }: ExamCase): boolean => replies.some(({ lines }) => lines.join("").trim() !== "");
    const uncompared = exam.cases.filter((one) => saysSomething(one) && !this.differenceIn(one, ""));
    return {
      ...exam,
      cases: exam.cases.filter((one) => !uncompared.includes(one)),
      leftOut: [...exam.leftOut, ...uncompared.map(({ file }) => ({ file, reason: "uncompared" as const }))],
    };
  }

  /** If no reading of the output is right, this gives the difference in the one that gets furthest. */
  differenceIn(examCase: ExamCase, output: string): Difference | undefined {
    const { matching, quit } = this.leniency;
    const sent = linesSent(examCase, quit);
    const said = this.partsSaid(examCase).filter(({ text }) => matching.keyOf(text) || this.boardRows.has(text));
    const printed = this.linesOf(output.replace(/^\ufeff/, "").split(/[\r\n]+/), echoTest(sent));
    const differences: Difference[] = [];
    for (const reading of this.readingsOf(printed)) {
      const { expected, actual } = this.firstMismatch(said, printed, reading);
      if (!expected && !actual) return undefined;
      const actualReply = actual && replyOf(actual, printed, said, sent.length);
      differences.push(this.blame(examCase, expected, actual, actualReply));
    }
    return differences.reduce((furthest, one) => (one.reply > furthest.reply ? one : furthest));
  }

  /** Gives only the readings that can differ, as each is a pass over what may be a flood. */
  private readingsOf(printed: readonly Line[]): Reading[] {
    const echoes = printed.some(({ looksLikeEcho }) => looksLikeEcho) ? [true, false] : [true];
    const prompts = this.boardRows.size > 0 ? ["> ", ">"] : ["> "];
    return echoes.flatMap((hasEchoes) => prompts.map((prompt) => ({ hasEchoes, prompt })));
  }

  /** Leaves out blank lines, and what is ignored. */
  private linesOf(wholes: readonly string[], isEcho: (line: string) => boolean): Line[] {
    return wholes.flatMap((whole) => {
      const text = this.leniency.ignore.reduce(withoutMatches, whole.normalize("NFC")).trimEnd();
      const looksLikeEcho = isEcho(whole) || isEcho(text);
      return text === "" ? [] : { text, looksLikeEcho };
    });
  }

  private partsSaid(examCase: ExamCase): SaidPart[] {
    const { matching, quit } = this.leniency;
    const isEcho = echoTest(linesSent(examCase, quit));
    return examCase.replies.flatMap(({ lines }, reply) =>
      this.linesOf(lines, isEcho).flatMap((line) => matching.partsOf(line.text).map((text) => ({ text, line, reply }))),
    );
  }

  /** Whether a printed part has the layout of the game's, where that counts. */
  private isLaidOutAs(expected: string, actual: string): boolean {
    return !this.boardRows.has(expected) || expected.toLowerCase() === actual.toLowerCase();
  }

  /** Gives the first part that the program did not print, and the line in its place. Either may be missing. */
  private firstMismatch(
    said: readonly SaidPart[],
    printed: readonly Line[],
    { hasEchoes, prompt }: Reading,
  ): { expected?: SaidPart; actual?: Line } {
    const { matching } = this.leniency;
    const keyOf = memoize(matching.keyOf, new Map());
    const counts = ({ looksLikeEcho }: Line): boolean => !(hasEchoes && looksLikeEcho);
    const wanted = said.filter(({ line }) => counts(line));
    let next = 0;
    for (const line of printed.filter(counts)) {
      for (const text of matching.partsOf(line.text)) {
        const expected = wanted.at(next);
        // A program reads before each reply, so only a reply's first line can follow a prompt.
        const startsReply = expected && expected.reply !== wanted[next - 1]?.reply;
        const own = startsReply ? withoutPrompts(text, expected.text, prompt) : text;
        if (expected && keyOf(expected.text) === keyOf(own) && this.isLaidOutAs(expected.text, own)) next++;
        else if (keyOf(afterPrompts(text)) !== "") return { expected, actual: line };
      }
    }
    return { expected: wanted.at(next) };
  }

  /** Unless `actualReply` is known, an extra line in one reply looks like a wrong line in the next. */
  private blame({ replies }: ExamCase, expected?: SaidPart, actual?: Line, actualReply?: number): Difference {
    const show = (text: string): string => (expected && this.boardRows.has(expected.text) ? text : singleSpaced(text));
    const printed = actual ? show(withoutPrompts(actual.text, expected?.line.text ?? "", "> ")) : null;
    const isExtra = actualReply !== undefined && actualReply < (expected?.reply ?? replies.length - 1);
    if (isExtra) return { reply: actualReply, expected: null, actual: printed };
    if (!expected) return { reply: replies.length, expected: null, actual: printed };
    const isMissing = actualReply !== undefined && actualReply > expected.reply;
    return { reply: expected.reply, expected: show(expected.line.text), actual: isMissing ? null : printed };
  }
}
