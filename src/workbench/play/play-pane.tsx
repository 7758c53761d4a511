/** Puts the Play screen together, with the warnings about slow or broken rules. */
import type { ComponentChildren, VNode } from "preact";
import { printable, series } from "../../engine/problems/words.js";
import { baseName } from "../../engine/project/files.js";
import { Callout, NoticeText } from "../parts/notice.js";
import { type PlayRecord, withEarlierGame } from "../session/play-record.js";
import { newSeed, type Session } from "../state/session.js";
import { GameTable } from "../table/game-table.js";
import { StatePanel } from "./state-panel.js";
import { Toolbar } from "./toolbar.js";

function Status({ session }: { session: Session }): VNode | null {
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

function EarlierGame({ session, record }: { session: Session; record: PlayRecord }): VNode | null {
  const { setAside = [], isSample } = record;
  const forget = (): Promise<void> => session.change({ setAside: setAside.slice(0, -1) });
  if (setAside.length === 0) return null;
  return (
    <Callout tone="info" key={setAside.length}>
      <div>{isSample ? "This is a sample game. Yours is set aside." : "Another game of yours is set aside."}</div>
      <button type="button" onClick={() => session.restart(withEarlierGame(record))}>
        Go back to it
      </button>
      <button type="button" class="quiet" onClick={forget}>
        Forget it
      </button>
    </Callout>
  );
}

/** The workbench's Play screen. Any `children` are added to its toolbar. */
export function PlayPane({ session, children }: { session: Session; children?: ComponentChildren }): VNode {
  const playing = session.playing.value;
  return (
    <div class="play">
      {playing && (
        <Toolbar session={session} playing={playing}>
          {children}
        </Toolbar>
      )}
      <Status session={session} />
      {playing && <EarlierGame session={session} record={playing.record} />}
      {playing && (
        <GameTable session={session} playing={playing} state={<StatePanel session={session} playing={playing} />} />
      )}
    </div>
  );
}

/** The same on a page to play, which has its own bar and its own `ending`. */
export function PlayerPane({ session, ending }: { session: Session; ending?: ComponentChildren }): VNode {
  const playing = session.playing.value;
  return (
    <div class="play">
      <Status session={session} />
      {playing && <GameTable session={session} playing={playing} ending={ending} />}
    </div>
  );
}

/**
 * Says which rules are in play. The bar is always there, so that the screen does not jump while a rule is being typed.
 */
export function RulesInPlay({ session }: { session: Session }): VNode | null {
  const broken = session.checked.value?.broken;
  const mods = session.selection.value.mods.map((path) => baseName(path));
  if (!session.playing.value) return null;
  return (
    <div class={broken ? "in-play broken" : "in-play"} role="status">
      {broken && <strong>Playing the last rules that worked.</strong>}
      {broken && <NoticeText {...broken} hint={undefined} />}
      {!broken &&
        printable(`Playing the rules as they are now${mods.length > 0 ? `, with ${series(mods, "and")}` : ""}.`)}
    </div>
  );
}
