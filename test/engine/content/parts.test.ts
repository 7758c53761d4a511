import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadGame, runScenario } from "../../../src/index.js";
import { cli, errorOf, errorsOf, folderWith, gameOf, HEAD, started, warningsOf } from "../../helpers.js";

const FLEET = `kinds: { Ship: { table: ships, fields: { guns: int, crew: { type: int, default: 1 } } } }
data: { ships: { Ketch: { guns: 2 } } }
opening: { say: "{[f'{s} {s.guns}/{s.crew}' for s in ships]}" }
`;
const ship = (name, fields = "guns: 1") => `data: { ships: { ${name}: { ${fields} } } }\n`;
const opening = async (loading) => (await loading).start().transcript[0];
const fleetWith = (files, ...mods) => loadGame(folderWith({ "game.yaml": HEAD + FLEET, ...files }), { mods });

describe("include", () => {
  const FILES = {
    "z.yaml": ship("Z"),
    "navy/b.yml": ship("B"),
    "navy/a.yaml": ship("A"),
    "hulks/old/c.yaml": ship("C"),
  };

  test("folders are read after the game's own files, in the order listed", async () => {
    const game = await gameOf(`include: [navy/, hulks/old]\n${FLEET}`, FILES);
    expect([await opening(game), game.warnings]).toEqual(["Ketch 2/1, Z 1/1, A 1/1, B 1/1, C 1/1", []]);
  });

  test("other folders of YAML are an error each, but not mods, scenarios, other games or those with a _", async () => {
    const quiet = { "mods/m.yaml": ship("M"), "tests/t.yaml": "game: ..", "next/game.yaml": HEAD, ".ci/x.yml": "a: b" };
    const files = { ...FILES, ...quiet, "_old/v1/d.yaml": ship("D") };
    expect(await errorsOf(gameOf(`include: [hulks]\n${FLEET}`, files))).toMatchObject([
      { code: "unread-file", at: "a.yaml:1:1", hint: expect.stringContaining("include: [hulks, navy]") },
      { code: "unread-file", at: "c.yaml:1:1", hint: expect.stringContaining("include: [hulks, hulks/old]") },
    ]);
  });

  test("YAML that is no part of a game only gets a warning", async () => {
    const warnings = await warningsOf(gameOf(FLEET, { "site/config.yaml": "theme: dark" }));
    expect(warnings).toMatchObject([{ code: "unread-file" }]);
  });

  test.each([
    ["include: [nvy]", {}, "game.yaml:3:11", "Did you mean 'navy'?"],
    ["include: [../x]", {}, "game.yaml:3:11", "inside the game's own"],
    ["include: [mods]", {}, "game.yaml:3:11", "other than mods"],
    ["include: [navy, ./navy]", {}, "game.yaml:3:17", "written twice"],
    ["include: navy", {}, "game.yaml:3:10", "include: [navy]"],
    ["requires: [navy]", {}, "game.yaml:3:1", "Only a mod"],
    ["", { "y.yaml": "include: [navy]" }, "y.yaml:1:1", "only game.yaml"],
  ])("%s %j is refused", async (line, more, at, words) => {
    const error = await errorOf(gameOf(`${line}\n${FLEET}`, { ...FILES, ...more }));
    expect([error.at, error.text]).toEqual([at, expect.stringContaining(words)]);
  });
});

