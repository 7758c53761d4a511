import { loadGame } from "../dist/index.js";
import { medians, node, rounded, rulebook, scratch, withMemory } from "./measure.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function startUp() {
  const run = ["run", "scenarios/champions/rise-and-fall.yaml"];
  const [bare, whole] = medians(
    31,
    () => node(["-e", "0"]).seconds,
    () => rulebook(run).seconds,
  ).map((seconds) => Math.round(seconds * 1000));
  return [
    { "node -e 0, ms": bare, "rulebook run, ms": whole, "more, ms": whole - bare, MB: withMemory(run).megabytes },
  ];
}

function timeOf(what, command) {
  const [seconds] = medians(3, () => rulebook(command).seconds);
  return { what, seconds: rounded(seconds) };
}

function suiteWith(line) {
  const steps = "steps: [hire Golum, { command: meet 2, outcome: won }, army]\n";
  const folder = scratch(times(1000, (i) => [`${i}.yaml`, `game: champions\n${line(i)}\n${steps}`]));
  rulebook(["test", folder, "--update"]);
  return ["test", folder];
}

async function longSave() {
  const match = (await loadGame("champions")).start();
  for (const command of ["hire Ganfrank", ...times(9999, () => "meet 1")]) match.send(command);
  return ["play", "--resume", `${scratch([["save.yaml", match.save()]])}/save.yaml`];
}

export async function suite() {
  const seeded = suiteWith((i) => `seed: ${i}`);
  const given = suiteWith((i) => `given: { state: { treasury: ${1000 + i} } }`);
  return [
    timeOf("1,000 scenarios of one game", seeded),
    timeOf("1,000 scenarios, each with another `given`", given),
    timeOf("resuming a save of 10,000 moves", await longSave()),
  ];
}

/** The time is that of `loadGame` alone, in a new process. */
export function load() {
  const forms = {
    YAML: (rows) => [
      [
        "mod.yaml",
        `data:\n  champions:\n${times(rows, (i) => `    W${i}: { kind: Warrior, fee: 300, weapon: axe }\n`).join("")}`,
      ],
    ],
    CSV: (rows) => [
      ["mod.yaml", "data: { champions: c.csv }"],
      ["c.csv", `name,kind,fee,weapon\n${times(rows, (i) => `W${i},Warrior,300,axe\n`).join("")}`],
    ],
  };
  const script = `const { loadGame } = await import("./dist/index.js");
    const began = performance.now();
    await loadGame("champions", { mods: [process.argv[1]] });
    console.log(performance.now() - began);`;
  const time = (mod) => () => Number(node(["--input-type=module", "-e", script, mod]).stdout);
  return Object.entries(forms).map(([form, files]) => {
    const mods = [3000, 30_000].map((rows) => `${scratch(files(rows))}/mod.yaml`);
    const [small, large] = medians(3, ...mods.map(time));
    return {
      form,
      "3,000 rows, ms": Math.round(small),
      "30,000 rows, ms": Math.round(large),
      ratio: rounded(large / small),
    };
  });
}
