import { existsSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadGame } from "../../../src/index.js";
import { cli, errorOf, folderWith, gameOf, HEAD } from "../../helpers.js";

/** Each rule is used by one of the keys alone. */
const GAME = `${HEAD}kinds:
  Card: { table: cards, fields: { aimed: { type: bool, default: false } } }
  Player: { table: players, fields: { hand: { type: list of Card, seen_by: self } } }
data: { cards: { Imp: {}, Bolt: { aimed: true } }, players: { Ann: {}, Bob: {} } }
state:
  deck: { type: list of Card, seen_by: "[judge]" }
  player: { type: Player, start: Ann }
  rolled: [5, 2, 2]
rules: { judge: "players['Bob']", mover: player, worth: 1, pile: cards, oops: 2, most: 2, least: 1, aims: true, ear: player, cost: 3, dice: rolled }
turn: mover
seats: [Bob, Ann]
score: len(it.hand) * worth
guess:
  do:
    - deck = pile
    - it.hand = it.hand[:]
messages:
  game_over: "Over: #{oops}"
opening:
  do:
    - player.hand = [copy(c) for c in cards]
actions:
  play:
    secret: true
    takes:
      card: { type: Card, from: player.hand, say: "No, {cost}" }
      target: { type: Card, if: card.aimed and aims }
    say: Played
    to: ear
  reroll:
    takes:
      some: { type: list of int, from: "[1] + dice", at_least: least, at_most: most }
`;
const edited = (old, text) => {
  expect(GAME).toContain(old);
  return loadGame(folderWith({ "game.yaml": GAME.replace(old, text) }));
};
const modded = (mod) => loadGame(folderWith({ "game.yaml": GAME, "mods/m.yaml": mod }), { mods: ["m"] });
const EFFECT = "player.hand = [copy(c) for c in cards]";
const COUNTS = "at_least: least, at_most: most";

describe("one slip gives one message, with advice", () => {
  test.each([
    ["turn: mover\n", "", "needs a game with a 'turn'"],
    ["turn: mover", "trun: mover", "Did you mean 'turn'?"],
    ["turn: mover", "current_player: mover", "Did you mean 'turn'?"],
    ["turn: mover", "turn: [Ann, Bob]", "needs quotes"],
    ["turn: mover", "turn: 1", "Give the players a table or an enum"],
    ["seats: [Bob, Ann]", "seats: 2", "leave 'seats' out"],
    ["len(it.hand)", "len(self.hand)", "score: len(it.hand) * worth"],
    ["guess:\n  do:", "guess:", "under 'do:'"],
    ["seen_by: self", "seen_by: [self, player]", 'seen_by: "[self, player]"'],
    ["seen_by: self", "seen_by: nobody", "seen_by: none"],
    ["seen_by: self", "seen_by: all", "leave 'seen_by' out"],
    ["seen_by: self", "hidden: true", "Did you mean 'seen_by'?"],
    ["to: ear", "to:\n      - ear\n      - judge", 'to: "[ear, judge]"'],
    ["to: ear", "to: ear.name", "the seat itself"],
    ["    say: Played\n", "", "none beside it"],
    ['"Over: #{oops}"', "Round #3", 'game_over: "Round #3"'],
    ['"[1] + dice"', "[1, 2, 3]", 'from: "[1, 2, 3]"'],
    ["from: player.hand", "choices: player.hand", "Did you mean 'from'?"],
    ["from: player.hand", "from: Card", "from: cards"],
    ["if: card.aimed", "if: target.aimed", "'target' is not chosen yet"],
    ['"No, {cost}"', '"No {card}"', "To name it, widen the choices and add a 'refuse' entry."],
    [EFFECT, "deck.append(reversed(pile).pop(0))", "write reversed(pile)[0]. To take items out, keep the list in"],
    [EFFECT, "reversed(pile).pop()", "write reversed(pile)[-1]."],
    [COUNTS, "max: 2", "write 'at_least' and 'at_most'"],
    [COUNTS, "at_least: 3, at_most: 2", "below 'at_least'"],
    [COUNTS, "at_most: 0", "at_least: 0"],
    [COUNTS, "at_least: -1", "below 0"],
    ["worth: 1", "worth: 1, r: { takes: { c: { type: Card, from: deck } }, value: 1 }", "an action or a view"],
    ["actions:", "routines: { r: { takes: { c: { type: Card, from: deck } } } }\nactions:", "an action or a view"],
    ["start: Ann", "start: Ann#1", "Make copies in 'opening'"],
    [EFFECT, "to: player", "goes only with a 'say'"],
    [EFFECT, "deck = deck[1 : ]", '- "deck = deck[1 : ]"'],
    [EFFECT, "deck[1:] = []", "Assign the whole list"],
    [EFFECT, "deck.sort()", "sorted(deck, KEY)"],
    [EFFECT, "rolled = sorted(rolled, reverse=true)", "reversed(sorted(L))"],
    [EFFECT, "deck.pop(deck[0])", "deck.remove(deck[0])"],
    [EFFECT, "del deck[0]", "L.pop(index)"],
    [EFFECT, "deck.append(pile)", "Write extend"],
    [EFFECT, "deck.extend(pile[0])", "Write append"],
    [EFFECT, "deck.append(copy('Imp'))", "cards['Imp']"],
    [EFFECT, "deck.append(pile[0].copy())", "copy(pile[0])"],
  ])("%j as %j", async (old, text, words) => expect((await errorOf(edited(old, text))).text).toContain(words));

  test.each([
    ["turn: null", "m.yaml:1:1"],
    ["actions: { play: { say: null } }", "m.yaml:1:20"],
    ["actions: { reroll: { takes: { some: { from: null } } } }", "m.yaml:1:39"],
  ])("the mod %j is blamed", async (mod, at) => expect((await errorOf(modded(mod))).at).toBe(at));

  test("a mod cannot add to seats that are not written", async () => {
    const files = { "game.yaml": GAME.replace("seats: [Bob, Ann]\n", ""), "mods/m.yaml": "seats: { add: [Bob] }" };
    expect((await errorOf(loadGame(folderWith(files), { mods: ["m"] }))).text).toContain("Write the whole value");
  });
});

