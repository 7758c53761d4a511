import type { VNode } from "preact";
import type { Job } from "../state/job.js";
import { Callout, NoticeCallout } from "./notice.js";

/** Shows a job's progress with a Cancel button, or the reason why the job failed. */
export function JobStatus({ job, label }: { job: Job; label: string }): VNode | null {
  const [share, notice] = [job.progress.value, job.notice.value];
  if (share !== undefined) {
    return (
      <>
        {job.warning.value && <Callout tone="warning">{job.warning.value}</Callout>}
        <div class="progress">
          <progress aria-label={label} value={share} />
          <span>{Math.floor(100 * share)}%</span>
          <button type="button" onClick={() => job.cancel()}>
            Cancel
          </button>
        </div>
      </>
    );
  }
  return notice ? <NoticeCallout tone="error" notice={notice} /> : null;
}
