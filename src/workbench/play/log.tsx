/** The game so far, in the workbench. Each move opens its explanation. */
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type ReasonLine, reasonLines } from "../../engine/play/explain/reason-lines.js";
import { counted, printable } from "../../engine/problems/words.js";
import { Callout, NoticeText, PlaceLink } from "../parts/notice.js";
import type { Divergence, LogEntry } from "../session/play-view.js";
import type { PlayProps } from "./play-props.js";

const MOST_ENTRIES = 200;
const FIRST_LINES = 40;
const MOST_LINES = 2000;

function ExplanationLine({ reason, level, text }: ReasonLine): VNode {
  return (
    <li data-type={reason?.type}>
      {reason ? <PlaceLink file={reason.file} line={reason.line} /> : <span />}
      <span style={{ paddingLeft: `${Math.min(level, 8)}em` }}>{printable(text)}</span>
    </li>
  );
}

function Explanation({ session, playing, index }: PlayProps & { index: number }): VNode | null {
  const [shown, setShown] = useState<ReturnType<typeof reasonLines>>();
  const [most, setMost] = useState(FIRST_LINES);
  const { isHiding } = playing.view;
  // `facts` is among the dependencies because an edit to the rules changes the explanation.
  useEffect(() => {
    void session.ask((service) => service.live.explain(index)).then((all) => setShown(all && reasonLines(all, most)));
  }, [session, index, most, isHiding, playing.facts]);
  const box = useRef<HTMLDivElement>(null);
  const isShown = shown !== undefined;
  useLayoutEffect(() => {
    box.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [isShown]);
  if (isHiding) return <p class="why hint">An explanation would show secrets. Choose “See all” to read it.</p>;
  if (!shown) return null;
  if (shown.lines.length === 0) return <p class="why hint">No rule was tested, and nothing changed.</p>;
  return (
    <div class="why" ref={box}>
      <ol>{shown.lines.map(ExplanationLine)}</ol>
      {shown.isShortened && most < MOST_LINES && (
        <button type="button" class="link" onClick={() => setMost(MOST_LINES)}>
          Show every step
        </button>
      )}
    </div>
  );
}

function Difference({ session, was, outcomes }: Pick<PlayProps, "session"> & Divergence): VNode {
  const keep = (): Promise<void> => session.play((game) => game.clearMark());
  return (
    <div class="difference">
      <div>
        <strong>This is the first move that goes differently.</strong>
        {outcomes && printable(` Its outcome was ${outcomes[0]}, and is now ${outcomes[1]}.`)} It said:
        <pre>{was.join("\n") || "(nothing)"}</pre>
      </div>
      <button type="button" onClick={keep}>
        Clear the mark
      </button>
    </div>
  );
}

function Entry({ session, playing, entry }: PlayProps & { entry: LogEntry }): VNode {
  const { index, command, seat, by, lines, isRefused, hint } = entry;
  const [isOpen, setOpen] = useState(false);
  const { divergence } = playing.view;
  const isMarked = divergence?.index === index;
  return (
    <li class={[isRefused && "refused", isMarked && "diverged"].filter(Boolean).join(" ")}>
      <button type="button" class="command" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <b>{command ?? "The opening"}</b>
        <span>{printable([seat, by].filter(Boolean).join(", "))}</span>
        <span class="ask-why">Why?</span>
      </button>
      <pre>{lines.join("\n")}</pre>
      {hint && <p class="hint">{printable(hint)}</p>}
      {isMarked && <Difference session={session} {...divergence} />}
      {isOpen && <Explanation session={session} playing={playing} index={index} />}
    </li>
  );
}

export function Log({ session, playing }: PlayProps): VNode {
  const { facts, view, record } = playing;
  const { log, divergence, halt } = view;
  const [most, setMost] = useState(MOST_ENTRIES);
  const scroller = useRef<HTMLElement>(null);
  const marked = log.findIndex(({ index }) => index === divergence?.index);
  const from = Math.max(0, Math.min(log.length - most, marked < 0 ? Infinity : marked));

  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [log.length, halt?.message]);
  useLayoutEffect(() => {
    const entry = scroller.current?.querySelector<HTMLElement>(".diverged");
    if (entry) scroller.current?.scrollTo({ top: entry.offsetTop - 8 });
  }, [divergence?.index]);

  return (
    <section class="log" aria-label="The game so far" ref={scroller}>
      {from === 0 && facts.about && <p class="about">{printable(facts.about)}</p>}
      {from > 0 && (
        <button type="button" class="link" onClick={() => setMost(most * 4)}>
          Show earlier moves
        </button>
      )}
      <div role="log">
        <ol>
          {log.slice(from).map((entry) => (
            <Entry
              key={`${record.seed} ${entry.index} ${entry.command}`}
              session={session}
              playing={playing}
              entry={entry}
            />
          ))}
        </ol>
      </div>
      {halt && (
        <Callout tone={halt.at ? "error" : "warning"}>
          <div>
            <strong>The game goes differently from here{halt.at && ", as the next move faults"}.</strong>
            <NoticeText {...halt} />
            <div class="hint">
              If you take the edit back, the rest of the game returns: {counted(halt.unplayed, "command")}. A new move
              drops it.
            </div>
          </div>
        </Callout>
      )}
    </section>
  );
}
