/**
 * Tries a rename before it is offered. The game and its mods must have no new problem, and each scenario must play as it
 * did, with a transcript that differs in nothing but the name.
 */
import type { Source } from "../../engine/problems/place.js";
import type { Problem } from "../../engine/problems/problem.js";
import { problemsOfLoad, unlessInvalid } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { isWithin } from "../../engine/project/files.js";
import { contentFolders, gamesIn } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { GameLoader, type GameSpec, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { hasPassed, isInvalid, testScenario } from "../../engine/scenario/golden.js";
import { Run } from "../../engine/scenario/run.js";
import { readScenario } from "../../engine/scenario/scenario.js";
import { type GameFiles, specOf } from "./game-files.js";
import { loosely } from "./mentions.js";

export interface Trial {
  readonly before: Reader;
  readonly after: Reader;
  readonly files: GameFiles;
  /** The files that the rename edits. */
  readonly edited: readonly string[];
  readonly names: readonly [old: string, next: string];
}

function problemsOf(games: GameLoader, spec: GameSpec): readonly Problem[] {
  return problemsOfLoad(() => games.load(spec, NO_MODS_OR_SETTINGS));
}

function refuse(reason: string, { file, line, message }: Problem): never {
  throw new UsageError(`${reason}: ${message} (${file}:${line}).`);
}

function refuseNew(before: readonly Problem[], after: readonly Problem[]): void {
  const isOld = (one: Problem): boolean =>
    before.some(({ code, file, line }) => code === one.code && file === one.file && line === one.line);
  const added = after.find((one) => !isOld(one));
  if (added) refuse("This rename would cause a problem", added);
}

/** Throws a UsageError if the game has an error, as that may hide a use of the name. */
export function requireValid(reader: Reader, folder: string): void {
  const problems = problemsOf(new GameLoader(reader), specOf(reader, folder, []));
  const error = problems.find(({ severity }) => severity === "error");
  if (error) refuse("Mend the game before you rename", error);
}

/** The game with each of its mods, and the project's other games if they may share an edited sheet or mod. */
function variantsOf({ before: reader, files, edited }: Trial): GameSpec[] {
  const { folder, own, mods, scenarios } = files;
  const shared = edited.filter(
    (file) =>
      !own.includes(file) && !scenarios.includes(file) && !(mods.includes(file) && isWithin(reader, folder, file)),
  );
  const homes = shared.length > 0 ? contentFolders(reader, folder).slice(0, 1) : [];
  const others = homes.flatMap((home) => gamesIn(reader, home)).filter((game) => game !== folder);
  const withEach = (game: string, some: readonly string[]): GameSpec[] =>
    [[], ...some.map((mod) => [mod])].map((one) => specOf(reader, game, one));
  const games = new GameLoader(reader);
  const elsewhere = others
    .flatMap((game) =>
      withEach(
        game,
        mods.filter((mod) => shared.includes(mod)),
      ),
    )
    .filter((spec) => unlessInvalid(() => games.load(spec, NO_MODS_OR_SETTINGS)));
  return [...withEach(folder, mods), ...elsewhere];
}

/** Drops the spaces and quotes that go with a name, as a longer one may need less padding, or quotes in a command. */
function bare(text: string): string {
  return loosely(text).replace(/[ "']/g, "");
}

/** What happens in a scenario: the steps that fail, the transcript's lines, the outcomes and the end. */
function courseOf(games: GameLoader, file: string): string[] | undefined {
  return unlessInvalid(() => {
    const scenario = readScenario(games.reader, file);
    const { match, transcript, failures } = new Run(scenario, games.load(scenario.spec, NO_MODS_OR_SETTINGS).game);
    const failed = failures.filter((failure) => !failure.transcript).map(({ step }) => step);
    const outcomes = match?.played.map(({ outcome }) => outcome) ?? [];
    return [failed.join(), ...transcript, ...outcomes, match?.ending ?? "", match?.winner ?? ""].map(bare);
  });
}

/** Whether a line is as it was, except that the new name may stand wherever the old one did. */
function differsOnlyInName(was: string, now: string, names: Trial["names"]): boolean {
  const [old, next] = names.map(bare);
  const [first, ...parts] = was.split(old);
  let rests = now.startsWith(first) ? [now.slice(first.length)] : [];
  for (const part of parts) {
    const after = (rest: string): string[] =>
      [old + part, next + part].flatMap((start) => (rest.startsWith(start) ? rest.slice(start.length) : []));
    rests = [...new Set(rests.flatMap(after))];
  }
  return was === now || rests.includes("");
}

/**
 * Throws a UsageError if the rename changes more than a name. It gives the new transcripts of the scenarios that passed
 * before. One that failed keeps its transcript, so a rename never accepts a change that was waiting to be read.
 */
export function verify(trial: Trial): Source[] {
  const [before, after] = [new GameLoader(trial.before), new GameLoader(trial.after)];
  for (const spec of variantsOf(trial)) refuseNew(problemsOf(before, spec), problemsOf(after, spec));
  const options = { modsAndSettings: NO_MODS_OR_SETTINGS };
  return trial.files.scenarios.flatMap((file) => {
    const now = testScenario(after, file, options);
    if (hasPassed(now)) return [];
    const was = testScenario(before, file, options);
    const errors = now.problems.filter(({ severity }) => severity === "error");
    if (!isInvalid(was)) refuseNew([], errors);
    const [old, next = []] = [courseOf(before, file), courseOf(after, file)];
    const isSame = old?.length === next.length && old.every((line, i) => differsOnlyInName(line, next[i], trial.names));
    if (old && !isSame) {
      const how = now.failures.find((failure) => !failure.transcript)?.message ?? "more than the name would differ";
      throw new UsageError(`This rename would change how ${file} plays: ${how}.`);
    }
    return hasPassed(was) && now.update ? [now.update] : [];
  });
}
