import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../src/engine/problems/limits.js";
import { UsageError } from "../../../src/engine/problems/usage-error.js";
import { openProject, zipOf } from "../../../src/workbench/project/archive.js";
import { zipEntries } from "../../../src/workbench/project/zip-entries.js";
import { cli, folderWith } from "../../helpers.js";
import { GAME, mapOf, pack, packIn, scenario } from "./helpers.js";

const openZip = async (bytes) => openProject("zip", await zipEntries(new Blob([bytes])));
const openFolder = (entries) => openProject("folder", entries);
const bytesOf = (content) => (typeof content === "string" ? strToU8(content) : content);
const zip = (files, options = {}) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)])), options);
const listed = (files) =>
  Object.entries(files).map(([path, one]) => ({ path, size: bytesOf(one).length, bytes: async () => bytesOf(one) }));

async function passedUnzipped(files) {
  const { status, json } = await cli("test --strict --reporter json", { cwd: folderWith(unzipSync(zipOf(files))) });
  expect(status).toBe(0);
  return json().passed;
}

describe("a project's zip", () => {
  test("passes rulebook test: a new project, and a lone game", async () => {
    const cwd = folderWith();
    await cli("new made", { cwd });
    expect(await passedUnzipped((await packIn(join(cwd, "made"))).files)).toBe(2);
    expect(
      await passedUnzipped((await pack({ "game.yaml": GAME, "scenarios/s.yaml": scenario("game: ..") })).files),
    ).toBe(1);
  });

  test("holds the shipped games and their scenarios as they are", async () => {
    const { files } = await pack({});
    const unzipped = Object.entries(unzipSync(zipOf(files))).map(([path, bytes]) => [path, strFromU8(bytes)]);
    expect(new Map(unzipped)).toEqual(files);
  });

  test("gains an opening for each game that can start, if it has no scenario", async () => {
    const games = { "game.yaml": GAME, "content/a #1/game.yaml": GAME, "side/game.yaml": GAME };
    expect(await passedUnzipped(mapOf({ ...games, "content/broken/game.yaml": "[" }))).toBe(3);
    const kept = await openZip(zipOf(mapOf({ "game.yaml": GAME, "scenarios/opening.txt": "mine" })));
    expect(kept.files.get("scenarios/opening.txt")).toBe("mine");
  });

  test("has the same bytes for the same files, and opens to them", async () => {
    const files = mapOf({ "game.yaml": `\ufeff${GAME}\r\n`, "scenarios/é.yaml": "game: ..", "__proto__/a.md": "" });
    expect(zipOf(new Map([...files].reverse()))).toEqual(zipOf(files));
    expect(await openZip(zipOf(files))).toEqual({ files, games: ["."], leftOut: [] });
    const origin = { identity: "a", base: { b: "c d" } };
    expect(await openZip(zipOf(files, origin))).toEqual({ files, games: ["."], leftOut: [], origin });
  });
});

describe.each([
  ["a zip", async (files) => openZip(zip(files))],
  ["a folder", (files) => openFolder(listed(files))],
])("opening %s", (_, open) => {
  test.each([
    ["a/b/content/g/game.yaml", "content/g/game.yaml"],
    ["a\\g\\game.yaml", "game.yaml"],
    ["./content/e\u0301/game.yaml", "content/é/game.yaml"],
  ])("finds %s at %s", async (path, opened) => {
    const litter = { "__MACOSX/a/x.yaml": "", ".git/x.txt": "", "a/node_modules/x.md": "", "a/.DS_Store": "" };
    expect(await open({ [path]: GAME, ...litter })).toEqual({
      files: mapOf({ [opened]: GAME }),
      games: expect.any(Array),
      leftOut: [],
    });
  });

  test("keeps a scenario that names its game by the dropped folder working", async () => {
    const { files } = await open({ "g/game.yaml": GAME, "g/scenarios/s.yaml": scenario("game: ../../g") });
    expect(await passedUnzipped(files)).toBe(1);
  });

  test("names what it leaves out", async () => {
    const long = "#".repeat(LIMITS.fileBytes + 1);
    const refused = [
      ["../up.yaml", "", "out of the project"],
      ["/root.yaml", "", "out of the project"],
      ["a.png", "", "only .yaml"],
      ["big.csv", long, "limit of 4 MB"],
      ["scenarios/big.yaml", long, "limit of 4 MB"],
      ["latin.csv", Uint8Array.of(0xe9), "not UTF-8"],
      ["twin.md", "", "letter case"],
      ["Twin.md/a.md", "", "not a folder"],
    ];
    const kept = {
      "game.yaml": GAME,
      "Twin.md": "",
      "scenarios/long.txt": long,
      "scenarios/s.yaml": `snapshot: ${long}`,
    };
    const wide = Buffer.from("\ufeffé", "utf16le");
    const { files, leftOut } = await open({ ...kept, "wide.txt": wide, ...Object.fromEntries(refused) });
    expect([...files.keys()].sort()).toEqual([...Object.keys(kept), "wide.txt"].sort());
    expect(files.get("wide.txt")).toBe("\ufeffé");
    expect(Object.fromEntries(leftOut.map(({ path, reason }) => [path, reason]))).toEqual(
      Object.fromEntries(refused.map(([path, , words]) => [path, expect.stringContaining(words)])),
    );
  });

  test("refuses one with no game, or too many files", async () => {
    await expect(open({ "a.md": "" })).rejects.toThrow(/there is no game/);
    await expect(open({ "game.yaml": Uint8Array.of(0xe9) })).rejects.toThrow(/game.yaml was left out/);
    const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, i) => [`${i}.md`, ""]));
    await expect(openFolder(listed(many))).rejects.toThrow(/20,001 files/);
  });
});

