import type { Playing } from "../session/live-game.js";
import type { Session } from "../state/session.js";

export interface PlayProps {
  readonly session: Session;
  readonly playing: Playing;
}
