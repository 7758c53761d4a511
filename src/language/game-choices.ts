/** Lists the keys and plain values that could stand at a place in a game's file or a mod. */

import type { Named } from "../engine/content/declarations.js";
import { CHANGE_KEYS } from "../engine/content/merge/shorthands.js";
import { child, type Node, nodeAt, scalarAt } from "../engine/content/nodes.js";
import type { YamlPath } from "../engine/content/yaml/partial-document.js";
import type { KindModel } from "../engine/model/model.js";
import { SHAPES } from "../engine/model/panel.js";
import { isEntity, isKindOf, isMap, type Kind, listOf, type Type } from "../engine/model/types.js";
import { rowAt } from "../engine/model/values.js";
import { quietly } from "../engine/problems/problems.js";
import { fold } from "../engine/problems/words.js";
import { modName } from "../engine/project/find.js";
import { modsOf } from "../engine/project/kinds.js";
import type { OpenFile, PartialGame } from "./open-file.js";
import {
  commandTerms,
  enumTerms,
  fieldTerm,
  globalRuleTerms,
  kindsOf,
  kindTerm,
  memberTerms,
  plainTerms,
  routineTerms,
  rowFormula,
  type Term,
  tableTerm,
  termAt,
  valueTerms,
  variableTerm,
} from "./terms.js";

export function labels(entries: readonly Named[], what: string): Term[] {
  return entries.map(({ key }) => termAt(key, "word", what));
}

export function modTerms({ reader, folder, path }: OpenFile): Term[] {
  return modsOf(reader, folder)
    .filter((mod) => mod !== path)
    .map((file) => {
      const name = modName(reader, folder, file);
      const top = { source: { file, text: "" }, start: 0, end: 0, text: "", style: "literal" } as const;
      return termAt(top, "file", "mod", { name });
    });
}

/** The outcomes of an action or a routine. One that declares none has the outcome `done`. */
export function outcomeTerms({ declarations }: PartialGame, name: YamlPath[number]): Term[] {
  const block = [...declarations.actions, ...declarations.routines].find(({ key }) => key.text === name);
  if (block?.outcomes.length === 0) return plainTerms(["done"], "word", `outcome of ${name}`);
  return labels(block?.outcomes ?? [], `outcome of ${name}`);
}

export function refusalTerms({ declarations }: PartialGame, name: YamlPath[number]): Term[] {
  return labels(declarations.actions.find(({ key }) => key.text === name)?.refusals ?? [], `refusal of ${name}`);
}

function kindNamed(game: PartialGame, name: YamlPath[number] | undefined): KindModel | undefined {
  return kindsOf(game).find(({ key }) => fold(key.text) === fold(String(name)));
}

/** A place in plain data. It has the type that is expected there and, for a row of a table, a formula for that row. */
interface Slot {
  readonly type?: Type;
  readonly row?: string;
}

/** Follows a key path down through lists, a mod's changes to lists, and rows. Each row is of the kind that it gives. */
function slotWithin(game: PartialGame, slot: Slot, node: Node | undefined, [step, ...rest]: YamlPath): Slot {
  const { type } = slot;
  const isRow = type && type.is !== "list" && isEntity(type);
  const kind = isRow ? (kindNamed(game, scalarAt(node, "kind")?.text)?.type ?? type) : undefined;
  if (step === undefined) return { ...slot, type: kind ?? type };
  const field = game.model.tables.find(({ table }) => table === kind?.table)?.fields.get(String(step));
  const item = type?.is === "list" && (!isMap(type) && CHANGE_KEYS.includes(String(step)) ? type : type.of);
  return slotWithin(game, { type: item || field?.type }, child(node, String(step)), rest);
}

export function slotAt(game: PartialGame, root: Node | undefined, keyPath: YamlPath): Slot {
  const { model } = game;
  const [section, name, third, fourth, fifth] = keyPath;
  const from = (depth: number, slot: Slot): Slot =>
    slotWithin(game, slot, root && nodeAt(root, keyPath.slice(0, depth).map(String)), keyPath.slice(depth));
  if (section === "seats") return from(1, { type: model.seats && listOf(model.seats.type) });
  if (section === "state") {
    // A variable whose start is unfinished is not in the model.
    const declared = game.declarations.variables.find(({ key }) => key.text === name)?.type;
    const type = declared && quietly(() => game.readType(declared));
    return from(third === "start" ? 3 : 2, { type });
  }
  if (section === "kinds" && third === "fields" && fifth === "default") {
    return from(5, { type: kindNamed(game, name)?.fields.get(String(fourth))?.field.type });
  }
  if (section === "overrides") {
    const steps = String(name).split(".");
    const term = overrideTerms(game, steps.slice(0, -1)).find((one) => one.name === steps.at(-1));
    return from(2, { type: term?.valueType });
  }
  const home = model.tables.find(({ table }) => section === "data" && table.name === name);
  if (!home || third === undefined) return {};
  const { table, kinds } = home;
  const entity = typeof third === "string" ? rowAt(table, third) : undefined;
  const row = entity === undefined ? undefined : rowFormula(kinds[0].type, table.keys[entity]);
  return from(3, { type: table.kindOf[entity ?? 0] ?? kinds[0].type, row });
}

function fieldTerms(game: PartialGame, type: Kind | undefined, row?: string): Term[] {
  const fields = kindNamed(game, type?.name)?.fields.values() ?? [];
  // What a row must give comes first.
  const ranked = [...fields].sort(
    (a, b) => Number(!!(a.formula ?? a.defaultAt)) - Number(!!(b.formula ?? b.defaultAt)),
  );
  return ranked.map(({ field }) => fieldTerm(field, row));
}

