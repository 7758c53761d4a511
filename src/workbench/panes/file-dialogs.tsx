/** The dialogs that name a file. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isYaml } from "../../engine/project/files.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import { Dialog } from "../parts/dialog.js";
import { Select, type SelectOptions, TextField } from "../parts/fields.js";
import { whyNotAPath } from "../project/project.js";
import { type FileKind, pathFor, renamedGame, startingText } from "../session/new-file.js";
import { rename, whyNotRenamed } from "../state/renaming.js";
import type { Workspace } from "../state/workspace.js";

interface Props {
  readonly workspace: Workspace;
  readonly onClose: () => void;
}

const KINDS: ReadonlyArray<readonly [FileKind, string, about: string]> = [
  ["mod", "Mod", "Changes that can be switched on and off, and leave the game and its tests as they are."],
  ["rules", "Part of the game", "More rules or rows for the game itself. For a table in CSV, end the name in .csv."],
  ["scenario", "Scenario", "A script of commands, which is played as a test."],
  ["game", "Game", "A game of your own, from nothing."],
  ["cardGame", "Game for two players", "A small card game with a layout, to make your own."],
];
const KIND_CHOICES: SelectOptions = KINDS.map(([kind, label]) => [kind, label]);

export function NewFileDialog({ workspace, onClose }: Props): VNode {
  const [[kind, , about], setKind] = useState(KINDS[0]);
  const [name, setName] = useState("");
  const { session, edits } = workspace;
  const { game } = session.selection.value;
  const path = pathFor(kind, name.trim(), game);
  const create = (): void => {
    if (!edits.apply([[path, startingText(kind, path, game)]])) return;
    if (kind === "mod") session.switchMod(path, true);
    if (kind === "game" || kind === "cardGame") workspace.selectGame(path.replace(/\/game\.yaml$/, ""));
    onClose();
    // A mod is often pasted in whole, so its starting text is selected, ready to be replaced.
    workspace.open(kind === "mod" ? { file: path, from: 0, to: Infinity } : { file: path, line: Infinity });
  };
  const notYaml =
    kind === "rules" || isYaml(path) ? undefined : `A ${kind} is a .yaml file. Add a table as “Part of the game”.`;
  const objection = name.trim() === "" ? "" : (whyNotAPath(path, edits.files.value) ?? notYaml);
  return (
    <Dialog title="New file" action="Add" onSubmit={create} onClose={onClose} objection={objection}>
      <TextField label="Name" value={name} onChange={setName} />
      <Select
        label="Kind"
        value={kind}
        choices={KIND_CHOICES}
        onChange={(chosen) => setKind(KINDS.find(([one]) => one === chosen) ?? KINDS[0])}
      />
      <p class="hint">
        {about} {name.trim() !== "" && <code>{path}</code>}
      </p>
    </Dialog>
  );
}

export function RenameDialog({ workspace, file, onClose }: Props & { file: string }): VNode {
  const [typed, setTyped] = useState(file);
  const path = typed.trim().normalize("NFC");
  const objection = path === file ? "" : whyNotRenamed(workspace, file, path);
  const isGameRenamed = objection === undefined && renamedGame(workspace.session.selection.value.game, file, path);
  const submit = (): void => {
    rename(workspace, file, path);
    onClose();
  };
  return (
    <Dialog title="Rename" action="Rename" onSubmit={submit} onClose={onClose} objection={objection}>
      <TextField label="Path" value={typed} onChange={setTyped} />
      {isGameRenamed && (
        <p class="hint">The rest of the game's folder moves too. Its scenarios will then need its new name.</p>
      )}
    </Dialog>
  );
}

export function KeepDialog({ workspace, onClose }: Props): VNode {
  const [name, setName] = useState("");
  const [about, setAbout] = useState("");
  const { session, edits } = workspace;
  const path = pathFor("scenario", name.trim(), session.selection.value.game);
  const keep = async (): Promise<void> => {
    onClose();
    const files = await session.ask((service) => service.asScenario(path, about.trim()));
    if (files) workspace.edits.applyWithUndo(files, { text: `Kept as ${path}, with its golden file.` });
  };
  const objection = (): string | undefined => {
    if (session.checked.value?.broken) return "Mend the rules first, as this game was played under earlier ones.";
    if (session.playing.value?.record.save) return "First use the project's rules, as a scenario is played by those.";
    if (name.trim() === "") return "";
    if (!isYaml(path)) return "A scenario's name ends in .yaml.";
    return whyNotAPath(path, edits.files.value) ?? whyNotAPath(goldenPath(path), edits.files.value);
  };
  return (
    <Dialog
      title="Keep this game as a scenario"
      action="Keep"
      onSubmit={keep}
      onClose={onClose}
      objection={objection()}
    >
      <TextField label="Name" value={name} onChange={setName} />
      <TextField label="What it shows" value={about} onChange={setAbout} />
      <p class="hint">It is played again after each edit, and fails if the game says anything else.</p>
    </Dialog>
  );
}
