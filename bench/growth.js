import { medians, node, rounded, rulebook, scratch } from "./measure.js";

const lines = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("\n");

const kinds = (count) => `kinds:
  Thing: { table: things, fields: { next: Thing }, rules: { power: 0, next_power: next.power } }
${lines(count, (i) => `  Kind${i}: { extends: Thing, rules: { power: ${i} } }`)}
data:
  things:
${lines(count, (i) => `    row${i}: { kind: Kind${i}, next: row${(i + 1) % count} }`)}
opening: { say: "{sum(t.next_power for t in things)}" }`;

const LOG = "state: { log: { type: list of int } }\nactions: { go: { do: [log.append(1)] } }";

/** Each with its larger size, its game, and what is done to a match for each step of that size. */
const CASES = [
  ["kinds that each replace a rule", 3000, kinds, ""],
  ["moves that each add to a list", 15_000, () => LOG, "match.send('go')"],
  ["different formulas evaluated", 20_000, () => LOG, "match.evaluate('len(log) + ' + i)"],
];

/** The time from loading to the last step, in a new process with a heap of 512 MB. */
function seconds(sections, size, step) {
  const folder = scratch([["game.yaml", `format: 1\ntitle: Growth\n${sections}`]]);
  const script = `import { loadGame } from "./dist/index.js";
const began = performance.now();
const match = (await loadGame(${JSON.stringify(folder)})).start();
for (let i = 0; i < ${size}; i++) { ${step} }
console.log((performance.now() - began) / 1000);`;
  return Number(node(["--max-old-space-size=512", "--input-type=module", "-e", script]).stdout);
}

/** Each gives the mod that the mod with this number requires. */
const REQUIRING = [
  ["mods that require one other, in `check`", () => 0],
  ["mods in families of ten that require the one before, in `check`", (i) => (i % 10 === 0 ? 0 : i - 1)],
];

/** The time that `check` takes on a game with small mods. */
function secondsToCheck(count, required) {
  const mods = Array.from({ length: count }, (_, i) => {
    const requires = i === 0 ? "" : `requires: [mod${required(i)}]\n`;
    return [`mods/mod${i}.yaml`, `${requires}data: { things: { row${i}: {} } }\n`];
  });
  const game = "format: 1\ntitle: Growth\nkinds: { Thing: { table: things } }\n";
  return rulebook(["check", scratch([["game.yaml", game], ...mods])]).seconds;
}

function measured(what, size, secondsAt) {
  const [small, large] = medians(3, ...[size / 10, size].map((count) => () => secondsAt(count)));
  return { what, size, seconds: rounded(large), "times a tenth of the size": rounded(large / small) };
}

export function growth() {
  return [
    ...CASES.map(([what, size, game, step]) => measured(what, size, (count) => seconds(game(count), count, step))),
    ...REQUIRING.map(([what, required]) => measured(what, 400, (count) => secondsToCheck(count, required))),
  ];
}
