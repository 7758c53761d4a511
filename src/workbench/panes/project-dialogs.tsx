/** How a project leaves the page, and how another comes in. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { changesBetween } from "../../library/project/changes.js";
import { counted, fileName, printable } from "../../problems/words.js";
import { type PageProject, pageHtml } from "../page.js";
import { Dialog } from "../parts/dialog.js";
import { Callout } from "../parts/notice.js";
import { JobStatus } from "../parts/progress.js";
import { Job } from "../state/job.js";
import { tell } from "../state/messages.js";
import type { Project, Projects } from "../state/projects.js";
import { idOf, partsOfPage } from "../this-page.js";
import type { Service } from "../worker/service.js";

interface Props {
  readonly projects: Projects;
  readonly onClose: () => void;
}

function download(name: string, type: string, content: string | Uint8Array): void {
  const url = URL.createObjectURL(new Blob([typeof content === "string" ? content : content.slice()], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function Option({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick: () => void;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="option">
      <button type="button" onClick={onClick}>
        {label}
      </button>
      <span class="hint">{children}</span>
    </div>
  );
}

export function DownloadDialog({ projects, onClose }: Props): VNode {
  const [job] = useState(() => new Job());
  const { edits, session, testing, project } = projects.workspace.value;
  const [files, selection] = [edits.files.value, session.selection.value];
  const name = selection.game === "." ? "game" : fileName(selection.game);
  const { failed } = testing.counts.value;
  const page = (suffix: string, content: PageProject, isPlayOnly: boolean): void => {
    download(`${name}-${suffix}.html`, "text/html", pageHtml(partsOfPage(), content, isPlayOnly));
    onClose();
  };
  const zip = async (): Promise<void> => {
    const bytes = await job.run(files, (service) => service.zip());
    if (!bytes) return;
    download(`${name}.zip`, "application/zip", bytes);
    onClose();
  };
  const workbench = (): void =>
    page(
      "workbench",
      {
        identity: project.identity,
        files: [...files],
        games: [selection, ...project.games.filter(({ game }) => game !== selection.game)],
      },
      false,
    );
  const player = async (): Promise<void> => {
    const content = await job.run(files, (service) => service.packForPlay(selection));
    if (content) page("play", { ...content, bots: session.playing.peek()?.record.bots }, true);
  };
  return (
    <Dialog title="Download" onClose={onClose}>
      <Option label="Zip" onClick={zip}>
        The project's files, for your own editor and <code>rulebook test</code>.
      </Option>
      <Option label="Workbench" onClick={workbench}>
        A page like this one, with your edits in it.
      </Option>
      <Option label="Page to play" onClick={player}>
        This game alone, with your mods and bots, to send to a friend.
      </Option>
      {failed > 0 && (
        <Callout tone="warning">
          {counted(failed, "scenario")} of this game failed, and will fail in the download too. See Test.
        </Callout>
      )}
      <JobStatus job={job} label="Packing" />
    </Dialog>
  );
}

function ProjectRow({ projects, project, onClose }: Props & { project: Project }): VNode {
  const [isGone, setGone] = useState(false);
  const isShown =
    projects.workspace.value.project.id === project.id && projects.workspace.value.project.name === project.name;
  const forget = (): void => {
    if (!confirm(`Forget ${project.name}, and your edits to it?`)) return;
    projects.forget(project);
    setGone(true);
  };
  const show = (): void => {
    if (projects.show(project)) onClose();
  };
  return (
    <li hidden={isGone}>
      <span>{printable(project.name ?? "This page's own")}</span>
      {project.name !== undefined && (
        <button type="button" class="quiet" onClick={forget}>
          Forget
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
  const workspace = projects.workspace.value;
  const edited = workspace.changes.value.length;
  const open = async (name: string, source: Parameters<Service["open"]>[0]): Promise<void> => {
    const opened = await job.run(new Map(), (service) => service.open(source));
    if (!opened) return;
    const files = [...opened.files];
    if (
      !projects.show({
        id: idOf(files),
        identity: "",
        name,
        files,
        games: opened.games.map((game) => ({ game, mods: [] })),
      })
    )
      return;
    onClose();
    const details = opened.leftOut.map(({ path, reason }) => `${path}: ${reason}`);
    const left = details.length > 0 ? `, and left out ${counted(details.length, "other")}` : "";
    const hasEdits = projects.workspace.peek().changes.peek().length > 0;
    const text = `Opened ${counted(files.length, "file")} from ${name}${left}.${hasEdits ? " Your earlier edits to it are still here." : ""}`;
    tell({
      text,
      details,
      isWarning: details.length > 0 || hasEdits,
      actions: hasEdits ? [["Discard them", discard]] : [],
    });
  };
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const chosen = [...(input.files ?? [])];
    const [first] = chosen;
    input.value = "";
    if (!first) return;
    if (!input.webkitdirectory) void open(first.name, first);
    else
      void open(
        first.webkitRelativePath.split("/")[0],
        chosen.map((file) => [file.webkitRelativePath, file]),
      );
  };
  const discard = (): void => {
    const { edits } = projects.workspace.peek();
    const { files, original } = edits;
    edits.applyAndTell(changesBetween(files.peek(), original), { text: "The files are as they came." });
    onClose();
  };
  return (
    <Dialog title="Open a project" onClose={onClose}>
      <label class="field">
        A zip
        <input type="file" accept=".zip,application/zip" onChange={choose} />
      </label>
      <label class="field">
        A folder
        <input type="file" ref={(input) => input?.setAttribute("webkitdirectory", "")} onChange={choose} />
      </label>
      <p class="hint">It is read by this page, and sent nowhere. The project on show keeps its edits.</p>
      <JobStatus job={job} label="Opening" />
      <h3>In this browser</h3>
      <ul class="projects">
        {[projects.own, ...projects.opened].map((project) => (
          <ProjectRow key={`${project.id} ${project.name}`} projects={projects} project={project} onClose={onClose} />
        ))}
      </ul>
      {edited > 0 && (
        <button type="button" onClick={discard}>
          Discard the edits to {counted(edited, "file")}
        </button>
      )}
    </Dialog>
  );
}
