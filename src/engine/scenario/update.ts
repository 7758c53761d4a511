/** What `test --update` writes to accept a run's transcript. */

import { keyOf, type Mapping, type Scalar } from "../content/nodes.js";
import { lineAt, type Source, textAt } from "../problems/place.js";
import { indent } from "../problems/show.js";
import { doubleQuoted } from "../problems/yaml-quoting.js";
import type { Run } from "./run.js";
import { textOf } from "./transcript.js";

/** YAML states a block's indentation in one digit. */
const DEEPEST_STATED = 9;

/** The text of a scenario with another transcript. Every comment stays, and stays a comment. */
function withTranscript(root: Mapping, inline: Scalar, lines: readonly string[]): string {
  const { text } = inline.source;
  const key = keyOf(root, "transcript");
  // A transcript that repeats an earlier value has that value's place, but it is the alias that must go.
  const alias = inline.start < key.start ? /(?<=^\s*:(?:\s|#.*)*)\*[^\s,}]+/.exec(text.slice(key.end)) : null;
  const start = alias ? key.end + alias.index : inline.start;
  const end = alias ? start + alias[0].length : inline.end;
  const isBlock = !alias && inline.style === "block";
  const lastLineEnd = lineAt({ ...inline, start: isBlock ? start : end }).end;
  const comment = text.slice(isBlock ? start : end, lastLineEnd).replace(/^[|>]\S*/, "");
  const body = isBlock ? text.slice(lastLineEnd + 1, end) : "";
  const rest = text.slice(lastLineEnd + 1 + body.replace(/(?<=^|\n)\n+$/, "").length);

  // What follows must be indented less than the block, or it would become a part of it.
  const margin = key.start - lineAt(key).start;
  const following = (/^(?: *\n)*(?: *#)?/.exec(rest)?.[0] ?? "").split("\n");
  const usual = Math.max(margin + 2, /^ +(?=\S)/m.exec(body)?.[0].length ?? 0);
  const depth = following.reduce((most, line) => Math.max(most, line.length), usual);
  const first = lines.find((line) => line !== "");
  const stated = first !== undefined && /^\s/.test(first) ? depth - margin : undefined;
  const needsQuotes = first === undefined || (stated ?? 0) > DEEPEST_STATED || textAt(root).startsWith("{");
  const value = needsQuotes
    ? `${doubleQuoted(textOf(lines))}${comment}\n`
    : `|${stated ?? ""}${comment}\n${indent(textOf(lines), " ".repeat(depth))}`;
  return text.slice(0, start) + value + rest;
}

export function updateOf({ scenario, failures, transcript }: Run, golden: string): Source | undefined {
  if (failures.length === 0 || failures.some((failure) => !failure.transcript)) return undefined;
  if (typeof scenario.transcript !== "object") return { file: golden, text: textOf(transcript) };
  // A save's transcript is the record of what happened, so it is never rewritten.
  if (scenario.snapshot) return undefined;
  return { file: scenario.file, text: withTranscript(scenario.root, scenario.transcript, transcript) };
}
