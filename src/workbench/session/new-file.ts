/** Decides where a new file goes, and gives it a valid text to start with. */

import { fileName } from "../../engine/problems/words.js";
import { quoteIfNeeded } from "../../engine/problems/yaml-quoting.js";
import { isYaml } from "../../engine/project/files.js";

export type FileKind = "mod" | "rules" | "scenario" | "game" | "cardGame";

const FIRST_GAME = `about: Take steps until you are home.

state:
  distance: 10

opening:
  say: "You are {distance} miles from home."

actions:
  walk:
    help: Walk a mile, or two
    do:
      - distance -= randint(1, 2)
    say: "You walk on. Miles left: {max(0, distance)}."

endings:
  home:
    if: distance <= 0
    say: You are home.
`;

const FIRST_CARD_GAME = `about: Take turns to buy treasures. When nobody can buy more, the most points win.

kinds:
  Player:
    table: players
    fields:
      coins: { type: int, default: 7, min: 0 }
      haul: { type: list of Treasure, default: [] }
      rival: Player
      colour: text
    rules:
      points: sum(t.worth for t in self.haul)
      can_buy: any(t.cost <= self.coins for t in market)
  Treasure:
    table: treasures
    fields: { cost: int, worth: int, icon: text }

data:
  players:
    Red: { rival: Blue, colour: salmon }
    Blue: { rival: Red, colour: skyblue, coins: 8 } # a coin more, for going second
  treasures:
    Shell: { cost: 1, worth: 1, icon: 🐚 }
    Key: { cost: 2, worth: 3, icon: 🔑 }
    Scroll: { cost: 2, worth: 2, icon: 📜 }
    Vase: { cost: 3, worth: 4, icon: 🏺 }
    Ring: { cost: 4, worth: 6, icon: 💍 }
    Gem: { cost: 5, worth: 7, icon: 💎 }
    Crown: { cost: 6, worth: 9, icon: 👑 }

state:
  player: { type: Player, start: Red }
  market: { type: list of Treasure }

turn: player
score: it.points

opening:
  do:
    - market = shuffled([t for t in treasures])[:6]
  say: The market opens.

actions:
  buy:
    help: Buy a treasure
    takes:
      treasure: { type: Treasure, from: market }
    refuse:
      too_dear: { if: treasure.cost > player.coins, say: "{treasure} costs more than you have." }
    do:
      - player.coins -= treasure.cost
      - player.haul += [treasure]
      - market = [t for t in market if t != treasure]
      - player = player.rival if player.rival.can_buy else player
    say: "{mover} buys the {treasure}."

endings:
  spent:
    if: not any(p.can_buy for p in players)
    winner: "[p for p in players if p.points >= p.rival.points]"
    say: Nobody can buy more.

layout:
  purses:
    for: p in players
    text: "{p}: {p.coins} coins, {p.points} points"
  market:
    title: Market
    cards: market
    face: { title: "{card}", corner: "{card.cost}", icon: "{card.icon}", text: "Points: {card.worth}" }
  hauls:
    for: p in players
    title: "{p} has bought"
    cards: p.haul
    face: { title: "{card}", icon: "{card.icon}", colour: "{p.colour}" }
`;

export function modsFolder(game: string): string {
  return game === "." ? "mods" : `${game}/mods`;
}

/** Where a game's new scenarios go. */
export function scenariosFolder(game: string): string {
  return game === "." ? "scenarios" : `scenarios/${fileName(game)}`;
}

export function pathFor(kind: FileKind, name: string, game: string): string {
  const own = game === "." ? "" : `${game}/`;
  const file = /\.(ya?ml|csv|tsv)$/i.test(name) ? name : `${name}.yaml`;
  const paths = {
    mod: `${modsFolder(game)}/${file}`,
    rules: own + file,
    scenario: `${scenariosFolder(game)}/${file}`,
    game: `content/${name}/game.yaml`,
    cardGame: `content/${name}/game.yaml`,
  };
  return paths[kind].normalize("NFC");
}

export function startingText(kind: FileKind, path: string, game: string): string {
  if (!isYaml(path)) return "";
  const head = `format: 1\ntitle: ${quoteIfNeeded(path.split("/").at(-2) ?? "")}\n`;
  if (kind === "game") return head + FIRST_GAME;
  if (kind === "cardGame") return head + FIRST_CARD_GAME;
  if (kind === "mod") return "about: What this mod changes.\n\n";
  if (kind === "rules") return "format: 1\n\n";
  const top = "../".repeat(path.split("/").length - 1);
  const folder = game === "." ? top.slice(0, -1) : top + game;
  return `about: What this scenario shows.\ngame: ${quoteIfNeeded(folder)}\n`;
}

/** Gives the game's new folder if a rename moves the game, as `content/a/game.yaml` to `content/b/game.yaml` does. */
export function renamedGame(game: string, from: string, to: string): string | undefined {
  return from === `${game}/game.yaml` ? /^(content\/(?!mods\/)[^/]+)\/game\.yaml$/.exec(to)?.[1] : undefined;
}
