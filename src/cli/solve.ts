import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { type Answer, solve as search } from "../analysis/solve/solve.js";
import type { Expression } from "../model/expression.js";
import { hasChance } from "../model/facts.js";
import { BOOL } from "../model/types.js";
import type { Game } from "../play/game.js";
import { Match } from "../play/match.js";
import { Fault, showFault } from "../problems/fault.js";
import { ContentError, contentError } from "../problems/problems.js";
import { likeliest, nearest, suggest } from "../problems/suggest.js";
import { counted, printable, quote, series } from "../problems/words.js";
import { writtenAs } from "../problems/written.js";
import { type GameFlags, loadNamed } from "./game-flags.js";
import { errorColours, FAILED, OK, print, printJson, type Status, warn, warnOf } from "./output.js";
import { Progress } from "./progress.js";
import { freePaths, writeAsTest } from "./record.js";

export interface SolveFlags extends GameFlags {
  readonly goal: string;
  readonly toward?: string;
  readonly moves: number;
  readonly states: number;
  readonly seed: string;
  readonly out?: string;
  readonly json?: boolean;
}

/** Offsets into the packed states have 32 bits, and a guided search keeps its queue on the heap. */
function memoryLimit(guided: boolean): number {
  const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(machine / 2, guided ? getHeapStatistics().heap_size_limit : 4e9);
}

function goalOf(game: Game, text: string): Expression | number {
  const endings = game.model.endings.map(({ name }) => name);
  if (endings.includes(text)) return endings.indexOf(text);
  const at = writtenAs("--goal", text);
  try {
    return game.formula(at, BOOL);
  } catch (error) {
    const [problem] = error instanceof ContentError ? error.problems : [];
    const names = [...game.model.variables, ...game.model.rules].map(({ name }) => name);
    const isEnding =
      problem?.code === "unknown-name" &&
      problem.excerpt[1] === text &&
      (!likeliest(text, names) || nearest(text, endings));
    if (!isEnding) throw error;
    throw contentError({
      code: "unknown-name",
      at,
      message: `there is no ending or rule ${quote(text)}`,
      hint: suggest(text, endings),
    });
  }
}

function verdict({ stop, commands, states, atLeast }: Answer, { moves, toward }: SolveFlags): string {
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

/** Plays the answer in full. If it leads to a fault, that is the result. */
function replay(
  game: Game,
  seed: string,
  { stop, commands }: Answer,
  terms: ReadonlyArray<Expression | number | undefined>,
): Match | Fault {
  try {
    const match = new Match(game, { seed });
    for (const command of commands) match.send(command);
    if (stop !== "fault") return match;
    for (const term of terms) if (typeof term === "object") match.evaluate(term);
    match.legalMoves();
    return match;
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

export async function solve(name: string, flags: SolveFlags): Promise<Status> {
  const { game, origin } = loadNamed(name, flags);
  const { moves, states, out } = flags;
  const seed = flags.seed.normalize("NFC");
  const goal = goalOf(game, flags.goal);
  const toward = flags.toward === undefined ? undefined : game.measure(writtenAs("--toward", flags.toward));
  if (out !== undefined) freePaths(out);
  const progress = new Progress(states, "states, at move {note}");
  const onProgress = (done: number, depth: number): void => progress.update(done, String(depth));
  const question = {
    goal,
    toward,
    seed,
    moves,
    states,
    memory: memoryLimit(toward !== undefined),
    signal: progress.signal,
    onProgress,
  };
  const answer = await search(game, question).finally(() => progress.stop());

  const { stop, commands } = answer;
  const found = stop === "found";
  const played = found || stop === "fault" ? replay(game, seed, answer, [goal, toward]) : undefined;
  const chance = hasChance(game.model);
  if (flags.json) {
    const shortest = found && commands.length <= answer.atLeast;
    const exhaustive = stop === "exhausted" || (stop === "moves" && !toward);
    const fault = played instanceof Fault ? { fault: { message: played.message, commands } } : {};
    printJson({
      found,
      commands: found ? commands : [],
      shortest,
      states: answer.states,
      exhaustive,
      stop,
      seed,
      chance,
      ...fault,
    });
  } else {
    const caveat = chance ? [`This game has chance, so the answer holds for the seed ${seed}.`] : [];
    print(printable([verdict(answer, flags), ...commands.map((command) => `  ${command}`), ...caveat].join("\n")));
  }
  warnOf(answer.warnings);
  if (played instanceof Fault) warn(showFault(played, errorColours));
  else if (played && found && out !== undefined) {
    const steps = [...played.played, ...(typeof goal === "number" ? [] : [{ expect: flags.goal }])];
    const script = { about: `A way to ${flags.goal}.`, seed, steps, ending: played.ending };
    warn(printable(`Wrote ${series(writeAsTest(out, origin, script, played.transcript), "and")}.`));
  }
  return found && !(played instanceof Fault) ? OK : FAILED;
}
