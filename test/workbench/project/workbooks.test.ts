import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { openProject } from "../../../src/workbench/project/archive.js";
import { sheetOrRefusal, sheetsForGame } from "../../../src/workbench/project/workbooks.js";
import { cli, folderWith, read } from "../../helpers.js";
import { workbookOf } from "../../workbooks.js";
import { browserTest, pageFor } from "../browser.js";
import { mapOf, pack, TABLE, withTable } from "./helpers.js";

const table = (name, worth) => [
  ["name", "worth"],
  [name, worth],
];
const BOOK = workbookOf({
  Gems: table("ruby", 3),
  "New ones": table("opal", 4),
  Secret: { rows: table("jet", 5), state: "hidden" },
});
const FILES = {
  "game.yaml": withTable("all.xlsx"),
  "mods/new.yaml": "data:\n  gems: ../all.xlsx#New ones\n",
  "all.xlsx": BOOK,
  "~$all.xlsx": "a lock",
};
const SHEETS = { "all-Gems.csv": TABLE, "all-New-ones.csv": "name,worth\nopal,4\n" };
const CONVERTED = {
  "game.yaml": withTable("all-Gems.csv"),
  "mods/new.yaml": "data:\n  gems: ../all-New-ones.csv\n",
  ...SHEETS,
};
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, one]) => [`${folder}/${path}`, one]));

test("a page holds the sheets that are read as CSV files, and no others", async () => {
  const { files, leftOut, problems } = await pack(under("content/g", FILES));
  expect([Object.fromEntries(files), leftOut, problems]).toEqual([under("content/g", CONVERTED), [], []]);
});

test("so does a project that is opened, where a sheet takes no other file's place", async () => {
  const entries = Object.entries(under("mine", { ...FILES, "all-Gems.csv": "old", "other.xlsx": BOOK })).map(
    ([path, one]) => {
      const bytes = typeof one === "string" ? strToU8(one) : one;
      return { path, size: bytes.length, bytes: async () => bytes };
    },
  );
  const { files, leftOut } = await openProject("folder", entries, sheetOrRefusal);
  const moved = { "game.yaml": withTable("all-Gems-2.csv"), "all-Gems.csv": "old", "all-Gems-2.csv": TABLE };
  expect(Object.fromEntries(files)).toEqual({ ...CONVERTED, ...moved });
  expect(leftOut).toEqual([{ path: "other.xlsx", reason: "no 'data' names this workbook" }]);
});

test("a workbook by itself replaces the sheets that its game has, and adds the others on show", () => {
  const files = mapOf({ "content/other/all-Gems.csv": "", "content/g/data/all-Gems.csv": "" });
  const paths = sheetsForGame("all.xlsx", BOOK, "content/g", files).map(([path]) => path);
  expect(paths).toEqual(["content/g/data/all-Gems.csv", "content/g/all-New-ones.csv"]);
});

test("only the workbench holds the reader of workbooks, and a page to play does not", async () => {
  const cwd = folderWith(FILES);
  await cli("workbench . --out bench.html", { cwd });
  await cli("workbench . --play-only --out play.html", { cwd });
  expect(["bench.html", "play.html"].map((page) => read(cwd, page).includes("xl/workbook.xml"))).toEqual([true, false]);
});

browserTest("the page opens a zip with a workbook, and takes a newer one that is dropped on it", async (open) => {
  const page = await pageFor(FILES);
  const bench = await open(page);
  const zip = zipSync({
    "game.yaml": strToU8(`${withTable("all.xlsx")}opening: { say: "Worth {gems['ruby'].worth}." }\n`),
    "all.xlsx": BOOK,
  });
  await bench.press("Open");
  await bench.field("A zip").setInputFiles({ name: "mine.zip", mimeType: "application/zip", buffer: Buffer.from(zip) });
  await bench.shows(".with-play", "Worth 3.");
  const drop = (bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "all.xlsx"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  await bench.page.evaluate(drop, [...workbookOf({ Gems: table("ruby", 9) })]);
  await bench.shows(".with-play", "Worth 9.");
});
