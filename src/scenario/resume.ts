/** A save, back to a match. */
import { keyOf, type Scalar } from "../content/nodes.js";
import type { Match } from "../engine/match.js";
import { BUILT_IN_REFUSALS } from "../engine/refusals.js";
import type { Place } from "../problems/place.js";
import { contentError } from "../problems/problems.js";
import type { Extras, Games, Loaded } from "./games.js";
import { failuresOf } from "./result.js";
import { Run } from "./run.js";
import { readScenario, type Scenario, type Step } from "./scenario.js";
import { linesOf, textOf } from "./transcript.js";

export interface Resumed extends Loaded {
  readonly match: Match;
  readonly opponent?: string;
}

const MISREAD = ["unknown_command", "bad_argument"] as const;

function isMisread(step: Step | undefined): boolean {
  return MISREAD.some((outcome) => step?.outcome?.text === outcome);
}

/**
 * The first release refused a name that was typed as a transcript spells it, with its control characters written out.
 * Such a command is understood today. It changed nothing then, so the save is the same game without it.
 */
function withoutMisread(save: Scenario): Scenario {
  const transcript = save.transcript as Scalar;
  const steps = save.steps.filter((step) => !isMisread(step));
  const lines = linesOf(transcript.text);
  const isRefused = (i: number): boolean =>
    lines[i]?.startsWith("> ") && MISREAD.some((outcome) => lines[i + 1] === BUILT_IN_REFUSALS[outcome]);
  const text = textOf(lines.filter((_, i) => !isRefused(i) && !isRefused(i - 1)));
  return { ...save, steps, transcript: { ...transcript, text } };
}

/** Throws a ContentError if the file is no save, or does not replay as it says. */
export function resume(games: Games, path: string, extras: Extras): Resumed {
  const save = readScenario(games.reader, path);
  const { root, snapshot, transcript, origin } = save;
  const refuse = (at: Place, message: string, hint?: string): never => {
    throw contentError({ code: "bad-save", at, message, hint });
  };
  if (!snapshot) {
    const hint = "It may have been cut short. If it is a scenario, play it with 'rulebook run'.";
    refuse(keyOf(root, "game"), "this is not a save: it has no 'snapshot'", hint);
  }
  if (typeof transcript !== "object") {
    refuse({ ...root, start: root.end - 1 }, "this save is damaged: it ends before its 'transcript'");
  }
  const [roll] = [...save.rolls, ...save.steps.flatMap((step) => step.rolls)];
  if (roll) refuse(roll, "a save cannot hold rolls", "Play it with 'rulebook run'.");
  const loaded = games.load(origin, extras, { snapshot });
  let run = new Run(save, loaded.game);
  const [failure] = failuresOf(run);
  const parting = failure && save.steps[failure.step - 1];
  if (isMisread(parting) && parting.command?.text.includes("\\")) {
    run = new Run(withoutMisread(save), loaded.game);
  }
  if (run.failures.length > 0)
    refuse(failure.at, `this save does not replay as it says: ${failure.message}`, "'rulebook run' on it shows more.");
  return { ...loaded, match: run.match as Match, opponent: save.opponent?.text };
}
