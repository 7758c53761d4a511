/** The scenarios' results, with each changed transcript beside the recorded one. */
import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted, printable } from "../../engine/problems/words.js";
import { appearance } from "../editor/appearance.js";
import { NoticeCallout, NoticeText } from "../parts/notice.js";
import type { FailedScenario, SuiteView } from "../session/suite-view.js";
import type { Workspace } from "../state/workspace.js";
import { Gaps } from "./gaps.js";

const MOST_FAILURES = 5;

function Diff({ expected, actual }: { expected?: string; actual: string }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const side = (doc: string, label: string) => ({
      doc,
      extensions: [appearance(label), EditorState.readOnly.of(true)],
    });
    const view = new MergeView({
      a: side(expected ?? "", "The recorded transcript"),
      b: side(actual, "The transcript of this run"),
      parent: holder.current ?? undefined,
      collapseUnchanged: { margin: 2, minSize: 4 },
      gutter: true,
    });
    return () => view.destroy();
  }, [expected, actual]);
  return (
    <div class="diff">
      <div class="diff-heads">
        <span>{expected === undefined ? "Nothing is recorded yet" : "Recorded"}</span>
        <span>This run</span>
      </div>
      <div ref={holder} />
    </div>
  );
}

interface FailureProps {
  readonly workspace: Workspace;
  readonly scenario: FailedScenario;
  readonly isFirst: boolean;
}

function Failure({ workspace: { testing }, scenario, isFirst }: FailureProps): VNode {
  const { file, failures, transcripts, canAccept, hasNewOutcomes } = scenario;
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? isFirst;
  return (
    <li class="failure">
      <div class="failure-head">
        <button type="button" class="disclosure" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {printable(file.replace(/^scenarios\//, ""))}
        </button>
        {(canAccept || hasNewOutcomes) && (
          <button
            type="button"
            aria-label={`Accept ${file}`}
            disabled={!testing.canAccept.value}
            onClick={() => testing.accept([file])}
          >
            {canAccept ? "Accept" : "Accept the new outcome"}
          </button>
        )}
      </div>
      {isOpen && failures.slice(0, MOST_FAILURES).map(NoticeText)}
      {isOpen && transcripts && !canAccept && !hasNewOutcomes && (
        <p class="hint">More than its transcript is at fault, so mend that before you accept it.</p>
      )}
      {isOpen && transcripts && <Diff {...transcripts} />}
    </li>
  );
}

function Results({ workspace, suite: { passed, causes } }: { workspace: Workspace; suite: SuiteView }): VNode {
  const failed = causes.flatMap(({ scenarios }) => scenarios);
  const acceptable = failed.filter(({ canAccept }) => canAccept).map(({ file }) => file);
  const { testing, session } = workspace;
  if (passed.length + failed.length === 0)
    return <p class="empty">This game has no scenarios yet. Play a game, and choose “Keep as scenario”.</p>;
  return (
    <>
      <div class="verdict">
        <h2 aria-live="polite" class={failed.length > 0 ? "failing" : "passing"}>
          {passed.length} passed, {failed.length} failed
        </h2>
        <span class="hint">{testing.isRunning.value ? "Running again" : "They run after each edit."}</span>
        {acceptable.length > 1 && (
          <button type="button" disabled={!testing.canAccept.value} onClick={() => testing.accept(acceptable)}>
            Accept all {acceptable.length}
          </button>
        )}
      </div>
      {session.selection.value.mods.length > 0 && (
        <p class="hint">
          Each scenario is played with the mods that it names, and not with those that are switched on.
        </p>
      )}
      {causes.map(({ summary, scenarios }) => (
        <section class="card" key={summary}>
          <h3>{printable(scenarios.length > 1 ? `${counted(scenarios.length, "scenario")}: ${summary}` : summary)}</h3>
          <ul>
            {scenarios.map((scenario) => (
              <Failure key={scenario.file} workspace={workspace} scenario={scenario} isFirst={scenario === failed[0]} />
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

export function TestPane({ workspace }: { workspace: Workspace }): VNode {
  const suite = workspace.testing.suite.value?.result;
  if (!suite) return <p class="empty">Running the scenarios</p>;
  return (
    <div class="test">
      {"notice" in suite ? (
        <NoticeCallout tone="error" notice={suite.notice} />
      ) : (
        <>
          <Results workspace={workspace} suite={suite.value} />
          <Gaps workspace={workspace} coverage={suite.value.coverage} />
        </>
      )}
    </div>
  );
}
