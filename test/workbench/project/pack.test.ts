import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { UsageError } from "../../../src/engine/problems/usage-error.js";
import { ContentError, loadGame, testScenarios } from "../../../src/index.js";
import { cli, folderWith, read } from "../../helpers.js";
import { GAME, pack, packIn, scenario, TABLE, withTable } from "./helpers.js";

const paths = ({ files }) => [...files.keys()];
const folders = ({ games }) => games.map(({ game }) => game);

async function expectPasses({ files }, passed) {
  const report = await testScenarios([], { files });
  expect(report.scenarios.flatMap(({ failures }) => failures)).toEqual([]);
  expect(report.passed).toBe(passed);
}

describe("which games", () => {
  test("outside any project, the shipped ones with all their scenarios", async () => {
    const packed = await pack({ "notes.txt": "mine" });
    expect(folders(packed)).toHaveLength(readdirSync("content").length);
    expect([packed.problems, packed.leftOut]).toEqual([[], []]);
    const shipped = ["content", "scenarios"]
      .flatMap((folder) =>
        readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`.replaceAll("\\", "/")),
      )
      .filter((path) => /\.(yaml|csv|txt)$/.test(path));
    expect(packed.files).toEqual(new Map(shipped.map((path) => [path, read(path)])));
  });

  test("the project's, and the shipped ones that its scenarios name", async () => {
    const packed = await pack({
      "content/a/game.yaml": GAME,
      "elsewhere/game.yaml": GAME,
      "scenarios/p.yaml": "game: pig",
      "scenarios/broken.yaml": "game: b",
      "scenarios/far.yaml": "game: ../elsewhere",
    });
    expect(folders(packed)).toEqual(["content/a", "content/pig"]);
    expect(paths(packed)).toEqual(expect.arrayContaining(["scenarios/p.yaml", "scenarios/broken.yaml"]));
    expect(packed.leftOut.map(({ path }) => path)).toEqual([join("scenarios", "far.yaml")]);
  });

  test("one that is named brings only what it needs, with its texts as they were saved", async () => {
    const saved = `\ufeff${GAME.replaceAll("\n", "\r\n")}`;
    const needed = {
      "content/a/game.yaml": saved,
      "content/a/mods/rich.yaml": Buffer.from("\ufeffstate: { gold: 5 }", "utf16le"),
      "scenarios/a/one.txt": "> dig\nGold: 6.\n",
      "scenarios/a/one.yaml": "game: a\nmods: [rich]\nsteps: [dig]\n",
    };
    const others = ["a/notes.md", "a/.draft.yaml", "a/marks.csv", "a/old/x.yaml", "b/game.yaml"];
    const packed = await pack(
      {
        ...needed,
        ...Object.fromEntries(others.map((path) => [`content/${path}`, GAME])),
        "scenarios/a/notes.txt": "",
        "scenarios/a/mods/unused.yaml": "",
        "scenarios/b.yaml": "game: b",
      },
      ["a", "content/a"],
    );
    expect(paths(packed)).toEqual(Object.keys(needed));
    expect(packed.files.get("content/a/game.yaml")).toBe(saved);
    expect(packed.files.get("content/a/mods/rich.yaml")).toBe("\ufeffstate: { gold: 5 }");
    expect(packed.leftOut.map(({ path }) => path)).toEqual([join("content/a/marks.csv"), join("content/a/old/x.yaml")]);
    await expectPasses(packed, 1);
  });

  test("a broken one is packed with its tables, and its problems", async () => {
    const files = {
      "content/a/game.yaml": `${withTable("gems.csv")}  more: [\n`,
      "content/a/gems.csv": TABLE,
      "content/a/latin.yaml": Buffer.from("about: caf\xe9", "latin1"),
    };
    const packed = await pack(files);
    expect(paths(packed)).toEqual(["content/a/game.yaml", "content/a/gems.csv"]);
    expect(packed.problems).toEqual((await cli("check --json", { cwd: folderWith(files) })).json().problems);
    expect(packed.leftOut[0].reason).toContain("not UTF-8");
  });

  test.each([
    ["in a section above", "state: ]\ndata:\n  gems: gems.csv\n  more: more.csv\n"],
    ["among the tables", "data:\n  gems: gems.csv\n more: more.csv\n # old: old.csv\n"],
  ])("a syntax error %s hides no table", async (_, text) => {
    const tables = Object.fromEntries(["gems", "more", "old"].map((name) => [`content/a/${name}.csv`, TABLE]));
    const packed = await pack({ "content/a/game.yaml": text, ...tables });
    expect(paths(packed)).toEqual(["content/a/game.yaml", "content/a/gems.csv", "content/a/more.csv"]);
  });

  test("what is not there, or does not go together, is refused", async () => {
    const files = { "x/a/game.yaml": GAME, "y/A/game.yaml": GAME, "x/a/mods/m.yaml": "about: x", "m.yaml": "about: y" };
    await expect(pack(files, ["nothing"])).rejects.toThrow(ContentError);
    await expect(pack(files, ["x/a"], { mods: ["nothing"] })).rejects.toThrow(ContentError);
    await expect(pack(files, ["x/a", "y/A"])).rejects.toThrow(/two games are called 'A'/);
    await expect(pack(files, ["x/a"], { mods: ["m.yaml"] })).rejects.toThrow(UsageError);
  });
});

describe("names", () => {
  test("a lone game takes the usual layout, and only the scalar is rewritten", async () => {
    const text = (game, mod) => `\ufeff# e\u0301\r\ngame: ${game} # it\r\nmods: [rich, ${mod}]\r\nsteps: [dig]\r\n`;
    const folder = folderWith({
      "lone/game.yaml": `${GAME}include: [parts, .more, empty]\n`,
      "lone/parts/a.yaml": "state: { a: 1 }",
      "lone/.more/b.yaml": "state: { b: 1 }",
      "lone/empty/.keep": "",
      "lone/mods/rich.yaml": "state: { gold: 5 }",
      "lone/variants/richer.yaml": "state: { gold: 9 }",
      "lone/scenarios/one.yaml": text('".."', "'../variants/richer.yaml'"),
      "lone/scenarios/one.txt": "> dig\nGold: 10.\n",
    });
    for (const packed of [await packIn(join(folder, "lone")), await packIn(folder, ["lone"])]) {
      const game = "../../content/lone";
      expect(packed.files.get("scenarios/lone/one.yaml")).toBe(text(game, `${game}/variants/richer.yaml`));
      await expectPasses(packed, 1);
    }
  });

  test("tables outside a game keep their places where they can", async () => {
    const packed = await packIn(
      join(
        folderWith({
          "p/content/a/game.yaml": withTable("../../data/gems.csv"),
          "p/content/b/game.yaml": withTable("../../../private/gems.csv"),
          "p/data/gems.csv": TABLE,
          "p/scenarios/s.yaml": scenario("game: b"),
          "private/gems.csv": TABLE,
        }),
        "p",
      ),
    );
    expect(packed.files.get("content/a/game.yaml")).toBe(withTable("../../data/gems.csv"));
    expect(packed.files.get("content/b/game.yaml")).toBe(withTable("data/gems.csv"));
    await expectPasses(packed, 1);
  });

  test("no absolute path gets in, and a save still replays", async () => {
    const folder = folderWith({ "content/a/game.yaml": GAME, "scenarios/.keep": "" });
    const far = folderWith({ "far.yaml": "state: { gold: 5 }" });
    const [game, mod] = [join(folder, "content/a"), join(far, "far.yaml")];
    const head = `# yaml-language-server: $schema=${far}/s.json\ngame: ${game}\nmods:\n  - ${mod}`;
    writeFileSync(join(folder, "scenarios/one.yaml"), scenario(head, 6));
    const match = (await loadGame(game, { mods: [mod] })).start();
    match.send("dig");
    writeFileSync(join(folder, "scenarios/save.yaml"), match.save());
    const packed = await packIn(folder, [], { mods: [mod] });
    expect([...packed.files].join()).not.toContain("rulebook-");
    await expectPasses(packed, 2);
  });

  test("a game behind a link is still its scenarios' game", async () => {
    const folder = folderWith({
      "real/game.yaml": GAME,
      "content/.keep": "",
      "scenarios/s.yaml": scenario("game: ../real"),
    });
    symlinkSync(join(folder, "real"), join(folder, "content/a"), "junction");
    await expectPasses(await packIn(folder), 1);
  });
});

describe("mods", () => {
  const files = {
    "content/a/game.yaml": withTable("gems.csv"),
    "content/a/gems.csv": TABLE,
    "content/a/mods/base.yaml": "state: { gold: 5 }",
    "content/a/mods/top.yaml": "requires: [base]\nstate: { more: 1 }",
    "content/a/mods/secret.yaml": "state: { gold: 9 }",
    "content/b/game.yaml": GAME,
    "scenarios/s.yaml": scenario("game: a\nmods: [../mine/opal.yaml]", 8),
    "mine/opal.yaml": "requires: [first]\ndata: { gems: ../gems.csv }",
    "mine/first.yaml": "state: { gold: 7 }",
    "gems.csv": "name,worth\nopal,1\n",
  };

  test("one from outside goes into the games that it fits, with what it reads", async () => {
    const packed = await pack(files, [], { mods: ["top", "mine/opal.yaml", "mine/first.yaml"] });
    expect(packed.games).toEqual([
      { game: "content/a", mods: ["top", "opal", "first"].map((name) => `content/a/mods/${name}.yaml`) },
      { game: "content/b", mods: ["content/b/mods/first.yaml"] },
    ]);
    expect(packed.files.get("content/a/gems.csv")).toBe(TABLE);
    await expectPasses(packed, 1);
  });

  test("one that fits none of several games is an error, and a problem if there is one game", async () => {
    const mods = ["mine/opal.yaml"];
    await expect(pack(files, ["b", "pig"], { mods })).rejects.toThrow(/fits none of 'b' and 'pig'/);
    expect((await pack(files, ["b"], { mods })).problems).not.toEqual([]);
  });

  test("to play only, the game is merged with the mods that are on or required", async () => {
    const packed = await pack(files, ["a"], { mods: ["top"], playOnly: true });
    expect(paths(packed)).toEqual(["content/a/game.yaml"]);
    const match = (await loadGame("a", { files: packed.files })).start();
    expect(match.evaluate("gold + more + gems['ruby'].worth")).toBe(9);
  });
});

describe("what is private", () => {
  test.each([
    ["a mod beside the project", "mods: [../answers.yaml]"],
    ["a mod among the scenarios", "mods: [mods/answers.yaml]"],
    ["a mod that is taken for a scenario", "mods: [answers.yaml]"],
    ["a mod that has been moved away", "mods: [../gone.yaml]"],
    ["a required mod", "given: { requires: [../answers.yaml] }"],
    ["a table", "given: { data: { gems: ../answers.csv } }"],
    ["a table, through a mod in the game's folder", "mods: [../content/a/drafts/next.yaml]"],
  ])("a scenario that needs %s is named and left out, with its golden file", async (_, need) => {
    const packed = await pack({
      "content/a/game.yaml": withTable("gems.csv"),
      "content/a/gems.csv": TABLE,
      "content/a/drafts/next.yaml": "data: { gems: ../../../answers.csv }",
      "answers.csv": "name,worth\nopal,4242\n",
      "answers.yaml": "state: { gold: 4242 }",
      "scenarios/answers.yaml": "state: { gold: 4242 }",
      "scenarios/mods/answers.yaml": "state: { gold: 4242 }",
      "scenarios/open.yaml": scenario("game: a"),
      "scenarios/test.yaml": `game: a\n${need}\n`,
      "scenarios/test.txt": "4242\n",
    });
    expect(paths(packed)).toEqual(["content/a/game.yaml", "content/a/gems.csv", "scenarios/open.yaml"]);
    expect(packed.leftOut).toContainEqual({
      path: join("scenarios", "test.yaml"),
      reason: expect.stringContaining("it needs"),
    });
  });

  test("a game's own mod or a golden file that leads outside is named and left out, unless --mod asks for it", async () => {
    const folder = folderWith({
      "content/a/game.yaml": withTable("gems.csv"),
      "content/a/gems.csv": TABLE,
      "content/a/mods/exam.yaml": "requires: [../../../hidden.yaml]",
      "content/a/mods/resit.yaml": "requires: [exam]",
      "content/a/mods/table.yaml": "data: { gems: ../../../hidden.csv }",
      "content/a/mods/typo.yaml": "requires: [nothing]",
      "hidden.yaml": "state: { gold: 4242 }",
      "hidden.csv": "name,worth\nopal,4242\n",
      "notes.txt": "4242",
      "scenarios/exam.yaml": "game: a\nmods: [exam]\n",
      "scenarios/open.yaml": "game: a\n",
    });
    symlinkSync(join(folder, "hidden.yaml"), join(folder, "content/a/mods/link.yaml"));
    symlinkSync(join(folder, "notes.txt"), join(folder, "scenarios/open.txt"));
    const packed = await packIn(folder);
    const mod = (name) => `content/a/mods/${name}.yaml`;
    expect(paths(packed)).toEqual(["content/a/game.yaml", "content/a/gems.csv", mod("typo"), "scenarios/open.yaml"]);
    expect(packed.leftOut.map(({ path }) => path)).toEqual(
      [...["exam", "link", "resit", "table"].map(mod), "scenarios/exam.yaml", "scenarios/open.txt"].map((path) =>
        join(path),
      ),
    );
    expect(paths(await packIn(folder, [], { mods: ["exam"] }))).toContain(mod("resit"));
  });

  test("a page to play has no comment, skipped column, or value that a mod replaced", async () => {
    const files = {
      "content/a/game.yaml": `# Ask 4242.\n${withTable("gems.csv").replace("table: gems,", "table: gems, skip: [Memo],")}`,
      "content/a/gems.csv": "name,worth,Memo\nruby,3,4242\nopal,4242,\n",
      "content/a/mods/fair.yaml": "data: { gems: { opal: { worth: 2 } } }",
    };
    const text = [...(await pack(files, ["a"], { mods: ["fair"], playOnly: true })).files].join();
    expect(text).toContain("opal");
    expect(text).not.toContain("4242");
  });
});

test("a project keeps its identity through an edit, and shares it with no other", async () => {
  const files = { "content/a/game.yaml": GAME };
  const folder = folderWith(files);
  const { identity } = await packIn(folder);
  writeFileSync(join(folder, "content/a/game.yaml"), GAME.replace("gold: 1", "gold: 2"));
  expect((await packIn(join(folder, "content"), ["a"])).identity).toBe(identity);
  expect((await pack(files)).identity).not.toBe(identity);
  expect((await pack({}, ["pig"])).identity).not.toBe((await pack({}, ["pig"])).identity);
});