describe("requires", () => {
  const MODS = {
    "mods/base.yaml":
      "data: { ships: [{ name: Brig, guns: 8 }] }\nenums: { Rig: [lug] }\nstate: { rig: { type: Rig, start: lug } }\nviews: { rig: { say: '{rig}' } }",
    "mods/left.yaml": `requires: [base]\n${ship("Brig", "guns: 9")}`,
    "mods/fan/right.yaml": `requires: [../base.yaml]\n${ship("Brig", "crew: 5")}`,
    "mods/both.yaml": `requires: [left, right]\n${ship("Brig", "guns: 10")}`,
  };

  test.each([
    [["left"], "9/1"],
    [["base", "left"], "9/1"],
    [["left", "base"], "9/1"],
    [["fan/right", "left"], "9/5"],
    [["both"], "10/5"],
  ])("%j applies each mod once, with no warning", async (mods, brig) => {
    const game = await fleetWith(MODS, ...mods);
    expect([await opening(game), game.warnings]).toEqual([`Ketch 2/1, Brig ${brig}`, []]);
  });

  test("a name may mean a file beside the mod", async () => {
    const away = folderWith({ "a.yaml": ship("Brig"), "b.yaml": `requires: [a]\n${ship("Brig", "crew: 3")}` });
    expect(await opening(fleetWith({}, join(away, "b.yaml")))).toBe("Ketch 2/1, Brig 1/3");
  });

  test.each([
    ["requires: [bsae]", "1:12", "Did you mean 'base'?"],
    ["requires: [loop]", "1:12", "m requires loop requires m"],
    ["requires: [m]", "1:12", "m requires m"],
    ["include: [base]", "1:1", "requires: [NAME]"],
    [ship("Brig", "crew: 3"), "1:18", "add 'requires: [base]' to m.yaml"],
    ["data: { ships: { Brig: null } }", "1:18", "requires: [base]"],
    [
      "state: { rig: lug }\ninvariants: { a: \"ships['Ketch'].guns > 0 and rig in [rig]\" }\nviews: { rig: null }",
      "3:10",
      "requires: [base]",
    ],
    ["views: { v: { say: '{rig}' } }", "1:22", "requires: [base]"],
  ])("%j gives one message", async (mod, position, words) => {
    const error = await errorOf(fleetWith({ ...MODS, "mods/m.yaml": mod, "mods/loop.yaml": "requires: [m]" }, "m"));
    expect([error.at.replace(/^\w+\.yaml:/, ""), error.text]).toEqual([position, expect.stringContaining(words)]);
  });

  test("a mod that only mentions the name is not advised", async () => {
    const error = await errorOf(
      fleetWith({ "mods/a.yaml": "about: No Brig here", "mods/m.yaml": ship("Brig", "crew: 3") }, "m"),
    );
    expect(error.hint).not.toContain("requires");
  });

  describe("in a project", () => {
    const project = (more = {}) => {
      const game = { "game.yaml": `${HEAD}include: [navy]\n${FLEET}`, "navy/a.yaml": ship("Yawl"), ...MODS };
      const files = Object.entries(game).map(([name, text]) => [`content/fleet/${name}`, text]);
      return folderWith({ ...Object.fromEntries(files), ...more });
    };
    const SAID = "Ketch 2/1, Yawl 1/1, Brig 9/1";
    const SCENARIO = { "scenarios/s.yaml": `game: fleet\ngiven: { requires: [left] }\ntranscript: |\n  ${SAID}\n` };

    test("a scenario's given may require, and included files are no scenarios", async () => {
      expect(await cli("test .", { cwd: project(SCENARIO) })).toMatchObject({
        status: 0,
        stdout: expect.stringContaining("1 passed"),
      });
    });

    test("a save is whole, and a mod on top does not apply again what it holds", async () => {
      const home = project();
      const save = (await loadGame(join(home, "content/fleet"), { mods: ["left"] })).start().save();
      expect(save).not.toMatch(/include|requires/);
      writeFileSync(join(home, "save.yaml"), save);
      const { transcript } = await runScenario(join(home, "save.yaml"), { mods: ["right"] });
      expect(transcript).toEqual([SAID.replace("9/1", "9/5")]);
    });

    test("check --print gives a game that stands alone", async () => {
      const { stdout } = await cli("check fleet --mod left --print", { cwd: project() });
      expect(await opening(loadGame(folderWith({ "game.yaml": stdout })))).toBe(SAID);
    });

    test("check looks into the folders under mods", async () => {
      const cwd = project({ "content/fleet/mods/fan/deep/bad.yaml": ship("Cog", "guns: many") });
      const { problems } = (await cli("check fleet --json", { cwd })).json();
      expect(problems).toMatchObject([{ code: "bad-value", file: expect.stringContaining("bad.yaml") }]);
    });

    test("new --from copies the folders, and the schema knows their rows", async () => {
      const cwd = project();
      expect((await cli("new copy --from fleet", { cwd })).status).toBe(0);
      expect(await cli("check", { cwd: join(cwd, "copy") })).toMatchObject({ status: 0, stderr: "" });
      const { properties } = (await cli("schema fleet", { cwd })).json();
      expect(Object.keys(properties.data.properties.ships.properties)).toEqual(["Ketch", "Yawl", "Brig"]);
      expect(Object.keys(properties)).toEqual(expect.arrayContaining(["include", "requires"]));
    });

    test("--watch sees a required mod change, and a new file in an included folder", async () => {
      const home = project(SCENARIO);
      const { sees } = started("test --watch", home);
      await sees("Watching");
      writeFileSync(join(home, "content/fleet/mods/base.yaml"), ship("Brig", "guns: 1, crew: 77"));
      await sees("9/77");
      writeFileSync(join(home, "content/fleet/navy/b.yaml"), ship("Dhow"));
      await sees("Dhow");
    });
  });
});

