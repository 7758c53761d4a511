/**
 * Piped input is not shown, so a program's prompt runs into the reply after it, as in `> 7 buckets left.` A program may
 * also echo each command after its prompt, as a transcript does.
 */
import { fold } from "../../engine/problems/words.js";

/** The prompts at the start of a line, if any. There are several if a command had no reply. */
const PROMPTS = /^(?: *> ?)*/;

const promptsOf = (line: string): string => PROMPTS.exec(line)?.[0] ?? "";

export const afterPrompts = (line: string): string => line.slice(promptsOf(line).length);
export const countPrompts = (line: string): number => promptsOf(line).replaceAll(" ", "").length;

/** Returns a test for a line such as `> hire Golum`. */
export function echoTest(commands: readonly string[]): (line: string) => boolean {
  const folded = new Set(commands.map(fold));
  return (line) => promptsOf(line) !== "" && folded.has(fold(afterPrompts(line)));
}

/**
 * Takes the prompts off a line, but leaves as many `>` as the game's own line starts with. `prompt` is `>` or `> `,
 * which tells whose the next space is.
 */
export function withoutPrompts(line: string, gameLine: string, prompt: string): string {
  let last = -1;
  for (let left = countPrompts(line) - countPrompts(gameLine); left > 0; left--) last = line.indexOf(">", last + 1);
  return last < 0 ? line : line.slice(last + (line.startsWith(prompt, last) ? prompt.length : 1));
}

/** Takes out what a pattern matches. It is tried after the prompts first, so that `^Bye` is found in `> Bye`. */
export function withoutMatches(line: string, pattern: RegExp): string {
  const reply = afterPrompts(line);
  const rest = reply.replace(pattern, "");
  return rest === reply ? line.replace(pattern, "") : promptsOf(line) + rest;
}
