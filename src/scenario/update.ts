/** What `test --update` writes to accept a run's transcript. */
import type { Scalar } from "../content/nodes.js";
import { lineAt, type Source, textAt } from "../problems/place.js";
import type { Run } from "./run.js";
import { textOf, transcriptBlock } from "./transcript.js";

function withTranscript(inline: Scalar, lines: readonly string[], inBraces: boolean): Source {
  const { source, start, end } = inline;
  if (inBraces)
    return { ...source, text: source.text.slice(0, start) + JSON.stringify(textOf(lines)) + source.text.slice(end) };
  const margin = /^ */.exec(textAt(lineAt(inline)))?.[0];
  const after = inline.style === "block" ? end : lineAt({ ...inline, start: end }).end + 1;
  return { ...source, text: source.text.slice(0, start) + transcriptBlock(lines, margin) + source.text.slice(after) };
}

export function updateOf({ scenario, failures, transcript }: Run, golden: string): Source | undefined {
  if (failures.length === 0 || failures.some((failure) => !failure.transcript)) return undefined;
  if (typeof scenario.transcript !== "object") return { file: golden, text: textOf(transcript) };
  // A save's transcript is the record of what happened, so it is never rewritten.
  if (scenario.snapshot) return undefined;
  return withTranscript(scenario.transcript, transcript, textAt(scenario.root).startsWith("{"));
}
