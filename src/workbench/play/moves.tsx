/** Whose turn it is, the legal moves as buttons, and the command box. */

import type { VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PlainMove } from "../../engine/play/moves.js";
import { printable } from "../../engine/problems/words.js";
import { Offers, VERBATIM } from "../parts/fields.js";
import { NO_SEAT } from "../session/play-record.js";
import type { MoveGroup } from "../session/play-view.js";
import { newSeed } from "../state/session.js";
import type { PlayProps } from "./play-props.js";

function Turn({ session, playing: { view, record } }: PlayProps): VNode {
  const { ending, verdict, turn, dueBot, isPaused } = view;
  const seat = turn === undefined ? undefined : printable(view.seatNames[turn]);
  const line = (text: string, button?: string, act?: () => void): VNode => (
    <div class="turn">
      <strong role="status">{printable(text)}</strong>
      {button && (
        <button type="button" class={dueBot && !isPaused ? undefined : "primary"} onClick={act}>
          {button}
        </button>
      )}
    </div>
  );
  if (ending !== null) {
    const text = `The game has ended: ${ending}.${verdict ? ` ${verdict}` : ""}`;
    return line(text, "Play again", () => session.restart({ seed: newSeed() }));
  }
  if (dueBot !== undefined) {
    const pause = (): Promise<void> => session.play((game) => game.pauseBots(!isPaused));
    const bot = `The bot ${dueBot}${seat ? `, as ${seat},` : ""}`;
    return isPaused ? line(`${bot} is paused.`, "Go on", pause) : line(`${bot} is thinking.`, "Pause", pause);
  }
  if (turn !== undefined && view.isHiding && turn !== record.viewer) {
    const lookAs = (viewer: number) => () => session.change({ viewer });
    return record.viewer === NO_SEAT
      ? line(`The secrets are hidden. Hand over to ${seat}.`, `I am ${seat}`, lookAs(turn))
      : line(
          `It is the turn of ${seat}. Hand over, or choose a bot for that seat.`,
          "Hide my secrets",
          lookAs(NO_SEAT),
        );
  }
  if (view.moves.length === 0) return line("No move is legal now.");
  return line(seat ? `${seat} to move` : "Your move");
}

interface GroupProps {
  readonly group: MoveGroup;
  readonly onSend: (move: PlainMove) => void;
  readonly onType: (start: string) => void;
}

function Group({ group: { action, usage, help, buttons, hasMore }, onSend, onType }: GroupProps): VNode {
  const isBare = buttons.length === 1 && buttons[0].label === "";
  return (
    <div class={isBare ? "group bare" : "group"}>
      {!isBare && <span title={help}>{printable(action)}</span>}
      <div>
        {buttons.map(({ move, name, label }) => (
          <button key={name} type="button" title={help} aria-label={name} onClick={() => onSend(move)}>
            {label || name}
          </button>
        ))}
        {hasMore && (
          <button type="button" class="link" onClick={() => onType(`${action} `)}>
            {printable(buttons.length > 0 ? "Type another" : `Type ${usage}`)}
          </button>
        )}
      </div>
    </div>
  );
}

export function Moves({ session, playing }: PlayProps): VNode {
  const [line, setLine] = useState("");
  const [offers, setOffers] = useState<readonly string[]>([]);
  const id = useId();
  const [section, box] = [useRef<HTMLElement>(null), useRef<HTMLInputElement>(null)];
  const wasUsed = useRef(false);
  const send = (input: string | PlainMove): Promise<void> => session.play((game) => game.send(input));
  const { moves, dueBot, isPaused } = playing.view;

  useEffect(() => {
    if (line === "") setOffers([]);
    else void session.ask((service) => service.live.complete(line)).then((all) => setOffers(all ?? []));
  }, [session, line]);
  // A move's button often disappears once it is pressed. The focus then goes to the first button that is left.
  useLayoutEffect(() => {
    if (!wasUsed.current || (dueBot !== undefined && !isPaused)) return;
    if (document.activeElement === document.body)
      section.current?.querySelector("button")?.focus({ preventScroll: true });
    wasUsed.current = false;
  }, [playing]);

  const submit = (event: Event): void => {
    event.preventDefault();
    if (line.trim() !== "") void send(line);
    setLine("");
  };
  const startTyping = (start: string): void => {
    setLine(start);
    box.current?.focus();
  };
  const noteUse = (): void => {
    wasUsed.current = true;
  };
  return (
    <section class="moves" aria-label="Moves" ref={section} onClickCapture={noteUse}>
      <fieldset disabled={!session.lock.isHeld.value}>
        <Turn session={session} playing={playing} />
        <div class="groups">
          {moves.map((group) => (
            <Group key={group.action} group={group} onSend={send} onType={startTyping} />
          ))}
        </div>
        <form onSubmit={submit}>
          <input
            {...VERBATIM}
            ref={box}
            aria-label="Command"
            placeholder="Or type a command"
            list={id}
            value={line}
            onInput={(event) => setLine(event.currentTarget.value)}
          />
          <Offers id={id} offers={offers} />
          <button type="submit">Send</button>
        </form>
      </fieldset>
    </section>
  );
}
