/** The script of a page for play alone. */
import { signal } from "@preact/signals";
import { render, type VNode } from "preact";
import { Header } from "./parts/header.js";
import { MessageBar } from "./parts/message-bar.js";
import { Callout } from "./parts/notice.js";
import { guardPresses } from "./parts/press-guard.js";
import { ReadOnlyBar } from "./parts/read-only.js";
import { PlayPane } from "./play/play-pane.js";
import { reportErrors } from "./state/messages.js";
import { Session } from "./state/session.js";
import { TabLock } from "./state/tab-lock.js";
import { projectOfPage } from "./this-page.js";

reportErrors();
guardPresses();
const { identity, files, games, bots } = projectOfPage();
const [id, original, closed] = [`play-${identity}`, new Map(files), new AbortController().signal];
const lock = new TabLock(id, closed);
const session = new Session({ id, files: signal(original), original, games, bots, lock }, closed);
lock.isHeld.subscribe((isHeld) => isHeld && session.playing.peek() && session.restore());

function Player(): VNode {
  return (
    <>
      <Header session={session} onSelect={(game) => session.selectGame(game)} />
      <ReadOnlyBar lock={lock} what="game" />
      {session.storingFailed.value && (
        <Callout tone="warning">This browser cannot store the game, so it is lost when the page closes.</Callout>
      )}
      <main class="alone">
        <PlayPane session={session} />
      </main>
      <MessageBar />
    </>
  );
}

render(<Player />, document.getElementById("app") ?? document.body);
