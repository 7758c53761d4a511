/** The open game's files, and the switches of its mods. */
import type { ComponentChildren, VNode } from "preact";
import { byCodePoint, fileName, printable } from "../../engine/problems/words.js";
import { isYaml } from "../../engine/project/files.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import { DialogButton } from "../parts/dialog.js";
import { modsFolder, scenariosFolder } from "../session/new-file.js";
import type { Workspace } from "../state/workspace.js";
import { NewFileDialog } from "./file-dialogs.js";

interface RowProps {
  readonly workspace: Workspace;
  readonly path: string;
  /** The path is shown relative to this folder. */
  readonly from: string;
  readonly children?: ComponentChildren;
}

function FileRow({ workspace, path, from, children }: RowProps): VNode {
  const { edits, testing, file } = workspace;
  const severity = testing.problems.value.find((problem) => problem.file === path)?.severity;
  const isEdited = edits.original.get(path) !== edits.files.value.get(path);
  return (
    <li>
      {children}
      <button
        type="button"
        class={severity}
        title={path}
        aria-current={file.value === path}
        onClick={() => workspace.open(path)}
      >
        <span>{printable(path.startsWith(`${from}/`) ? path.slice(from.length + 1) : path)}</span>
        {severity && (
          <i role="img" aria-label={`has ${severity}s`}>
            !
          </i>
        )}
        {isEdited && <i class="edited" role="img" aria-label="edited" title="Edited" />}
      </button>
    </li>
  );
}

function Group({ title, isOpen, children }: { title: string; isOpen?: boolean; children: VNode[] }): VNode | null {
  return children.length === 0 ? null : (
    <details open={isOpen}>
      <summary>
        {title} <span>{children.length}</span>
      </summary>
      <ul>{children}</ul>
    </details>
  );
}

function DeletedFiles({ workspace }: { workspace: Workspace }): VNode | null {
  const { edits, lock } = workspace;
  const { deleted } = edits.work.value;
  const goldens = new Set(deleted.filter(([path]) => isYaml(path)).map(([path]) => goldenPath(path)));
  const listed = deleted.filter(([path]) => !goldens.has(path));
  const forget = (): void => {
    if (confirm("Forget the deleted files for good?")) edits.apply([], { deleted: [] });
  };
  if (listed.length === 0) return null;
  return (
    <details class="deleted" open>
      <summary>
        Deleted files <span>{listed.length}</span>
      </summary>
      <ul>
        {listed.map((file) => (
          <li key={file.join("\n")} title={file[0]}>
            <span>{printable(fileName(file[0]))}</span>
            <button
              type="button"
              aria-label={`Restore ${file[0]}`}
              disabled={!lock.isHeld.value}
              onClick={() => workspace.restore(file)}
            >
              Restore
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="link" disabled={!lock.isHeld.value} onClick={forget}>
        Forget them
      </button>
    </details>
  );
}

export function FilesPane({ workspace }: { workspace: Workspace }): VNode {
  const { session, edits } = workspace;
  const isReadOnly = !workspace.lock.isHeld.value;
  const { game, mods: switchedOn } = session.selection.value;
  const { files = [], mods = [], scenarios = [] } = session.outline.value ?? {};
  const all = session.games.value?.files ?? new Map<string, string>();
  const apart = new Set([...mods.map(({ path }) => path), ...scenarios, ...scenarios.map(goldenPath)]);
  const claimed = new Set(session.games.value?.all.flatMap((one) => one.files));
  const rest = files.filter((path) => !apart.has(path));
  const isOwn = (path: string): boolean => !path.startsWith("scenarios/");
  const isFirst = (path: string): number => Number(fileName(path) === "game.yaml");
  const own = rest.filter(isOwn).sort((a, b) => isFirst(b) - isFirst(a) || byCodePoint(a, b));
  const others = [...rest.filter((path) => !isOwn(path)), ...[...all.keys()].filter((path) => !claimed.has(path))];
  const rows = (paths: readonly string[], from: string): VNode[] =>
    paths
      .filter((path) => edits.files.value.has(path))
      .map((path) => <FileRow key={path} workspace={workspace} path={path} from={from} />);
  return (
    <nav class="files" aria-label="Files">
      <DialogButton label="New file" disabled={isReadOnly}>
        {(close) => <NewFileDialog workspace={workspace} onClose={close} />}
      </DialogButton>
      <Group title="Game" isOpen>
        {rows(own, game)}
      </Group>
      <Group title="Mods" isOpen>
        {mods.map(({ path, name, about }) => (
          <FileRow key={path} workspace={workspace} path={path} from={modsFolder(game)}>
            <input
              type="checkbox"
              aria-label={`Play with the mod ${name}`}
              title={about}
              disabled={isReadOnly}
              checked={switchedOn.includes(path)}
              onChange={(event) => session.switchMod(path, event.currentTarget.checked)}
            />
          </FileRow>
        ))}
      </Group>
      <Group title="Scenarios">{rows(scenarios, scenariosFolder(game))}</Group>
      <Group title="Other files" isOpen={session.games.value?.all.length === 0}>
        {rows(others, ".")}
      </Group>
      <DeletedFiles workspace={workspace} />
    </nav>
  );
}
