import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, folderWith, read } from "../../helpers.js";

const SCENARIO = "game: champions\nsteps: [hire Golum, meet 2, treasury]\n";
const GOLDEN = `Welcome, Ruler. Your treasury holds 1000 gulden.
> hire Golum
Golum joins your army for 500 gulden. Treasury: 500.
> meet 2
Challenge won by Golum. Treasury: 620.
> treasury
Treasury: 620 gulden
`;

const project = (golden = GOLDEN, more = {}) =>
  folderWith({ "scenarios/a.yaml": SCENARIO, "scenarios/a.txt": golden, ...more });

describe("golden files", () => {
  test("CRLF, a BOM and a missing last newline make no difference", async () => {
    const cwd = project(`\ufeff${GOLDEN.trimEnd().replaceAll("\n", "\r\n")}`, {
      "scenarios/mods/m.yaml": "about: no scenario",
    });
    expect(await cli("test", { cwd })).toMatchObject({ status: 0, stdout: "1 passed, 0 failed\n", stderr: "" });
  });

  test("a difference shows a diff, the first step that differs, and how to accept it", async () => {
    const { status, stdout } = await cli("test", {
      cwd: project(GOLDEN.replace("Treasury: 620.", "Treasury:\u00a0620.\t ")),
    });
    expect(status).toBe(1);
    expect(stdout).toContain("scenarios/a.yaml:2:21: the transcript first differs at step 2 (meet 2)");
    expect(stdout).toContain(
      "   > meet 2\n    -Challenge won by Golum. Treasury:\\u00a0620.→·\n    +Challenge won by Golum. Treasury: 620.",
    );
    expect(stdout).toContain("rulebook test --update scenarios/a.yaml");
    expect(stdout).not.toContain("\x1b");
  });

  test("a line that is no longer said belongs to the step before it", async () => {
    const { stdout } = await cli("test", { cwd: project(GOLDEN.replace("> meet 2", "Hurrah!\n> meet 2")) });
    expect(stdout).toContain("first differs at step 1 (hire Golum)");
  });

  test("the diff is coloured when colour is asked for, unless NO_COLOR is set", async () => {
    const cwd = project("other\n");
    expect((await cli("test", { cwd, env: { FORCE_COLOR: "1" } })).stdout).toContain("\x1b[31m-other");
    expect((await cli("test", { cwd, env: { FORCE_COLOR: "1", NO_COLOR: "1" } })).stdout).not.toContain("\x1b");
  });

  test("--update records what is missing, but never a scenario whose own expectations fail", async () => {
    const cwd = folderWith({
      "scenarios/a.yaml": SCENARIO,
      "scenarios/typo.yaml": "game: champions\nsteps: [hire Gollum]",
    });
    expect((await cli("test", { cwd })).stdout).toContain("there is no golden file scenarios/a.txt");
    expect((await cli("test --update", { cwd })).status).toBe(1);
    expect(read(cwd, "scenarios/a.txt")).toBe(GOLDEN);
    expect(readdirSync(`${cwd}/scenarios`)).toEqual(["a.txt", "a.yaml", "typo.yaml"]);
  });

  test("--update rewrites an inline transcript, and nothing else in its file", async () => {
    const text = (said) => `# mine\r\ngame: champions\r\ntranscript: |\r\n  ${said}\r\nending: none # kept\r\n`;
    const cwd = folderWith({ "s.yaml": text("old") });
    expect((await cli("test s.yaml --update", { cwd })).status).toBe(0);
    expect(read(cwd, "s.yaml")).toBe(text("Welcome, Ruler. Your treasury holds 1000 gulden."));
    expect(existsSync(`${cwd}/s.txt`)).toBe(false);
  });
});

describe("a suite", () => {
  const broken = { "scenarios/0 <b>&.yaml": 'game: "champ<ions>\\e"' };

  test("with no scenario is a failure, and a path that is not there is wrong usage", async () => {
    const cwd = folderWith({ "scenarios/readme.txt": "" });
    expect(await cli("test", { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining("no scenario") });
    expect((await cli("test nowhere", { cwd })).status).toBe(2);
  });

  test("cannot have two scenarios for one golden file", async () => {
    expect((await cli("test --update", { cwd: project(GOLDEN, { "scenarios/a.yml": "game: pig" }) })).status).toBe(2);
  });

  test("goes on after a broken scenario", async () => {
    const result = await cli("test --reporter json", { cwd: project(GOLDEN, broken) });
    expect(result.status).toBe(2);
    expect(result.json()).toMatchObject({
      passed: 1,
      failed: 1,
      scenarios: [
        { passed: false, failures: [expect.stringContaining(":1:7: error: there is no game")] },
        { file: "scenarios/a.yaml", passed: true, failures: [] },
      ],
    });
  });

  test("keeps users' text as text in JUnit XML", async () => {
    const { stdout } = await cli("test --reporter junit", { cwd: project(GOLDEN, broken) });
    expect(stdout).toContain('<testsuite name="scenarios" tests="2" failures="1"');
    expect(stdout.match(/<test(suites?|case) .* time="\d+\.\d+"/g)).toHaveLength(4);
    expect(stdout).toContain('name="scenarios/0 &lt;b&gt;&amp;.yaml"');
    expect(stdout).toContain("champ&lt;ions&gt;\\u001b");
  });

  test("shows a fault in a shared `given` in each scenario's own file", async () => {
    const text = "game: champions\ngiven: { views: { army: { say: '{1 // len(army)}' } } }\nsteps: [army]";
    const { scenarios } = (
      await cli("test . --reporter json", { cwd: folderWith({ "a.yaml": text, "b.yaml": text }) })
    ).json();
    expect(scenarios[1].failures[0]).toContain("b.yaml:2:34: fault: division by zero");
  });
});
