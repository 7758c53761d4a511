import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, HEAD, started } from "../helpers.js";

test("--watch runs again after each change, and carries on after a bad edit", async () => {
  const cwd = folderWith({
    "content/g/game.yaml": `${HEAD}opening: { say: Hello }`,
    "scenarios/a.yaml": "game: g\nmods: [../m.yaml]\ntranscript: Hello",
    "m.yaml": "about: Nothing yet.",
  });
  const child = started("test --watch", cwd);
  const after = (file, text, words) => {
    writeFileSync(`${cwd}/${file}`, text);
    return child.sees(words);
  };
  await child.sees("1 passed, 0 failed");
  await after("m.yaml", "opening: { say: Bye }", "+Bye");
  await after("content/g/extra.yaml", "views: [", "content/g/extra.yaml:1:");
  await after("content/g/extra.yaml", "about: Mended.", "+Bye");
  await after("scenarios/b.yaml", "game: g\ntranscript: Hello", "1 passed, 1 failed");
  child.process.kill("SIGINT");
  expect(await child.status).toBe(0);
});
