/** The Balance screen, which opens on the question of fairness. Behind that are the form for a simulation and its report. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import { REPORT_STYLE, reportParts } from "../../tools/simulate/wording/cards.js";
import { samplesOf, titleOf } from "../../tools/simulate/wording/headings.js";
import { download } from "../parts/download.js";
import { Callout, NoticeText } from "../parts/notice.js";
import { JobStatus } from "../parts/progress.js";
import type { BalanceRequest } from "../session/balance.js";
import { withSample } from "../session/play-record.js";
import type { Workspace } from "../state/workspace.js";
import { workerScript } from "../this-page.js";
import { BalanceForm } from "./balance-form.js";
import { Charts } from "./charts.js";
import { Fairness } from "./fairness.js";

function Report({ workspace }: { workspace: Workspace }): VNode | null {
  const { balance, balancing, edits, session } = workspace;
  if (!balance.value) return null;
  const { result, request, files } = balance.value;
  const isStale = files !== edits.files.value || request.selection.mods.join() !== session.selection.value.mods.join();
  const samples = isStale ? [] : samplesOf(result.simulation).filter(({ variant }) => variant === result.ownVariant);
  const watch = async (game: number): Promise<void> => {
    const sample = await balancing.run(files, (service) => service.sample(request, game));
    if (!sample) return;
    const record = session.playing.peek()?.record;
    if (record) session.restart(withSample(record, sample));
    workspace.show("play");
  };
  return (
    <div class="report">
      <h2>{printable(titleOf(result.simulation))}</h2>
      {isStale && (
        <Callout tone="warning">The game has changed since this report. Simulate again to bring it up to date.</Callout>
      )}
      {result.notices.map((notice) => (
        <Callout key={JSON.stringify(notice)} tone="warning">
          <NoticeText {...notice} />
        </Callout>
      ))}
      {result.csv !== undefined && (
        <button type="button" onClick={() => download("games.csv", "text/csv", result.csv ?? "")}>
          Download the games as CSV
        </button>
      )}
      <Charts result={result.simulation} partsOf={reportParts} />
      {samples.length > 0 && <h2>Sample games</h2>}
      <div class="samples">
        {samples.map(({ label, game }) => (
          <button key={label} type="button" onClick={() => watch(game)}>
            Open in Play: {printable(label)}
          </button>
        ))}
      </div>
    </div>
  );
}

export function BalancePane({ workspace }: { workspace: Workspace }): VNode {
  const { session, edits, balancing, balance } = workspace;
  const [isSimulating, setSimulating] = useState(false);
  const facts = session.playing.value?.facts;
  const simulate = async (request: BalanceRequest): Promise<void> => {
    const files = edits.files.peek();
    balance.value = undefined;
    const result = await balancing.run(files, (service, onProgress, onWarning) =>
      service.balance(request, workerScript(), onProgress, onWarning),
    );
    if (result) balance.value = { result, request, files };
  };
  if (!facts) return <p class="empty">Once the game can be played, bots can play it here.</p>;
  return (
    <div class="balance">
      <style>{REPORT_STYLE}</style>
      <div>
        <button type="button" class="link" onClick={() => setSimulating(!isSimulating)}>
          {isSimulating ? "Back to fairness" : "Ask something else"}
        </button>
      </div>
      {isSimulating ? (
        <>
          <BalanceForm workspace={workspace} facts={facts} onSubmit={simulate} />
          <JobStatus job={balancing} label="Simulating" />
          <Report workspace={workspace} />
        </>
      ) : (
        <Fairness workspace={workspace} />
      )}
    </div>
  );
}
