import { describe, expect, test } from "vitest";
import { loadGame, simulate } from "../../../dist/index.js";
import { cli, folderWith, read } from "../../helpers.js";
import { RACE, race } from "./race.js";

const sweep = ["lead=0,2,9", "lag=2,4"];

describe("a grid", () => {
  test("is ranked by the gap between the seats, and its best three are played on fresh seeds", async () => {
    const grid = (await race({ sweep, games: 200 })).sweep;
    expect(grid.map(({ fresh }) => fresh?.games)).toEqual([200, 200, 200, undefined, undefined, undefined]);
    const [{ values, gap, seats, fresh }] = grid;
    expect(values).toEqual({ lead: 2, lag: 2 });
    expect(gap).toBeCloseTo(Math.abs(seats.Ann.wins - seats.Bob.wins) / (seats.Ann.wins + seats.Bob.wins), 12);
    expect(grid.map((one) => one.gap)).toEqual(grid.map((one) => one.gap).sort((a, b) => a - b));
    const alone = await simulate(await loadGame("g", { files: RACE, set: values }), { games: 200, seed: fresh.seed });
    expect([fresh.seed, fresh.winners]).toEqual(["0-fresh", alone.winners]);
  });

  test("puts last a point at which nobody wins", async () => {
    expect((await race({ sweep, bot: "fast" })).sweep.at(-1)).toMatchObject({ values: { lead: 2, lag: 2 }, gap: null });
  });

  test("is ranked by the bots if they differ", async () => {
    const grid = (await race({ sweep, bot: ["fast", "slow"], rotate: true })).sweep;
    expect(grid.slice(0, 2)).toMatchObject([2, 4].map((lag) => ({ values: { lead: 9, lag }, gap: 0 })));
  });

  test("is shown in the terminal and the page, with samples that set every value", async () => {
    const cwd = folderWith(RACE);
    const { stdout } = await cli("simulate ./g --games 200 --sweep lead=0,2 --sweep lag=2,4 --html r.html", { cwd });
    expect(stdout).toMatch(/lead=2 and lag=2 had the smallest gap.\nlead +lag +gap +on fresh seeds .*\n2 +2 /);
    expect(stdout).toContain("--set lead=2 --set lag=2 --sample");
    expect(read(`${cwd}/r.html`)).toContain("At each combination");
  });

  test.each([
    [["lead=1,2", "lead=3"], "'lead' twice"],
    [["lead=1..30", "lag=1..30"], "900 values"],
  ])("refuses %s", (sweep, message) => expect(race({ sweep })).rejects.toThrow(message));
});
