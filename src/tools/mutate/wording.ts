/** What `rulebook mutate` prints for a person. */
import { lineAt, textAt } from "../../engine/problems/place.js";
import type { Palette } from "../../engine/problems/show.js";
import { counted, grouped, printable, shorten } from "../../engine/problems/words.js";
import type { Mutant } from "./mutant.js";
import { isMissed, type MutateResult, type Survivor } from "./mutate.js";

type Entry = readonly [Survivor, Mutant];

const WIDTH = 110;
/** How much of a long line is shown on each side of a change. */
const CONTEXT = 40;

/** A change within a line is shown with the rest of that line. */
function wasAndNow({ at, was, now }: Mutant): [was: string, now: string] {
  const line = lineAt(at);
  if (textAt(at) !== was) return [was, now || "(left out)"];
  const before = textAt({ ...line, end: at.start }).replace(/^\s*(- )?/, "");
  const after = textAt({ ...line, start: at.end }).replace(/\s+# [^"']*$/, "");
  const context = before.length + was.length + after.length > WIDTH ? CONTEXT : WIDTH;
  const opening = before.length > context ? `...${before.slice(-context)}` : before;
  const inLine = (text: string): string => opening + text + shorten(after, context);
  return [inLine(was), inLine(now) || "(left out)"];
}

/** Changes to the same line share one heading and one "was". */
function listing(colours: Palette, entries: readonly Entry[]): string {
  const lines: string[] = [];
  let [lastHeading, lastWas] = ["", ""];
  for (const [{ file, line, part }, mutant] of entries) {
    const heading = printable(`${file}:${line}  ${part}`);
    const [was, now] = wasAndNow(mutant).map((text) => printable(shorten(text, 3 * WIDTH)));
    if (heading !== lastHeading) lines.push("", heading);
    if (heading !== lastHeading || was !== lastWas) lines.push(colours.dim(`  was  ${was}`));
    lines.push(`  now  ${now}`);
    [lastHeading, lastWas] = [heading, was];
  }
  return lines.join("\n");
}

function summary({ report, isForMarking }: MutateResult): string[] {
  const { total, caught, survivors, scenarios, leftOut, interrupted } = report;
  const tried = caught + survivors.length;
  const against =
    scenarios === 0
      ? `No scenario ${isForMarking ? "that mark can use" : "of this game"} was found, so nothing guards against ${counted(survivors.length, "change")}.`
      : `${counted(scenarios, "scenario")} caught ${grouped(caught)} of ${counted(tried, "change")}.`;
  const whyLeftOut = isForMarking
    ? "since mark cannot use a 'given', another mod or a fault."
    : "for going another way with this data. If their results for it are kept, add --golden DIR.";
  if (interrupted && tried === 0) return ["Stopped by Ctrl-C, before any change was tried."];
  return [
    ...(interrupted ? [`Stopped by Ctrl-C, with ${grouped(tried)} of ${counted(total, "change")} tried.`] : []),
    against,
    ...(leftOut.length > 0 ? [`${counted(leftOut.length, "scenario")} left out, ${whyLeftOut}`] : []),
  ];
}

export function showReport(colours: Palette, result: MutateResult): string {
  const { report, mutants } = result;
  const entries = report.survivors.map((survivor, i): Entry => [survivor, mutants[i]]);
  const those = (test: (survivor: Survivor) => boolean): Entry[] => entries.filter(([survivor]) => test(survivor));
  const missed = those(isMissed);
  const nowCaught = those(({ caughtBy }) => caughtBy !== undefined).length;
  // If there is no scenario, every change survives, and a list of them says nothing.
  const isListed = report.scenarios > 0 || report.written.length > 0;
  const section = (title: string, some: readonly Entry[]): string[] =>
    isListed && some.length > 0 ? [`${colours.bold(title)}\n${listing(colours, some)}`] : [];
  const noDifference = report.interrupted
    ? "not yet shown to make a difference"
    : "making no difference that could be found";
  const beyondReach = Object.entries({
    [noDifference]: those(({ differs }) => !differs),
    "that mark will miss, found to differ only from a 'given' start": those(({ unmarkable }) => unmarkable === "given"),
    "that mark will miss, found to differ only in what a program does not print": those(
      ({ unmarkable }) => unmarkable === "unprinted",
    ),
  }).filter(([, some]) => some.length > 0);
  const scenarios = report.written.filter((file) => file.endsWith(".yaml"));
  const counts = [
    ...summary(result),
    ...beyondReach.map(([why, some]) => `${counted(some.length, "survivor")} ${why}.`),
    ...(nowCaught > 0
      ? [
          `The new scenarios catch ${counted(nowCaught, "survivor")}. Read them against what the game should do:`,
          ...scenarios.map((file) => `  ${printable(file)}`),
        ]
      : []),
    ...(missed.length > 0
      ? [
          colours.red(`${counted(missed.length, "survivor")} changing the game unnoticed.`),
          ...(scenarios.length > 0 ? [] : ["To write scenarios for that, add --write DIR."]),
        ]
      : []),
  ];
  return [
    ...beyondReach.flatMap(([why, some]) => section(`Survivors ${why}`, some)),
    ...section("Survivors that change the game", missed),
    counts.join("\n"),
  ].join("\n\n");
}

export function showStage(done: number, total: number): string {
  return 2 * done < total ? "trying changes" : "searching for differences";
}
