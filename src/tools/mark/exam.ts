/** Builds an exam: the scenarios on which a program can be marked, each with the replies that the game gives. */

import { distinct, type Problem } from "../../engine/problems/problem.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { lookForGame, lookForMod } from "../../engine/project/find.js";
import { Random } from "../../engine/runtime/random.js";
import { firstDifference } from "../../engine/scenario/diff.js";
import type { GameLoader, ModsAndSettings } from "../../engine/scenario/game-loader.js";
import { repliesOf, type StepReply } from "../../engine/scenario/replies.js";
import { failuresOf } from "../../engine/scenario/result.js";
import { Run } from "../../engine/scenario/run.js";
import { readScenario } from "../../engine/scenario/scenario.js";

export interface ExamCase {
  readonly file: string;
  readonly replies: readonly StepReply[];
}

/** The reasons why a program that only reads commands cannot follow a scenario. */
export type Unmarkable = "given" | "draws" | "mods" | "faults";

export interface Exam {
  readonly cases: readonly ExamCase[];
  readonly leftOut: ReadonlyArray<{ readonly file: string; readonly reason: Unmarkable }>;
  /** These are still marked, but the game does not understand one of their commands. */
  readonly mismatched: ReadonlyArray<{ readonly file: string; readonly message: string }>;
  /** The folders of the scenarios' games. A program can play only one. */
  readonly games: readonly string[];
  readonly warnings: readonly Problem[];
}

/** Even a game with chance may have scenarios that never draw. */
function hasDrawn({ scenario, match, seed }: Run): boolean {
  if (scenario.rolls.length > 0 || scenario.steps.some(({ rolls }) => rolls.length > 0)) return true;
  const untouched = new Random().seed(match?.seed ?? seed).state;
  return match !== undefined && JSON.stringify(match.engine.state.random.state) !== JSON.stringify(untouched);
}

interface Candidate {
  readonly file: string;
  readonly run: Run;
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
    const run = new Run(scenario, loaded.game);
    warnings.push(...loaded.warnings);
    const mods = folder
      ? loaded.spec.mods.map(({ name, from }) => lookForMod(reader, name.text, folder, from) ?? name.text)
      : [];
    if (hasDrawn(run)) leftOut.push({ file, reason: "draws" });
    else if (run.faulted) leftOut.push({ file, reason: "faults" });
    else candidates.push({ file, run, folder, mods: [...new Set(mods)] });
  }

  const setups = [...new Map(candidates.map((one) => [JSON.stringify([one.folder, one.mods]), one])).values()];
  const modded = candidates.filter((one) => setups.some((other) => conflicts(one, other)));
  const kept = candidates.filter((one) => !modded.includes(one));
  return {
    cases: kept.map(({ file, run }) => ({ file, replies: repliesOf(run) })),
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
