/** The script of a page for play alone. */
import { signal } from "@preact/signals";
import { render } from "preact";
import { guardPresses } from "./parts/press-guard.js";
import { PlayerPage } from "./player/player-page.js";
import { reportErrors } from "./state/messages.js";
import { Session } from "./state/session.js";
import { TabLock } from "./state/tab-lock.js";
import { projectOfPage } from "./this-page.js";

reportErrors();
guardPresses();
const { identity, files, games, settled = { answered: [] } } = projectOfPage();
const id = `play-${identity}`;
const original = new Map(files);
const closed = new AbortController().signal;
const lock = new TabLock(id, closed);
const session = new Session({ id, files: signal(original), original, games, lock }, closed);
lock.isHeld.subscribe((isHeld) => isHeld && session.playing.peek() && session.restore());

render(<PlayerPage session={session} settled={settled} />, document.getElementById("app") ?? document.body);
