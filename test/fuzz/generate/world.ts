/** What a generated game is made of: kinds and their rows, variables and rules. Each adds its names to the scope. */
import { expected } from "./formulas.js";
import { drawing, parametersOf, withNames } from "./scope.js";
import { anyType, boundsOf, isA, KINDS, listOf, plainValue, ROWS, WORDS } from "./types.js";

const isBounded = ({ min, max }) => min !== undefined || max !== undefined;

export function takesOf({ dice, risk }) {
  const takes = dice.named("p", 0, 2, () => {
    const type = anyType(dice);
    return { type, ...(type === "int" && dice.chance(3 * risk) ? { min: 0, max: 4 } : {}) };
  });
  return Object.keys(takes).length > 0 ? takes : undefined;
}

/** Inside a kind, its members go by their bare names. */
function within(scope, kind) {
  const own = scope.members.filter(({ owner }) => isA(kind, owner));
  return withNames(scope, [{ name: "self", type: kind }, ...own]);
}

function fieldsOf(scope, owner) {
  const { dice, risk } = scope;
  return dice.named("f", 1, 3, (name) => {
    const type = anyType(dice);
    const bounds = boundsOf(dice, type);
    scope.members.push({ name, type, owner, isStored: dice.chance(0.7), isBounded: isBounded(bounds) });
    return { type, ...bounds, default: plainValue(dice, type, risk) };
  });
}

/** A fault here would stop the game from loading, so no risk is taken. */
function addSets(scope, owner, kind) {
  kind.sets = scope.dice.named("s", 0, 1, (name) => {
    const type = anyType(scope.dice);
    const members =
      scope.risk > 0 ? scope.members.filter((one) => !/unit|hero|square|list/.test(one.type)) : scope.members;
    const value = expected(within({ ...scope, members, risk: 0, depth: 2 }, owner), type);
    kind.fields[name] = { type };
    scope.members.push({ name, type, owner, isStored: true });
    return value;
  });
}

function rowsOf({ dice, risk }, kinds, table) {
  const rows = Object.entries(ROWS[table]).map(([key, kind]) => {
    const fields = KINDS[kind].lineage.flatMap((one) => Object.entries(kinds[one].fields));
    const given = fields.filter(([, field]) => "default" in field && dice.chance(0.6));
    return [
      key,
      { kind, ...Object.fromEntries(given.map(([name, { type }]) => [name, plainValue(dice, type, risk)])) },
    ];
  });
  return Object.fromEntries(rows);
}

export function tables(scope) {
  const kinds = {};
  for (const [name, { table, lineage }] of Object.entries(KINDS)) {
    const place = lineage.length > 1 ? { extends: lineage.at(-2) } : { table };
    kinds[name] = { ...place, fields: fieldsOf(scope, name), rules: {} };
  }
  kinds.square.numbered = true;
  kinds.unit.abstract = scope.dice.chance(0.5);
  for (const [name, kind] of Object.entries(kinds)) addSets(scope, name, kind);
  const data = Object.fromEntries(Object.keys(ROWS).map((table) => [table, rowsOf(scope, kinds, table)]));
  return { enums: { colour: WORDS }, kinds, data };
}

export function variables(scope) {
  const { dice, risk } = scope;
  const types = [
    "int",
    "number",
    "bool",
    "hero",
    listOf("int"),
    listOf(anyType(dice, 1)),
    ...dice.some(2, 4, () => anyType(dice)),
  ];
  const entries = types.map((type) => {
    const [name, bounds] = [dice.name("v"), boundsOf(dice, type)];
    scope.names.push({ name, type, isStored: dice.chance(0.85), isBounded: isBounded(bounds) });
    return [name, { type, ...bounds, start: plainValue(dice, type, risk) }];
  });
  return Object.fromEntries(entries);
}

/** Adds a rule to the game, or to a kind, where some heirs replace it. */
export function addRule(scope, game) {
  const { dice } = scope;
  const [name, type, takes, draws] = [dice.name("r"), anyType(dice), takesOf(scope), dice.chance(0.15)];
  const value = (outer) => expected(withNames(drawing(outer, draws), parametersOf(takes)), type);
  const entry = { name, type, takes: parametersOf(takes), draws };
  if (dice.chance(0.5)) {
    game.rules[name] = { takes, type, value: value(scope) };
    scope.names.push(entry);
    return;
  }
  const owner = dice.pick(["unit", "unit", "hero", "square"]);
  game.kinds[owner].rules[name] = { takes, type, value: value(within(scope, owner)) };
  const heirs = Object.keys(KINDS).filter((kind) => kind !== owner && isA(kind, owner) && dice.chance(0.6));
  for (const heir of heirs) game.kinds[heir].rules[name] = { value: value(within(scope, heir)) };
  scope.members.push({ ...entry, owner });
}
