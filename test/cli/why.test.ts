import { expect, test } from "vitest";
import { cli, folderWith, HEAD, read } from "../helpers.js";

const cwd = folderWith({ "s.yaml": "game: champions\nsteps: [hire Drabina, meet 3]" });
const lineOf = (file, words) =>
  read("content/champions", file)
    .split("\n")
    .findIndex((line) => line.includes(words)) + 1;

test("--why shows why a champion was passed over, and where that rule is written", async () => {
  const lines = (await cli("run s.yaml --why", { cwd })).stdout.split("> meet 3\n")[1].split("\n");
  expect(lines.length).toBeLessThan(24);
  expect(lines.find((line) => line.includes("passed over"))).toContain("c = Drabina");
  const rule = lines.find((line) => line.includes("Drabina.can_meet"));
  expect(rule).toContain(`champion-types.yaml:${lineOf("champion-types.yaml", "and talks")} `);
  expect(rule).toContain("where challenge.type = Mystery, talks = false");
  expect(lines.join("\n")).toContain("treasury 500 -> 350");
});

test("it is in --json, and leaves the game as it was", async () => {
  const path = "scenarios/text-fighter/seeded-duel.yaml";
  const { why, ...rest } = (await cli(`run ${path} --why --json`)).json();
  expect(rest).toEqual((await cli(`run ${path} --json`)).json());
  const all = (reasons) => reasons.flatMap((reason) => [reason, ...all(reason.inside)]);
  const wins = rest.transcript
    .filter((line) => /^Justin (wins|loses)/.test(line))
    .map((line) => String(line.endsWith("wins")));
  expect(
    all(why)
      .filter(({ type }) => type === "draw")
      .map(({ result }) => result),
  ).toEqual(wins);
  const changes = all((await cli("run s.yaml --why --json", { cwd })).json().steps[0].why).flatMap(
    (reason) => reason.changes ?? [],
  );
  expect(changes).toContainEqual({ name: "Drabina.status", from: "for hire", to: "active" });
});

test("without its reasons, the output is the transcript", async () => {
  for (const name of ["text-fighter/seeded-duel", "champions/refusals/built-in"]) {
    const { stdout } = await cli(`run scenarios/${name}.yaml --why`);
    expect(stdout.replace(/^ {2}\S* +\|.*\n/gm, "")).toBe(read(`scenarios/${name}.txt`));
  }
});

test("a move of many steps still takes about a screen", async () => {
  const game = `${HEAD}state: { n: 0 }\nactions:\n  go:\n    do: [{ for: i in range(50000), if: i % 2 == 0, do: [n += i] }]`;
  const { stdout } = await cli("run s.yaml --why", {
    cwd: folderWith({ "g/game.yaml": game, "s.yaml": "game: ./g\nsteps: [go]" }),
  });
  expect(stdout.split("\n").length).toBeLessThan(50);
  expect(stdout).toContain("n 2 -> 6");
});

test("a formula that pops shows its list as it was before", async () => {
  const game = `${HEAD}state: { pending: [1, 2] }
actions: { go: { let: { effect: pending.pop(0) }, outcomes: { two: { if: pending.pop() == effect + 1 }, other: {} } } }`;
  const cwd = folderWith({ "content/g/game.yaml": game, "s.yaml": "game: g\nsteps: [go]" });
  const { stdout } = await cli("run s.yaml --why", { cwd });
  expect(stdout).toContain("let effect = 1, from pending.pop(0), where pending = [1, 2]");
  expect(stdout).toContain("is true, where pending = [2]");
});
