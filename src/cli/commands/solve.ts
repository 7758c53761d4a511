import { showFault } from "../../engine/problems/fault.js";
import { counted, printable, series } from "../../engine/problems/words.js";
import { nodeHost } from "../../node/host.js";
import { runSearch, type Solution } from "../../tools/solve/solve.js";
import { type GameFlags, loadNamed } from "../game-flags.js";
import { errorColours, FAILED, OK, print, printJson, type Status, warn, warnOf } from "../output.js";
import { Progress } from "../progress.js";
import { freePaths, writeAsTest } from "../record.js";

export interface SolveFlags extends GameFlags {
  readonly goal: string;
  readonly toward?: string;
  readonly moves: number;
  readonly states: number;
  readonly seed: string;
  readonly out?: string;
  readonly json?: boolean;
}

const SEATS_CAVEAT = "Every seat was moved toward the goal. For seats that play to win, use odds with --bot best.";

function verdict({ report, atLeast }: Solution, { moves, toward }: SolveFlags): string {
  const { stop, states } = report;
  const { commands } = report.fault ?? report;
  const seen = counted(states, "state");
  const known = atLeast > 1 ? ` No way takes fewer than ${counted(atLeast, "move")}.` : "";
  const undecided = `, so there may still be a way.${known}`;
  switch (stop) {
    case "found":
      if (commands.length === 0) return "The goal holds from the start.";
      return `Found a way in ${counted(commands.length, "move")}, among ${seen}. ${commands.length > atLeast ? "There may be a shorter one." : "None is shorter."}`;
    case "fault":
      return `Stopped at a fault, after ${seen}.${commands.length > 0 ? " These moves lead to it:" : ""}`;
    case "exhausted":
      return `None exists: the game has only ${seen}.`;
    case "moves":
      if (toward === undefined)
        return `None exists within ${counted(moves, "move")} (${seen}). Raise --moves to look further.`;
      return `None was found within ${counted(moves, "move")} (${seen}). For a proof, leave out --toward.`;
    case "states":
      return `Stopped at the limit of ${seen}${undecided} Raise --states${toward === undefined ? ", or guide it with --toward" : ""}.`;
    case "memory":
      return `Stopped at the limit of memory, after ${seen}${undecided}`;
    case "interrupted":
      return `Stopped by Ctrl-C after ${seen}${undecided}`;
  }
}

export async function solve(name: string, flags: SolveFlags): Promise<Status> {
  const { game, origin } = loadNamed(name, flags);
  const { out } = flags;
  if (out !== undefined) freePaths(out);
  const progress = new Progress(flags.states, "states, at move {note}");
  const onProgress = (done: number, depth: number): void => progress.update(done, String(depth));
  const options = { ...flags, signal: progress.signal, onProgress };
  const solution = await runSearch(nodeHost, game, options).finally(() => progress.stop());

  const { report, fault, test } = solution;
  if (flags.json) printJson(report);
  else {
    const way = (report.fault ?? report).commands.map((command) => `  ${command}`);
    const caveat = report.chance ? [`This game has chance, so the answer holds for the seed ${report.seed}.`] : [];
    if (game.seatNames.length > 1) caveat.push(SEATS_CAVEAT);
    print(printable([verdict(solution, flags), ...way, ...caveat].join("\n")));
  }
  warnOf(report.warnings);
  if (fault) warn(showFault(fault, errorColours));
  if (fault || !report.found) return FAILED;
  if (out === undefined) return OK;
  if (!test) {
    warn(printable(`Stopped by Ctrl-C before ${out} was written.`));
    return FAILED;
  }
  warn(printable(`Wrote ${series(writeAsTest(out, origin, test.script, test.transcript), "and")}.`));
  return OK;
}
