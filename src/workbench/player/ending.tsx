/** Says who won, with the scores, and offers another game. */
import type { ComponentChildren, VNode } from "preact";
import { printable } from "../../engine/problems/words.js";
import type { Result } from "../session/playtest/result.js";
import { newSeed, type Session } from "../state/session.js";

export function Ending(props: { session: Session; result: Result; children?: ComponentChildren }): VNode {
  const { session, result, children } = props;
  return (
    <div class="ending">
      <div role="alert">
        <h2>{printable(result.headline)}</h2>
      </div>
      <dl>
        {result.scores.map(({ name, score }) => (
          <div key={name}>
            <dt>{printable(name)}</dt>
            <dd>{score.toLocaleString("en", { maximumFractionDigits: 2 })}</dd>
          </div>
        ))}
      </dl>
      <button type="button" class="primary" onClick={() => session.restart({ seed: newSeed() })}>
        Play again
      </button>
      {children}
    </div>
  );
}
