/** The frame of a report on the Balance screen. */
import type { ComponentChildren, VNode } from "preact";
import { printable } from "../../engine/problems/words.js";
import { Callout, NoticeCallout } from "../parts/notice.js";
import type { Notice } from "../session/notice.js";
import type { ReportSource, Workspace } from "../state/workspace.js";

export function isStale({ edits, session }: Workspace, { files, selection }: ReportSource): boolean {
  return files !== edits.files.value || selection.mods.join() !== session.selection.value.mods.join();
}

interface Props {
  readonly title: string;
  readonly isStale: boolean;
  readonly notices: readonly Notice[];
  readonly children: ComponentChildren;
}

export function Report({ title, isStale, notices, children }: Props): VNode {
  return (
    <div class="report">
      <h2>{printable(title)}</h2>
      {isStale && (
        <Callout tone="warning">The game has changed since this report. Ask again to bring it up to date.</Callout>
      )}
      {notices.map((notice) => (
        <NoticeCallout key={JSON.stringify(notice)} tone="warning" notice={notice} />
      ))}
      {children}
    </div>
  );
}
