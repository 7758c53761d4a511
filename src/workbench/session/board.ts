/** Turns a seat's observation into the panels of its table, and the values of the workbench's State panel. */

import type { MatchRunner } from "../../engine/play/match-runner.js";
import type { Observation } from "../../engine/play/observation.js";
import { SeatView } from "../../engine/play/seat-view.js";
import { panelsOf } from "../../engine/play/table/panels.js";
import type { Panel } from "../../engine/play/table/table.js";
import { noticeOf } from "./notice.js";
import { NO_SEAT } from "./play-record.js";
import { type State, stateOf, withEarlierValues } from "./state-view.js";
import { changedSpots } from "./table/spots.js";
import { truncateLines } from "./truncate-lines.js";

export interface Board {
  readonly panels: readonly Panel[];
  /** The spots that the last moves changed. */
  readonly changed: readonly string[];
  readonly state: State;
}

/** Asks each view that needs no argument. */
function viewsOf(match: MatchRunner, observation: Observation): Panel[] {
  const views = [...match.game.commands.values()].filter(({ role }) => role === "view");
  const seatView = new SeatView(match, { seat: observation.seat });
  return views.flatMap(({ name }): Panel[] => {
    const panel = { key: name, name, title: name, isFolded: false };
    try {
      const reply = seatView.askView(name);
      if (!reply || reply.hint !== undefined) return [];
      return [{ ...panel, is: "text", text: truncateLines(observation.hear(reply.said)).join("\n") }];
    } catch (error) {
      const { message, at } = noticeOf(error);
      return [{ ...panel, is: "fault", message, at }];
    }
  });
}

export function hasLayout({ game }: MatchRunner): boolean {
  return game.model.panels.length > 0;
}

function tableOf(match: MatchRunner, observation: Observation): readonly Panel[] {
  if (hasLayout(match)) return panelsOf(match, observation);
  // A view is asked by a seat, so there is none while the page changes hands.
  return observation.seat === NO_SEAT ? [] : viewsOf(match, observation);
}

export function boardOf(match: MatchRunner, observation: Observation): Board {
  return { panels: tableOf(match, observation), changed: [], state: stateOf(match, observation.state) };
}

/** Marks what differs from an earlier board of the same game. */
export function markChanges({ panels, state }: Board, before: Board): Board {
  return { panels, changed: changedSpots(panels, before.panels), state: withEarlierValues(state, before.state) };
}
