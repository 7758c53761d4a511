// A mod has a game file's sections, but may leave any key out, and may write null to remove one.

function loosen(schema, removable) {
  const { required: _required, ...result } = schema;
  if (schema.properties) {
    const entries = Object.entries(schema.properties);
    result.properties = Object.fromEntries(entries.map(([key, value]) => [key, loosen(value, true)]));
  }
  if (typeof schema.additionalProperties === "object") {
    result.additionalProperties = loosen(schema.additionalProperties, true);
  }
  if (removable && schema.type) result.type = [schema.type, "null"].flat();
  return result;
}

// These stand only in lists, which a mod replaces whole.
const WHOLE = ["preference"];

export function modSchemaOf(game) {
  const { $defs, ...root } = game;
  const mod = loosen(root, false);
  const replace = {
    description: "Entries to empty before this mod applies, such as data.cards.",
    title: "a list of entries",
    type: "array",
    items: { $ref: "#/$defs/name" },
  };
  return {
    ...mod,
    $comment: "Made from game.schema.json by `npm run schemas`.",
    title: "a mod",
    description: "A file laid over a Rulebook game. Maps merge, null removes, and anything else replaces.",
    properties: { ...mod.properties, replace },
    $defs: Object.fromEntries(
      Object.entries($defs).map(([name, def]) => [name, WHOLE.includes(name) ? def : loosen(def, true)]),
    ),
  };
}
