import { UsageError } from "../../engine/problems/usage-error.js";
import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { checkPathsExist, suiteUnder } from "../../engine/scenario/find-scenarios.js";
import { GameLoader } from "../../engine/scenario/game-loader.js";
import { disk } from "../../node/disk.js";
import { programs } from "../../node/programs.js";
import { Comparer } from "../../tools/mark/compare.js";
import { buildExam, type Exam } from "../../tools/mark/exam.js";
import { gradescopeResults } from "../../tools/mark/feedback.js";
import { type MarkRequest, markPrograms, type ProgramMark } from "../../tools/mark/mark.js";
import { MATCHINGS } from "../../tools/mark/matching.js";
import type { MARK_OPTIONS } from "../../tools/mark/options.js";
import {
  programFolders,
  refuseEmptyCommand,
  refuseIfNoCompiler,
  refuseIfNoneStarted,
  refuseScenariosAmong,
  refuseSeveralGames,
  refuseSeveralSubmissions,
} from "../../tools/mark/usage.js";
import { showLeftOut, showMarks, showMismatched, showStopped } from "../../tools/mark/wording.js";
import { type Flags, modsAndSettingsOf } from "../game-flags.js";
import { refuseOtherFiles, writeMarks } from "../mark-files.js";
import { colours, FAILED, note, OK, print, printJson, type Status, warn, warnOf } from "../output.js";
import { Progress } from "../progress.js";

type MarkFlags = Flags<typeof MARK_OPTIONS>;

/** Each program runs in a process group of its own, so these signals reach it only if we pass them on. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

const TICK_MS = 250;

function reporterOf({ reporter, json }: MarkFlags): string {
  if (json && reporter === "gradescope") throw new UsageError("give --json or --reporter gradescope, not both");
  return json ? "json" : reporter;
}

function examOf(given: readonly string[], flags: MarkFlags): Exam {
  if (given.length === 0) refuseScenariosAmong(disk, flags.in);
  const paths = given.length > 0 ? given : [SCENARIOS_FOLDER];
  checkPathsExist(disk, paths);
  const exam = buildExam(new GameLoader(disk), suiteUnder(disk, paths).scenarios, modsAndSettingsOf(flags));
  warnOf(exam.warnings);
  for (const warning of showMismatched(exam)) warn(warning);
  refuseSeveralGames(exam);
  return exam;
}

async function markUntilStopped(request: MarkRequest): Promise<ProgramMark[]> {
  const { cases, dirs } = request;
  const progress = new Progress(cases.length * dirs.length, "runs");
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  for (const name of STOP_SIGNALS) process.on(name, stop);
  let done = 0;
  // The bar must show even while every program hangs.
  const ticker = setInterval(() => progress.update(done), TICK_MS);
  try {
    return await markPrograms(programs, { ...request, signal: controller.signal, onMarked: () => done++ });
  } finally {
    clearInterval(ticker);
    progress.stop();
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}

export async function run(paths: readonly string[], flags: MarkFlags): Promise<Status> {
  const reporter = reporterOf(flags);
  refuseEmptyCommand(flags.run);
  const { dirs, warnings } = programFolders(disk, flags.in);
  for (const warning of warnings) warn(warning);
  if (reporter === "gradescope") refuseSeveralSubmissions(dirs);
  const whole = examOf(paths, flags);
  const comparer = new Comparer(whole.cases, {
    matching: MATCHINGS[flags.match],
    ignore: flags.ignore,
    quit: flags.quit,
  });
  const exam = comparer.withoutUncompared(whole);
  // A file that cannot be written is better found before the marking than after.
  refuseOtherFiles(dirs, exam, flags);
  const { cases, leftOut } = exam;
  if (reporter !== "json") for (const line of showLeftOut(exam)) (reporter === "pretty" ? print : warn)(line);
  if (cases.length === 0) {
    warn("error: found no scenario that a program can be marked on");
    if (reporter === "json") printJson({ programs: [], leftOut });
    return FAILED;
  }

  const marks = await markUntilStopped({ ...flags, cases, comparer, dirs });
  const interrupted = marks.length < dirs.length;
  // On Gradescope, a program that does not start is the student's mistake, and the student must be told.
  if (!interrupted && reporter !== "gradescope") {
    refuseIfNoCompiler(marks);
    refuseIfNoneStarted(marks, flags.run);
  }
  if (reporter === "json") printJson({ programs: marks, leftOut, ...(interrupted && { interrupted }) });
  else if (reporter === "pretty") print(showMarks(colours, marks).join("\n"));
  else if (!interrupted) printJson(gradescopeResults(marks[0], cases, flags));
  if (interrupted) note(showStopped(marks.length, dirs.length, [flags.csv ?? [], flags.feedback ?? []].flat()));
  else writeMarks(marks, exam, flags);
  return interrupted || marks.some(({ failed }) => failed > 0) ? FAILED : OK;
}
