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

/** Cards and dice that repeat, a card with two uses, a target, lists on and off the table, and a board. */
export const FAIR = `format: 1
title: Fair
kinds:
  Card: { table: cards, fields: { cost: int } }
  Stall: { table: stalls, fields: { isOpen: bool } }
enums: { Flavour: [sweet, sour, salt] }
data:
  cards: { Imp: { cost: 1 }, Elf: { cost: 2 }, Ogre: { cost: 9 } }
  stalls: { East: { isOpen: true }, West: { isOpen: true }, North: { isOpen: false } }
state:
  hand: { type: list of Card, start: [Imp, Imp, Elf, Ogre] }
  shown: { type: list of Card, start: [Imp] }
  dice: { type: list of int, start: [3, 3, 5] }
  field: { type: list of list of int, start: [[0, 0], [0, 1]] }
  unseen: 8642
actions:
  send:
    takes: { card: { type: Card, from: hand }, stall: Stall }
    refuse:
      dear: { if: card.cost > 5, say: "{card} is too dear." }
      shut: { if: not stall.isOpen, say: "{stall} is shut." }
    do: [hand.remove(card)]
    say: "{card} goes {stall}."
  cook:
    takes: { card: { type: Card, from: hand }, flavour: Flavour }
    refuse:
      raw: { if: card.cost != 2, say: Only an elf cooks. }
    say: "{card} cooks {flavour}."
  keep:
    help: Keep two dice
    takes: { kept: { type: list of int, from: dice, at_least: 2, at_most: 2 } }
    say: "Kept {kept}."
  mix:
    takes: { flavours: { type: list of Flavour, from: "[f for f in Flavour]", at_least: 0 } }
    say: "Mixed {len(flavours)}."
  rest_a_while: { help: Do nothing }
  bid:
    takes: { amount: { type: int, from: "range(3, 4)" } }
  dig:
    takes: { x: { type: int, min: 0, max: 1 }, y: { type: int, min: 0, max: 1 } }
    refuse:
      dug: { if: "field[x][y] == 1", say: That is dug. }
    do: ["field[x][y] = 1"]
    say: "Dug {x} {y}."
layout:
  shown: { cards: shown, face: { title: "Shown {card}" } }
  hand: { cards: hand, face: { title: "{card}", colour: "{'gray' if card.cost == 1 else 'yellow'}" } }
  stalls: { cards: stalls, face: { title: "{card}" } }
  dice: { cards: dice, face: { title: "{card}" } }
  field: { grid: field, face: { piece: "{'red' if cell == 1 else 'none'}" }, click: "dig {x} {y}" }
`;
