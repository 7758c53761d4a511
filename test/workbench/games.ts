export const WELL = `format: 1
title: Well
state:
  water: 10
  buckets: 0
rules:
  dry: water <= 0
actions:
  draw:
    refuse:
      dry: { if: dry, say: It is dry. }
    do:
      - water -= 3
      - buckets += 1
    say: "Water: {water}."
  rest:
    say: You rest.
views:
  level:
    say: "Level {water}"
`;

/** A project of one small game, with a mod and a scenario. */
export const WELL_PROJECT = {
  "content/well/game.yaml": WELL,
  "content/well/mods/deep.yaml": "state: { water: 100 }\n",
  "scenarios/well/once.yaml": "game: well\nsteps: [rest, draw]\n",
  "scenarios/well/once.txt": "> rest\nYou rest.\n> draw\nWater: 7.\n",
};

/** Each seat holds a code that only it sees. */
export const HUNCH = `format: 1
title: Hunch
kinds:
  Player:
    table: players
    fields:
      code: { type: int, seen_by: self }
      rival: Player
data:
  players:
    Ann: { code: 4711, rival: Bob }
    Bob: { code: 9035, rival: Ann }
state:
  player: { type: Player, start: Ann }
  turns: 0
turn: player
rules:
  total: players['Ann'].code + players['Bob'].code
actions:
  add:
    secret: true
    takes: { amount: { type: int, min: 1, max: 2 } }
    do:
      - player.code += amount
      - say: "Yours is {player.code}."
        to: player
      - player = player.rival
      - turns += 1
    say: Done.
views:
  mine:
    say: "Mine: {it.code}"
endings:
  over: { if: turns == 6 and total > 0 }
`;

export const GAME = "content/well/game.yaml";
export const DEEP = "content/well/mods/deep.yaml";

/** The same game after its author has changed two lines. */
export const CORRECTED = WELL.replace("buckets: 0", "buckets: 5").replace("Level", "Depth");
