import { expect, test } from "vitest";
import { solve } from "../../../src/index.js";
import { cli, faultOf, folderWith, gameOf, HEAD, matchOf } from "../../helpers.js";

const GAME = `enums: { Mood: [calm, wild] }
kinds:
  Foe:
    table: foes
    fields:
      hp: { type: int, default: 3, min: 0 }
      speed: { type: number, default: 0.5 }
      awake: { type: bool, default: false }
      cry: { type: text, default: Eek }
      mood: { type: Mood, default: calm }
      friend: { type: Foe, default: none }
      scars: list of int
      size: { type: int, default: 1 }
    rules: { power: hp }
  Boss: { extends: Foe, fields: { rage: { type: int, default: 0, max: 1 } }, rules: { power: hp * 10 } }
  Cell: { table: cells, numbered: true }
data:
  foes: { Imp: {}, Ogre King: { kind: Boss, size: 9 } }
  cells: { 1: {}, 2: {} }
state:
  pack: { type: list of Foe }
  boss: { type: Boss, start: none }
  cell: { type: Cell, start: 2 }
actions:
  summon: { takes: { foe: Foe }, do: [pack.append(copy(foe))], say: "{pack[-1]} is {pack[-1].name}" }
  split: { takes: { foe: { type: Foe, from: pack } }, do: [pack.append(copy(foe))] }
  hit:
    takes: { foe: { type: Foe, from: pack } }
    do: [foe.hp -= 1, foe.speed *= 3, foe.awake = true, "foe.cry += '!'", "foe.mood = 'wild'", foe.friend = foe, foe.scars.append(foe.hp)]
  crown: { takes: { foe: { type: Foe, from: pack } }, do: [boss = foe, boss.rage += 1] }
  botch: { do: ["pack.append(copy(foes['Imp']))", "pack.append(copy(pack[0].friend))"] }
  pick: { let: { one: choice(pack), all: shuffled(pack) }, say: "{one} of {all}" }
  grow: { do: [cell = copy(cell)] }
`;

async function played(...commands) {
  const match = await matchOf(GAME);
  for (const command of commands) expect(match.send(command).refused, command).toBe(false);
  return match;
}

test("copies are numbered for each row, and are in no table", async () => {
  const match = await played("summon Imp", "summon Ogre King", "split Imp");
  expect(match.transcript).toContain("Ogre King#1 is Ogre King");
  expect(match.state().state.pack).toEqual(["Imp#1", "Ogre King#1", "Imp#2"]);
  expect(match.evaluate("[original(f) for f in pack + foes]")).toEqual(["Imp", "Ogre King", "Imp", "Imp", "Ogre King"]);
  expect(match.evaluate("[pack[0] == pack[2], pack[0] in foes]")).toEqual([false, false]);
});

test("a copy of a numbered row keeps its number, and is a text in JSON", async () => {
  const match = await played("grow");
  expect(["cell", "cell.number", "original(cell)"].map((formula) => match.evaluate(formula))).toEqual(["2#1", 2, 2]);
});

test("a copy starts with the present value of each field, and then has its own", async () => {
  const { data, copies } = (await played("summon Imp", "hit Imp", "split Imp", "hit Imp#2")).state();
  const fresh = { hp: 3, speed: 0.5, awake: false, cry: "Eek", mood: "calm", friend: null, scars: [], size: 1 };
  const hurt = { awake: true, mood: "wild", size: 1 };
  expect(data.foes.Imp).toMatchObject(fresh);
  expect(copies.foes).toMatchObject({
    "Imp#1": { ...hurt, hp: 2, speed: 1.5, cry: "Eek!", friend: "Imp#1", scars: [2] },
    "Imp#2": { ...hurt, hp: 1, speed: 4.5, cry: "Eek!!", friend: "Imp#2", scars: [2, 1] },
  });
});

test("a copy has its row's kind, rules and bounds", async () => {
  const match = await played("summon Imp", "summon Ogre King", "hit Ogre King#1", "crown Ogre King");
  expect(match.evaluate("[f.power + f.size for f in pack]")).toEqual([4, 29]);
  expect(match.evaluate("[f.kind == 'Boss' for f in pack]")).toEqual([false, true]);
  expect(faultOf(() => match.send("crown Imp")).reason).toBe("Imp#1 is not a Boss");
  expect(faultOf(() => match.send("crown Ogre King")).reason).toContain("the rage of Ogre King#1 would be 2");
});

test("undo and faults take copies back, with their numbers", async () => {
  const match = await played("summon Imp");
  const before = match.state();
  expect(faultOf(() => match.send("botch")).reason).toBe("none cannot be copied");
  expect(match.send("summon Imp").lines).toEqual(["Imp#2 is Imp"]);
  match.send("hit Imp#1");
  expect([match.undo(), match.undo(), match.state()]).toEqual([true, true, before]);
  expect(match.send("summon Imp").lines).toEqual(["Imp#2 is Imp"]);
});

test("a roll names a copy, or a row for its first copy", async () => {
  const steps = `[summon Ogre King, summon Imp, summon Imp, { command: pick, rolls: ["Imp#2", [Imp, Imp]] }]`;
  const cwd = folderWith({ "g/game.yaml": HEAD + GAME, "s.yaml": `game: ./g\nsteps: ${steps}` });
  const { stdout, stderr } = await cli("run s.yaml", { cwd });
  expect(stdout + stderr).toContain("Imp#2 of Imp#1, Imp#2, Ogre King#1");
});

test("a match may make 100,000", async () => {
  const match = await matchOf(`kinds: { Ant: { table: ants } }
data: { ants: { A: {}, B: {} } }
actions:
  swarm: { let: { all: "[copy(a) for a in ants for i in range(50000)]" }, say: "{all[-1]}" }
  more: { let: { one: "copy(ants['A'])" }, say: "{one}" }`);
  expect(match.send("swarm").lines).toEqual(["B#50000"]);
  expect(faultOf(() => match.send("more"))).toMatchObject({ code: "limit", line: 7 });
  match.undo();
  expect(match.send("more").lines).toEqual(["A#1"]);
});

test("solve tells states apart by their copies' fields", async () => {
  const goal = "len(pack) == 2 and pack[0].scars == [2] and pack[1].cry == 'Eek!!' and pack[1].speed == 4.5";
  const game = await gameOf(GAME.slice(0, GAME.indexOf("  crown:")));
  const { commands } = await solve(game, { goal });
  expect(commands).toHaveLength(4);
  expect((await played(...commands)).evaluate(goal)).toBe(true);
});
