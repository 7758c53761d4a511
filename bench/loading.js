import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bothBuilds } from "./builds.js";
import { medians, node, rounded, rulebook, scratch, withMemory } from "./measure.js";

const NAMES = ["ours", "released"];

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function startUp() {
  const run = ["run", "scenarios/champions/rise-and-fall.yaml"];
  const builds = bothBuilds();
  const [bare, ...whole] = medians(
    31,
    () => node(["-e", "0"]).seconds,
    ...builds.map((build) => () => rulebook(run, build).seconds),
  ).map((seconds) => Math.round(seconds * 1000));
  return builds.map((build, i) => ({
    build: NAMES[i],
    "node -e 0, ms": bare,
    "rulebook run, ms": whole[i],
    "more, ms": whole[i] - bare,
    MB: withMemory(run, build).megabytes,
  }));
}

/** `prepare` gives the command to time for a build, on files that this build wrote. */
async function timeBoth(what, prepare) {
  const builds = bothBuilds();
  const commands = await Promise.all(builds.map(prepare));
  const [ours, released] = medians(3, ...builds.map((build, i) => () => rulebook(commands[i], build).seconds));
  return { what, seconds: rounded(ours), released: rounded(released), "times as fast": rounded(released / ours) };
}

const suiteWith = (line) => (build) => {
  const steps = "steps: [hire Golum, { command: meet 2, outcome: won }, army]\n";
  const folder = scratch(times(1000, (i) => [`${i}.yaml`, `game: champions\n${line(i)}\n${steps}`]));
  rulebook(["test", folder, "--update"], build);
  return ["test", folder];
};

async function longSave(build) {
  const { loadGame } = await import(pathToFileURL(join(build, "dist/index.js")));
  const match = (await loadGame(join(build, "content/champions"))).start();
  for (const command of ["hire Ganfrank", ...times(9999, () => "meet 1")]) match.send(command);
  return ["play", "--resume", `${scratch([["save.yaml", match.save()]])}/save.yaml`];
}

export async function suite() {
  const seeded = suiteWith((i) => `seed: ${i}`);
  const given = suiteWith((i) => `given: { state: { treasury: ${1000 + i} } }`);
  return [
    await timeBoth("1,000 scenarios of one game", seeded),
    await timeBoth("1,000 scenarios, each with another `given`", given),
    await timeBoth("resuming a save of 10,000 moves", longSave),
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
  const time = (mod, cwd) => () => Number(node(["--input-type=module", "-e", script, mod], { cwd }).stdout);
  return Object.entries(forms).flatMap(([form, files]) => {
    const mods = [3000, 30_000].map((rows) => `${scratch(files(rows))}/mod.yaml`);
    const taken = medians(3, ...bothBuilds().flatMap((build) => mods.map((mod) => time(mod, build))));
    return NAMES.map((build, i) => {
      const [small, large] = taken.slice(2 * i);
      return {
        form,
        build,
        "3,000 rows, ms": Math.round(small),
        "30,000 rows, ms": Math.round(large),
        ratio: rounded(large / small),
      };
    });
  });
}
