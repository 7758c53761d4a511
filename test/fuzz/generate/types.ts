/** The types of generated games, spelled as a game spells them, and plain data of each. */
export const WORDS = ["red", "green", "blue"];

/** Parents come before their heirs. */
export const KINDS = {
  unit: { table: "units", lineage: ["unit"] },
  hero: { table: "units", lineage: ["unit", "hero"] },
  mage: { table: "units", lineage: ["unit", "hero", "mage"] },
  beast: { table: "units", lineage: ["unit", "beast"] },
  square: { table: "squares", lineage: ["square"] },
};

/** The kind of each row, by table and key. */
export const ROWS = {
  units: { Ann: "hero", Bo: "mage", "Cy Dee": "beast", Éa: "hero" },
  squares: { 1: "square", 2: "square", 3: "square" },
};

export const listOf = (type) => `list of ${type}`;
export const itemOf = (type) => (type.startsWith("list of ") ? type.slice("list of ".length) : undefined);
export const mapOf = (type) => `map of colour to ${type}`;
export const entryOf = (type) => /^map of colour to (.*)/.exec(type)?.[1];
export const isKind = (type) => type in KINDS;
export const isA = (kind, ancestor) => KINDS[kind].lineage.includes(ancestor);
export const keysOf = (kind) =>
  Object.entries(ROWS[KINDS[kind].table]).flatMap(([key, own]) => (isA(own, kind) ? [key] : []));

export const SCALARS = ["int", "number", "bool", "text", "dice", "colour", "unit", "hero", "square"];
export const DICE = ["d2", "D3 + 1", "2d2-1", "1d2 - 1d2", "3"];
const TEXTS = ["", "a", "Zinc", "12", "-3", "two words", "é", "😀b"];

export function anyType(dice, nesting = 2) {
  if (nesting > 0 && dice.chance(0.25)) return listOf(anyType(dice, nesting - 1));
  if (nesting > 0 && dice.chance(0.1)) return mapOf(anyType(dice, nesting - 1));
  return dice.chance(0.3) ? "int" : dice.pick(SCALARS);
}

export const anyText = (dice) => dice.pick(TEXTS);

/** What may stand in `data`, `start` or `default`. Numbers keep within any bounds that `boundsOf` gives. */
export function plainValue(dice, type, risk) {
  if (itemOf(type)) return dice.some(dice.chance(risk) ? 0 : 2, 4, () => plainValue(dice, itemOf(type), risk));
  if (entryOf(type)) {
    const words = WORDS.filter(() => entryOf(type) !== "int" || dice.chance(0.7));
    return Object.fromEntries(words.map((word) => [word, plainValue(dice, entryOf(type), risk)]));
  }
  if (type === "dice") return dice.pick(DICE);
  if (isKind(type)) return dice.chance(risk) ? "none" : dice.pick(keysOf(type));
  if (type === "int") return dice.int(-2, 6);
  if (type === "number") return dice.int(-20, 60) / 10;
  if (type === "bool") return dice.chance(0.5);
  return type === "text" ? anyText(dice) : dice.pick(WORDS);
}

export function boundsOf(dice, type) {
  if (entryOf(type)) return boundsOf(dice, entryOf(type));
  if (type !== "int" && type !== "number") return {};
  return { min: dice.maybe(0.3, () => dice.pick([-2, -50])), max: dice.maybe(0.3, () => dice.pick([6, 30, 1000])) };
}

/** What a command can take. */
export function listableType(dice) {
  const type = dice.pick(["int", "int", "bool", "colour", "unit", "hero", "square"]);
  return type === "int" ? { type, min: dice.int(-1, 1), max: dice.int(1, 3) } : { type };
}
