/** Lists the plain values that could stand at a place in a scenario, such as commands and endings. */

import { child, type Node, scalarAt } from "../engine/content/nodes.js";
import type { YamlPath } from "../engine/content/yaml/partial-document.js";
import { BUILT_IN_REFUSALS, type Command, commandKey, isSimultaneous, SEALED_OUTCOME } from "../engine/model/model.js";
import { botNames, searcherNamed } from "../engine/play/bots/bot-names.js";
import { firstWord } from "../engine/play/commands/split-line.js";
import { fileName, fold } from "../engine/problems/words.js";
import { contentFolders, gamesIn } from "../engine/project/project.js";
import { labels, modTerms, outcomeTerms, refusalTerms } from "./game-choices.js";
import type { OpenFile, PartialGame } from "./open-file.js";
import { type Choices, commandTerms, plainTerms, type Term, valueTerms } from "./terms.js";

export function commandIn({ model }: PartialGame, line: string): Command | undefined {
  return model.commands.find(({ name }) => commandKey(name) === commandKey(firstWord(line)[0]));
}

export function commandChoices(game: PartialGame, line: string, index: number): Choices {
  let start = /^\S*\s*/.exec(line)?.[0].length ?? 0;
  if (index < start) {
    const automatic = game.declarations.actions.flatMap(({ key, auto }) => (auto ? [key.text] : []));
    const terms = [...commandTerms(game, "actions"), ...commandTerms(game, "views")];
    return { start: 0, terms: terms.filter(({ name }) => !automatic.includes(name)) };
  }
  const takes = commandIn(game, line)?.takes ?? [];
  for (const [i, { type }] of takes.entries()) {
    const terms = valueTerms(game, type.is === "list" ? type.of : type);
    if (type.is === "list") start = Math.max(start, /^.*,\s*/.exec(line.slice(0, index))?.[0].length ?? 0);
    const rest = line.slice(start);
    // A name may have spaces in it.
    const names = terms.map(({ name }) => name).filter((name) => fold(rest).startsWith(`${fold(name)} `));
    const longest = Math.max(firstWord(rest)[0].length, ...names.map(({ length }) => length));
    const next = line.length - rest.slice(longest).trimStart().length;
    if (index < next || i === takes.length - 1) return { start, terms };
    start = next;
  }
  return { start, terms: [] };
}

function namesAt(file: OpenFile, key: YamlPath[number] | undefined, step: Node | undefined): Term[] {
  const { reader, path } = file;
  if (key === "mods") return modTerms(file);
  if (key === "game") {
    const folders = contentFolders(reader, reader.resolve(path, "..")).flatMap((home) => gamesIn(reader, home));
    const own = folders.includes(file.folder) ? [] : [`${reader.relative(reader.resolve(path, ".."), file.folder)}/`];
    return plainTerms([...folders.map(fileName), ...own], "file", "game");
  }
  const { game } = file;
  const { model, declarations } = game;
  const none = plainTerms(["none"], "keyword", "keyword");
  switch (key) {
    case "ending":
      return [...labels(declarations.endings, "ending"), ...none];
    case "winner":
      return [
        ...model.endings.flatMap(({ winner }) => valueTerms(game, winner?.type)),
        ...valueTerms(game, model.seats?.type),
        ...none,
      ];
    case "as":
    case "seat":
      return valueTerms(game, model.seats?.type);
    case "outcome": {
      const command = commandIn(game, scalarAt(step, "command")?.text ?? "")?.name ?? "";
      const builtIn = Object.entries(BUILT_IN_REFUSALS).map(
        ([name, about]): Term => ({ name, kind: "word", what: "built-in refusal", about }),
      );
      const sealed = plainTerms(
        isSimultaneous(model) ? [SEALED_OUTCOME] : [],
        "word",
        "outcome of a command that is held",
      );
      return [...outcomeTerms(game, command), ...refusalTerms(game, command), ...sealed, ...builtIn];
    }
    case "bot":
    case "by":
    case "opponent": {
      const own = labels([...declarations.bots, ...declarations.searchers], "bot");
      const all = [...own, ...plainTerms(botNames(model), "word", "bot")];
      return all.filter(({ name }) => key !== "bot" || !searcherNamed(model, name));
    }
    default:
      return [];
  }
}

export function scenarioChoices(file: OpenFile, keyPath: YamlPath, text: string, index: number): Choices {
  const key = keyPath.findLast((step) => typeof step === "string");
  if (keyPath.length > 1 && (key === "steps" || key === "command")) return commandChoices(file.game, text, index);
  return { start: 0, terms: namesAt(file, key, child(child(file.document.root, "steps"), String(keyPath[1]))) };
}
