/** Builds an exam: the scenarios on which a program can be marked, each with the replies that the game gives. */

import { distinct, type Problem } from "../../engine/problems/problem.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { lookForGame, lookForMod } from "../../engine/project/find.js";
import { Random } from "../../engine/runtime/random.js";
import { firstDifference } from "../../engine/scenario/diff.js";
import { type GameLoader, type ModsAndSettings, withoutOwnMods } from "../../engine/scenario/game-loader.js";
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

interface Candidate extends ExamCase {
  readonly run: Run;
  /** The game's folder. A save whose game is gone has none. */
  readonly folder?: string;
  readonly mods: readonly string[];
  readonly mismatch?: string;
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

export class ExamBuilder {
  private readonly leftOut: Array<Exam["leftOut"][number]> = [];
  private readonly warnings: Problem[] = [];
  private readonly candidates: Candidate[] = [];

  constructor(
    private readonly games: GameLoader,
    private readonly modsAndSettings: ModsAndSettings,
  ) {}

  /** It throws a ContentError if the scenario or its game is invalid. */
  add(file: string): void {
    const { reader } = this.games;
    const scenario = readScenario(reader, file);
    const { snapshot } = scenario;
    if (scenario.spec.given.length > 0) return void this.leftOut.push({ file, reason: "given" });
    // A save holds its own game, whose files may be gone.
    const folder = lookForGame(reader, scenario.spec.game.name.text, scenario.spec.game.from);
    const modsAndSettings =
      folder && !snapshot ? withoutOwnMods(reader, this.modsAndSettings, scenario.spec, folder) : this.modsAndSettings;
    const { game, spec, warnings } = this.games.load(scenario.spec, modsAndSettings, { snapshot });
    const run = new Run(scenario, game);
    this.warnings.push(...warnings);
    if (hasDrawn(run)) return void this.leftOut.push({ file, reason: "draws" });
    if (run.faulted) return void this.leftOut.push({ file, reason: "faults" });
    const mods = folder
      ? spec.mods.map(({ name, from }) => lookForMod(reader, name.text, folder, from) ?? name.text)
      : [];
    // Hidden data is meant to change the figures, so only a command that is no longer understood is a mismatch.
    const mismatch = failuresOf(run).find(({ builtInRefusal }) => builtInRefusal)?.message;
    this.candidates.push({
      file,
      replies: repliesOf(run),
      run,
      folder,
      mods: [...new Set(mods)],
      mismatch,
    });
  }

  finish(): Exam {
    const setups = [...new Map(this.candidates.map((one) => [JSON.stringify([one.folder, one.mods]), one])).values()];
    const isModded = (one: Candidate): boolean => setups.some((other) => conflicts(one, other));
    const kept = this.candidates.filter((one) => !isModded(one));
    const modded = this.candidates.filter(isModded).map(({ file }) => ({ file, reason: "mods" as const }));
    return {
      cases: kept.map(({ file, replies }) => ({ file, replies })),
      leftOut: [...this.leftOut, ...modded],
      mismatched: kept.flatMap(({ file, mismatch }) => (mismatch ? [{ file, message: mismatch }] : [])),
      games: [...new Set(kept.flatMap(({ folder }) => folder ?? []))],
      warnings: distinct(this.warnings),
    };
  }
}
