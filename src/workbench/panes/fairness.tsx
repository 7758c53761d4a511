/** What the Balance screen opens on: one question, and the answers of `balance`. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import { BALANCE_OPTIONS } from "../../tools/balance/options.js";
import { assessmentParts } from "../../tools/balance/wording.js";
import { TextField } from "../parts/fields.js";
import { Callout, NoticeText } from "../parts/notice.js";
import { JobStatus } from "../parts/progress.js";
import type { Workspace } from "../state/workspace.js";
import { workerScript } from "../this-page.js";
import { Charts } from "./charts.js";

function Answers({ workspace: { assessed, edits, session } }: { workspace: Workspace }): VNode | null {
  if (!assessed.value) return null;
  const { assessment, notices, selection, files } = assessed.value;
  const isStale = files !== edits.files.value || selection.mods.join() !== session.selection.value.mods.join();
  return (
    <div class="report">
      <h2>{printable(assessment.title)}</h2>
      {isStale && (
        <Callout tone="warning">The game has changed since these answers. Ask again to bring them up to date.</Callout>
      )}
      {notices.map((notice) => (
        <Callout key={JSON.stringify(notice)} tone="warning">
          <NoticeText {...notice} />
        </Callout>
      ))}
      <Charts result={assessment} partsOf={assessmentParts} />
    </div>
  );
}

export function Fairness({ workspace }: { workspace: Workspace }): VNode {
  const { session, edits, balancing, assessed } = workspace;
  const [seconds, setSeconds] = useState(String(BALANCE_OPTIONS.seconds.default));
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
      <Answers workspace={workspace} />
    </>
  );
}
