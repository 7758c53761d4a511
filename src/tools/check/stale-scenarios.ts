/** Finds the commands, outcomes and other names in a scenario that its game no longer has, without playing it. */

import { hasLiveChoices, isBuiltInRefusal, resultsOf } from "../../engine/model/model.js";
import { BOOL } from "../../engine/model/types.js";
import { unknownBot, unrepeatableBot } from "../../engine/play/bots/bot-names.js";
import { commandOf, readCommand } from "../../engine/play/commands/read-command.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Engine } from "../../engine/play/engine.js";
import { unknownSeat } from "../../engine/play/seating.js";
import { suggestedAt, suggestFor } from "../../engine/problems/advice.js";
import type { Problem } from "../../engine/problems/problem.js";
import { ContentError, Problems } from "../../engine/problems/problems.js";
import type { SourceText } from "../../engine/problems/source-text.js";
import { quote } from "../../engine/problems/words.js";
import { type GameLoader, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { readScenario, type Scenario, type Step } from "../../engine/scenario/scenario.js";

function checkName(name: SourceText, names: readonly string[], complaint: string, problems: Problems): void {
  if (!names.includes(name.text))
    problems.error("unknown-name", name, `${complaint} ${quote(name.text)}`, suggestFor(name, names));
}

function checkCommand({ command, outcome }: Step, engine: Engine, problems: Problems): void {
  const { game } = engine;
  // A step may be there to show that a command is not understood.
  if (!command || (outcome && isBuiltInRefusal(outcome.text))) return;
  const known = commandOf(game, command.text.trim());
  // Arguments that depend on the state can be read only in play.
  const move = known && hasLiveChoices(known) ? { command: known } : readCommand(engine, command.text.trim());
  if ("refusal" in move) {
    const code = move.refusal === "unknown_command" ? "unknown-name" : "wrong-arguments";
    const hint = suggestedAt(command, { words: move.hint, meant: move.meant });
    problems.error(code, command, `the game does not understand ${quote(command.text)}`, hint);
  } else if (outcome) {
    checkName(outcome, resultsOf(game.model, move.command), `${move.command.name} has no outcome`, problems);
  }
}

function staleNamesIn({ steps, opponent, seat, ending }: Scenario, game: CompiledGame): Problem[] {
  const problems = new Problems();
  for (const bot of [opponent, ...steps.map((step) => step.bot)]) {
    const diagnostic = bot && (bot === opponent ? unknownBot : unrepeatableBot)(game.model, bot);
    if (diagnostic) problems.add(diagnostic);
  }
  const noSeat = seat && unknownSeat(game, seat);
  if (noSeat) problems.add(noSeat);
  const engine = new Engine(game, "play");
  for (const step of steps) {
    checkCommand(step, engine, problems);
    for (const formula of step.expect) game.check(formula, problems, BOOL);
  }
  const endings = [...game.model.endings.map(({ name }) => name), "none"];
  if (ending) checkName(ending, endings, "the game has no ending", problems);
  return problems.list();
}

function problemsOf(games: GameLoader, file: string): readonly Problem[] {
  try {
    const scenario = readScenario(games.reader, file);
    // A save holds its own game, which no change to the content reaches.
    if (scenario.snapshot) return [];
    return staleNamesIn(scenario, games.load(scenario.spec, NO_MODS_OR_SETTINGS).game);
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    return error.problems.filter(({ severity }) => severity === "error");
  }
}

/** Every problem is returned as a warning, because a stale scenario does not make the game invalid. */
export function staleWarnings(games: GameLoader, file: string): Problem[] {
  return problemsOf(games, file).map((problem) => ({ ...problem, severity: "warning" }));
}
