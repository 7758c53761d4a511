/** The names of workbooks and of their sheets. */

const SHEET_NAME = /^(.*?\.xls[xm])(?:#(.*))?$/is;

/** Whether a name is a workbook's, with or without a sheet. */
export function isWorkbook(name: string): boolean {
  return SHEET_NAME.test(name);
}

/** Gives `cards.xlsx` and `Spells` for `cards.xlsx#Spells`. Any other name is all file. */
export function splitSheetName(name: string): { file: string; sheet?: string } {
  const [, file = name, sheet] = SHEET_NAME.exec(name) ?? [];
  return { file, sheet };
}

/** The file that a sheet becomes in the page, which is `cards-Spells.csv` for `cards.xlsx#Spells`. */
export function csvPathOf(name: string, isTaken: (path: string) => boolean): string {
  const { file, sheet = "" } = splitSheetName(name);
  const stem = `${file.replace(/\.\w+$/, "")}-${sheet.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}`;
  let path = `${stem}.csv`;
  for (let i = 2; isTaken(path); i++) path = `${stem}-${i}.csv`;
  return path;
}
