// Derives the JSON Schema of a mod from that of a game.
// A mod has a game file's sections, but may leave any key out, and may write null to remove one.
// Where a list stands, it may write `add` and `remove`.

const CHANGES = ["add", "remove"];

/** Makes every key optional. If `removable` is true, the value may also be null. */
function loosen(schema, removable) {
  const { required: _required, ...result } = schema;
  if (schema.properties) {
    const entries = Object.entries(schema.properties);
    result.properties = Object.fromEntries(entries.map(([key, value]) => [key, loosen(value, !CHANGES.includes(key))]));
  }
  if (typeof schema.additionalProperties === "object") {
    result.additionalProperties = loosen(schema.additionalProperties, true);
  }
  if (removable && schema.type) result.type = [schema.type, "null"].flat();
  return result;
}

// These definitions are not loosened. A `preference` stands only in a list, and `folders` only in a game.
const KEPT_STRICT = ["preference", "folders"];

const ref = (name) => ({ $ref: `#/$defs/${name}` });

function changeKeys(items) {
  const list = (description) => ({ description, title: "a list", type: "array", items });
  return {
    add: list("Items to put at the end of the list."),
    remove: list("Items to take out of the list, one for each that is written here."),
  };
}

/** Lets `{ add: [...], remove: [...] }` stand in place of the list. */
function changeable(list) {
  const type = [...new Set([list.type, "object"].flat())];
  const properties = { ...list.properties, ...changeKeys(list.items) };
  return { ...list, type, properties, additionalProperties: false, minProperties: 1 };
}

/** Makes the game's lists changeable. A list inside a list is left as it is, because a mod has no key to reach it by. */
function withListChanges(game) {
  const { properties, $defs } = game;
  // A map in a value may also be a row that is written in place, with fields of any name. It is checked when it is merged.
  const inner = ref("changeableValue");
  const changes = Object.entries(changeKeys()).map(([key, { description }]) => [key, { description, ...inner }]);
  $defs.changeableValue = { ...$defs.value, properties: Object.fromEntries(changes), additionalProperties: inner };
  $defs.changeableEffects = changeable($defs.effects);
  $defs.row.additionalProperties = ref("changeableValue");
  for (const value of [$defs.variable.properties.start, $defs.field.properties.default]) {
    Object.assign(value, ref("changeableValue"));
  }
  Object.assign($defs.variable.properties, changeKeys(ref("value")));
  for (const block of [properties.opening, properties.guess, ...Object.values($defs)]) {
    if (block !== $defs.effect && block.properties?.do) Object.assign(block.properties.do, ref("changeableEffects"));
  }
  for (const [holder, key] of [
    [properties.enums, "additionalProperties"],
    [properties.bots, "additionalProperties"],
    [$defs.trigger.properties, "after"],
    [$defs.kind.properties, "skip"],
    [$defs.kind.properties, "skip_rows"],
    [$defs.kind.properties, "keep_rows"],
    [properties, "seats"],
  ]) {
    holder[key] = changeable(holder[key]);
  }
  return game;
}

export function modSchemaOf(game) {
  const { $defs, ...root } = withListChanges(structuredClone(game));
  delete root.properties.include;
  const mod = loosen(root, false);
  const replace = {
    description: "Entries to empty before this mod applies, such as data.cards.",
    title: "a list of entries",
    type: "array",
    items: ref("name"),
  };
  const requires = {
    description: "Mods that this one builds on, by name or by path. Each is applied first, once.",
    title: "a list of mods",
    type: "array",
    items: ref("name"),
  };
  return {
    ...mod,
    $comment: "Made from game.schema.json by `npm run schemas`.",
    title: "a mod",
    description: "A file laid over a Rulebook game. Maps merge, null removes, and anything else replaces.",
    properties: { ...mod.properties, requires, replace },
    $defs: Object.fromEntries(
      Object.entries($defs).map(([name, def]) => [name, KEPT_STRICT.includes(name) ? def : loosen(def, true)]),
    ),
  };
}
