/** Marks the examples' solutions with a bug planted in each. The teaching page shows that they pass without one. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, folderWith, HEAD, read } from "./helpers.js";
import { lacksJavaOrPython } from "./languages.js";
import { sized } from "./size.js";

const inJava = (main) => [
  "--build",
  "sh ../../driver/build.sh",
  "--run",
  `java -cp out ${main}`,
  "--in",
  "class/solution",
];
const BANNER = ["--ignore", "[Vv](ersion )?[0-9.]+"];
const GOODBYE = ["--quit", "quit", "--ignore", "^Thank you.*"];

/** Each way to mark: the example's folder, the folder of the program's sources, and the arguments of `mark`. */
const MARKINGS = {
  driver: ["champions", "class/solution/src/OODCwk", ["hidden", "--mod", "codes.yaml", ...inJava("Driver")]],
  console: [
    "champions",
    "console",
    [
      "hidden",
      "--mod",
      "sandbox",
      "--match",
      "numbers",
      ...GOODBYE,
      "--run",
      "python3 champions.py",
      "--in",
      "console",
    ],
  ],
  attacks: ["text-fighter", "class/solution", ["attacks", ...inJava("Driver")]],
  duels: ["text-fighter", "class/solution", ["duels", "--match", "numbers", ...BANNER, ...inJava("Main")]],
  python: [
    "text-fighter",
    "python",
    ["duels", "--match", "numbers", "--run", "PYTHONPATH=../../stand-ins python3 main.py", "--in", "python"],
  ],
};

/** Each bug: how it is marked, its file, the right and the wrong code, and the scenarios that it must fail. */
const BUGS = [
  ["driver", "Player.java", "skill >= challenge", "skill > challenge", ["just-enough"]],
  ["attacks", "Player.java", "power < 0", "power <= 0", ["zero-is-alive"]],
  ["python", "main.py", "power[loser] < 0", "power[loser] < 20", ["attacker-wins", "sample", "seeded"]],
  ["driver", "Player.java", "treasury < champion.fee", "treasury <= champion.fee", ["just-enough"]],
  ["driver", "Player.java", "champion.fee / 2", "champion.fee", ["defeat", "next-in-line", "once-more", "who-can-go"]],
  ["driver", "Player.java", "army.add(champion)", "army.add(0, champion)", ["first-in-line"]],
  ["driver", "Player.java", "state = State.DEAD", "state = State.FOR_HIRE", ["first-in-line"]],
  ["driver", "Player.java", "treasury <= 0 &&", "treasury < 0 &&", ["defeat"]],
  ["driver", "Player.java", "number < 1 || ", "", ["refusals"]],
  ["driver", "Champion.java", " && talks", "", ["who-can-go"]],
  ["driver", "Player.java", "state = State.FOR_HIRE", "state = State.DEAD", ["once-more"]],
  ["console", "champions.py", '500, {"Fight", "Mystery"}', "500, ANYTHING", ["next-in-line"]],
  ["console", "champions.py", "skill >= skill", "skill > skill", ["just-enough"]],
  ["attacks", "Player.java", "Math.abs(power - victim.power)", "power - victim.power", ["difference"]],
  ["duels", "Main.java", " && !second.isDead()", "", ["sample"]],
];

