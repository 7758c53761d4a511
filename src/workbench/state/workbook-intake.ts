/** Adds the sheets of a workbook that a person opens or drops to the game on show. */
import { isWorkbook } from "../../engine/content/workbook/names.js";
import { LIMITS, overLimit } from "../../engine/problems/limits.js";
import { counted } from "../../engine/problems/words.js";
import { showMessage } from "./messages.js";
import type { Workspace } from "./workspace.js";

export async function addWorkbook({ edits, session }: Workspace, file: File): Promise<void> {
  const refuse = (text: string): void => showMessage({ text, isWarning: true });
  if (!isWorkbook(file.name)) return refuse(`${file.name} is not an .xlsx workbook. Save it as one, and try again.`);
  if (file.size > LIMITS.workbookBytes) return refuse(`${file.name}: ${overLimit(LIMITS.workbookBytes)}.`);
  const { sheetsForGame } = await import("../project/workbooks.js");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const sheets = sheetsForGame(file.name, bytes, session.selection.peek().game, edits.files.peek());
  if ("reason" in sheets) return refuse(sheets.reason);
  const text = `Read ${counted(sheets.length, "sheet")} of ${file.name} as CSV. In this page, 'data' names a sheet by its CSV file:`;
  edits.applyWithUndo(sheets, { text, details: sheets.map(([path]) => path), isWarning: true });
}

/** Takes the spreadsheets that are dropped anywhere on the page. It gives a function that stops that. */
export function acceptDrops(workspace: Workspace): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const onDragOver = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  const onDrop = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])].filter(({ name }) => /\.(xls\w?|ods|numbers)$/i.test(name));
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    for (const file of files) void addWorkbook(workspace, file);
  };
  window.addEventListener("dragover", onDragOver, options);
  window.addEventListener("drop", onDrop, options);
  return () => listening.abort();
}
