/** Small games with seats, secrets, live choices, copies and bots that draw. */

import { labelledText } from "../../../src/engine/problems/source-text.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../../src/engine/scenario/game-loader.js";
import { disk } from "../../../src/node/disk.js";
import { folderWith, HEAD } from "../../helpers.js";

const named = (text) => ({ name: labelledText("test", text), from: "." });

export const load = (game, mods = []) =>
  new GameLoader(disk).load({ game: named(game), mods: mods.map(named), given: [] }, NO_MODS_OR_SETTINGS);

export const folderOf = (sections) => folderWith({ "game.yaml": HEAD + sections });

/** No public line names a card in a hand. */
export const SKIRMISH = `kinds:
  Card: { table: cards, fields: { power: int, aimed: { type: bool, default: false } } }
  Foe: { table: monsters, fields: { health: int } }
  Player:
    table: players
    fields: { hand: { type: list of Card, seen_by: self }, points: { type: int, default: 0 } }
    rules: { rival: first(p for p in players if p != self) }
data:
  cards: { Deadly Poison: { power: 3, aimed: true }, Dagger: { power: 1, aimed: true }, Lucky Coin: { power: 2 } }
  monsters: { Big Slime: { health: 40 }, Imp: { health: 30 } }
  players: { Ann: {}, Bob: {} }
state:
  deck: { type: list of Card, seen_by: none }
  foes: { type: list of Foe }
  player: { type: Player, start: Ann }
  dice: [5, 2, 2, 6]
turn: player
routines:
  draw:
    takes: { who: Player }
    do: [who.hand.append(deck.pop(0))]
    say: "You draw {who.hand[-1]}."
    to: who
opening:
  do:
    - deck = shuffled([copy(c) for c in cards for i in range(6)])
    - foes = [copy(m) for m in monsters for i in range(2)]
    - for: p in players
      do: [draw(p), draw(p), draw(p)]
actions:
  play:
    secret: true
    takes:
      card: { type: Card, from: player.hand }
      target: { type: Foe, if: card.aimed, from: foes }
    do:
      - player.hand.remove(card)
      - if: target != none
        do: [target.health -= card.power]
      - player.points += card.power
      - draw(player)
      - player = player.rival
  reroll:
    takes: { chosen: { type: list of int, from: dice, at_most: 3 } }
    do:
      - for: die in chosen
        do: [dice.remove(die), "dice.append(randint(1, 6))"]
      - player = player.rival
    say: "Dice: {dice}."
views:
  hand: { say: "{player.hand}" }
  sizes: { say: "{[len(p.hand) for p in players]}" }
  holds: { takes: { who: Player }, say: "{who.hand}" }
endings:
  over: { if: len(deck) == 0, winner: "best(players, it.points)" }
bots:
  moody:
    - { action: play, if: chance(0.6), best: "card.power + randint(0, 2)" }
    - { action: reroll, best: len(chosen) }
`;
