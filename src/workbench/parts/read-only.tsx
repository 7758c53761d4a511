import type { VNode } from "preact";
import type { TabLock } from "../state/tab-lock.js";
import { Callout } from "./notice.js";

export function ReadOnlyBar({ lock, what }: { lock: TabLock; what: "project" | "game" }): VNode | null {
  if (lock.isHeld.value) return null;
  return (
    <Callout tone="info">
      <div>This {what} is open in another tab, so here it is read-only.</div>
      <button type="button" class="primary" onClick={() => lock.take()}>
        Take over
      </button>
    </Callout>
  );
}
