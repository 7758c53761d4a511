import { lineAt, textAt } from "../../engine/problems/place.js";
import { counted, grouped, printable, shorten } from "../../engine/problems/words.js";
import { nodeHost } from "../../node/host.js";
import type { Mutant } from "../../tools/mutate/mutant.js";
import { type MutateReport, type MutateResult, runMutate, type Survivor } from "../../tools/mutate/mutate.js";
import { extrasOf, type GameFlags, loadNamed, originOf } from "../game-flags.js";
import { colours, FAILED, OK, print, printJson, type Status } from "../output.js";
import { Progress } from "../progress.js";

export interface MutateFlags extends GameFlags {
  readonly scenarios?: readonly string[];
  readonly write?: string;
  readonly golden?: string;
  readonly json?: boolean;
}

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
  const room = before.length + was.length + after.length > WIDTH ? CONTEXT : WIDTH;
  const opening = before.length > room ? `...${before.slice(-room)}` : before;
  const inLine = (text: string): string => opening + text + shorten(after, room);
  return [inLine(was), inLine(now) || "(left out)"];
}

/** The changes to one line share their heading, and what they were. */
function listing(entries: readonly Entry[]): string {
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

function summary({ total, caught, survivors, scenarios, leftOut, interrupted }: MutateReport): string[] {
  const tried = caught + survivors.length;
  const against =
    scenarios === 0
      ? `No scenario of this game was found, so nothing guards against ${counted(survivors.length, "change")}.`
      : `${counted(scenarios, "scenario")} caught ${grouped(caught)} of ${counted(tried, "change")}.`;
  if (interrupted && tried === 0) return ["Stopped by Ctrl-C, before any change was tried."];
  return [
    ...(interrupted ? [`Stopped by Ctrl-C, with ${grouped(tried)} of ${counted(total, "change")} tried.`] : []),
    against,
    ...(leftOut.length > 0
      ? [
          `${counted(leftOut.length, "scenario")} left out, for going another way with this data. If their results for it are kept, add --golden DIR.`,
        ]
      : []),
  ];
}

function showReport({ report, mutants }: MutateResult): string {
  const entries = report.survivors.map((survivor, i): Entry => [survivor, mutants[i]]);
  const unshown = entries.filter(([{ differs }]) => !differs);
  const missed = entries.filter(([{ differs, caughtBy }]) => differs && !caughtBy);
  const pinned = entries.length - unshown.length - missed.length;
  // With no scenario, the list would be of every change.
  const isListed = report.scenarios > 0 || report.written.length > 0;
  const section = (title: string, some: readonly Entry[]): string[] =>
    isListed && some.length > 0 ? [`${colours.bold(title)}\n${listing(some)}`] : [];
  const noDifference = report.interrupted
    ? "not yet shown to make a difference"
    : "making no difference that could be found";
  const scenarios = report.written.filter((file) => file.endsWith(".yaml"));
  const counts = [
    ...summary(report),
    ...(unshown.length > 0 ? [`${counted(unshown.length, "survivor")} ${noDifference}.`] : []),
    ...(pinned > 0
      ? [
          `The new scenarios catch ${counted(pinned, "survivor")}. Read them against what the game should do:`,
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
    ...section(`Survivors ${noDifference}`, unshown),
    ...section("Survivors that change the game", missed),
    counts.join("\n"),
  ].join("\n\n");
}

export async function mutate(name: string, flags: MutateFlags): Promise<Status> {
  const progress = new Progress(100, "per cent, {note}");
  const onProgress = (done: number, total: number): void =>
    progress.update(
      Math.floor((100 * done) / Math.max(1, total)),
      2 * done < total ? "trying changes" : "searching for differences",
    );
  const run = async (): Promise<MutateResult> => {
    // It shows the game's warnings.
    loadNamed(name, flags);
    return runMutate(nodeHost.disk, originOf(name), extrasOf(flags), { ...flags, signal: progress.signal, onProgress });
  };
  const result = await run().finally(() => progress.stop());
  if (flags.json) printJson(result.report);
  else print(showReport(result));
  return result.report.ok ? OK : FAILED;
}
