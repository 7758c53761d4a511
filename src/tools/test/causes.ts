/** Sorts failed scenarios by what first went wrong in each, so that a large change reads as a few causes. */
import { addTo } from "../../engine/problems/groups.js";
import { quote, wordsIn } from "../../engine/problems/words.js";
import { firstDifference } from "../../engine/scenario/diff.js";
import type { Failure } from "../../engine/scenario/failure.js";
import { hasPassed, type TestResult } from "../../engine/scenario/golden.js";

export interface Cause {
  readonly summary: string;
  readonly results: readonly TestResult[];
}

interface Symptom {
  /**
   * Says what went wrong without naming the scenario, such as "in the reply to 'buy', 3 is now 4". Scenarios with the
   * same cause have the same text.
   */
  readonly exact: string;
  /**
   * A vaguer text, such as "the reply to 'buy' has changed". It groups scenarios that each have their own figures, as
   * after a change to a formula.
   */
  readonly loose: string;
}

/**
 * Picks the failure that says most about the cause. A command that was not understood comes first. Next comes a changed
 * reply, which says more than an expectation that fails because of it.
 */
export function leadingFailure({ failures }: TestResult): Failure | undefined {
  const earliest = failures.filter(({ step }) => step === failures[0].step);
  const reply = earliest.find(({ transcript }) => transcript?.expected);
  return earliest.find(({ builtInRefusal }) => builtInRefusal) ?? reply ?? failures[0];
}

/** A token is a figure such as 1,250.5, a word, or a punctuation mark. */
const TOKEN = /-?\d+(?:[.,]\d+)+|-?[\p{L}\p{M}\p{N}_]+(?:['’]\p{L}+)*|\S/gu;

/** Returns `count` tokens of a line, spaced as the line has them. */
function phraseOf(line: string, from: number, count: number): string {
  const tokens = [...line.matchAll(TOKEN)].slice(from, from + count);
  const last = tokens.at(-1);
  return last ? line.slice(tokens[0].index, last.index + last[0].length) : "";
}

/** Describes the first run of words in which two lines differ. */
function changeIn(before: string, after: string): string {
  const [was, now] = [before, after].map((line): string[] => line.match(TOKEN) ?? []);
  const from = firstDifference(was, now);
  if (from === undefined) return "the spacing has changed";
  const [old, next] = [was.slice(from), now.slice(from)];
  if (/\d/.test(old[0] ?? "") && /\d/.test(next[0] ?? "")) return `${old[0]} is now ${next[0]}`;
  const rejoin = old.findIndex((word) => next.includes(word));
  const lost = phraseOf(before, from, rejoin < 0 ? old.length : rejoin);
  const gained = phraseOf(after, from, rejoin < 0 ? next.length : next.indexOf(old[rejoin]));
  if (lost && gained) return `${quote(lost)} is now ${quote(gained)}`;
  // An item that joins or leaves a list takes a comma along.
  const item = (lost || gained).replace(/^[,;] *(?=.)|(?<=.)[,;]$/g, "");
  return `${quote(item)} is ${lost ? "no longer" : "now"} said`;
}

function transcriptSymptom(expected: readonly string[], actual: readonly string[]): Symptom {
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
  if (failure?.transcript?.expected) return transcriptSymptom(failure.transcript.expected, failure.transcript.actual);
  const error = result.problems.find(({ severity }) => severity === "error");
  const exact = failure?.cause ?? `invalid content: ${error?.message}`;
  return { exact, loose: exact };
}

/** The cause with the most scenarios comes first. */
export function causesOf(results: readonly TestResult[]): Cause[] {
  const failed = results.filter((result) => !hasPassed(result)).map((result) => ({ result, ...symptomOf(result) }));
  const alike = new Map<string, typeof failed>();
  for (const one of failed) addTo(alike, one.exact, one);
  const groups = new Map<string, typeof failed>();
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
