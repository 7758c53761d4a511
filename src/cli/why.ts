/** An explanation on a screen. A long one loses its least telling lines first. */
import type { Reason } from "../play/tracer.js";
import { type NamedValue, showValues } from "../problems/fault.js";
import type { Palette } from "../problems/show.js";
import { counted, fileName, printable, shorten } from "../problems/words.js";

const SCREEN = 40;
const MOST_CANDIDATES = 8;

interface Detail {
  /** How many levels of rules within rules are opened. */
  readonly depth: number;
  /** How many turns of one loop are shown. */
  readonly turns: number;
  /** Whether the tests of `for` and `if` effects are shown. */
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

interface Line {
  readonly reason?: Reason;
  readonly level: number;
  readonly text: string;
}

function headline({ type, role, name, given, formula, result = "a fault", changes }: Reason): string {
  const [self] = given.filter(([key]) => key === "self").map(([, value]) => value);
  const args = given.filter(([key]) => key !== "self");
  const call = `${self ? name.replace(/^[^.]*/, () => self) : name}${args.length > 0 ? `(${showValues(args)})` : ""}`;
  const text = shorten(formula ?? "", 110);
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
    case "change": {
      const changed = changes?.map((change) => `${change.name} ${change.from} -> ${change.to}`).join(", ");
      return `${shorten(name, 110)}: ${changed === undefined ? "a fault" : changed || "no change"}`;
    }
    default:
      return call;
  }
}

/** A bot's candidates, the best first, each on a line with its value. */
function candidateLines({ values }: Reason, level: number): Line[] {
  const texts = values.slice(0, MOST_CANDIDATES).map(([move, value]) => (value === "" ? move : `${move}: ${value}`));
  const more = values.length > MOST_CANDIDATES ? [`... and ${values.length - MOST_CANDIDATES} more`] : [];
  return [...texts, ...more].map((text) => ({ level, text }));
}

/** Of many reasons from one place in the rules, the first few and the last. */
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
): Line[] {
  const isEffectTest = ({ type, role }: Reason): boolean =>
    depth === 0 && type === "test" && (role === "for" || role === "if");
  const shown = reasons.filter(
    (reason) => (detail.effects || !isEffectTest(reason)) && (depth <= detail.depth || reason.type === "draw"),
  );
  let told = known;
  return thinned(shown, detail.turns).flatMap((reason, i, all): Line[] => {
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

/** Each line starts with where its rule is written. Folders are left out unless two files need them. */
export function showReasons(reasons: readonly Reason[], palette: Palette, width = Infinity): string[] {
  let lines: Line[] = [];
  let cut = false;
  for (const detail of DETAILS) {
    lines = linesOf(reasons, detail, 0, 0, []);
    if (lines.length <= SCREEN) break;
    cut = true;
  }
  if (lines.length > SCREEN + 10) {
    lines.splice(SCREEN - 10, lines.length - SCREEN, {
      level: 0,
      text: `... ${counted(lines.length - SCREEN, "more line")}`,
    });
  }
  if (cut) lines.push({ level: 0, text: "(shortened; run --why --json has it all)" });
  const files = new Set(lines.flatMap(({ reason }) => reason?.file ?? []));
  const short = new Set([...files].map(fileName)).size === files.size ? fileName : String;
  const places = lines.map(({ reason }) => (reason ? printable(`${short(reason.file)}:${reason.line}`) : ""));
  const margin = Math.max(0, ...places.map((place) => place.length));
  return lines.flatMap(({ reason, level, text }, i) => {
    const paint = reason?.type === "change" ? palette.yellow : reason?.type === "draw" ? palette.cyan : String;
    return wrapped(printable(text).replaceAll("\n", "\\n"), Math.max(30, width - margin - 2 * level - 9)).map(
      (part, n) => {
        const gutter = palette.dim(`  ${(n === 0 ? places[i] : "").padEnd(margin)} |`);
        return `${gutter} ${"  ".repeat(n === 0 ? level : level + 2)}${paint(part)}`;
      },
    );
  });
}

/** Breaks a text at spaces, and before its values if it must break at all. */
function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  const values = text.indexOf(", where ");
  const at = values > 0 && values < width ? values + 1 : text.lastIndexOf(" ", width);
  return at > 0 ? [text.slice(0, at), ...wrapped(text.slice(at + 1), width)] : [text];
}
