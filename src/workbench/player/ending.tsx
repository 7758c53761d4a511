/** Says who won, with the scores, and offers another game. */
import type { ComponentChildren, VNode } from "preact";
import { printable } from "../../engine/problems/words.js";
import { NO_SEAT } from "../session/play-record.js";
import type { Result } from "../session/playtest/result.js";
import { newSeed, type Session } from "../state/session.js";

export function Ending(props: { session: Session; result: Result; children?: ComponentChildren }): VNode {
  const { session, result, children } = props;
  // Friends read the ending together, so the next game opens with nobody's secrets on show.
  const playAgain = (): Promise<void> => session.restart({ seed: newSeed(), viewer: NO_SEAT, seesAll: false });
  // Scores such as 3 and -3 are a lead, or a gain and a loss. A plus sign keeps the 3 from being read as a total.
  const [first, second] = result.scores;
  const signDisplay = second && first.score === -second.score ? "exceptZero" : "auto";
  return (
    <div class="ending">
      <div role="alert">
        <h2>{printable(result.headline)}</h2>
      </div>
      <dl>
        {result.scores.map(({ name, score }) => (
          <div key={name}>
            <dt>{printable(name)}</dt>
            <dd>{score.toLocaleString("en", { maximumFractionDigits: 2, signDisplay })}</dd>
          </div>
        ))}
      </dl>
      <button type="button" class="primary" onClick={playAgain}>
        Play again
      </button>
      {children}
    </div>
  );
}
