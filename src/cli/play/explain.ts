import { explainLast } from "../../engine/play/explain/explain.js";
import type { SeatView } from "../../engine/play/seat-view.js";
import { printable } from "../../engine/problems/words.js";
import { colours, print, streams } from "../output.js";
import { showReasons } from "../why.js";

/** A command may set off many automatic moves. `:why` explains only this many, counted from the end. */
const MOST_EXPLAINED = 10;

export function printWhy({ match, observation }: SeatView): void {
  for (const { command, moves } of explainLast(match, observation.isPartial ? observation.seat : undefined)) {
    const lines = moves
      .slice(-MOST_EXPLAINED)
      .flatMap(({ reasons }) => showReasons(reasons, colours, streams.stdout.columns));
    print([colours.bold(command === null ? "The opening" : printable(`Why: ${command}`)), ...lines].join("\n"));
  }
}
