/** A game on its table, for the workbench's Play screen and for a page to play. It knows no game. */
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { getOrAdd } from "../../engine/problems/groups.js";
import { NoticeCallout, OpenPlace } from "../parts/notice.js";
import { Log } from "../play/log.js";
import type { PlayProps } from "../play/play-props.js";
import { NO_SEAT, newSeed } from "../session/play-record.js";
import { CommandBox } from "./command-box.js";
import { Ending } from "./ending.js";
import { type Spots, TableSpots } from "./face.js";
import { Moves } from "./moves.js";
import { Panels, splitPinned } from "./panels.js";
import { Said } from "./said.js";

const OPEN = 'button[aria-disabled="false"]';

interface TableProps extends PlayProps {
  /** The State panel, which only the workbench shows. */
  readonly state?: ComponentChildren;
  /** What stands beside "Play again" once the game has ended. */
  readonly atEnd: ComponentChildren;
}

export function GameTable({ session, playing, state, atEnd }: TableProps): VNode {
  const { table, choice, notice, log, dueBot, isPaused } = playing.view;
  const isWorkbench = useContext(OpenPlace) !== undefined;
  const root = useRef<HTMLDivElement>(null);
  const line = useSignal("");
  // Each seat has its own order of colours, or a piece's sign would tell which colours another seat has seen.
  const coloursBySeat = useRef(new Map<number | undefined, string[]>());
  const seat = playing.view.hasSecrets && !playing.record.seesAll ? playing.record.viewer : undefined;
  /** The control that had the focus last, and the part of the table that it was in. */
  const used = useRef<{ control: Element; part: Element | null }>(undefined);
  const spots: Spots = {
    open: new Map(choice.open),
    chosen: new Set(choice.chosen),
    changed: new Set(table.changed),
    pieces: getOrAdd(coloursBySeat.current, seat, () => []),
    onTap: (tap) => void session.play((game) => game.tap(tap)),
  };
  const isBotsTurn = dueBot !== undefined && !isPaused;

  // A card or a button often disappears once it is pressed. The focus then goes to the nearest thing that can be chosen.
  useLayoutEffect(() => {
    const { control, part } = used.current ?? {};
    if (!control || control.isConnected || document.activeElement !== document.body || isBotsTurn) return;
    const near = part?.isConnected ? part.querySelector<HTMLElement>(`${OPEN}, .turn .primary`) : null;
    const next = near ?? root.current?.querySelector<HTMLElement>(`${OPEN}, .moves .primary`);
    next?.focus({ preventScroll: true });
    if (next?.matches(":focus-visible")) next.scrollIntoView({ block: "nearest" });
  }, [playing]);
  // The answers to a new question may be in the buttons below, or on a part of the table that is out of view.
  const asked = choice.question?.canConfirm === undefined ? choice.question?.text : "list";
  useLayoutEffect(() => {
    if (asked === undefined) return;
    const button = root.current?.querySelector<HTMLElement>(`.groups .group ${OPEN}`);
    const card = root.current?.querySelector<HTMLElement>(`.board ${OPEN}:not([aria-pressed])`);
    if (button) button.focus();
    else if (asked !== "list") card?.focus();
  }, [asked]);
  // A command that is half typed is a secret too, when the page changes hands.
  useLayoutEffect(() => {
    line.value = "";
  }, [playing.record.viewer]);
  const noteFocus = ({ target }: Event): void => {
    if (target instanceof Element) used.current = { control: target, part: target.closest(".panel, .moves") };
  };
  const cancel = ({ key }: KeyboardEvent): void => {
    if (key === "Escape" && choice.question) spots.onTap("cancel");
  };
  const startTyping = (start: string): void => {
    line.value = start;
    root.current?.querySelector<HTMLElement>(".command-box input")?.focus();
  };

  // Friends read the ending together, so the next game opens with nobody's secrets on show.
  const playAgain = (): Promise<void> =>
    session.restart({ seed: newSeed(), viewer: NO_SEAT, seesAll: isWorkbench && playing.record.seesAll });

  const [pinned, rest] = table.hasLayout ? splitPinned(table.panels) : [[], table.panels];
  const commandBox = <CommandBox session={session} line={line} />;
  return (
    <TableSpots.Provider value={spots}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the events come from the controls inside it */}
      <div class={table.hasLayout ? "table" : "table of-views"} ref={root} onFocusIn={noteFocus} onKeyDown={cancel}>
        <section class="board" aria-label="Table">
          <div class="pinned">
            <Panels panels={pinned} />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do */}
          <div class="felt" tabIndex={0}>
            <div>
              <Panels panels={rest} />
              {state}
            </div>
            {!isWorkbench && !playing.result && commandBox}
          </div>
        </section>
        {isWorkbench ? (
          <Log session={session} playing={playing} />
        ) : (
          <Said log={log} copiedRows={playing.facts.copiedRows} />
        )}
        <section class="moves" aria-label="Moves">
          {notice && <NoticeCallout tone={notice.at ? "error" : "info"} notice={notice} />}
          {playing.result ? (
            <Ending result={playing.result} onPlayAgain={playAgain}>
              {atEnd}
            </Ending>
          ) : (
            <Moves session={session} playing={playing} onType={startTyping} />
          )}
          {isWorkbench && commandBox}
        </section>
      </div>
    </TableSpots.Provider>
  );
}
