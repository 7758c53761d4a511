import { printable } from "../../engine/problems/words.js";
import { nodeHost } from "../../node/host.js";
import type { SOLVE_OPTIONS } from "../../tools/solve/options.js";
import { solve } from "../../tools/solve/solve.js";
import { showSolution } from "../../tools/solve/wording.js";
import { type Flags, loadNamed } from "../game-flags.js";
import { FAILED, OK, print, printJson, type Status, warn, warnOfFault } from "../output.js";
import { Progress } from "../progress.js";
import { freePaths, showWritten, writeAsTest } from "../record.js";

export async function run(name: string, flags: Flags<typeof SOLVE_OPTIONS>): Promise<Status> {
  const { game, spec } = loadNamed(name, flags);
  const { out } = flags;
  // A name that is taken is refused before the search, and not after it.
  if (out !== undefined) freePaths(out);
  const progress = new Progress(flags.states, "states, at move {note}");
  const onProgress = (done: number, depth: number): void => progress.update(done, String(depth));
  const options = { ...flags, signal: progress.signal, onProgress };
  const solution = await solve(nodeHost, game, options).finally(() => progress.stop());

  const { report, fault, test } = solution;
  if (flags.json) printJson(report);
  else print(showSolution(solution, game, flags));
  if (fault) warnOfFault(fault);
  if (fault || !report.found) return FAILED;
  if (out === undefined) return OK;
  if (test) warn(showWritten(writeAsTest(out, spec, test.script, test.transcript)));
  else warn(printable(`Stopped by Ctrl-C before ${out} was written.`));
  return test ? OK : FAILED;
}