test("two mods of one name in folders must be told apart, and one directly in mods wins", async () => {
  const files = { "mods/a/x.yaml": ship("A"), "mods/b/x.yaml": ship("B") };
  expect((await errorsOf(fleetWith(files, "x")))[0].hint).toContain("a/x");
  expect(await opening(fleetWith({ ...files, "mods/x.yaml": ship("X") }, "x", "b/x"))).toBe("Ketch 2/1, X 1/1, B 1/1");
});

describe("a mod is applied once", () => {
  const home = folderWith({
    "game.yaml": `${HEAD}kinds: { Day: { table: days, numbered: true } }\nopening: { say: "{len(days)}" }`,
    "mods/m.yaml": "data: { days: [{}] }",
    "mods/n.yaml": "requires: [link, ../mods/m.yaml]",
  });
  symlinkSync(join(home, "mods/m.yaml"), join(home, "mods/link.yaml"));

  test.each([[["m", "m"]], [["m", `${home}/mods/../mods/m.yaml`]], [["link", "m"]], [["n", "m"]], [["m", "n", "n"]]])(
    "given as %j",
    async (mods) => {
      const game = await loadGame(home, { mods });
      expect([await opening(game), game.warnings]).toEqual(["1", []]);
    },
  );

  test("if a save holds it already", async () => {
    const save = (await loadGame(home, { mods: ["m"] })).start().save();
    const file = join(folderWith({ "save.yaml": save }), "save.yaml");
    expect(await cli(["run", file, "--mod", join(home, "mods/link.yaml")])).toMatchObject({ status: 0, stdout: "1\n" });
  });
});

describe("a mod that brings back what an earlier one removed", () => {
  const GONE = "data: { ships: { Ketch: null } }";
  test.each([
    [GONE, ship("Ketch"), errorsOf],
    [GONE, "data: { ships: [{ name: Ketch, guns: 1 }] }", warningsOf],
    ["replace: [data.ships]", ship("Ketch"), errorsOf],
    ["data: { ships: null }", ship("Ketch"), errorsOf],
    ["opening: null", "opening: { say: Hello }", errorsOf],
    ["opening: { say: null }", "opening: { say: Hello }", warningsOf],
  ])("%s, then %s", async (first, second, problemsOf) => {
    const files = { "mods/a.yaml": first, "mods/b.yaml": second, "mods/c.yaml": `requires: [a]\n${second}` };
    expect(await problemsOf(fleetWith(files, "a", "b"))).toMatchObject([
      { code: "overwritten", at: expect.stringMatching(/^b/), related: [{ file: expect.stringMatching(/a\.yaml$/) }] },
    ]);
    expect(await warningsOf(fleetWith(files, "c"))).toEqual([]);
  });

  test("a mod may empty a table and fill it again", async () => {
    expect(await warningsOf(fleetWith({ "mods/a.yaml": `replace: [data.ships]\n${ship("Ketch")}` }, "a"))).toEqual([]);
  });
});