test("what only seats, secrets and choices use is not unused", async () => {
  expect((await edited("", "")).warnings).toEqual([]);
});

test("a mod changes and removes them", async () => {
  const mod = "actions: { play: { to: null, secret: null }, reroll: { takes: { some: { at_most: 1 } } } }\nscore: null";
  const match = (await modded(mod)).start();
  expect(match.legalMoves().filter((move) => move.startsWith("reroll"))).toEqual(["reroll 1", "reroll 5", "reroll 2"]);
  match.send("play Imp");
  expect(match.transcript.at(-1)).toBe("Played");
});

test("they survive --print and new --from, and the game's schema accepts them", async () => {
  const folder = folderWith({ "cards/game.yaml": GAME });
  const print = async (game) => (await cli(["check", game, "--print"])).stdout;
  const printed = await print(join(folder, "cards"));
  expect(parse(printed)).toMatchObject({ ...parse(GAME), kinds: {} });
  expect((await cli(["new", "copy", "--from", "./cards"], { cwd: folder })).status).toBe(0);
  expect(existsSync(join(folder, "copy/scenarios/cards/opening.txt"))).toBe(true);
  const isValid = new Ajv({ strict: false }).compile((await cli(["schema", join(folder, "cards")])).json());
  expect(isValid(parse(printed)), JSON.stringify(isValid.errors)).toBe(true);
});

test("the new words remain free as a game's own names", async () => {
  const game = await gameOf(`kinds:
  K: { table: seats, fields: { pop: int, to: int, seen_by: int }, rules: { count: { takes: { n: int }, value: n + pop } } }
data: { seats: { A: { pop: 1, to: 2, seen_by: 3 } } }
state: { turn: 1, score: 2, guess: 3, to: 4, original: 5, messages: [hi], secret: 0 }
rules: { sorted: { takes: { n: int }, value: n * 2 }, reversed: 7 }
routines: { copy: { takes: { index: int }, do: [secret = index] } }
actions:
  guess: { takes: { to: bool }, do: ["copy(sorted(turn) + reversed + seats['A'].count(score))"] }
`);
  const match = game.start();
  match.send("guess true");
  expect(match.evaluate("secret")).toBe(12);
});
