/** What the Balance screen opens on: one question, and the answers of `balance`. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { BALANCE_OPTIONS } from "../../tools/balance/options.js";
import { assessmentParts } from "../../tools/balance/wording.js";
import { TextField } from "../parts/fields.js";
import { JobStatus } from "../parts/progress.js";
import type { Workspace } from "../state/workspace.js";
import { workerScript } from "../this-page.js";
import { Charts } from "./charts.js";
import { isStale, Report } from "./report.js";

export function Fairness({ workspace }: { workspace: Workspace }): VNode {
  const { session, edits, balancing, assessed } = workspace;
  const [seconds, setSeconds] = useState(String(BALANCE_OPTIONS.seconds.default));
  const answers = assessed.value;
  const ask = async (event: Event): Promise<void> => {
    event.preventDefault();
    const [files, selection] = [edits.files.peek(), session.selection.peek()];
    assessed.value = undefined;
    const result = await balancing.run(files, (service, onProgress) =>
      service.assess(selection, Number(seconds), workerScript(), onProgress),
    );
    if (result) assessed.value = { ...result, selection, files };
  };
  return (
    <>
      <form class="card balance-form" onSubmit={ask}>
        <div class="hint">
          Bots play your game many times, to find out whether skill matters, a seat is favoured or a choice is too
          strong.
        </div>
        <div class="fields">
          <TextField
            label="Seconds"
            flag="--seconds"
            value={seconds}
            onChange={setSeconds}
            min={BALANCE_OPTIONS.seconds.type.least}
          />
          <button type="submit" class="primary">
            Is my game fair?
          </button>
        </div>
      </form>
      <JobStatus job={balancing} label="Playing" />
      {answers && (
        <Report title={answers.assessment.title} isStale={isStale(workspace, answers)} notices={answers.notices}>
          <Charts result={answers.assessment} partsOf={assessmentParts} />
        </Report>
      )}
    </>
  );
}
