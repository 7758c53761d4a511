/** Puts the workbench's Play screen together. */
import type { ComponentChildren, VNode } from "preact";
import { printable, series } from "../../engine/problems/words.js";
import { baseName } from "../../engine/project/files.js";
import { Callout, NoticeText } from "../parts/notice.js";
import { type PlayRecord, withEarlierGame } from "../session/play-record.js";
import type { Session } from "../state/session.js";
import { GameTable } from "../table/game-table.js";
import { StatePanel } from "./state-panel.js";
import { Status } from "./status.js";
import { Toolbar } from "./toolbar.js";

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

/** The `children` are added to the toolbar. */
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
        <GameTable
          session={session}
          playing={playing}
          state={<StatePanel session={session} playing={playing} />}
          atEnd={<span class="hint">Ending: {printable(playing.view.ending ?? "")}</span>}
        />
      )}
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
