/** An explanation as lines of text. A long one loses its least telling lines first. */

import { type NamedValue, showValues } from "../../problems/fault.js";
import { counted, shorten } from "../../problems/words.js";
import type { Reason } from "./tracer.js";

const MOST_CANDIDATES = 8;

interface Detail {
  /** How many levels of rules within rules are opened. */
  readonly depth: number;
  /** How many turns of one loop are shown. */
  readonly turns: number;
  /** Whether the tests of `for`, `while` and `if` effects are shown. */
  readonly effects: boolean;
}

const DETAILS: readonly Detail[] = [
  { depth: Infinity, turns: Infinity, effects: true },
  { depth: Infinity, turns: 4, effects: true },
  { depth: 4, turns: 4, effects: true },
  { depth: 4, turns: 2, effects: false },
  { depth: 1, turns: 2, effects: false },
  { depth: 0, turns: 2, effects: false },
];

export interface ReasonLine {
  readonly reason?: Reason;
  readonly level: number;
  readonly text: string;
}

function headline({ type, role, name, given, formula, result = "a fault", changes }: Reason): string {
  const [self] = given.filter(([key]) => key === "self").map(([, value]) => value);
  const args = given.filter(([key]) => key !== "self");
  const call = `${self ? name.replace(/^[^.]*/, () => self) : name}${args.length > 0 ? `(${showValues(args)})` : ""}`;
  const text = shorten(formula ?? "", 110);
  const changed = changes?.map((change) => `${change.name} ${change.from} -> ${change.to}`).join(", ");
  switch (type) {
    case "test":
      if (role !== "for") return `${name}: ${text === result ? "" : `${text} is `}${result}`;
      return `${showValues(given)} is ${result === "true" ? "taken" : "passed over"}: ${text} is ${result}`;
    case "let":
      return `let ${name} = ${result}, from ${text}`;
    case "rule":
      return `${call} is ${result}${text === result ? "" : `: ${text}`}`;
    case "bot":
      return `bot ${name} follows its ${result} (${text}), and chooses among:`;
    case "draw":
      return `${text} drew ${result}`;
    case "change":
      return `${shorten(name, 110)}: ${changed === undefined ? "a fault" : changed || "no change"}`;
    case "later":
      return `later: ${shorten(name, 110)}`;
    case "secret":
      return changed ? `${name}. In all, you can see: ${changed}` : name;
    default:
      return call;
  }
}

/** A bot's candidates, the best first, each on a line with its value. */
function candidateLines({ values }: Reason, level: number): ReasonLine[] {
  const texts = values.slice(0, MOST_CANDIDATES).map(([move, value]) => (value === "" ? move : `${move}: ${value}`));
  const more = values.length > MOST_CANDIDATES ? [`... and ${values.length - MOST_CANDIDATES} more`] : [];
  return [...texts, ...more].map((text) => ({ level, text }));
}

/** Thins out the reasons that come from one place in the rules, such as a loop, to the first few and the last. */
function thinned(reasons: readonly Reason[], most: number): Array<Reason | number> {
  const key = ({ file, line, name }: Reason): string => `${file}:${line}:${name}`;
  const last = new Map(reasons.map((reason) => [key(reason), reason]));
  const seen = new Map<string, number>();
  const kept: Array<Reason | number> = [];
  for (const reason of reasons) {
    const count = (seen.get(key(reason)) ?? 0) + 1;
    seen.set(key(reason), count);
    const previous = kept.at(-1);
    if (
      count < (reason.type === "call" || reason.type === "draw" ? 2 * most : most) ||
      last.get(key(reason)) === reason
    )
      kept.push(reason);
    else if (typeof previous === "number") kept[kept.length - 1] = previous + 1;
    else kept.push(1);
  }
  return kept;
}

function linesOf(
  reasons: readonly Reason[],
  detail: Detail,
  level: number,
  depth: number,
  known: readonly NamedValue[],
): ReasonLine[] {
  const isEffectTest = ({ type, role }: Reason): boolean =>
    depth === 0 && type === "test" && (role === "for" || role === "while" || role === "if");
  const shown = reasons.filter(
    (reason) => (detail.effects || !isEffectTest(reason)) && (depth <= detail.depth || reason.type === "draw"),
  );
  let told = known;
  return thinned(shown, detail.turns).flatMap((reason, i, all): ReasonLine[] => {
    if (typeof reason === "number") return [{ level, text: `... and ${reason} more like these` }];
    if (reason.type === "bot") return [{ reason, level, text: headline(reason) }, ...candidateLines(reason, level + 1)];
    const here = [...told, ...reason.given, ...(reason.changes ?? []).map(({ name, from }) => [name, from] as const)];
    if (reason.type === "let") told = [...told, [reason.name, reason.result ?? ""]];
    const values = reason.values.filter(
      ([name, value]) => !here.some((other) => other[0] === name && other[1] === value),
    );
    const text = headline(reason) + (values.length > 0 ? `, where ${showValues(values)}` : "");
    const isBlock = reason.type === "call" || reason.type === "outcome";
    const inside = linesOf(reason.inside, detail, level + 1, isBlock ? depth : depth + 1, here);
    const omitted = reason.omitted
      ? [{ level: level + 1, text: `... and ${counted(reason.omitted, "more step")}` }]
      : [];
    const previous = all[i - 1];
    const isEmpty = reason.type === "call" && reason.inside.length === 0 && reason.given.length === 0;
    // The test that chose an outcome has named it already.
    const isNamed =
      reason.type === "outcome" &&
      typeof previous === "object" &&
      previous.role === "outcome" &&
      previous.result === "true";
    return [...(isEmpty || isNamed ? [] : [{ reason, level, text }]), ...inside, ...omitted];
  });
}

/** The reasons as lines, with less detail until there are no more than about `most`. */
export function reasonLines(reasons: readonly Reason[], most: number): { lines: ReasonLine[]; isShortened: boolean } {
  let lines: ReasonLine[] = [];
  let isShortened = false;
  for (const detail of DETAILS) {
    lines = linesOf(reasons, detail, 0, 0, []);
    if (lines.length <= most) break;
    isShortened = true;
  }
  const over = lines.length - most;
  if (over > 10) lines.splice(most - 10, over, { level: 0, text: `... ${counted(over, "more line")}` });
  return { lines, isShortened };
}
