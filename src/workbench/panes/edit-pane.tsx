/** The open file, what can be done with it, and the game's problems. */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../engine/problems/problem.js";
import { counted, fileName, printable } from "../../engine/problems/words.js";
import { FileEditor, type NameToRename } from "../editor/file-editor.js";
import { NoticeText } from "../parts/notice.js";
import type { Workspace } from "../state/workspace.js";
import { RenameDialog } from "./file-dialogs.js";
import { RenameNameDialog } from "./rename-name.js";

const MOST_PROBLEMS = 100;

function ProblemRow({ workspace, problem }: { workspace: Workspace; problem: Problem }): VNode {
  const { severity, message, hint, fix, related = [] } = problem;
  return (
    <li>
      <span class={`severity ${severity}`}>{severity}</span>
      <div>
        <NoticeText message={message} hint={hint} at={problem} />
        {related.map((note) => (
          <NoticeText key={`${note.file}:${note.line}:${note.column}`} message={note.message} at={note} />
        ))}
      </div>
      {fix && (
        <button type="button" onClick={() => workspace.fix(problem)}>
          {printable(fix.label)}
        </button>
      )}
    </li>
  );
}

function Problems({ workspace }: { workspace: Workspace }): VNode {
  const problems = workspace.testing.problems.value;
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const count = `${counted(errors, "error")}, ${counted(problems.length - errors, "warning")}`;
  return (
    <section class="problems" aria-label="Problems">
      <p role="status" class={problems.length === 0 ? "clean" : undefined}>
        {!workspace.session.checked.value ? "Checking" : problems.length === 0 ? "No problems" : count}
      </p>
      <ul>
        {problems.slice(0, MOST_PROBLEMS).map((problem) => (
          <ProblemRow
            key={`${problem.file}:${problem.line}:${problem.column}:${problem.message}`}
            workspace={workspace}
            problem={problem}
          />
        ))}
      </ul>
    </section>
  );
}

function FileBar({ workspace, file, onRename }: { workspace: Workspace; file: string; onRename: () => void }): VNode {
  const isReadOnly = !workspace.lock.isHeld.value;
  const { edits } = workspace;
  const [original, golden] = [edits.original.get(file), workspace.goldenOf(file)];
  return (
    <div class="file-bar">
      <h2 title={file}>
        <span>{printable(file.slice(0, -fileName(file).length))}</span>
        {printable(fileName(file))}
      </h2>
      {golden && (
        <button type="button" class="quiet" onClick={() => workspace.open(golden)}>
          Golden file
        </button>
      )}
      {original !== undefined && original !== edits.files.value.get(file) && (
        <button
          type="button"
          class="quiet"
          disabled={isReadOnly}
          onClick={() => workspace.edits.applyWithUndo([[file, original]], { text: `${file} is as it was.` })}
        >
          Revert
        </button>
      )}
      <button type="button" class="quiet" disabled={isReadOnly} onClick={onRename}>
        Rename
      </button>
      <button type="button" class="quiet" disabled={isReadOnly} onClick={() => workspace.delete(file)}>
        Delete
      </button>
    </div>
  );
}

export function EditPane({ workspace }: { workspace: Workspace }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const file = workspace.file.value;
  const [renaming, setRenaming] = useState<string>();
  const [name, setName] = useState<NameToRename>();
  const editor = useRef<FileEditor | null>(null);
  const isReadOnly = !workspace.lock.isHeld.value;
  // A tab that takes over gets a new editor, as the old one's undo history does not fit the other tab's edits.
  useLayoutEffect(() => {
    editor.current = holder.current && new FileEditor(workspace, holder.current, isReadOnly, setName);
    return () => editor.current?.destroy();
  }, [workspace, isReadOnly]);
  return (
    <section class="edit" aria-label="Editor">
      {file === undefined ? (
        <p class="empty">Choose a file.</p>
      ) : (
        <FileBar key={file} workspace={workspace} file={file} onRename={() => setRenaming(file)} />
      )}
      <div class="editor" ref={holder} hidden={file === undefined} />
      <Problems workspace={workspace} />
      {renaming && <RenameDialog workspace={workspace} file={renaming} onClose={() => setRenaming(undefined)} />}
      {name && editor.current && (
        <RenameNameDialog
          workspace={workspace}
          editor={editor.current}
          target={name}
          onClose={() => setName(undefined)}
        />
      )}
    </section>
  );
}
