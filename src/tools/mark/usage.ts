/** Finds the mistakes in a `rulebook mark` command that would otherwise give a class the wrong marks. */
import { UsageError } from "../../engine/problems/usage-error.js";
import { printable, quote } from "../../engine/problems/words.js";
import { isYaml } from "../../engine/project/files.js";
import { isScenario } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import { checkPathsExist } from "../../engine/scenario/find-scenarios.js";
import type { Exam } from "./exam.js";
import type { ScenarioMark } from "./judge.js";
import type { ProgramMark } from "./mark.js";

export function refuseEmptyCommand(command: string): void {
  if (command.trim() === "") throw new UsageError("--run is empty. Write the command that starts a program.");
}

export function refuseSeveralSubmissions(dirs: readonly string[]): void {
  if (dirs.length > 1)
    throw new UsageError(`Gradescope takes the results of one program, and --in names ${dirs.length} folders.`);
}

/** Returns each folder once. `--in class/*` may also name a file that lies among the folders, which gets a warning. */
export function programFolders(reader: Reader, paths: readonly string[]): { dirs: string[]; warnings: string[] } {
  checkPathsExist(reader, paths);
  const folders = paths.filter((path) => reader.kindOf(path) === "folder");
  if (folders.length === 0) throw new UsageError(`--in takes the programs' folders, and ${quote(paths[0])} is a file`);
  const files = paths.filter((path) => !folders.includes(path));
  return {
    dirs: [...new Map(folders.map((folder) => [reader.resolve(".", folder), folder])).values()],
    warnings: files.map((path) => printable(`warning: ${quote(path)} is no folder, so it is not marked`)),
  };
}

/** `--in` takes every word after it, so a path that was meant for the scenarios is easily lost there. */
export function refuseScenariosAmong(reader: Reader, paths: readonly string[]): void {
  const last = paths[paths.length - 1];
  const names = reader.kindOf(last) === "folder" ? reader.list(last).map((name) => reader.resolve(last, name)) : [last];
  const files = names.filter((path) => reader.kindOf(path) === "file");
  const hasProgram = files.some((path) => !isYaml(path) && !/\.(txt|md)$/i.test(path));
  if (paths.length > 1 && !hasProgram && files.some((path) => isYaml(path) && isScenario(reader, path)))
    throw new UsageError(
      `${quote(last)} comes after --in, so it would be taken for a program. Name the scenarios before --in.`,
    );
}

export function refuseSeveralGames({ games }: Exam): void {
  if (games.length > 1)
    throw new UsageError(
      `a program plays one game, and the scenarios are of several games: ${games.join(", ")}. Name the scenarios of one.`,
    );
}

/**
 * A command that starts nowhere is the teacher's mistake, and no reason to give everyone nothing. `python3 mian.py` does
 * start, so that mistake shows only as a whole class of programs that crash before they print anything.
 */
export function refuseIfNoneStarted(marks: readonly ProgramMark[], command: string): void {
  const built = marks.filter(({ scenarios }) => scenarios[0].reason !== "not-built");
  const runs = built.flatMap(({ scenarios }) => scenarios);
  const neverBegan = ({ reason, silent }: ScenarioMark): boolean =>
    reason === "not-started" || (built.length > 1 && silent === true);
  if (runs.length > 0 && runs.every(neverBegan))
    throw new UsageError(`${quote(command)} could not start in any folder, so nothing was marked. ${runs[0].errors}`);
}

/** If the build gets the shell's status 127 in every folder of a class, the compiler is misspelled or not installed. */
export function refuseIfNoCompiler(marks: readonly ProgramMark[]): void {
  const firsts = marks.map(({ scenarios }) => scenarios[0]);
  if (firsts.length > 1 && firsts.every(({ reason, exit }) => reason === "not-built" && exit === 127))
    throw new UsageError(`--build could not start in any folder, so nothing was marked. ${firsts[0].errors}`);
}
