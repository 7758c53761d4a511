/** A transcript as the game's replies, one for each command. */
import { diffArrays } from "diff";
import type { Problem } from "../problems/problem.js";
import { warningOf } from "../problems/problems.js";
import { quote } from "../problems/words.js";
import { MOST_EDITS } from "./diff.js";
import type { Run } from "./run.js";

export interface StepReply {
  /** The step's number, from 1, or 0 for the opening. A bot's step has a reply for each of its moves. */
  readonly step: number;
  /** The command as the transcript spells it. The opening has none. */
  readonly command?: string;
  readonly refused?: boolean;
  readonly lines: readonly string[];
}

export function repliesOf({ match, starts, transcript }: Run): StepReply[] {
  let line = starts[0] ?? transcript.length;
  let step = 0;
  const replies: StepReply[] = [{ step, lines: transcript.slice(0, line) }];
  for (const { command, refused, lines } of match?.played ?? []) {
    while (starts[step] <= line) step++;
    replies.push({ step, command, refused, lines });
    line += 1 + lines.length;
  }
  return replies;
}

function recordedReplies(transcript: readonly string[]): Array<{ command: string; lines: string[] }> {
  const replies: Array<{ command: string; lines: string[] }> = [];
  for (const line of transcript) {
    if (line.startsWith("> ")) replies.push({ command: line.slice(2), lines: [] });
    else replies.at(-1)?.lines.push(line);
  }
  return replies;
}

/** Warns of each step whose reply is not the recorded one, and is now a refusal that its `outcome` does not ask for. */
export function newRefusals(run: Run, recorded: readonly string[]): Problem[] {
  const now = repliesOf(run).slice(1);
  const before = recordedReplies(recorded);
  // Steps may have been added or dropped since, so replies are paired by their commands.
  const [was, is] = [before, now].map((replies) => replies.map(({ command }) => command));
  const warnings: Problem[] = [];
  let [old, next] = [0, 0];
  for (const { added, removed, count } of diffArrays(was, is, { maxEditLength: MOST_EDITS }) ?? []) {
    for (let i = 0; !added && !removed && i < count; i++) {
      const { step, command, refused, lines } = now[next + i];
      const earlier = before[old + i].lines;
      const { at, outcome } = run.scenario.steps[step - 1];
      if (!refused || outcome || lines.join("\n") === earlier.join("\n")) continue;
      const message = `the reply to step ${step} (${command}) has changed, and is now a refusal: ${quote(lines[0] ?? "")}`;
      const hint = `It was ${quote(earlier[0] ?? "")}\nThe scenario may have lost its point. If the refusal is meant, name it in the step's 'outcome'.`;
      warnings.push(warningOf({ code: "now-refused", at, message, hint }));
    }
    if (!added) old += count;
    if (!removed) next += count;
  }
  return warnings;
}
