/** "Keep as scenario" writes each step's seat and outcome, and the ending. This updates them after an edit. */
import { isMap, parseDocument } from "yaml";
import { isBuiltInRefusal } from "../../engine/model/model.js";
import type { Place } from "../../engine/problems/place.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { type GameLoader, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { repliesOf } from "../../engine/scenario/replies.js";
import { Run } from "../../engine/scenario/run.js";
import { readScenario } from "../../engine/scenario/scenario.js";

/**
 * Gives a scenario's text with the seats, outcomes, ending and winner that the rules now produce. It gives nothing if
 * anything else is wrong, such as an `expect` that is false, or a command that the game does not have.
 */
export function withNewOutcomes(games: GameLoader, file: string): string | undefined {
  const run = unlessInvalid(() => {
    const scenario = readScenario(games.reader, file);
    return scenario.snapshot ? undefined : new Run(scenario, games.load(scenario.spec, NO_MODS_OR_SETTINGS).game);
  });
  if (!run?.match || run.faulted) return undefined;
  const { match, scenario, game } = run;
  const document = parseDocument(scenario.root.source.text, { schema: "failsafe" });
  const replies = repliesOf(run).slice(1);

  const record = (at: Place, number: number): boolean => {
    if (at === scenario.ending || at === scenario.winner) {
      if (scenario.ending) document.set("ending", match.ending ?? "none");
      if (scenario.winner) document.set("winner", match.winner ?? "none");
      return true;
    }
    const step = scenario.steps[number - 1];
    const played = match.played[replies.findIndex((reply) => reply.step === number)];
    if (!step?.command || !played || played.outcome === "unknown_command") return false;
    const path = ["steps", number - 1];
    if (at === step.outcome || (at === step.at && isBuiltInRefusal(played.outcome))) {
      if (!isMap(document.getIn(path)))
        document.setIn(path, document.createNode({ command: step.command.text }, { flow: true }));
      document.setIn([...path, "outcome"], played.outcome);
    } else if (at !== step.as) return false;
    else if (played.seat === undefined) document.deleteIn([...path, "as"]);
    else document.setIn([...path, "as"], game.seatNames[played.seat]);
    return true;
  };
  const failures = run.failures.filter(({ transcript }) => !transcript);
  const isRecorded = failures.length > 0 && failures.every(({ at, step }) => record(at, step));
  return isRecorded ? document.toString({ lineWidth: 0 }) : undefined;
}
