import { loadGame } from "../dist/index.js";
import { medians, node, rounded, rulebook, scratch, withMemory } from "./measure.js";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function startUp() {
  const run = ["run", "scenarios/champions/rise-and-fall.yaml"];
  const [bare, ours] = medians(
    31,
    () => node(["-e", "0"]).seconds,
    () => rulebook(run).seconds,
  ).map((seconds) => Math.round(seconds * 1000));
  return [{ "node -e 0, ms": bare, "rulebook run, ms": ours, "more, ms": ours - bare, MB: withMemory(run).megabytes }];
}

export async function suite() {
  const steps = "steps: [hire Golum, { command: meet 2, outcome: won }, army]\n";
  const suites = {
    "1,000 scenarios of one game": (i) => `seed: ${i}`,
    "1,000 scenarios, each with another `given`": (i) => `given: { state: { treasury: ${1000 + i} } }`,
  };
  const rows = Object.entries(suites).map(([what, line]) => {
    const folder = scratch(times(1000, (i) => [`${i}.yaml`, `game: champions\n${line(i)}\n${steps}`]));
    rulebook(["test", folder, "--update"]);
    return { what, seconds: rounded(medians(3, () => rulebook(["test", folder]).seconds)[0]) };
  });
  const match = (await loadGame("champions")).start();
  for (const command of ["hire Ganfrank", ...times(9999, () => "meet 1")]) match.send(command);
  const resume = ["play", "--resume", `${scratch([["save.yaml", match.save()]])}/save.yaml`];
  return [
    ...rows,
    { what: "resuming a save of 10,000 moves", seconds: rounded(medians(3, () => rulebook(resume).seconds)[0]) },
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
  return Object.entries(forms).map(([form, files]) => {
    const mods = [3000, 30_000].map((rows) => `${scratch(files(rows))}/mod.yaml`);
    const [small, large] = medians(
      3,
      ...mods.map((mod) => () => Number(node(["--input-type=module", "-e", script, mod]).stdout)),
    );
    return {
      form,
      "3,000 rows, ms": Math.round(small),
      "30,000 rows, ms": Math.round(large),
      ratio: rounded(large / small),
    };
  });
}
