/** Finds the panels of a `layout` that fail, by looking from every seat at the first moves of one random game. */
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { MatchRunner } from "../../engine/play/match-runner.js";
import { panelsOf } from "../../engine/play/table/panels.js";
import { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import { ContentError, warningOf } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import type { RuleError } from "../../engine/runtime/rule-error.js";

const MOVES = 12;

const SECRET_HINT = "Show it only to those who may see it, with an 'if' on 'it'. A bare secret list shows as backs.";

/** These are warnings, because a panel that fails does not stop the game. */
export function layoutWarnings(game: CompiledGame): Problem[] {
  if (game.model.panels.length === 0) return [];
  const found = new Map<string, Problem>();
  const note = ({ at, code, reason, hint }: RuleError): void => {
    const place = `${at.source.file}:${at.start}`;
    const message = `a panel of the layout fails here: ${reason}`;
    if (!found.has(place))
      found.set(place, warningOf({ code: "bad-value", at, message, hint: code === "secret" ? SECRET_HINT : hint }));
  };
  try {
    const match = new MatchRunner(game, { seed: "1" });
    for (let made = 0; made <= MOVES; made++) {
      for (let seat = 0; seat < game.seatCount; seat++) panelsOf(match, match.observe(seat), note);
      const move = match.engine.hasEnded ? undefined : match.botMove("random");
      if (!move) break;
      match.send(move, { by: "random" });
    }
  } catch (error) {
    // A game that cannot be played on is no mistake of its layout.
    if (!(error instanceof Fault || error instanceof UsageError || error instanceof ContentError)) throw error;
  }
  return [...found.values()];
}
