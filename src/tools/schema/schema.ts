/**
 * Makes the JSON Schema of one game's files. It starts from the schema of any mod, and adds the game's own kinds,
 * fields and words.
 */

import modSchema from "../../../schemas/mod.schema.json" with { type: "json" };
import type { KindField, Model } from "../../engine/model/model.js";
import { typeName } from "../../engine/model/types.js";
import { describeValue } from "../../engine/model/values.js";
import { addTo } from "../../engine/problems/groups.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { printable } from "../../engine/problems/words.js";
import { findGame } from "../../engine/project/find.js";
import { modsOf } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import { GameLoader, type ModsAndSettings, referenceTo, specNamed } from "../../engine/scenario/game-loader.js";
import { readNumber } from "../../engine/syntax/scalars.js";
import { anyCase, MOST_NAMES, noneOf, oneOf, ref, SCALAR, type Schema, valueSchema } from "./value-schema.js";

const HAS_KIND = { type: "object", required: ["kind"], properties: { kind: true } };

/** Groups what a game and its mods have by name. If a mod changes the variable `gold`, that name has two versions. */
function versionsOf<T>(items: readonly T[], nameOf: (item: T) => string): Array<[name: string, versions: T[]]> {
  const groups = new Map<string, T[]>();
  for (const item of items) addTo(groups, nameOf(item), item);
  return [...groups];
}

