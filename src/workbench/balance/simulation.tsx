/** The other side of the Balance screen: the form for `simulate`, and its report. */
import type { VNode } from "preact";
import { printable } from "../../engine/problems/words.js";
import { reportParts } from "../../tools/simulate/wording/cards.js";
import { samplesOf, titleOf } from "../../tools/simulate/wording/headings.js";
import { download } from "../parts/download.js";
import { JobStatus } from "../parts/progress.js";
import type { SimulationRequest } from "../session/balance.js";
import type { GameFacts } from "../session/game-facts.js";
import { withSample } from "../session/play-record.js";
import type { Workspace } from "../state/workspace.js";
import { workerScript } from "../this-page.js";
import { Charts } from "./charts.js";
import { isStale, Report } from "./report.js";
import { SimulationForm } from "./simulation-form.js";

function Results({ workspace }: { workspace: Workspace }): VNode | null {
  const { simulated, balancing, session } = workspace;
  if (!simulated.value) return null;
  const { simulation, ownVariant, csv, notices, request, files } = simulated.value;
  const stale = isStale(workspace, simulated.value);
  const samples = stale ? [] : samplesOf(simulation).filter(({ variant }) => variant === ownVariant);
  const watch = async (game: number): Promise<void> => {
    const sample = await balancing.run(files, (service) => service.sample(request, game));
    if (!sample) return;
    const record = session.playing.peek()?.record;
    if (record) session.restart(withSample(record, sample));
    workspace.show("play");
  };
  return (
    <Report title={titleOf(simulation)} isStale={stale} notices={notices}>
      {csv !== undefined && (
        <button type="button" onClick={() => download("games.csv", "text/csv", csv)}>
          Download the games as CSV
        </button>
      )}
      <Charts result={simulation} partsOf={reportParts} />
      {samples.length > 0 && <h2>Sample games</h2>}
      <div class="samples">
        {samples.map(({ label, game }) => (
          <button key={label} type="button" onClick={() => watch(game)}>
            Open in Play: {printable(label)}
          </button>
        ))}
      </div>
    </Report>
  );
}

export function Simulation({ workspace, facts }: { workspace: Workspace; facts: GameFacts }): VNode {
  const { edits, balancing, simulated } = workspace;
  const simulate = async (request: SimulationRequest): Promise<void> => {
    const files = edits.files.peek();
    simulated.value = undefined;
    const result = await balancing.run(files, (service, onProgress, onWarning) =>
      service.simulate(request, workerScript(), onProgress, onWarning),
    );
    if (result) simulated.value = { ...result, request, selection: request.selection, files };
  };
  return (
    <>
      <SimulationForm workspace={workspace} facts={facts} onSubmit={simulate} />
      <JobStatus job={balancing} label="Simulating" />
      <Results workspace={workspace} />
    </>
  );
}
