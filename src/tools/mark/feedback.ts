/** Marks for a program's author: as a text file, or as the `results.json` that Gradescope shows. */
import { counted, oneLine, singleSpaced } from "../../engine/problems/words.js";
import { textOf } from "../../engine/scenario/transcript.js";
import { type ExamCase, linesSent } from "./exam.js";
import type { ScenarioMark } from "./judge.js";
import type { ProgramMark } from "./mark.js";
import { showFailure, showPoints } from "./wording.js";

const HEADING = "Marks for ";

export function isFeedback(text: string): boolean {
  return text.startsWith(HEADING);
}

/** The flags that an author must know of, to understand a failure. */
export interface Terms {
  readonly match: string;
  readonly quit?: string;
}

const COMPARED: Readonly<Partial<Record<string, string>>> = {
  words: "Letter case and punctuation do not count.",
  numbers: "Only the numbers count, in their order.",
};

const indented = (line: string): string => `  ${line}`;

/** Gives all that an author needs to see a failure again. */
function explain(examCase: ExamCase, mark: ScenarioMark, { match, quit }: Terms): string[] {
  const { about, rolls } = examCase;
  const commands = linesSent(examCase, quit);
  const inputs = [
    ...(about ? [singleSpaced(about)] : []),
    ...(commands.length > 0 ? ["commands:", ...commands.map(indented)] : []),
    ...(rolls === "[]" ? [] : [`RULEBOOK_ROLLS: ${rolls}`]),
  ];
  const compared = mark.expected === undefined ? undefined : COMPARED[match];
  return [...inputs.map(oneLine), ...showFailure(mark), ...(compared ? [indented(compared)] : [])];
}

function buildFailureOf({ scenarios: [first] }: ProgramMark): string[] | undefined {
  return first.reason === "not-built" ? showFailure(first) : undefined;
}

export function feedbackText(mark: ProgramMark, cases: readonly ExamCase[], terms: Terms): string {
  const { dir, passed, points, possible, scenarios } = mark;
  const failures = cases.flatMap((examCase, i) => {
    if (scenarios[i].passed) return [];
    const heading = oneLine(`${examCase.file}: ${showPoints(0, examCase.points)}`);
    return ["", heading, ...explain(examCase, scenarios[i], terms).map(indented)];
  });
  return textOf([
    oneLine(`${HEADING}${dir}: ${showPoints(points, possible)}`),
    `The program passed ${passed} of ${counted(cases.length, "scenario")}.`,
    ...(buildFailureOf(mark) ?? failures),
  ]);
}

/**
 * The keys are those of https://gradescope-autograders.readthedocs.io/en/latest/specs/. A student always sees the outer
 * `output`, so it tells only of the build. Every format is `text`, so that what a program printed is never read as HTML.
 */
export function gradescopeResults(
  mark: ProgramMark,
  cases: readonly ExamCase[],
  terms: Terms & { visibility: string },
): object {
  const buildFailure = buildFailureOf(mark);
  return {
    score: mark.points,
    ...(buildFailure && { output: textOf(buildFailure) }),
    output_format: "text",
    test_name_format: "text",
    test_output_format: "text",
    tests: cases.map((examCase, i) => {
      const { passed } = mark.scenarios[i];
      return {
        name: oneLine(examCase.file),
        score: passed ? examCase.points : 0,
        max_score: examCase.points,
        status: passed ? "passed" : "failed",
        output: passed ? "" : textOf(explain(examCase, mark.scenarios[i], terms)),
        visibility: terms.visibility,
      };
    }),
  };
}
