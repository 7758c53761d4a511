/** Opens another project, from a zip, a folder or the browser's storage. It also takes in a workbook or a save. */
import { proxy } from "comlink";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted, fileName, printable } from "../../engine/problems/words.js";
import { Dialog } from "../parts/dialog.js";
import { JobStatus } from "../parts/progress.js";
import { openSave } from "../player/saves.js";
import type { FileEntry } from "../project/intake.js";
import { attempt } from "../session/notice.js";
import { Job } from "../state/job.js";
import { NO_WORK, type StoredProject, UNKNOWN_DATE } from "../state/project.js";
import type { Projects } from "../state/projects.js";
import { storedWork } from "../state/stored-projects.js";
import { mayBeVersionOf } from "../state/versions.js";
import { addWorkbook } from "../state/workbook-intake.js";

interface Props {
  readonly projects: Projects;
  readonly onClose: () => void;
}

async function entriesOf(what: "zip" | "folder", files: readonly File[]): Promise<FileEntry[]> {
  if (what === "zip") return (await import("../project/zip-entries.js")).zipEntries(files[0]);
  return files.map((file) => ({
    path: file.webkitRelativePath,
    size: file.size,
    bytes: async () => new Uint8Array(await file.arrayBuffer()),
  }));
}

function summaryOf({ project, work }: StoredProject): string {
  const date = new Date(work.date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [
    project.games
      .map(({ game }) => fileName(game))
      .filter((name) => name !== ".")
      .join(", "),
    work.changes.length > 0 ? counted(work.changes.length, "edited file") : "no edits",
    project.files ? "" : "only the edits are stored",
    work.date > UNKNOWN_DATE ? date : "",
    work.date === UNKNOWN_DATE ? "no date was stored" : "",
  ]
    .filter(Boolean)
    .join(" · ");
}

interface RowProps extends Props {
  readonly entry: StoredProject;
  readonly onForget: () => void;
}

function ProjectRow({ projects, entry, onClose, onForget }: RowProps): VNode {
  const { project } = entry;
  const shown = projects.workspace.value.project;
  const [isOwn, isShown] = [project === projects.own, project.id === shown.id];
  const forget = (): void => {
    if (!confirm(`Forget ${project.name}, and your edits to it?`)) return;
    projects.forget(project);
    onForget();
  };
  const merge = (): void => {
    projects.merge(entry);
    onClose();
  };
  const show = (): void => {
    if (projects.show(project)) onClose();
  };
  return (
    <li>
      <div>
        {printable(isOwn ? "This page's own" : project.name)}
        <div class="hint">{printable(summaryOf(entry))}</div>
      </div>
      {!isOwn && (
        <button type="button" class="quiet" onClick={forget}>
          Forget
        </button>
      )}
      {!isShown && (!project.isPage || entry.work.changes.length > 0) && mayBeVersionOf(shown, entry) && (
        <button type="button" title="Copy its edits into the project on show" onClick={merge}>
          Merge
        </button>
      )}
      <button type="button" disabled={isShown} onClick={show}>
        {isShown ? "On show" : "Show"}
      </button>
    </li>
  );
}

export function OpenDialog({ projects, onClose }: Props): VNode {
  const [job] = useState(() => new Job());
  const [others, setOthers] = useState(() => projects.others);
  const { project: shown, edits, lock } = projects.workspace.value;
  const edited = edits.work.value.changes.length;
  const ownWork = shown === projects.own ? edits.work.value : (storedWork(projects.own.id) ?? NO_WORK);
  const worked = others.filter(({ project, work }) => !project.isPage || work.changes.length + work.deleted.length > 0);
  const choose = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> => {
    const what = input.webkitdirectory ? "folder" : "zip";
    const chosen = [...(input.files ?? [])];
    input.value = "";
    if (chosen.length === 0) return;
    const opened = await job.run(new Map(), async (service) => {
      const listed = await attempt(() => entriesOf(what, chosen));
      if ("notice" in listed) return listed;
      const read = proxy((index: number) => attempt(listed.value[index].bytes));
      const entries = listed.value.map(({ bytes, ...entry }) => entry);
      const { sheetOrRefusal } = await import("../project/workbooks.js");
      return service.open(what, entries, read, proxy(sheetOrRefusal));
    });
    const name = what === "zip" ? chosen[0].name : chosen[0].webkitRelativePath.split("/")[0];
    if (opened && projects.open(name, opened)) onClose();
  };
  const chooseWorkbook = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    for (const file of input.files ?? []) void addWorkbook(projects.workspace.value, file);
    onClose();
  };
  const chooseSave = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> => {
    const workspace = projects.workspace.value;
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    job.notice.value = await openSave(workspace.session, file, true);
    if (job.notice.value) return;
    workspace.show("play");
    onClose();
  };
  const discard = (): void => {
    edits.discard();
    onClose();
  };
  return (
    <Dialog title="Open" onClose={onClose}>
      <label class="field">
        A zip
        <input type="file" accept=".zip,application/zip" onChange={choose} />
      </label>
      <label class="field">
        A folder
        <input type="file" ref={(input) => input?.setAttribute("webkitdirectory", "")} onChange={choose} />
      </label>
      <label class="field">
        A workbook, for the game on show
        <input type="file" accept=".xlsx,.xlsm" onChange={chooseWorkbook} />
      </label>
      <label class="field">
        A save, such as a playtester sends
        <input type="file" onChange={chooseSave} />
      </label>
      <p class="hint">It is read by this page, and sent nowhere. The project on show keeps its edits.</p>
      <JobStatus job={job} label="Opening" />
      <h3>In this browser</h3>
      <ul class="projects">
        {[{ project: projects.own, work: ownWork }, ...worked].map((entry) => (
          <ProjectRow
            key={entry.project.id}
            projects={projects}
            entry={entry}
            onClose={onClose}
            onForget={() => setOthers(projects.others)}
          />
        ))}
      </ul>
      {edited > 0 && (
        <button type="button" disabled={!lock.isHeld.value} onClick={discard}>
          Discard the edits to {counted(edited, "file")}
        </button>
      )}
    </Dialog>
  );
}