/** The choices for the next step of `TABLE.KEY.FIELD` or `KIND.FIELD`. */
export function overrideTerms(game: PartialGame, [first, key]: readonly string[]): Term[] {
  if (first === undefined) return [...game.model.tables.map(tableTerm), ...kindsOf(game).map(kindTerm)];
  const root = game.model.tables.find(({ table }) => table.name === first)?.kinds[0].type;
  if (!root) return fieldTerms(game, kindNamed(game, first)?.type);
  if (key === undefined) return valueTerms(game, root);
  return fieldTerms(game, root.table.kindOf[rowAt(root.table, key) ?? 0], rowFormula(root, key));
}

/** The names that the game has for the entries of a map. A mod changes an entry by giving its name again. */
export function entryTerms(game: PartialGame, root: Node | undefined, keyPath: YamlPath): Term[] {
  const { model, declarations } = game;
  const [section, name, part] = keyPath;
  const { type, row } = section === "state" && keyPath.length === 2 ? ({} as Slot) : slotAt(game, root, keyPath);
  if (isMap(type)) return valueTerms(game, type.keys);
  if (type?.is === "entity") {
    const home = model.tables.find(({ table }) => table === type.table);
    const kind = home?.fields.get("kind");
    const isKey = section === "data" && typeof part === "number" && keyPath.length === 3;
    const key = isKey ? home?.fields.get(type.table.numbered ? "number" : "name") : undefined;
    const own = [key ?? [], kind && (home?.kinds.length ?? 0) > 1 ? kind : []].flat();
    return [...own.map((field) => fieldTerm(field, row)), ...fieldTerms(game, type, row)];
  }
  if (keyPath.length === 1) {
    const sections: Readonly<Record<string, () => Term[]>> = {
      enums: () => enumTerms(game),
      kinds: () => kindsOf(game).map(kindTerm),
      data: () => model.tables.map(tableTerm),
      state: () => model.variables.map(variableTerm),
      rules: () => globalRuleTerms(game),
      actions: () => commandTerms(game, "actions"),
      views: () => commandTerms(game, "views"),
      routines: () => routineTerms(game),
      triggers: () => labels(declarations.triggers, "trigger"),
      endings: () => labels(declarations.endings, "ending"),
      invariants: () => labels(declarations.invariants, "invariant"),
      layout: () => labels(declarations.panels, "panel"),
      bots: () => labels([...declarations.bots, ...declarations.searchers], "bot"),
    };
    return Object.hasOwn(sections, section) ? sections[section]() : [];
  }
  if (section === "data" && keyPath.length === 2) return overrideTerms(game, [String(name)]);
  if (keyPath.length !== 3) return [];
  const kind = section === "kinds" ? kindNamed(game, name)?.type : undefined;
  if (part === "fields" || part === "sets") return fieldTerms(game, kind);
  if (part === "rules" && kind) return memberTerms(game, kind).filter((term) => isOwnRule(game, kind, term));
  if (part === "refuse") return refusalTerms(game, name);
  return part === "outcomes" ? outcomeTerms(game, name).filter(({ definition }) => definition) : [];
}

function isOwnRule(game: PartialGame, kind: Kind, { name, kind: sort }: Term): boolean {
  const declares = (ancestor: KindModel): boolean =>
    game.declarations.kinds.some(
      ({ key, rules }) => key === ancestor.key && rules.some((rule) => rule.key.text === name),
    );
  return sort === "rule" && kindsOf(game).some((ancestor) => isKindOf(kind, ancestor.type) && declares(ancestor));
}

export function typeTerms(game: PartialGame): Term[] {
  const builtIn = plainTerms(["int", "number", "bool", "text", "dice", "list of", "map of"], "keyword", "type");
  return [...builtIn, ...enumTerms(game), ...kindsOf(game).map(kindTerm)];
}

/** The choices for a plain value that is neither a formula nor a type. */
export function valueTermsAt(file: OpenFile, root: Node | undefined, keyPath: YamlPath): Term[] {
  const { game } = file;
  const { declarations, model } = game;
  const [section, name] = keyPath;
  const key = keyPath.findLast((step) => typeof step === "string" && !CHANGE_KEYS.includes(step));
  const { type } = slotAt(game, root, keyPath);
  if (type) return valueTerms(game, type.is === "list" ? undefined : type);
  if (section === "requires") return modTerms(file);
  if (section === "enums")
    return valueTerms(
      game,
      model.enums.find((one) => one.name === name),
    );
  if (section === "kinds" && key === "table") return model.tables.map(tableTerm);
  if (section === "kinds" && key === "extends") {
    return kindsOf(game).flatMap((kind) => (kind.key.text === name ? [] : [kindTerm(kind)]));
  }
  if (section === "bots" && key === "action") return commandTerms(game, "actions");
  if (section === "bots" && key === "playout") {
    return [...labels(declarations.bots, "bot"), ...plainTerms(["random"], "word", "bot")];
  }
  if (section === "layout" && key === "shape") return plainTerms([...SHAPES], "word", "shape");
  if (key === "before")
    return entryTerms(game, root, keyPath.slice(0, -2)).filter((term) => term.name !== keyPath.at(-2));
  if (section !== "triggers" || key !== "after") return [];
  const hosts = [...commandTerms(game, "actions"), ...routineTerms(game)];
  const outcomes = hosts.flatMap((host) =>
    outcomeTerms(game, host.name).map((term) => ({ ...term, name: `${host.name}.${term.name}` })),
  );
  return [...hosts, ...plainTerms(["opening"], "keyword", "the start of the game"), ...outcomes];
}
