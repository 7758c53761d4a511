import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadGame, simulate } from "../../../dist/index.js";
import { cli, folderWith, HEAD, read } from "../../helpers.js";
import { RACE, race } from "./race.js";

const linesOf = ({ csv }) => csv.trimEnd().replaceAll('"', "").split("\n");

test("each game has a row at each swept value", async () => {
  const options = { games: 2, bot: ["fast", "slow"], rotate: true, sweep: "lead=0,4", metric: "it.at", csv: true };
  expect(linesOf(await race(options))).toEqual([
    "game,seed,set lead,bot Ann,bot Bob,moves,ending,winner,score Ann,score Bob,turns,lead,lag,it.at (Ann),it.at (Bob)",
    "1,0:1,0,fast,slow,4,won,Ann,1,0,4,0,0,6,2",
    "1,0:1,4,fast,slow,4,won,Ann,1,0,4,4,0,10,2",
    "2,0:1,0,slow,fast,4,won,Bob,0,1,4,0,0,2,6",
    "2,0:1,4,slow,fast,4,tie,,0.5,0.5,4,4,0,6,6",
  ]);
});

test("a game that faults has a row with no figures", async () => {
  const lines = linesOf(await race({ games: 1, metric: "1 // lead", csv: true }));
  expect(lines[1]).toBe("1,0:1,random,random,,(fault),,,,,,,");
});

test("text stays text", async () => {
  const text = `${HEAD}state: { score: -1 }
actions: { go: { do: [score -= 1] } }
endings: { over: { if: score < -1, winner: "'=Zoë, \\"+1\\"'" } }`;
  const { csv } = await simulate(await loadGame(".", { files: { "game.yaml": text } }), { games: 1, csv: true });
  expect(csv).toBe(`\ufeff"game","seed","bot","moves","ending","winner","score","metric score"
1,"0:1","random",1,"over","'=Zoë, ""+1""",1,-2
`);
});

test("the file is the same on any number of workers, and replaces only its like", async () => {
  const cwd = folderWith({ ...RACE, "cards.csv": "name,cost\n" });
  const written = async (workers) => {
    await cli(`simulate ./g --games 250 --vs first_only.yaml --workers ${workers} --csv out.csv`, { cwd });
    return read(`${cwd}/out.csv`);
  };
  const one = await written(1);
  expect([one.match(/\n/g).length, await written(2)]).toEqual([501, one]);
  expect((await cli("simulate ./g --csv cards.csv", { cwd })).stderr).toContain("holds something else");
  expect((await cli("simulate ./g --metric nothing --csv out.csv", { cwd })).status).toBe(2);
  expect([read(`${cwd}/cards.csv`), read(`${cwd}/out.csv`)]).toEqual(["name,cost\n", one]);
  expect(readdirSync(cwd).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("a run that is stopped has the rows of the games in its report", async () => {
  const stopper = new AbortController();
  const onProgress = (done) => done > 0 && stopper.abort();
  const report = await race({
    games: 50_000,
    sweep: "lead=0,1",
    workers: 1,
    csv: true,
    signal: stopper.signal,
    onProgress,
  });
  expect([report.interrupted, linesOf(report).length]).toEqual([true, 1 + 2 * report.games]);
});
