import { expect, test } from "vitest";
import { cli, folderWith, HEAD, read } from "../../helpers.js";

test("a written game tells a command that ran from one that was sealed", async () => {
  const cwd = folderWith({
    "g/game.yaml": `${HEAD}enums: { Side: [a, b] }
state: { n: 0 }
turn: Side[:2]
actions: { pass: { do: [n += 1] } }
endings: { over: { if: n == 2 } }
`,
  });
  expect((await cli("simulate ./g --sample 1 --out way", { cwd })).status).toBe(0);
  expect(read(cwd, "way.yaml")).toContain(
    "- { as: a, command: pass, outcome: sealed }\n  - { as: b, command: pass, outcome: done }",
  );
});
