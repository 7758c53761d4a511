/** Downloads the project as a zip, as a workbench or as a page to play, or the game in progress as a save. */
import type { RenderableProps, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted, printable, series } from "../../engine/problems/words.js";
import { type PageProject, pageHtml } from "../page.js";
import { Dialog } from "../parts/dialog.js";
import { download } from "../parts/download.js";
import { Select, TextField } from "../parts/fields.js";
import { Callout } from "../parts/notice.js";
import { JobStatus } from "../parts/progress.js";
import { downloadSave, nameOfGame } from "../player/saves.js";
import { answersGiven, labelOf, useStartForm } from "../player/start-screen.js";
import { FRIENDS } from "../session/play-record.js";
import type { GameVerdict } from "../session/suite-view.js";
import { Job } from "../state/job.js";
import type { Session } from "../state/session.js";
import { zipOriginOf } from "../state/versions.js";
import type { Workspace } from "../state/workspace.js";
import { partsOfPage } from "../this-page.js";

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

/** An empty text leaves the choice to the player. */
interface Settling {
  readonly against: string;
  readonly as: string;
  readonly typed: ReadonlyMap<string, string>;
}

function Settle(props: { session: Session; value: Settling; onChange: (value: Settling) => void }): VNode | null {
  const { session, value, onChange } = props;
  const form = useStartForm(session, value.typed);
  if (!form || (form.seatNames.length < 2 && form.questions.length === 0)) return null;
  const open = ["", "The player chooses"] as const;
  return (
    <details class="settle">
      <summary>Settle what the page to play asks</summary>
      {form.seatNames.length > 1 && (
        <Select
          label="Opponent"
          flag="--against"
          value={value.against}
          choices={[open, ...[...form.levels, ...form.bots, FRIENDS].map((one) => [one, labelOf(one)] as const)]}
          onChange={(against) => onChange({ ...value, against, as: against === FRIENDS ? "" : value.as })}
        />
      )}
      {form.seatNames.length > 1 && value.against !== FRIENDS && (
        <Select
          label="The player's seat"
          flag="--as"
          value={value.as}
          choices={[open, ...form.seatNames.map((seat) => [seat, printable(seat)] as const)]}
          onChange={(as) => onChange({ ...value, as })}
        />
      )}
      {form.questions.map(({ name, ask, choices }) => (
        <TextField
          key={name}
          label={printable(ask)}
          flag={`--set ${name}`}
          value={value.typed.get(name) ?? ""}
          placeholder="The player answers"
          offers={choices}
          onChange={(text) => onChange({ ...value, typed: new Map(value.typed).set(name, text) })}
        />
      ))}
    </details>
  );
}

export function DownloadDialog({ workspace, onClose }: { workspace: Workspace; onClose: () => void }): VNode {
  const [job] = useState(() => new Job());
  const { edits, session, project } = workspace;
  const [files, selection] = [edits.files.value, session.selection.value];
  const name = nameOfGame(selection.game);
  const [settling, setSettling] = useState<Settling>({ against: "", as: "", typed: new Map() });
  const page = (suffix: string, content: PageProject): void => {
    download(`${name}-${suffix}.html`, "text/html", pageHtml(partsOfPage(), content));
    onClose();
  };
  const zip = async (): Promise<void> => {
    const bytes = await job.run(files, (service) => service.zip(zipOriginOf(project)));
    if (!bytes) return;
    download(`${name}.zip`, "application/zip", bytes);
    onClose();
  };
  const workbench = (): void => page("workbench", workspace.forDownload());
  const player = async (): Promise<void> => {
    const settings = answersGiven(settling.typed).map(([name, value]) => ({ label: "answer", name, value }));
    const options = { settings, against: settling.against || undefined, as: settling.as || undefined };
    const content = await job.run(files, (service) => service.packForPlay(selection, options));
    if (content) page("play", content);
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
        This game alone, with your mods, to send to a friend.
      </DownloadOption>
      <Settle session={session} value={settling} onChange={setSettling} />
      <DownloadOption label="Save" onClick={() => downloadSave(session).then(onClose)}>
        The game in progress, for <code>rulebook play --resume</code>.
      </DownloadOption>
      <div class="verdicts">
        <Verdicts workspace={workspace} />
      </div>
      <JobStatus job={job} label="Packing" />
    </Dialog>
  );
}
