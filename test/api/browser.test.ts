import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import * as browser from "../../src/browser.js";
import * as node from "../../src/index.js";
import { read } from "../helpers.js";

test("it has the same exports, and needs files", async () => {
  expect(Object.keys(browser).sort()).toEqual(Object.keys(node).sort());
  for (const call of [browser.loadGame, browser.runScenario, browser.check, browser.testScenarios])
    await expect(call("pig")).rejects.toThrow("the option files is needed");
});

test("the package's entry bundles for a browser, and runs with none of Node's globals", async () => {
  const { outputFiles } = await build({
    stdin: { contents: 'export * from "rulebook-games/browser"', resolveDir: "." },
    bundle: true,
    platform: "browser",
    globalName: "rulebook",
    write: false,
  });
  const files = {
    "content/pig/game.yaml": read("content/pig/game.yaml"),
    "content/cards/game.yaml": "format: 1\ntitle: Cards\nkinds: { Card: { table: cards, fields: { cost: int } } }",
    "content/cards/data.yaml": "data: { cards: cards.csv }",
    "content/cards/cards.csv": "name,cost\nÉpée,3\n",
    "scenarios/turns.yaml": read("scenarios/pig/turns.yaml"),
    "scenarios/turns.txt": read("scenarios/pig/turns.txt"),
  };
  const page = createContext({ TextDecoder, TextEncoder, Uint8Array, setTimeout, performance, files });
  const script = `(async () => {
    const match = (await rulebook.loadGame("pig", { files })).start({ seed: 3 });
    match.send("roll");
    return {
      transcript: rulebook.resume(match.save()).transcript,
      cost: (await rulebook.loadGame("cards", { files })).start().evaluate("sum(card.cost for card in cards)"),
      simulated: await rulebook.simulate(await rulebook.loadGame("pig", { files }), { games: 300, workers: 2 }),
      solved: await rulebook.solve(await rulebook.loadGame("pig", { files }), { goal: "false", moves: 2 }),
      checked: await rulebook.check([], { files }),
      tested: await rulebook.testScenarios([], { files }),
    };
  })()`;
  const match = (await node.loadGame("pig")).start({ seed: 3 });
  match.send("roll");
  expect(await runInContext(`${outputFiles[0].text};\n${script}`, page)).toMatchObject({
    transcript: match.transcript,
    cost: 3,
    simulated: { endings: (await node.simulate(await node.loadGame("pig"), { games: 300, workers: 1 })).endings },
    solved: { stop: "moves" },
    checked: { problems: [] },
    tested: { ok: true, passed: 1 },
  });
});
