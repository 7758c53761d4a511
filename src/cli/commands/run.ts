/** `rulebook run`: plays scenarios or saves, and prints their transcripts. */
import { type Explanation, Tracer } from "../../engine/play/explain/tracer.js";
import { type Problem, repeatFilter } from "../../engine/problems/problem.js";
import { ContentError } from "../../engine/problems/problems.js";
import { printable } from "../../engine/problems/words.js";
import { showFailure } from "../../engine/scenario/failure.js";
import { GameLoader } from "../../engine/scenario/game-loader.js";
import { failuresOf, resultOf } from "../../engine/scenario/result.js";
import { Run } from "../../engine/scenario/run.js";
import { readScenario } from "../../engine/scenario/scenario.js";
import { textOf } from "../../engine/scenario/transcript.js";
import { disk } from "../../node/disk.js";
import { type GameFlags, modsAndSettingsOf } from "../game-flags.js";
import {
  colours,
  errorColours,
  FAILED,
  INVALID,
  OK,
  print,
  printJson,
  type Status,
  streams,
  warn,
  warnOf,
  write,
} from "../output.js";
import { showReasons } from "../why.js";

interface RunFlags extends GameFlags {
  readonly seed?: string;
  readonly current?: boolean;
  readonly why?: boolean;
  readonly json?: boolean;
}

/**
 * Returns the transcript with each move's reasons after its lines. The first item of `explained` is for the opening.
 */
function withReasons({ match }: Run, explained: readonly Explanation[][]): string[] {
  return explained.flatMap((moves, i) => {
    const turn = match?.played[i - 1];
    const isPlayed = i === 0 ? match !== undefined : turn !== undefined;
    const said = moves.flatMap(({ lines, reasons }) => [
      ...(isPlayed ? lines : []),
      ...showReasons(reasons, colours, streams.stdout.columns),
    ]);
    return turn ? [`> ${turn.command}`, ...(turn.hint ? turn.lines : said)] : said;
  });
}

function jsonWithReasons(played: Run, explained: readonly Explanation[][]): object {
  const [opening, ...whys] = explained.map((moves) => moves.flatMap(({ reasons }) => reasons));
  const result = resultOf(played);
  return { ...result, why: opening, steps: result.steps.map((step, i) => ({ ...step, why: whys[i] })) };
}

/** Prints the transcript, or hands what `--json` says of it to `report`. */
function runOne(
  games: GameLoader,
  path: string,
  flags: RunFlags,
  isNew: (problem: Problem) => boolean,
  report: (result: object) => void,
): Status {
  const scenario = readScenario(disk, path);
  const snapshot = flags.current ? undefined : scenario.snapshot;
  const { game, warnings } = games.load(scenario.spec, modsAndSettingsOf(flags), {
    snapshot,
    fresh: scenario.spec.given.length > 0,
  });
  warnOf(warnings.filter(isNew));
  const tracer = flags.why ? new Tracer() : undefined;
  const explained: Explanation[][] = [];
  const around =
    tracer &&
    (<T>(play: () => T): T => {
      const moves: Explanation[] = [];
      explained.push(moves);
      return tracer.explain(play, moves);
    });
  const played = new Run(scenario, game, { seed: flags.seed, probe: tracer, around });
  if (flags.json) report(tracer ? jsonWithReasons(played, explained) : resultOf(played));
  else write(textOf(tracer ? withReasons(played, explained) : played.transcript));
  for (const failure of failuresOf(played)) warn(showFailure(failure, errorColours));
  return played.failures.length > 0 ? FAILED : OK;
}

export function run(paths: readonly string[], flags: RunFlags): Status {
  const games = new GameLoader(disk);
  const isNew = repeatFilter();
  if (paths.length === 1) return runOne(games, paths[0], flags, isNew, printJson);
  const scenarios: object[] = [];
  const statuses = paths.map((file, i) => {
    if (!flags.json) print(`${i > 0 ? "\n" : ""}${colours.bold(`== ${printable(file)} ==`)}`);
    try {
      return runOne(games, file, flags, isNew, (result) => scenarios.push({ file, ...result }));
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      warnOf(error.problems);
      scenarios.push({ file, problems: error.problems });
      return INVALID;
    }
  });
  if (flags.json) printJson({ scenarios });
  return statuses.includes(INVALID) ? INVALID : statuses.includes(FAILED) ? FAILED : OK;
}