describe.skipIf(lacksJavaOrPython())("the marking examples", () => {
  test.each(BUGS.slice(0, sized(3, BUGS.length)))(
    "%s: in %s, %j as %j fails %j",
    async (marking, file, right, wrong, failed) => {
      const [example, sources, args] = MARKINGS[marking];
      const copy = folderWith();
      cpSync("examples", copy, { recursive: true });
      const cwd = `${copy}/${example}`;
      writeFileSync(`${cwd}/${sources}/${file}`, read(cwd, sources, file).replace(right, wrong));
      const [{ scenarios }] = (await cli(["mark", "--json", ...args], { cwd })).json().programs;
      expect(scenarios.filter(({ passed }) => !passed).map(({ file }) => file)).toEqual(
        failed.map((name) => `${args[0]}/${name}.yaml`),
      );
    },
  );

  /** How students save a source, taken in turn: in Latin-1 with CRLF, and in UTF-8 with a byte order mark. */
  const SAVES = [
    (text) => Buffer.from(`// José\n${text}`.replaceAll("\n", "\r\n"), "latin1"),
    (text) => `\ufeff${text}`,
  ];

  test.each([
    ["driver", "Game.java", "", "steps: [hire Golum]\ngame: champions"],
    [
      "attacks",
      "Rolls.java",
      "package fighter;\n",
      "steps: [{ command: powers -2 1, outcome: bad_argument }, attack]\ngame: text-fighter\nmods: [commands.yaml]",
    ],
  ])("%s: a right project passes as a student zips it, with their own %s", async (marking, ours, head, scenario) => {
    const [example, sources, [, ...flags]] = MARKINGS[marking];
    const copy = folderWith({ [`${example}/s.yaml`]: scenario });
    cpSync("examples", copy, { recursive: true });
    const cwd = `${copy}/${example}`;
    const project = `${cwd}/class/solution/My project (2)/src`;
    mkdirSync(project, { recursive: true });
    const names = readdirSync(`examples/${example}/${sources}`);
    for (const [index, name] of names.entries()) {
      writeFileSync(`${project}/${name}`, SAVES[index % 2](head + read(cwd, sources, name)));
      rmSync(`${cwd}/${sources}/${name}`);
    }
    for (const name of [ours, "MyTester.java", "._Player.java"]) writeFileSync(`${project}/${name}`, "broken");
    expect((await cli(["mark", "s.yaml", ...flags], { cwd })).output).toContain("class/solution: 1 of 1");
  });

  const DRAWS = {
    "g/game.yaml": `${HEAD}opening:
  do:
    - for: i in range(9)
      do: [draw()]
routines:
  draw:
    let: { a: chance(0.3), b: "randint(-2, 2)", c: "roll('2d6')", one: choice(names), all: shuffled(names), x: "choice([0.5, 2.0])" }
    say: "{'yes' if a else 'no'} {b} {c}\\n{one} of {all}\\n{x:.1f}"
state:
  names: { type: list of text, start: [Ho Yin, 'say "[a], b"', '7', '7'] }`,
    "s.yaml": "game: g",
    "main.py": `from rolls import *
names = ["Ho Yin", 'say "[a], b"', 7, 7]
for i in range(9):
    print("yes" if chance(0.3) else "no", randint(-2, 2), randint(1, 6) + randint(1, 6))
    print(choice(names), "of", ", ".join(map(str, shuffled(names))))
    print(choice([0.5, 2.0]))`,
    "Main.java": `class Main {
  public static void main(String[] args) {
    var names = java.util.List.of("Ho Yin", "say \\"[a], b\\"", "7", "7");
    for (int i = 0; i < 9; i++) {
      System.out.println((Rolls.chance(0.3) ? "yes " : "no ") + Rolls.randint(-2, 2) + " " + (Rolls.randint(1, 6) + Rolls.randint(1, 6)));
      System.out.println(Rolls.choice(names) + " of " + String.join(", ", Rolls.shuffled(names)));
      System.out.println(Rolls.choice(java.util.List.of(0.5, 2.0)));
    }
  }
}`,
  };

  test.each([
    ["python3 main.py", "true"],
    ["java Main", "javac Main.java"],
  ])("the stand-in for %s repeats the game's draws, and is random by itself", async (run, build) => {
    const cwd = folderWith(DRAWS);
    cpSync("examples/stand-ins", cwd, { recursive: true });
    expect((await cli(["mark", "s.yaml", "--build", build, "--run", run], { cwd })).output).toContain(".: 1 of 1");
    const alone = (env) => spawnSync(run, { cwd, shell: true, encoding: "utf8", env: { ...process.env, ...env } });
    expect(alone().stdout).not.toBe(alone().stdout);
    expect(alone({ RULEBOOK_ROLLS: "[]" }).stderr).toContain("more random draws");
    for (const result of ["3", "true"]) {
      expect(alone({ RULEBOOK_ROLLS: `[true,${result}]` }).stderr.toLowerCase()).toContain(
        `the game draws ${result} here, but this program draws from -2 to 2`,
      );
    }
  });
});
