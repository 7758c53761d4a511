/** What the game has said, for a player: without explanations, and without the numbers of copies. */
import type { VNode } from "preact";
import { withoutCopyNumbers } from "../../engine/play/copy-numbers.js";
import { SHOWN_SEALED } from "../../engine/play/sealed-round.js";
import { printable } from "../../engine/problems/words.js";
import type { LogEntry } from "../session/play-view.js";

/** A move that says nothing is told by its command. */
function textOf({ command, seat, lines, hint }: LogEntry): string {
  const move = command === SHOWN_SEALED ? `${seat} has chosen.` : [seat, command].filter(Boolean).join(": ");
  const told = lines.length > 0 ? lines : [move];
  return [...told, hint ?? ""].join("\n").trim();
}

/** It starts scrolled to its end. A screen reader reads each entry as it is added. */
export function Said({ log, copiedRows }: { log: readonly LogEntry[]; copiedRows: readonly string[] }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <section class="log said" aria-label="The game so far" tabIndex={0}>
      <div role="log">
        {log.slice(-200).map((entry) => (
          <p key={entry.index}>{printable(withoutCopyNumbers(textOf(entry), copiedRows))}</p>
        ))}
      </div>
    </section>
  );
}
