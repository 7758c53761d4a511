/** Bots by name. */
import type { Model } from "../model/model.js";
import type { Diagnostic } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import type { Written } from "../problems/written.js";
import type { Bot } from "./bot.js";
import type { Engine } from "./engine.js";
import { DeclaredBot, RandomBot } from "./plain-bots.js";

/** The problem with naming this bot, if the game has none of that name. */
export function unknownBot({ bots }: Model, at: Written): Diagnostic | undefined {
  const names = ["random", ...bots.keys()];
  if (names.includes(at.text)) return undefined;
  return { code: "unknown-name", at, message: `there is no bot ${quote(at.text)}`, hint: suggest(at.text, names) };
}

/** Throws a Fault if the game has too many moves to list. */
export function botFor(engine: Engine, name: string): Bot {
  engine.checkListable();
  const { bots } = engine.game.model;
  const preferences = bots.get(name);
  if (!preferences) return new RandomBot(engine);
  return new DeclaredBot(engine, preferences, engine.functions.bots[[...bots.keys()].indexOf(name)]);
}