test("a folder's files are read only if they are kept, and not at all if they are too much", async () => {
  const read = [];
  const entry = (path, size) => ({ path, size, bytes: async () => read.push(path) && strToU8(GAME) });
  await openFolder([entry("p/game.yaml", 9), entry("p/film.mp4", 1e9), entry("p/big.csv", 1e9), entry("p/.a.md", 1)]);
  await expect(openFolder([entry("scenarios/a.txt", 4e7), entry("scenarios/b.txt", 4e7)])).rejects.toThrow(/64 MB/);
  expect(read).toEqual(["p/game.yaml"]);
});

test("names that are not UTF-8 are read as code page 437, and stay apart", async () => {
  const text = Buffer.from(zip({ "game.yaml": GAME, "X1.md": "", "X2.md": "" })).toString("latin1");
  const bytes = Buffer.from(text.replaceAll("X1.md", "\xe1\x81.md").replaceAll("X2.md", "\xe0\x81.md"), "latin1");
  expect([...(await openZip(bytes)).files.keys()]).toEqual(["game.yaml", "ßü.md", "αü.md"]);
});

describe("a zip that is not sound", () => {
  const sound = zip({ "game.yaml": GAME });
  const withField = (offset, value) => {
    const bytes = Buffer.from(sound);
    // The entry's own header has the same fields as the list of files, two bytes earlier.
    for (const at of [offset - 2, bytes.lastIndexOf("PK\x01\x02") + offset]) bytes.writeUInt16LE(value, at);
    return bytes;
  };

  test.each([
    ["is empty", new Uint8Array(), "not a zip"],
    ["is text", strToU8(GAME), "not a zip"],
    ["is cut short", sound.slice(0, -5), "cut short"],
    ["is encrypted", withField(8, 1), "encrypted"],
    ["has another method", withField(10, 12), "compressed in a way"],
    ["has a wrong checksum", withField(16, 1), "damaged"],
    ["holds more than it says", withField(24, 10), "damaged"],
    ["holds less than it says", withField(24, 5000), "damaged"],
  ])("is refused if it %s", async (_, bytes, words) => {
    await expect(openZip(bytes)).rejects.toThrow(words);
  });

  test("never gives another text, whichever byte is changed", async () => {
    for (const whole of [sound, zip({ "game.yaml": GAME }, { level: 0 })]) {
      for (const at of whole.keys()) {
        let outcome: unknown;
        try {
          outcome = (await openZip(whole.with(at, whole[at] ^ 0x55))).files.get("game.yaml");
        } catch (error) {
          outcome = error;
        }
        if (outcome !== GAME) expect(outcome).toBeInstanceOf(UsageError);
      }
    }
  });
});

describe.each([
  ["zip", "zip -qr out.zip p"],
  ["zip", "zip -qr -fz out.zip p"],
  ["zip", "zip -qr - p | cat > out.zip"],
  ["python3", "python3 -m zipfile -c out.zip p"],
  ["git", "git init -q && git add p && git archive -o out.zip --prefix=top/ $(git write-tree)"],
])("made by %s", (tool, command) => {
  test.skipIf(process.platform === "win32" || spawnSync(tool, ["--version"]).error)(command, async () => {
    const files = { "content/é/game.yaml": GAME, "empty.md": "", "long.txt": GAME.repeat(9000) };
    const cwd = folderWith(Object.fromEntries(Object.entries(files).map(([path, text]) => [`p/${path}`, text])));
    execFileSync("sh", ["-c", command], { cwd });
    expect(await openZip(readFileSync(join(cwd, "out.zip")))).toEqual({
      files: mapOf(files),
      games: expect.any(Array),
      leftOut: [],
    });
  });
});
