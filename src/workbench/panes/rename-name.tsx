/** Asks for a new name for the one at the editor's cursor. A worker tries the rename, and gives the files to change. */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted, printable } from "../../engine/problems/words.js";
import type { FileEditor, NameToRename } from "../editor/file-editor.js";
import { Dialog } from "../parts/dialog.js";
import { TextField } from "../parts/fields.js";
import type { Workspace } from "../state/workspace.js";

interface Props {
  readonly workspace: Workspace;
  readonly editor: FileEditor;
  readonly target: NameToRename;
  readonly onClose: () => void;
}

export function RenameNameDialog({ workspace, editor, target: { file, offset, name }, onClose }: Props): VNode {
  const [typed, setTyped] = useState(name);
  const [objection, setObjection] = useState<string>();
  const holder = useRef<HTMLDivElement>(null);
  // An answer is dropped if the dialog has closed, or the name has been typed over, since it was asked for.
  const asked = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    holder.current?.querySelector("input")?.select();
    return () => {
      asked.current = undefined;
    };
  }, []);
  const type = (text: string): void => {
    asked.current = undefined;
    setTyped(text);
    setObjection(undefined);
  };
  const submit = async (): Promise<void> => {
    const { session } = workspace;
    asked.current = typed;
    setObjection("Trying the rename");
    const result = await session.ask((service) => service.renameAt(session.selection.peek(), file, offset, typed));
    if (asked.current !== typed) return;
    if (!result || "refusal" in result) return setObjection(result && printable(result.refusal));
    onClose();
    const message = `Renamed ${name} to ${typed.trim()} in ${counted(result.files.length, "file")}.`;
    editor.applyRename(
      result.files.map((one) => [one.file, one.text]),
      message,
    );
  };
  return (
    <Dialog
      title={`Rename ${printable(name)}`}
      action="Rename"
      onSubmit={submit}
      onClose={onClose}
      objection={typed.trim() === name ? "" : objection}
    >
      <div ref={holder}>
        <TextField label="New name" value={typed} onChange={type} />
      </div>
      <p class="hint">It changes in the game, and in its mods, sheets, scenarios and golden files.</p>
    </Dialog>
  );
}
