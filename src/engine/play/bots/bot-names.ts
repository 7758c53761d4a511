/** Finds a bot by its name. A game's own bots come first, so a game may call one of them `search`. */

import type { Model, Searcher } from "../../model/model.js";
import { isList } from "../../model/types.js";
import { type Hint, suggestFor } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { contentError, type Diagnostic } from "../../problems/problems.js";
import { labelledText, placeOf, type SourceText } from "../../problems/source-text.js";
import { UsageError } from "../../problems/usage-error.js";
import { grouped, quote } from "../../problems/words.js";
import type { Engine } from "../engine.js";
import type { Bot } from "./bot.js";
import { DeclaredBot, RandomBot } from "./plain-bots.js";
import { SearchingBot } from "./search/searching-bot.js";

const USUAL_EFFORT = 1000;

export function botNames({ bots, searchers }: Model): string[] {
  return [...new Set(["random", ...bots.keys(), ...searchers.keys(), "search"])];
}

/** The searching bot of this name, if it is one. */
export function searcherNamed({ bots, searchers }: Model, name: string): Searcher | undefined {
  if (bots.has(name) || searchers.has(name)) return searchers.get(name);
  const written = /^search(?::([1-9]\d*))?$/.exec(name);
  const effort = Number(written?.[1] ?? USUAL_EFFORT);
  return written && effort <= LIMITS.futures ? { effort } : undefined;
}

/** Whether this names the built-in bot `best`. The engine cannot make it, as it takes a solver, which is among the tools. */
export function isBest({ bots, searchers }: Model, name: string | undefined): boolean {
  return name === "best" && !bots.has(name) && !searchers.has(name);
}

function needsGuess({ secrets, guess }: Model): Diagnostic | undefined {
  const [first] = secrets;
  if (!first || guess) return undefined;
  const [secret, [{ seenBy }]] = first;
  const target = "table" in secret ? `it.rival.${secret.name}` : secret.name;
  const value = isList(secret.type) ? `shuffled(${target})` : "choice(WHAT IT COULD BE)";
  const example = `guess: { do: ["${target} = ${value}"] }`;
  return {
    code: "missing-key",
    at: placeOf(seenBy.at),
    message: `a searching bot would see the secret ${quote(secret.name)}, as the game has no 'guess'`,
    hint: `Say how the seat 'it' imagines what it cannot see, for example: ${example}`,
  };
}

function adviceOn(model: Model, at: SourceText): Hint | undefined {
  const { text } = at;
  const names = botNames(model);
  const [before] = text.split(":");
  if (text.startsWith("search:"))
    return `Its effort is a whole number from 1 to ${grouped(LIMITS.futures)}, as in search:5000.`;
  if (model.searchers.has(before))
    return `Only 'search' takes an effort here. That of ${quote(before)} is its 'search' in 'bots'.`;
  if (text.includes(",") && names.includes(text.split(",")[0]))
    return "Name one bot at a time. 'simulate' and 'odds' take a --bot for each seat.";
  return suggestFor(at, names);
}

/** The problem with naming this bot: the game has none of that name, or it cannot play this game. */
export function unknownBot(model: Model, at: SourceText): Diagnostic | undefined {
  const { text } = at;
  if (searcherNamed(model, text)) return needsGuess(model);
  if (text === "random" || text === "best" || model.bots.has(text)) return undefined;
  const hint = adviceOn(model, at);
  return { code: "unknown-name", at, message: `there is no bot ${quote(text)}`, hint };
}

/** Throws a ContentError if a flag names a bot that cannot play this game. */
export function checkBot(model: Model, name: string, flag = "--bot"): void {
  const problem = unknownBot(model, labelledText(flag, name));
  if (problem) throw contentError(problem);
}

/** Like `unknownBot`, for a scenario's step, whose transcript must stay as it is. */
export function unrepeatableBot(model: Model, at: SourceText): Diagnostic | undefined {
  if (!searcherNamed(model, at.text) && !isBest(model, at.text)) return unknownBot(model, at);
  const message = "a step cannot name a searching bot, as it may play better in a later release";
  return { code: "not-allowed-here", at, message, hint: "'simulate --sample' writes its moves as commands." };
}

/** Throws a Fault if the game has too many moves to list, and a ContentError if a search would see its secrets. */
export function botFor(engine: Engine, name: string): Bot {
  engine.legal.checkListable();
  const { model } = engine.game;
  if (isBest(model, name)) throw new UsageError("the bot best cannot play here. Choose another, such as search.");
  const searcher = searcherNamed(model, name);
  if (searcher) {
    const problem = needsGuess(model);
    if (problem) throw contentError(problem);
    return new SearchingBot(engine, searcher, botFor);
  }
  const preferences = model.bots.get(name);
  if (!preferences) return new RandomBot(engine);
  return new DeclaredBot(engine, preferences, engine.functions.bots[[...model.bots.keys()].indexOf(name)]);
}
