/** The scenarios that a program can be marked on, each with what the game says to it. */
import { findMod, lookForGame } from "../../content/find.js";
import { distinct, type Problem } from "../../problems/problem.js";
import { Random } from "../../runtime/random.js";
import { type Extras, type Games, withoutOwnMods } from "../../scenario/games.js";
import { repliesOf, type StepReply } from "../../scenario/replies.js";
import { failuresOf } from "../../scenario/result.js";
import { Run } from "../../scenario/run.js";
import { readScenario } from "../../scenario/scenario.js";

export interface Question {
  readonly file: string;
  readonly replies: readonly StepReply[];
}

/** What a program that only reads commands has no way to follow. */
export type Unmarkable = "given" | "draws" | "mods" | "faults";

export interface Exam {
  readonly questions: readonly Question[];
  readonly leftOut: ReadonlyArray<{ readonly file: string; readonly reason: Unmarkable }>;
  /** Those that are marked though they no longer go as they expect, and so may not test what they were meant to. */
  readonly astray: ReadonlyArray<{ readonly file: string; readonly message: string }>;
  /** The folders of the games that the questions are about. A program is unlikely to play more than one. */
  readonly games: readonly string[];
  readonly warnings: readonly Problem[];
}

/** A game with chance may still have scenarios that never meet it. */
function hasDrawn({ scenario, match, seed }: Run): boolean {
  if (scenario.rolls.length > 0 || scenario.steps.some(({ rolls }) => rolls.length > 0)) return true;
  const untouched = new Random().seed(match?.seed ?? seed).state;
  return match !== undefined && JSON.stringify(match.engine.machine.random.state) !== JSON.stringify(untouched);
}

interface Setup {
  readonly game: string;
  readonly mods: readonly string[];
}

/** One program plays one set of rules, so it cannot also play a scenario that lays more mods over them. */
function addsMods({ game, mods }: Setup, other: Setup): boolean {
  return other.game === game && other.mods.length < mods.length && other.mods.every((mod) => mods.includes(mod));
}

export class ExamBuilder {
  private readonly leftOut: Array<Exam["leftOut"][number]> = [];
  private readonly warnings: Problem[] = [];
  private readonly candidates: Array<Question & { setup: Setup; slip?: string }> = [];

  constructor(
    private readonly games: Games,
    private readonly extras: Extras,
  ) {}

  /** Throws a ContentError. */
  add(file: string): void {
    const { reader } = this.games;
    const scenario = readScenario(reader, file);
    const { snapshot } = scenario;
    if (scenario.origin.given.length > 0) return void this.leftOut.push({ file, reason: "given" });
    // A save holds its own game, whose files may be gone.
    const folder = snapshot
      ? undefined
      : lookForGame(reader, scenario.origin.game.name.text, scenario.origin.game.from);
    const extras = folder ? withoutOwnMods(reader, this.extras, scenario.origin, folder) : this.extras;
    const { game, origin, warnings } = this.games.load(scenario.origin, extras, { snapshot });
    const run = new Run(scenario, game);
    this.warnings.push(...warnings, ...run.warnings);
    if (hasDrawn(run)) return void this.leftOut.push({ file, reason: "draws" });
    if (run.faulted) return void this.leftOut.push({ file, reason: "faults" });
    const mods = folder ? origin.mods.map(({ name, from }) => findMod(reader, name, folder, from)) : [];
    // Other data is sure to change the figures, which is no slip. A command that is no longer understood is one.
    const slip = failuresOf(run).find(({ builtInRefusal }) => builtInRefusal)?.message;
    this.candidates.push({
      file,
      replies: repliesOf(run),
      setup: { game: folder ?? file, mods: [...new Set(mods)] },
      slip,
    });
  }

  finish(): Exam {
    const setups = [...new Map(this.candidates.map(({ setup }) => [JSON.stringify(setup), setup])).values()];
    const isModded = ({ setup }: { setup: Setup }): boolean => setups.some((other) => addsMods(setup, other));
    const kept = this.candidates.filter((one) => !isModded(one));
    const modded = this.candidates.filter(isModded).map(({ file }) => ({ file, reason: "mods" as const }));
    return {
      questions: kept.map(({ file, replies }) => ({ file, replies })),
      leftOut: [...this.leftOut, ...modded],
      astray: kept.flatMap(({ file, slip }) => (slip ? [{ file, message: slip }] : [])),
      games: [...new Set(kept.flatMap(({ file, setup }) => (setup.game === file ? [] : [setup.game])))],
      warnings: distinct(this.warnings),
    };
  }
}
