/** Sends the game as a file, and opens such a file. The workbench and the page to play both do this. */
import { LIMITS } from "../../engine/problems/limits.js";
import { fileName } from "../../engine/problems/words.js";
import { download } from "../parts/download.js";
import type { Notice } from "../session/notice.js";
import type { Session } from "../state/session.js";

export function nameOfGame(folder: string): string {
  return folder === "." ? "game" : fileName(folder);
}

/** Gives the name of the file. */
export async function downloadSave(session: Session): Promise<string | undefined> {
  const text = await session.ask((service) => service.live.asSave());
  if (text === undefined) return undefined;
  const name = `${nameOfGame(session.selection.peek().game)}-save.yaml`;
  download(name, "application/yaml", text);
  return name;
}

/** Gives the reason why the file was not opened, if it was not. */
export async function openSave(session: Session, file: File, isWorkbench: boolean): Promise<Notice | undefined> {
  if (!session.lock.allowsChange()) return { message: "Another tab has this game. Take it over first." };
  if (file.size > LIMITS.saveBytes) return { message: "That file is too large to be a saved game." };
  const text = await file.text();
  const opened = await session.ask((service) => service.openSave(session.selection.peek(), text, isWorkbench));
  if (!opened) return { message: "That game was not opened, as the rules were stopped." };
  if ("notice" in opened) return opened.notice;
  await session.openSave(opened.value);
  return undefined;
}