function fieldSchema(kind: string, versions: readonly KindField[]): Schema {
  const [{ field, formula, default: start }] = versions;
  const given = start === undefined ? "" : ` The default is ${describeValue(start, field.type)}.`;
  const description = `A field of ${kind}: ${typeName(field.type)}.${formula ? ` Its kind sets it to \`${formula.text}\`.` : given}`;
  return { description, ...valueSchema(versions.map(({ field, bounds }) => ({ type: field.type, bounds }))) };
}

/**
 * Applies `schema` to every key but these. yaml-language-server keeps a key such as `2:` as a number, and then takes it
 * for an additional property although `properties` has it. A pattern is tested on the key as text, so it avoids that
 * bug.
 */
function forOtherKeys(keys: readonly string[], schema: Schema): Schema {
  if (keys.every((key) => readNumber(key) === undefined && !/^(true|false)$/i.test(key))) {
    return { additionalProperties: schema };
  }
  return { patternProperties: { [noneOf(keys)]: schema } };
}

/** Adds the definitions that a table needs, and gives its schema. */
function tableSchema(name: string, tables: Model["tables"], defs: Schema): { rows: Schema; kinds: string[] } {
  const { table } = tables[0];
  const allKinds = tables.flatMap(({ kinds }) => kinds);
  const [root] = allKinds;
  const concrete = allKinds.filter(({ abstract }) => !abstract);
  const kinds = versionsOf(concrete, ({ type }) => type.name);
  const names = kinds.map(([kind]) => kind);
  const own = {
    kind: { description: "The row's kind.", type: ["string", "null"], examples: names },
    [table.numbered ? "number" : "name"]: { description: "The row's key, for a row in a list.", type: SCALAR },
  };
  for (const [kind, versions] of kinds) {
    const allFields = versions.flatMap(({ fields }) => [...fields.values()]);
    const fields = versionsOf(allFields, ({ field }) => field.name);
    const properties = fields.map(([field, each]) => [field, fieldSchema(kind, each)]);
    const required = fields
      .filter(
        ([, each]) => each.length === versions.length && each.every((one) => !one.formula && one.default === undefined),
      )
      .map(([field]) => field);
    defs[`${kind}-fields`] = {
      type: ["object", "null"],
      properties: { ...own, ...Object.fromEntries(properties) },
      additionalProperties: false,
    };
    defs[`${kind}-whole`] = { type: ["object", "null"], ...ref(`${kind}-fields`), required };
    defs[`${kind}-existing`] = { ...ref(`${name}-row`), if: HAS_KIND, else: ref(`${kind}-fields`) };
  }
  // A row that is written in place of a key may also stand for an abstract kind.
  if (table.numbered) for (const { type } of allKinds) defs[`${type.name}-existing`] ??= ref(`${name}-row`);
  const byKind = names.map((kind) => {
    const test = { ...HAS_KIND, properties: { kind: { type: "string", pattern: anyCase([kind]) } } };
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    return { if: test, then: ref(`${kind}-whole`) };
  });
  defs[`${name}-row`] = { type: ["object", "null"], properties: own, ...(byKind.length > 0 ? { allOf: byKind } : {}) };
  const withoutKind = names.includes(root.type.name)
    ? ref(`${root.type.name}-whole`)
    : { type: ["object", "null"], required: ["kind"] };
  const newRow = { ...ref(`${name}-row`), if: HAS_KIND, else: withoutKind };
  const allRows = tables.flatMap(({ table: { keys, kindOf } }) =>
    keys.slice(1, MOST_NAMES + 2).map((key, i) => ({ key, kind: kindOf[i + 1]?.name })),
  );
  const rows = versionsOf(allRows, ({ key }) => key);
  const keys = rows.map(([key]) => key);
  const existing = rows.map(([key, [{ kind }]]) => [
    key,
    { description: `A row of the kind ${kind}.`, ...ref(`${kind}-existing`) },
  ]);
  const byKey =
    rows.length > MOST_NAMES
      ? { additionalProperties: ref(`${name}-row`) }
      : { properties: Object.fromEntries(existing), ...forOtherKeys(keys, newRow) };
  const description = `The table ${name}: rows by key, a list of rows, or the name of a CSV file or a workbook.`;
  return { rows: { description, type: ["object", "array", "string", "null"], items: newRow, ...byKey }, kinds: names };
}

/** In a file with no `kinds` of its own, a table or a kind that the game lacks must be a mistake. */
function knownOnly(tables: ReadonlyArray<readonly [string, { kinds: string[] }]>): Schema {
  const strict = tables.map(([name, { kinds }]) => {
    const row = { type: ["object", "null"], properties: { kind: { description: "The row's kind.", ...oneOf(kinds) } } };
    return [name, { type: ["object", "array", "string", "null"], items: row, additionalProperties: row }];
  });
  const data = { type: ["object", "null"], properties: Object.fromEntries(strict), additionalProperties: false };
  return { if: { required: ["kinds"], properties: { kinds: true } }, else: { properties: { data } } };
}

/** The first game is the one asked for. The others are it with each of its mods, whose kinds and words count too. */
function schemaOf(models: readonly Model[]): Schema {
  const all = <T>(pick: (model: Model) => readonly T[]): T[] => [...new Set(models.flatMap(pick))];
  const { $comment: _comment, ...schema } = structuredClone(modSchema);
  const { properties, $defs } = schema;
  const [allTables, allVariables] = [all((model) => model.tables), all((model) => model.variables)];
  const tables = versionsOf(allTables, ({ table }) => table.name).map(
    ([name, versions]) => [name, tableSchema(name, versions, $defs)] as const,
  );
  const variables = versionsOf(allVariables, ({ name }) => name).map(([name, versions]) => {
    const description = `A variable: ${typeName(versions[0].type)}.`;
    return [name, { description, ...ref("variable"), if: { type: "object" }, else: valueSchema(versions) }];
  });
  const kinds = all((model) => model.tables.flatMap((found) => found.kinds.map(({ type }) => type.name)));
  const enums = all((model) => model.enums.map(({ name }) => name));
  const outcomes = all((model) => model.outcomeNames.flatMap((full) => (full ? [full.split(".")[0], full] : [])));
  const include = {
    description: "In game.yaml: folders whose files are read after the game's own.",
    ...ref("folders"),
  };
  Object.assign(properties, { include });
  Object.assign(properties.data, { properties: Object.fromEntries(tables.map(([name, { rows }]) => [name, rows])) });
  Object.assign(properties.state, { properties: Object.fromEntries(variables) });
  Object.assign($defs.kind.properties.extends, { examples: kinds });
  Object.assign($defs.trigger.properties.after, { examples: [...outcomes, "opening"] });
  $defs.type.examples.push(...enums, ...kinds);
  Object.assign($defs.field, { examples: $defs.type.examples });
  const description = `A file or a mod of ${models[0].title}. Made by \`rulebook schema\`.`;
  return { ...schema, title: models[0].title, description, ...knownOnly(tables) };
}

/** A game's own mods are edited under the same schema, so it covers what they add. An invalid mod gets a warning. */
export function gameSchema(
  reader: Reader,
  name: string,
  modsAndSettings: ModsAndSettings,
): { schema: Schema; warnings: string[] } {
  const loader = new GameLoader(reader);
  const spec = specNamed("GAME", name);
  const models = [loader.load(spec, modsAndSettings).game.model];
  const warnings: string[] = [];
  for (const mod of modsOf(reader, findGame(reader, spec.game.name, "."))) {
    const modded = unlessInvalid(() => loader.load(spec, { mods: [referenceTo("--mod", mod)], settings: [] }));
    if (modded) models.push(modded.game.model);
    else
      warnings.push(
        `warning: ${printable(mod)} is left out of the schema, as it has errors; 'rulebook check' shows them`,
      );
  }
  return { schema: schemaOf(models), warnings };
}
