import { readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folderWith, HEAD, read } from "../../helpers.js";

const GAMES = {
  "content/g/game.yaml": `${HEAD}actions: { go: { say: Gone. } }\nopening: { say: Hello. }`,
  "content/spaced/game.yaml": `${HEAD}actions: { go: { say: Gone. } }\nopening: { say: "  Hello." }`,
};

/** Each is a scenario before and after. */
const INLINE = [
  ["transcript: | # beside\n  old\n", "transcript: | # beside\n  Hello.\n"],
  ["transcript: >-  # beside\n  old\n\n# after\n", "transcript: |  # beside\n  Hello.\n\n# after\n"],
  ['transcript: "" # beside\nseed: 1\n', "transcript: | # beside\n  Hello.\nseed: 1\n"],
  ["transcript: old\n  # after\n", "transcript: |\n   Hello.\n  # after\n"],
  ["transcript: |\n    old\n  # after\nseed: 1\n", "transcript: |\n    Hello.\n  # after\nseed: 1\n"],
  ["transcript: |+\n  old\n\n\nseed: 1\n", "transcript: |\n  Hello.\n\n\nseed: 1\n"],
  ["transcript: | # empty\nseed: 1\n", "transcript: | # empty\n  Hello.\nseed: 1\n"],
  ["transcript: 'old'\n    \n# after", "transcript: |\n    Hello.\n    \n# after"],
  ['transcript: "old\n  er" # beside', "transcript: | # beside\n  Hello.\n"],
  ["transcript: # beside\n  old\n", "transcript: # beside\n  |\n  Hello.\n"],
  ["about: &a old\ntranscript: *a # beside\n", "about: &a old\ntranscript: | # beside\n  Hello.\n"],
  ["# e\u0301\r\ntranscript: |\n  old\n# e\u0301\r\n", "# e\u0301\r\ntranscript: |\n  Hello.\n# e\u0301\r\n"],
]
  .map((pair) => pair.map((text) => `game: g\n${text}`))
  .concat([
    ["{ game: g, transcript: old } # beside\n", '{ game: g, transcript: "Hello.\\n" } # beside\n'],
    [
      "  game: spaced\n  transcript: x\n    # after\n",
      "  game: spaced\n  transcript: |3\n       Hello.\n    # after\n",
    ],
    [
      `game: spaced\ntranscript: x\n${" ".repeat(12)}#\n`,
      `game: spaced\ntranscript: "  Hello.\\n"\n${" ".repeat(12)}#\n`,
    ],
  ]);

test("--update changes only an inline transcript, which then passes", async () => {
  const files = Object.fromEntries(INLINE.map(([before], i) => [`scenarios/${i}.yaml`, before]));
  const cwd = folderWith({ ...GAMES, ...files });
  expect(await cli("test --update", { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(Object.keys(files).map((name) => read(cwd, name))).toEqual(INLINE.map(([, after]) => after));
  expect((await cli("test", { cwd })).stdout).toBe(`${INLINE.length} passed, 0 failed\n`);
});

test("--update keeps a scenario's encoding", async () => {
  const bytes = (said) => Buffer.from(`\ufeffgame: g\r\ntranscript: |\r\n  ${said}\r\n`, "utf16le");
  const cwd = folderWith({ ...GAMES, "s.yaml": bytes("old") });
  await cli("test s.yaml --update", { cwd });
  expect(readFileSync(`${cwd}/s.yaml`)).toEqual(bytes("Hello."));
});

test.each([
  ["notes.md", 2, "Mine"],
  ["notes.txt", 0, "Hello.\n"],
])("--update follows a golden file's link only to a .txt: %s", async (name, status, text) => {
  const cwd = folderWith({ ...GAMES, "s.yaml": "game: g", [name]: "Mine" });
  symlinkSync(name, `${cwd}/between.txt`);
  symlinkSync("between.txt", `${cwd}/s.txt`);
  expect([(await cli("test s.yaml --update", { cwd })).status, read(cwd, name)]).toEqual([status, text]);
});

test("--html follows no link to another sort of file", async () => {
  const cwd = folderWith({ "notes.md": "Mine" });
  symlinkSync("notes.md", `${cwd}/r.html`);
  expect((await cli("simulate pig --games 2 --html r.html", { cwd })).stderr).toContain(
    "r.html cannot be written: it is a link",
  );
  expect(read(cwd, "notes.md")).toBe("Mine");
});
