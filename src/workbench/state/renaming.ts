/** Renames a file, with whatever must move with it. */
import { batch } from "@preact/signals";
import { fileName } from "../../engine/problems/words.js";
import { isYaml } from "../../engine/project/files.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import type { FileChanges } from "../project/changes.js";
import { whyNotAPath } from "../project/project.js";
import { modsFolder, renamedGame } from "../session/new-file.js";
import type { Workspace } from "./workspace.js";

/** A scenario takes its golden file along, and game.yaml the rest of its folder. */
function movesFor(workspace: Workspace, from: string, to: string): Array<readonly [from: string, to: string]> {
  const { edits, session } = workspace;
  const [files, golden] = [edits.files.peek(), workspace.goldenOf(from)];
  const { game } = session.selection.peek();
  const folder = renamedGame(game, from, to);
  if (folder === undefined) return [[from, to], ...(golden ? [[golden, goldenPath(to)] as const] : [])];
  const inside = [...files.keys()].filter((path) => path.startsWith(`${game}/`));
  return inside.map((path) => [path, folder + path.slice(game.length)]);
}

/** A file's folder and extension say what it is, so a new name must not turn it into something that nothing reads. */
export function whyNotRenamed(workspace: Workspace, from: string, to: string): string | undefined {
  const { game } = workspace.session.selection.value;
  const others = new Map(workspace.edits.files.value);
  if (!others.has(from)) return `There is no file ${from} any more.`;
  const moves = movesFor(workspace, from, to);
  for (const [old] of moves) others.delete(old);
  const clash = moves.map(([, path]) => whyNotAPath(path, others)).find(Boolean);
  if (clash) return clash;
  if (isYaml(from) !== isYaml(to)) return "A YAML file's name ends in .yaml, and no other file's does.";
  const mods = `${modsFolder(game)}/`;
  if (isYaml(from) && from.startsWith(mods) && !to.startsWith(mods))
    return `A mod is found only under ${mods}. To make it a part of the game, copy its text there.`;
  if (workspace.session.outline.value?.scenarios.includes(from) && !/(^|\/)scenarios\/(?!(.*\/)?mods\/)/.test(to))
    return "A scenario is found only under scenarios/, and not in a folder called mods.";
  const isGameFile = from === (game === "." ? "game.yaml" : `${game}/game.yaml`);
  if (!isGameFile || renamedGame(game, from, to)) return undefined;
  return game === "."
    ? "A game is found by this file, so it must keep its name."
    : `A game is found by this file. To rename the game, change only ${fileName(game)} in the path.`;
}

export function rename(workspace: Workspace, from: string, to: string): void {
  const { edits, session } = workspace;
  const [files, moves] = [edits.files.peek(), new Map(movesFor(workspace, from, to))];
  const { game: before, mods: switchedOn } = session.selection.peek();
  const game = renamedGame(before, from, to) ?? before;
  const isMod = (path: string): boolean => path.startsWith(`${modsFolder(game)}/`);
  const changes: FileChanges = [
    ...[...moves.keys()].map((old) => [old, null] as const),
    ...[...moves].map(([old, next]) => [next, files.get(old) ?? ""] as const),
  ];
  const conflicts = edits.work.peek().conflicts.map((one) => ({ ...one, path: moves.get(one.path) ?? one.path }));
  batch(() => {
    if (!edits.apply(changes, { conflicts })) return;
    session.follow({ game, mods: switchedOn.map((mod) => moves.get(mod) ?? mod).filter(isMod) });
    workspace.open(to);
  });
}
