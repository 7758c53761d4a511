/** Builds an exam: the scenarios on which a program can be marked, each with the replies that the game gives. */

import { type Plain, toPlain } from "../../engine/model/values.js";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { lookForGame, lookForMod } from "../../engine/project/find.js";
import { firstDifference } from "../../engine/scenario/diff.js";
import type { GameLoader, ModsAndSettings } from "../../engine/scenario/game-loader.js";
import { repliesOf, type StepReply } from "../../engine/scenario/replies.js";
import { failuresOf } from "../../engine/scenario/result.js";
import { Run } from "../../engine/scenario/run.js";
import { readScenario } from "../../engine/scenario/scenario.js";

export interface ExamCase {
  readonly file: string;
  readonly about?: string;
  readonly points: number;
  readonly replies: readonly StepReply[];
  /** The results of the game's draws, as a JSON array. */
  readonly rolls: string;
}

/** The lines of a program's input. */
export function linesSent({ replies }: ExamCase, quit?: string): string[] {
  return [...replies.map(({ command }) => command), quit].filter((line) => line !== undefined);
}

/** The reasons why a program that only reads commands cannot be marked on a scenario. */
export type Unmarkable = "given" | "draws" | "mods" | "faults" | "uncompared";

export interface Exam {
  readonly cases: readonly ExamCase[];
  readonly leftOut: ReadonlyArray<{ readonly file: string; readonly reason: Unmarkable }>;
  /** These are still marked, but the game does not understand one of their commands. */
  readonly mismatched: ReadonlyArray<{ readonly file: string; readonly message: string }>;
  /** The folders of the scenarios' games. A program can play only one. */
  readonly games: readonly string[];
  readonly warnings: readonly Problem[];
}

/** Linux refuses to start a program with a variable of over 128 KB. */
const MOST_ROLL_BYTES = 100_000;

interface Candidate {
  readonly file: string;
  readonly run: Run;
  readonly rolls: string;
  /** The game's folder. A save whose game is gone has none. */
  readonly folder?: string;
  readonly mods: readonly string[];
}

/** Whether a program that plays by the rules of `other` could get a right answer to `one` marked wrong. */
function conflicts(one: Candidate, other: Candidate): boolean {
  if (one.folder === undefined || one.folder !== other.folder) return false;
  if (one.mods.some((mod) => !other.mods.includes(mod))) return true;
  if (one.mods.length < other.mods.length || one.mods.every((mod, i) => mod === other.mods[i])) return false;
  // The same mods in another order may or may not make another game.
  const replayed = unlessInvalid(() => new Run(one.run.scenario, other.run.game));
  return !replayed || firstDifference(one.run.transcript, replayed.transcript) !== undefined;
}

/** It throws a ContentError if a scenario or its game is invalid. */
export function buildExam(games: GameLoader, files: readonly string[], asked: ModsAndSettings): Exam {
  const { reader } = games;
  const leftOut: Array<Exam["leftOut"][number]> = [];
  const warnings: Problem[] = [];
  const candidates: Candidate[] = [];
  for (const file of files) {
    const scenario = readScenario(reader, file);
    const { snapshot, spec } = scenario;
    if (spec.given.length > 0) {
      leftOut.push({ file, reason: "given" });
      continue;
    }
    // A save holds its own game, whose files may be gone.
    const folder = lookForGame(reader, spec.game.name.text, spec.game.from);
    const loaded = games.load(spec, asked, { snapshot });
    const drawn: Plain[] = [];
    const run = new Run(scenario, loaded.game, { onDraw: (result, { type }) => drawn.push(toPlain(result, type)) });
    const rolls = JSON.stringify(drawn);
    warnings.push(...loaded.warnings);
    const mods = folder
      ? loaded.spec.mods.map(({ name, from }) => lookForMod(reader, name.text, folder, from) ?? name.text)
      : [];
    if (run.faulted) leftOut.push({ file, reason: "faults" });
    else if (new TextEncoder().encode(rolls).length > MOST_ROLL_BYTES) leftOut.push({ file, reason: "draws" });
    else candidates.push({ file, run, rolls, folder, mods: [...new Set(mods)] });
  }

  const setups = [...new Map(candidates.map((one) => [JSON.stringify([one.folder, one.mods]), one])).values()];
  const modded = candidates.filter((one) => setups.some((other) => conflicts(one, other)));
  const kept = candidates.filter((one) => !modded.includes(one));
  return {
    cases: kept.map(({ file, run, rolls }) => {
      const { about, points } = run.scenario;
      return { file, about, points, replies: repliesOf(run), rolls };
    }),
    leftOut: [...leftOut, ...modded.map(({ file }) => ({ file, reason: "mods" as const }))],
    // Hidden data is meant to change the figures, so only a command that is no longer understood is a mismatch.
    mismatched: kept.flatMap(({ file, run }) => {
      const failure = failuresOf(run).find(({ builtInRefusal }) => builtInRefusal);
      return failure ? [{ file, message: failure.message }] : [];
    }),
    games: [...new Set(kept.flatMap(({ folder }) => folder ?? []))],
    warnings: distinct(warnings),
  };
}
