/** The option `ban`: what it can name, and which rows it then bans in turn. */
import { actionsOf, type Model } from "../../engine/model/model.js";
import { entitiesOf, innermostType, type Table } from "../../engine/model/types.js";
import { type BanScope, bannableArgument, canName } from "../../engine/play/bots/ban.js";
import { contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { suggest } from "../../engine/problems/suggest.js";
import { quote, series } from "../../engine/problems/words.js";

interface BannedRow {
  /** The row's entity, or the index of an enum's word. */
  readonly row: number;
  /** The row's name, or its number in a numbered table. */
  readonly name: string | number;
}

/** Lists the tables whose rows a move can name, such as `cards` in a game with the action `buy CARD`. */
function bannableTables(model: Model): string[] {
  const types = actionsOf(model).flatMap(({ takes }) => takes.map(({ type }) => type));
  return model.tables.map(({ table }) => table.name).filter((table) => types.some((type) => canName(type, table)));
}

/** Lists the actions that take an entity or an enum's word, such as `buy`. */
function bannableActions(model: Model): string[] {
  return actionsOf(model).flatMap((action) => (bannableArgument(action) ? [action.name] : []));
}

export function bannableNames(model: Model): string[] {
  return [...new Set([...bannableActions(model), ...bannableTables(model)])];
}

/** If a table and an action have the same name, the table is meant. It throws a ContentError for a bad name. */
export function banScopeOf(model: Model, name: string, flag: string): BanScope {
  if (bannableTables(model).includes(name)) return { table: name };
  if (bannableActions(model).includes(name)) return { action: name };
  const at = labelledText(flag, name);
  const named = bannableNames(model);
  const tables = model.tables.map(({ table }) => table.name);
  const isAction = actionsOf(model).some((action) => action.name === name);
  if (!isAction && !tables.includes(name)) {
    const hint = suggest(name, named.length > 0 ? named : tables);
    throw contentError({ code: "unknown-name", at, message: `there is no action or table ${quote(name)}`, hint });
  }
  const reason = isAction ? `${name} takes no row and no word of an enum` : `no move names a row of ${name}`;
  const hint = named.length > 0 ? `${flag} can take ${series(named, "or")}.` : "To weigh a row, try --sweep.";
  throw contentError({
    code: "bad-value",
    at,
    message: `${reason}, so none can be ${flag === "--ban" ? "banned" : "forced"}`,
    hint,
  });
}

function rowIn(table: Table, row: number): BannedRow {
  return { row, name: table.numbered ? row : table.keys[row] };
}

export function bannedRows(model: Model, scope: BanScope | undefined): BannedRow[] {
  if (!scope) return [];
  if ("table" in scope) {
    const tables = model.tables.map(({ table }) => table).filter(({ name }) => name === scope.table);
    return tables.flatMap((table) => table.keys.slice(1).map((_, i) => rowIn(table, i + 1)));
  }
  const action = actionsOf(model).find(({ name }) => name === scope.action);
  const argument = action && bannableArgument(action);
  const type = argument && innermostType(argument.type);
  if (type?.is === "enum") return type.words.map((name, row) => ({ row, name }));
  return type?.is === "entity" ? entitiesOf(type).map((row) => rowIn(type.table, row)) : [];
}

/** Returns the name that `--ban` was given. */
export function scopeName(scope: BanScope): string {
  return "table" in scope ? scope.table : scope.action;
}
