/** The script of a page for play alone. */
import { signal } from "@preact/signals";
import { render } from "preact";
import { Header } from "./parts/header.js";
import { MessageBar } from "./parts/message-bar.js";
import { PlayPane } from "./play/play-pane.js";
import { tellOfErrors } from "./state/messages.js";
import { Session } from "./state/session.js";
import { projectOfPage } from "./this-page.js";

tellOfErrors();
const { identity, files, games, bots } = projectOfPage();
const original = new Map(files);
const source = { id: `play-${identity}`, files: signal(original), original, games, bots, outlastsTab: true };
const session = new Session(source, new AbortController().signal);

render(
  <>
    <Header session={session} onSelect={(game) => session.selectGame(game)} />
    <main class="alone">
      <PlayPane session={session} />
    </main>
    <MessageBar />
  </>,
  document.getElementById("app") ?? document.body,
);
