/** Tab completion, made from the game's own actions and views. */
import { choicesOf } from "../../model/choices.js";
import { type Command, commandKey, hasLiveChoices } from "../../model/model.js";
import { NO_ENTITY, sameValue, type Value } from "../../model/types.js";
import { fold, printable } from "../../problems/words.js";
import { unlessRuleFails } from "../../runtime/rule-error.js";
import type { Engine } from "../engine.js";
import { spellArgument, spellArguments, spellItem } from "../moves.js";
import type { SeatView } from "../seat-view.js";
import { type ArgumentRequest, itemsAsNamed, placesNamed, readArgument, requestAfter } from "./read-argument.js";
import { commaParts, firstWord, longerStarts } from "./split-line.js";

/** The texts that the end of a line could become, and the end that they would replace. */
export type Completion = [offers: string[], typed: string];

const MOST_OFFERED = 200;
/** The most tries at splitting one line. */
const MOST_TRIES = 200;

/** An opening quote makes no difference, on either side. */
function fits(word: string, typed: string): boolean {
  const bare = (text: string): string => fold(text.replace(/^["']/, ""));
  return `${bare(word)} `.startsWith(bare(typed) + (/\S\s+$/.test(typed) ? " " : ""));
}

function offered(words: readonly string[]): string[] {
  return [...new Set(words)].slice(0, MOST_OFFERED).map(printable);
}

class ArgumentCompleter {
  private tries = 0;

  constructor(
    private readonly engine: Engine,
    private readonly command: Command,
    private readonly seat: number,
    private readonly byPosition: boolean,
  ) {}

  /** A completion for each way to read what has been typed, the furthest first. */
  complete(text: string, given: readonly Value[]): Completion[] {
    const [earlier, request] = this.nextAsked(given);
    if (!request || ++this.tries > MOST_TRIES) return [];
    if (request.counts) return [this.completeList(text, request)];
    const isLast = earlier.length === this.command.takes.length - 1;
    const further = (isLast || text === "" ? [] : [firstWord(text), ...longerStarts(text)]).flatMap(([words, rest]) => {
      const reading = readArgument(words, request);
      const isWhole = rest !== "" || /\s$/.test(text);
      return "value" in reading && isWhole ? this.complete(rest, [...earlier, reading.value]) : [];
    });
    return [...further, [this.offers(text, request, earlier), text]];
  }

  /** The next argument that is asked for, if there is one, and all the values before it. */
  private nextAsked(given: readonly Value[]): [readonly Value[], ArgumentRequest?] {
    if (given.length === this.command.takes.length) return [given];
    this.engine.beginCommand(this.seat);
    const request = requestAfter(this.engine, this.command, given, this.byPosition);
    return request ? [given, request] : this.nextAsked([...given, NO_ENTITY]);
  }

  /**
   * Offers the values that fit the text, and only those of legal moves if there are any. A space follows each, unless
   * it is the last argument.
   */
  private offers(text: string, { parameter, items, positions }: ArgumentRequest, earlier: readonly Value[]): string[] {
    const { command } = this;
    const isLast = earlier.length === command.takes.length - 1;
    const named = (value: Value): Value => positions?.(value, parameter.type, true) ?? value;
    const hits = (items ?? choicesOf(parameter)).filter((value) =>
      fits(spellArgument(named(value), parameter, isLast), text),
    );
    const legal = hits.length > 0 ? this.legalAfter(earlier) : new Set();
    const allowed = hits.filter((value) => legal.has(JSON.stringify(value)));
    const words = (allowed.length > 0 ? allowed : hits).slice(0, MOST_OFFERED).map((value) => {
      const given = [...earlier, value];
      const goesOn = `${spellArgument(named(value), parameter, false)} `;
      if (command.takes.slice(given.length).some(({ test }) => !test)) return goesOn;
      const [args, next] = this.nextAsked(given);
      if (next) return goesOn;
      return spellArguments({ command, args: args.with(earlier.length, named(value)) }).at(-1) ?? "";
    });
    return offered(words);
  }

  private legalAfter(earlier: readonly Value[]): Set<string> {
    const { engine, command } = this;
    const action = engine.legal.actions.indexOf(command);
    if (action < 0 || engine.hasEnded || engine.program.unlistable) return new Set();
    engine.beginListing();
    const count = unlessRuleFails(() => engine.functions.actions[action].list(false)) ?? 0;
    const moves = Array.from({ length: count }, (_, i) => engine.legal.listed(action, i));
    const alike = moves.filter(({ args }) => earlier.every((value, i) => sameValue(value, args[i])));
    return new Set(alike.map(({ args }) => JSON.stringify(args[earlier.length])));
  }

  /** After each comma, the items that have not been named yet. */
  private completeList(text: string, request: ArgumentRequest): Completion {
    const { itemType, counts = [] } = request;
    const parts = commaParts(text);
    const typed = parts.pop()?.trimStart() ?? "";
    const taken = placesNamed(parts.join(","), itemsAsNamed(request), itemType);
    if (typeof taken === "string" || taken.length >= counts[1]) return [[], typed];
    const left = itemsAsNamed(request, true)
      .filter((_, place) => !taken.includes(place))
      .map((item) => spellItem(item, itemType));
    return [offered(left.filter((word) => fits(word, typed))), typed];
  }
}

/**
 * Completes a line for a person. `own` are the prompt's commands, such as `:undo`. Another seat's choices are never
 * offered.
 */
export function completeCommand(view: SeatView, line: string, own: readonly string[] = []): Completion {
  const { game, engine } = view.match;
  const commands = [...game.commands.values()].filter(({ role }) => role === "view" || !view.isWaiting);
  const text = line.trimStart();
  if (!/\s/.test(text)) {
    const names = commands.map(({ name, takes }) => name + (takes.length > 0 ? " " : ""));
    const hits = [...names, ...own].filter((name) => fits(name, text));
    const bare = [...names, ...own.map((name) => name.slice(1))];
    return [offered(hits.length > 0 ? hits : bare.filter((name) => fits(name, commandKey(text)))), text];
  }
  const [name, rest] = firstWord(text);
  const command = commands.find((known) => commandKey(known.name) === commandKey(name));
  if (!command || (engine.hasEnded && command.role === "action" && hasLiveChoices(command))) return [[], rest];
  const completer = new ArgumentCompleter(engine, command, view.seat ?? engine.turn, view.observation.hidesCopyNumbers);
  // There are no offers if a formula fails, as pressing Tab must never cause a fault.
  const completions = unlessRuleFails(() => completer.complete(rest, [])) ?? [];
  return completions.find(([offers]) => offers.length > 0) ?? completions[0] ?? [[], rest];
}
