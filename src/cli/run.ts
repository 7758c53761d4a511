import { disk } from "../node/disk.js";
import { type Explanation, Tracer } from "../play/tracer.js";
import { showFailure } from "../scenario/failure.js";
import { Games } from "../scenario/games.js";
import { failuresOf, resultOf } from "../scenario/result.js";
import { Run } from "../scenario/run.js";
import { readScenario } from "../scenario/scenario.js";
import { textOf } from "../scenario/transcript.js";
import { extrasOf, type GameFlags } from "./game-flags.js";
import { colours, errorColours, FAILED, OK, printJson, type Status, warn, warnOf } from "./output.js";
import { showReasons } from "./why.js";

export interface RunFlags extends GameFlags {
  readonly seed?: string;
  readonly current?: boolean;
  readonly why?: boolean;
  readonly json?: boolean;
}

/** The transcript, with each move's reasons after its lines. The first of `explained` is the opening. */
function withReasons({ match }: Run, explained: readonly Explanation[][]): string[] {
  return explained.flatMap((moves, i) => {
    const turn = match?.played[i - 1];
    const isPlayed = i === 0 ? match !== undefined : turn !== undefined;
    const said = moves.flatMap(({ lines, reasons }) => [
      ...(isPlayed ? lines : []),
      ...showReasons(reasons, colours, process.stdout.columns),
    ]);
    return turn ? [`> ${turn.command}`, ...(turn.hint ? turn.lines : said)] : said;
  });
}

function jsonWithReasons(played: Run, explained: readonly Explanation[][]): object {
  const [opening, ...whys] = explained.map((moves) => moves.flatMap(({ reasons }) => reasons));
  const result = resultOf(played);
  return { ...result, why: opening, steps: result.steps.map((step, i) => ({ ...step, why: whys[i] })) };
}

export function run(path: string, flags: RunFlags): Status {
  const scenario = readScenario(disk, path);
  const snapshot = flags.current ? undefined : scenario.snapshot;
  const { game, warnings } = new Games(disk).load(scenario.origin, extrasOf(flags), { snapshot });
  warnOf(warnings);
  const tracer = flags.why ? new Tracer() : undefined;
  const explained: Explanation[][] = [];
  const around = tracer && (<T>(play: () => T): T => tracer.explain(play, explained[explained.push([]) - 1]));
  const played = new Run(scenario, game, { seed: flags.seed, probe: tracer, around });
  if (flags.json) printJson(tracer ? jsonWithReasons(played, explained) : resultOf(played));
  else process.stdout.write(textOf(tracer ? withReasons(played, explained) : played.transcript));
  warnOf(played.warnings);
  for (const failure of failuresOf(played)) warn(showFailure(failure, errorColours));
  return played.failures.length > 0 ? FAILED : OK;
}
