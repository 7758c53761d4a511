/** Sorts failed scenarios by what first went wrong in each, so that a large change reads as a few causes. */
import { addTo } from "../problems/groups.js";
import { quote, wordsIn } from "../problems/words.js";
import { firstDifference } from "./diff.js";
import type { Failure } from "./failure.js";
import { hasPassed, type TestResult } from "./golden.js";

export interface Cause {
  readonly summary: string;
  readonly results: readonly TestResult[];
}

interface Symptom {
  readonly result: TestResult;
  /** What went wrong, with no word of the scenario, so that it is the same wherever it has the same cause. */
  readonly exact: string;
  /** What it may still share with others when its figures are its own, as after a change to a formula. */
  readonly loose: string;
}

/** A changed reply says more than an expectation that fails because of it, unless the command was not understood. */
export function leadingFailure({ failures }: TestResult): Failure | undefined {
  const earliest = failures.filter(({ step }) => step === failures[0].step);
  const reply = earliest.find(({ transcript }) => transcript?.expected);
  return earliest.find(({ builtInRefusal }) => builtInRefusal) ?? reply ?? failures[0];
}

/** The first run of words in which two lines differ. */
function changeIn(before: string, after: string): string {
  const [was, now] = [before, after].map((line): string[] => line.match(/-?[\p{L}\p{M}\p{N}_]+|\S/gu) ?? []);
  const from = firstDifference(was, now);
  if (from === undefined) return "the spacing has changed";
  const [old, next] = [was.slice(from), now.slice(from)];
  if (/\d/.test(old[0] ?? "") && /\d/.test(next[0] ?? "")) return `${old[0]} is now ${next[0]}`;
  const rejoin = old.findIndex((word) => next.includes(word));
  const phrase = (words: readonly string[]): string => words.join(" ").replace(/ (?=[,.:;!?])/g, "");
  const lost = phrase(rejoin < 0 ? old : old.slice(0, rejoin));
  const gained = phrase(rejoin < 0 ? next : next.slice(0, next.indexOf(old[rejoin])));
  if (lost && gained) return `${quote(lost)} is now ${quote(gained)}`;
  return lost ? `${quote(lost)} is no longer said` : `${quote(gained)} is now said`;
}

function transcriptSymptom(expected: readonly string[], actual: readonly string[]): Omit<Symptom, "result"> {
  const line = firstDifference(expected, actual) ?? 0;
  const isCommand = (text: string): boolean => text.startsWith("> ");
  const [was, now] = [expected, actual].map((lines) => (isCommand(lines[line] ?? "") ? "" : (lines[line] ?? "")));
  const asked = actual.slice(0, line).findLast(isCommand);
  const where = asked === undefined ? "the opening" : `the reply to ${quote(wordsIn(asked)[0] ?? "")}`;
  if (!was && !now) return { exact: "other commands are played", loose: "other commands are played" };
  return { exact: `in ${where}, ${changeIn(was, now)}`, loose: `${where} has changed` };
}

function symptomOf(result: TestResult): Symptom {
  const failure = leadingFailure(result);
  if (failure?.transcript?.expected)
    return { result, ...transcriptSymptom(failure.transcript.expected, failure.transcript.actual) };
  const error = result.problems.find(({ severity }) => severity === "error");
  const exact = failure?.cause ?? `invalid content: ${error?.message}`;
  return { result, exact, loose: exact };
}

/** The largest first. */
export function causesOf(results: readonly TestResult[]): Cause[] {
  const alike = new Map<string, Symptom[]>();
  for (const result of results.filter((one) => !hasPassed(one))) {
    const symptom = symptomOf(result);
    addTo(alike, symptom.exact, symptom);
  }
  const groups = new Map<string, Symptom[]>();
  for (const [exact, symptoms] of alike) {
    for (const symptom of symptoms) addTo(groups, symptoms.length > 1 ? exact : symptom.loose, symptom);
  }
  return [...groups]
    .map(([summary, symptoms]) => ({
      summary: symptoms.length > 1 ? summary : symptoms[0].exact,
      results: symptoms.map(({ result }) => result),
    }))
    .sort((a, b) => b.results.length - a.results.length);
}
