/** Shows the gaps in the tests: rules that no scenario reaches, and wrong changes that no scenario notices. */
import type { VNode } from "preact";
import { counted, grouped, printable, shorten } from "../../engine/problems/words.js";
import type { MutateReport, Survivor } from "../../tools/mutate/mutate.js";
import type { CoverageReport } from "../../tools/test/coverage.js";
import { describeSurvivor } from "../editor/margin-notes.js";
import { type FileLine, PlaceLink } from "../parts/notice.js";
import { JobStatus } from "../parts/progress.js";
import { changesBetween } from "../project/changes.js";
import type { Workspace } from "../state/workspace.js";

const MOST_ROWS = 100;

function Places({ rows }: { rows: ReadonlyArray<FileLine & { what: string }> }): VNode {
  return (
    <ul class="places">
      {rows.slice(0, MOST_ROWS).map(({ file, line, column, what }) => (
        <li key={`${file}:${line}:${column}:${what}`}>
          <PlaceLink file={file} line={line} column={column} /> <span>{printable(shorten(what, 240))}</span>
        </li>
      ))}
      {rows.length > MOST_ROWS && <li>... and {grouped(rows.length - MOST_ROWS)} more</li>}
    </ul>
  );
}

function Survivors({ workspace, report }: { workspace: Workspace; report: MutateReport }): VNode {
  const { caught, survivors, interrupted } = report;
  const missed = survivors.filter(({ differs, caughtBy }) => differs && !caughtBy);
  const harmless = survivors.filter(({ differs }) => !differs);
  const caughtByNew = survivors.length - missed.length - harmless.length;
  const rows = (some: readonly Survivor[]) => some.map((one) => ({ ...one, what: describeSurvivor(one) }));
  const [tried, files] = [workspace.testing.mutation.value?.files, workspace.edits.files.value];
  const isStale = caughtByNew === 0 && changesBetween(tried ?? files, files).length > 0;
  return (
    <>
      <p role="status">
        {interrupted && "Stopped early. "}The scenarios caught {grouped(caught)} of{" "}
        {counted(caught + survivors.length, "change")}.
        {caughtByNew > 0 && ` The new ones catch ${grouped(caughtByNew)} more.`}
        {isStale && " The files have been edited since."}
        {missed.length > 0 && ` They missed ${grouped(missed.length)} that would alter the game:`}
      </p>
      <Places rows={rows(missed)} />
      {missed.length > 0 && (
        <button type="button" onClick={() => workspace.testing.mutate(true)}>
          Write scenarios that catch them
        </button>
      )}
      {harmless.length > 0 && (
        <details>
          <summary>{counted(harmless.length, "other")} made no difference that could be found</summary>
          <Places rows={rows(harmless)} />
        </details>
      )}
    </>
  );
}

export function Gaps({ workspace, coverage }: { workspace: Workspace; coverage?: CoverageReport }): VNode {
  const { testing } = workspace;
  const report = testing.mutation.value?.result;
  return (
    <>
      {coverage && coverage.total > 0 && (
        <section class="card">
          <h3>
            <span class="margin-note unreached" /> Unreached rules
          </h3>
          <p>
            The scenarios reach {grouped(coverage.reached)} of the {counted(coverage.total, "part")} of the rules.
          </p>
          <Places rows={coverage.missed} />
        </section>
      )}
      <section class="card">
        <h3>
          <span class="margin-note survivor" /> Surviving changes
        </h3>
        <p>
          Would a wrong rule fail a test? This makes one small wrong change at a time, and lists those that no scenario
          notices.
        </p>
        <button type="button" onClick={() => testing.mutate(false)}>
          Try wrong changes
        </button>
        <JobStatus job={testing.mutating} label="Trying wrong changes" />
        {report && testing.mutating.progress.value === undefined && <Survivors workspace={workspace} report={report} />}
      </section>
    </>
  );
}
