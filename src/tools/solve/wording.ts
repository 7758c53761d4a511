/** What `rulebook solve` prints for a person. */
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { counted, printable } from "../../engine/problems/words.js";
import type { Resolved } from "../common/options.js";
import type { SOLVE_OPTIONS } from "./options.js";
import type { SolveResult } from "./solve.js";

const SEATS_CAVEAT = "Every seat was moved toward the goal. For seats that play to win, use odds with --bot best.";

function verdict({ report, atLeast }: SolveResult, { moves, toward }: Resolved<typeof SOLVE_OPTIONS>): string {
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

export function showSolution(
  solution: SolveResult,
  game: CompiledGame,
  options: Resolved<typeof SOLVE_OPTIONS>,
): string {
  const { report } = solution;
  const lines = [
    verdict(solution, options),
    ...(report.fault ?? report).commands.map((command) => `  ${command}`),
    ...(report.chance ? [`This game has chance, so the answer holds for the seed ${report.seed}.`] : []),
    ...(game.seatNames.length > 1 ? [SEATS_CAVEAT] : []),
  ];
  return printable(lines.join("\n"));
}
