/** Says why a game cannot go on: its rules are slow, stopped or broken, or the project has no game. */
import type { VNode } from "preact";
import { Callout, NoticeText } from "../parts/notice.js";
import { newSeed } from "../session/play-record.js";
import type { Session } from "../state/session.js";

export function Status({ session }: { session: Session }): VNode | null {
  const broken = session.checked.value?.broken;
  if (session.isSlow.value) {
    return (
      <Callout tone="warning">
        <div>The rules are taking a long time.</div>
        <button type="button" onClick={() => session.stop()}>
          Stop them
        </button>
      </Callout>
    );
  }
  if (session.isStopped.value) {
    return (
      <Callout tone="warning">
        <div>The rules were stopped.</div>
        <button type="button" onClick={() => session.reload()}>
          Go on
        </button>
        <button type="button" onClick={() => session.restart({ seed: newSeed() })}>
          New game
        </button>
      </Callout>
    );
  }
  if (session.games.value?.all.length === 0) {
    return (
      <Callout tone="error">
        <div>
          <strong>This project has no game.</strong> Under Files, restore its game.yaml, or add a game with New file.
        </div>
      </Callout>
    );
  }
  if (!broken || session.playing.value) return null;
  return (
    <Callout tone="error">
      <div>
        <strong>This game cannot be played.</strong>
        <NoticeText {...broken} />
      </div>
    </Callout>
  );
}
