/** A page for play alone: the opening screen, and then the table under a bar with Undo and a menu. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import type { Settled } from "../page.js";
import { Dialog } from "../parts/dialog.js";
import { MessageBar } from "../parts/message-bar.js";
import { Callout } from "../parts/notice.js";
import { ReadOnlyBar } from "../parts/read-only.js";
import { ThemeButton } from "../parts/theme.js";
import type { PlayProps } from "../play/play-props.js";
import { Status } from "../play/status.js";
import { withEarlierGame } from "../session/play-record.js";
import { showMessage } from "../state/messages.js";
import type { Session } from "../state/session.js";
import { GameTable } from "../table/game-table.js";
import { downloadSave, openSave } from "./saves.js";
import { StartScreen } from "./start-screen.js";

async function sendGame(session: Session): Promise<void> {
  const name = await downloadSave(session);
  if (name) showMessage({ text: `The game is in your downloads, as ${name}. Send that file.` });
}

function OpenButton({ session, onDone }: { session: Session; onDone: (isOpened: boolean) => void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const open = async ({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> => {
    const [file] = currentTarget.files ?? [];
    currentTarget.value = "";
    if (!file) return;
    const notice = await openSave(session, file, false);
    // A message about a place in the file is for the game's author.
    const text = notice?.at ? `${file.name} is not a saved game, or it is damaged.` : notice?.message;
    if (text) showMessage({ text, isWarning: true });
    onDone(!notice);
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        Open a saved game
      </button>
      <input ref={input} type="file" hidden onChange={open} />
    </>
  );
}

function Bar({ session, playing: { facts, view, record }, onNew }: PlayProps & { onNew: () => void }): VNode {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const close = (): void => setMenuOpen(false);
  const canUndo = view.canUndo && session.lock.isHeld.value;
  return (
    <header class="player-bar">
      <h1 tabIndex={-1}>{printable(facts.title)}</h1>
      <button type="button" class="quiet" aria-disabled={!canUndo} onClick={() => session.play((game) => game.undo())}>
        Undo
      </button>
      <button type="button" class="quiet" onClick={() => setMenuOpen(true)}>
        Menu
      </button>
      <ThemeButton />
      {isMenuOpen && (
        <Dialog title={printable(facts.title)} onClose={close}>
          {facts.about && <p class="lede">{printable(facts.about.trim())}</p>}
          <button type="button" onClick={onNew}>
            New game
          </button>
          <button type="button" onClick={() => sendGame(session).then(close)}>
            Send this game
          </button>
          <OpenButton session={session} onDone={close} />
          {(record.setAside?.length ?? 0) > 0 && (
            <button type="button" onClick={() => session.restart(withEarlierGame(record)).then(close)}>
              Back to the game before
            </button>
          )}
        </Dialog>
      )}
    </header>
  );
}

function GameList({ session }: { session: Session }): VNode | null {
  const games = session.games.value?.all ?? [];
  if (games.length < 2) return null;
  return (
    <nav class="game-list" aria-label="Games">
      {games.map(({ folder, title }) => (
        <button
          key={folder}
          type="button"
          aria-current={folder === session.selection.value.game}
          onClick={() => session.selectGame(folder)}
        >
          {printable(title)}
        </button>
      ))}
    </nav>
  );
}

export function PlayerPage({ session, settled }: { session: Session; settled: Settled }): VNode {
  const [wantsStart, setWantsStart] = useState(false);
  const playing = session.playing.value;
  const { game } = session.selection.value;
  const isUnderWay = playing !== undefined && (playing.record.isBegun || playing.record.steps.length > 0);
  const isAtStart = wantsStart || (playing !== undefined && !isUnderWay);
  const title = playing?.facts.title;
  useEffect(() => {
    if (title) document.title = printable(title);
  }, [title]);
  // The button that changed the screen is gone, so the keyboard and a screen reader go on from the new heading.
  useEffect(() => {
    if (isAtStart) setWantsStart(true);
    else document.querySelector("h1")?.focus();
  }, [isAtStart]);
  const toTable = (): void => setWantsStart(false);
  const sendButton = (
    <button type="button" onClick={() => sendGame(session)}>
      Send this game
    </button>
  );
  return (
    <>
      {playing && !isAtStart && <Bar session={session} playing={playing} onNew={() => setWantsStart(true)} />}
      <ReadOnlyBar lock={session.lock} what="game" />
      {session.storingFailed.value && !isAtStart && (
        <Callout tone="warning">This browser cannot store the game, so it is lost when the page closes.</Callout>
      )}
      {isAtStart ? (
        <main class="start-screen">
          <GameList session={session} />
          <StartScreen key={game} session={session} settled={settled} onStart={toTable}>
            {isUnderWay && (
              <button type="button" onClick={toTable}>
                Back to your game
              </button>
            )}
            <OpenButton session={session} onDone={(isOpened) => isOpened && toTable()} />
            <ThemeButton />
          </StartScreen>
        </main>
      ) : (
        <main class="alone">
          <div class="play">
            <Status session={session} />
            {playing && <GameTable session={session} playing={playing} atEnd={sendButton} />}
          </div>
        </main>
      )}
      <MessageBar />
    </>
  );
}
