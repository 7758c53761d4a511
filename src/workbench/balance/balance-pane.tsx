/** The Balance screen, which opens on the question of fairness. Behind that is the form for a simulation. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { REPORT_STYLE } from "../../tools/simulate/wording/cards.js";
import type { Workspace } from "../state/workspace.js";
import { Fairness } from "./fairness.js";
import { Simulation } from "./simulation.js";

export function BalancePane({ workspace }: { workspace: Workspace }): VNode {
  const [isSimulating, setSimulating] = useState(false);
  const facts = workspace.session.playing.value?.facts;
  if (!facts) return <p class="empty">Once the game can be played, bots can play it here.</p>;
  return (
    <div class="balance">
      <style>{REPORT_STYLE}</style>
      <div>
        <button type="button" class="link" onClick={() => setSimulating(!isSimulating)}>
          {isSimulating ? "Back to fairness" : "Ask something else"}
        </button>
      </div>
      {isSimulating ? <Simulation workspace={workspace} facts={facts} /> : <Fairness workspace={workspace} />}
    </div>
  );
}
