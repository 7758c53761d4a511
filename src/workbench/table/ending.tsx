/** Says who won, with the scores, and offers another game. */
import type { ComponentChildren, VNode } from "preact";
import { printable } from "../../engine/problems/words.js";
import type { Result } from "../session/playtest/result.js";

export function Ending(props: { result: Result; onPlayAgain: () => void; children: ComponentChildren }): VNode {
  const { result, onPlayAgain, children } = props;
  return (
    <div class="ending">
      <div role="alert">
        <h2>{printable(result.headline)}</h2>
      </div>
      <dl>
        {result.scores.map(({ name, score }) => (
          <div key={name}>
            <dt>{printable(name)}</dt>
            <dd>{score}</dd>
          </div>
        ))}
      </dl>
      <button type="button" class="primary" onClick={onPlayAgain}>
        Play again
      </button>
      {children}
    </div>
  );
}
