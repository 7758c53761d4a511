/** Downloads the project as a zip, as a workbench, or as a page to play. */
import type { RenderableProps, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted, fileName, printable, series } from "../../engine/problems/words.js";
import { type PageProject, pageHtml } from "../page.js";
import { Dialog } from "../parts/dialog.js";
import { Callout } from "../parts/notice.js";
import { JobStatus } from "../parts/progress.js";
import type { GameVerdict } from "../session/suite-view.js";
import { Job } from "../state/job.js";
import { zipOriginOf } from "../state/versions.js";
import type { Workspace } from "../state/workspace.js";
import { partsOfPage } from "../this-page.js";

export function download(name: string, type: string, content: string | Uint8Array): void {
  const url = URL.createObjectURL(new Blob([typeof content === "string" ? content : content.slice()], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function DownloadOption({ label, onClick, children }: RenderableProps<{ label: string; onClick: () => void }>): VNode {
  return (
    <div class="option">
      <button type="button" onClick={onClick}>
        {label}
      </button>
      <span class="hint">{children}</span>
    </div>
  );
}

/** A download holds every game, but Test has run only the open one, so this checks and tests them all. */
function Verdicts({ workspace }: { workspace: Workspace }): VNode {
  const files = workspace.edits.files.value;
  const [verdicts, setVerdicts] = useState<readonly GameVerdict[]>();
  useEffect(() => {
    const job = new Job();
    void job.run(files, (service) => service.verdicts()).then((all) => all && setVerdicts(all));
    return () => job.end();
  }, [files]);
  if (!verdicts) return <p class="hint">Checking and testing every game</p>;
  const warnings = verdicts.flatMap(({ title, errors, failed }) => {
    const faults = [errors > 0 && counted(errors, "error"), failed > 0 && counted(failed, "failing scenario")];
    const told = faults.filter((fault) => fault !== false);
    return told.length > 0 ? [`${title} has ${series(told, "and")}.`] : [];
  });
  if (warnings.length === 0) return <p class="hint">No game has an error or a failing scenario.</p>;
  return <Callout tone="warning">{printable(warnings.join(" "))} The download will have the same faults.</Callout>;
}

export function DownloadDialog({ workspace, onClose }: { workspace: Workspace; onClose: () => void }): VNode {
  const [job] = useState(() => new Job());
  const { edits, session, project } = workspace;
  const [files, selection] = [edits.files.value, session.selection.value];
  const name = selection.game === "." ? "game" : fileName(selection.game);
  const page = (suffix: string, content: PageProject, isPlayOnly: boolean): void => {
    download(`${name}-${suffix}.html`, "text/html", pageHtml(partsOfPage(), content, isPlayOnly));
    onClose();
  };
  const zip = async (): Promise<void> => {
    const bytes = await job.run(files, (service) => service.zip(zipOriginOf(project)));
    if (!bytes) return;
    download(`${name}.zip`, "application/zip", bytes);
    onClose();
  };
  const workbench = (): void => page("workbench", workspace.forDownload(), false);
  const player = async (): Promise<void> => {
    const content = await job.run(files, (service) => service.packForPlay(selection));
    if (content) page("play", { ...content, bots: session.playing.peek()?.record.bots }, true);
  };
  return (
    <Dialog title="Download" onClose={onClose}>
      <DownloadOption label="Zip" onClick={zip}>
        The project's files, for your own editor and <code>rulebook test</code>.
      </DownloadOption>
      <DownloadOption label="Workbench" onClick={workbench}>
        A page like this one, with your edits in it.
      </DownloadOption>
      <DownloadOption label="Page to play" onClick={player}>
        This game alone, with your mods and bots, to send to a friend.
      </DownloadOption>
      <div class="verdicts">
        <Verdicts workspace={workspace} />
      </div>
      <JobStatus job={job} label="Packing" />
    </Dialog>
  );
}
