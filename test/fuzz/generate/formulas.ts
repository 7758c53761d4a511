/** Well-typed formulas. To cover a new operator or function, add a row to the table of the type that it gives. */
import { deeper, drawing, isRisky, withNames } from "./scope.js";
import {
  anyText,
  anyType,
  DICE,
  entryOf,
  isKind,
  itemOf,
  KINDS,
  keysOf,
  listOf,
  mapOf,
  plainValue,
  ROWS,
  WORDS,
} from "./types.js";

const rowOf = (table, key) => (table === "squares" ? `squares[${key}]` : `units['${key}']`);

/** Maps and dice have no literal of their own type, so this adds a field that never changes. */
function constant({ dice, constants }, type) {
  const name = dice.name("c");
  constants[name] = { type, default: plainValue(dice, type, 0) };
  return `shelves['only'].${name}`;
}

function literal(scope, type) {
  const { dice } = scope;
  if (itemOf(type)) return `[${dice.some(1, 3, () => literal(scope, itemOf(type))).join(", ")}]`;
  if (entryOf(type) || type === "dice") return constant(scope, type);
  if (isKind(type)) return rowOf(KINDS[type].table, dice.pick(keysOf(type)));
  if (type === "int")
    return isRisky(scope) ? dice.pick(["9007199254740991", "4294967296", "0", "0", "99", "-99"]) : `${dice.int(-3, 7)}`;
  if (type === "number") return dice.pick(["0.5", "1.15", "-2.5", "0.1", "3.0", "0.0"]);
  if (type === "bool") return dice.pick(["true", "false"]);
  // A bare word would be taken for a text wherever no enum is expected.
  return type === "text" ? `'${anyText(dice)}'` : `palette[${dice.int(0, 2)}]`;
}

const usable = (scope, all, type) => all.filter((one) => one.type === type && (scope.mayDraw || !one.draws));

export const argumentsFor = (scope, takes) => takes.map(({ type }) => expected(scope, type)).join(", ");

const use = (scope, { name, takes = [] }) => (takes.length > 0 ? `${name}(${argumentsFor(scope, takes)})` : name);

function named(scope, type) {
  const names = usable(scope, scope.names, type).filter(({ takes }) => scope.depth >= 0 || !takes?.length);
  // The latest names are the innermost, which are the likeliest to be mixed up.
  const one = scope.dice.pick(scope.dice.chance(0.5) ? names.slice(-2) : names);
  return one && use(scope, one);
}

/** An entity that has the members of a kind, unless the risk is taken. */
export function ownerFor(scope, kind) {
  if (isRisky(scope)) return formula(scope, KINDS[kind].lineage[0]);
  return kind === "mage" || kind === "beast" ? literal(scope, kind) : formula(scope, kind);
}

function member(scope, type) {
  const one = scope.dice.pick(usable(scope, scope.members, type));
  return one && `${ownerFor(scope, one.owner)}.${use(scope, one)}`;
}

/** A list with something in it, unless the risk is taken. */
export function filled(scope, type) {
  const list = formula(scope, listOf(type));
  // A table is never left bare, as `[]` on it would take a key.
  return isRisky(scope) && !(list in ROWS) ? list : `(${list} + [${formula({ ...scope, depth: 0 }, type)}])`;
}

/** `x in L`, and the scope inside it. */
export function loopHead(scope) {
  // The few names that come again hide those of the loops around them.
  const name = scope.dice.chance(0.3) ? scope.dice.pick(["i", "j"]) : scope.dice.name("x");
  const type = anyType(scope.dice, 1);
  const list = formula(scope, listOf(type));
  if (scope.dice.chance(0.75)) return [`${name} in ${list}`, withNames(scope, [{ name, type }])];
  const other = scope.dice.name("x");
  const [otherType, source] = scope.dice.pick(PAIRINGS)(scope, list, type);
  const names = [
    { name: other, type: otherType },
    { name, type },
  ];
  return [`${other}, ${name} in ${source}`, withNames(scope, names)];
}

/** Each gives the type of a loop's first name, and a source of pairs whose second items are those of a list. */
const PAIRINGS = [
  (s, list) => ["int", `enumerate(${list}${s.dice.pick(["", ", 1", ", -2"])})`],
  (s, list, _, type = anyType(s.dice, 1)) => [type, `zip(${formula(s, listOf(type))}, ${list})`],
  (s, list, type) => [type, `[[${isRisky(s) ? "k" : "k, k"}] for k in ${list}]`],
];

function comprehension(scope, type) {
  let inner = scope;
  const clauses = scope.dice.some(1, scope.dice.chance(0.2) ? 2 : 1, () => {
    const [head, inside] = loopHead(inner);
    inner = inside;
    return `for ${head}${scope.dice.chance(0.4) ? ` if ${formula(inner, "bool")}` : ""}`;
  });
  return `${formula(inner, type)} ${clauses.join(" ")}`;
}

const items = (scope, type) => (scope.dice.chance(0.6) ? comprehension(scope, type) : formula(scope, listOf(type)));
const numeric = (scope) => formula(scope, scope.dice.pick(["int", "number"]));
const divisor = (scope) =>
  isRisky(scope)
    ? `(${formula(scope, "int")} % 2)`
    : scope.dice.pick(["2", "-3", `(abs(${formula(scope, "int")}) + 1)`]);
const small = (scope) => (isRisky(scope) ? formula(scope, "int") : `${formula(scope, "int")} % 5`);
const draw = (make) => (scope, type) => (scope.mayDraw ? make(scope, type) : undefined);
const chain = (scope, operators, operand) =>
  `(${operand()}${scope.dice.some(1, 3, () => ` ${scope.dice.pick(operators)} ${operand()}`).join("")})`;

function extreme(scope, type) {
  const args = scope.dice.chance(0.5) ? [filled(scope, type)] : scope.dice.some(2, 3, () => formula(scope, type));
  return `${scope.dice.pick(["min", "max"])}(${args.join(", ")})`;
}

function best(scope, type) {
  return `best(${filled(scope, type)}, ${numeric(withNames(scope, [{ name: "it", type }]))})`;
}

const leaders = (scope, type) =>
  `leaders(${formula(scope, type)}, ${numeric(withNames(scope, [{ name: "it", type: itemOf(type) }]))})`;

function insert(scope, write) {
  const type = anyType(scope.dice);
  const formats = ["", "", "", ":<6", ":>4", ":^7", ...(type === "number" || type === "int" ? [":.1f", ":>8.2f"] : [])];
  return `{${write(type)}${scope.dice.pick(formats)}}`;
}

/** The text of a `say`. */
export function message(scope) {
  const inner = drawing(deeper(scope), false);
  return ["Then", ...scope.dice.some(0, 2, () => insert(inner, (type) => formula(inner, type)))].join(" ");
}

function fString(scope) {
  const inside = (type) => {
    const text = formula(scope, type);
    return text.includes('"') ? "1" : text;
  };
  return `f"{{${insert(scope, inside)}-${insert(scope, inside)}"`;
}

/** A variable, a field or an item of one, of a type that `suits`, with the text that names it. */
export function place(scope, suits) {
  const { dice } = scope;
  const within = (one) => [
    one,
    ...(itemOf(one.type) ? within({ ...one, type: itemOf(one.type), steps: [...one.steps, "item"] }) : []),
    ...(entryOf(one.type) ? within({ ...one, type: entryOf(one.type), steps: [...one.steps, "entry"] }) : []),
  ];
  const stored = [...scope.names, ...scope.members].filter(
    ({ isStored, isLet }) => isLet || (isStored && scope.mayStore !== false),
  );
  const one = dice.pick(stored.flatMap((own) => within({ ...own, steps: [] })).filter((own) => suits(own.type, own)));
  if (!one) return undefined;
  let text = one.owner ? `${ownerFor({ ...scope, depth: 1 }, one.owner)}.${one.name}` : one.name;
  const tests = [];
  for (const step of one.steps) {
    if (step === "entry") {
      text += `[${dice.pick([`'${dice.pick(WORDS)}'`, literal(scope, "colour")])}]`;
      continue;
    }
    if (!isRisky(scope)) tests.push(`len(${text}) > 0`);
    text += `[${isRisky(scope) ? small({ ...scope, depth: 1 }) : dice.pick([0, -1])}]`;
  }
  return { ...one, text, tests };
}

function popped(scope, type) {
  const list = place(scope, (own) => own === listOf(type));
  if (!list) return undefined;
  const pop = `${list.text}.pop(${scope.dice.pick(["", "0", "-2"])})`;
  const tests = [...list.tests, `len(${list.text}) > 1`];
  return isRisky(scope) ? pop : `(${pop} if ${tests.join(" and ")} else ${formula(scope, type)})`;
}

function position(scope) {
  const type = anyType(scope.dice, 1);
  const item = literal(scope, type);
  return `(${formula(scope, listOf(type))} + [${isRisky(scope) ? formula(scope, type) : item}]).index(${item})`;
}

function sorted(scope, type) {
  const isOrdered = ["int", "number", "text"].includes(itemOf(type)) && scope.dice.chance(0.5);
  const part = () =>
    formula(
      withNames(scope, [{ name: "it", type: itemOf(type) }]),
      scope.dice.pick(["int", "text", "colour", "list of int"]),
    );
  const key = () => (scope.dice.chance(0.3) ? `[${part()}, ${part()}]` : part());
  return `sorted(${formula(scope, type)}${isOrdered ? "" : `, ${key()}`})`;
}

function slice(scope, type) {
  const end = () => scope.dice.maybe(0.6, () => `${small(scope)} - 2`) ?? "";
  const list = formula(scope, type);
  return list in ROWS ? undefined : `${list}[${end()}:${end()}]`;
}

const ANY = [
  [2, draw(popped)],
  [3, draw((s, type) => (isKind(type) ? `copy(${formula(s, type)})` : undefined))],
  [1, (s, type) => (isKind(type) ? `original(${formula(s, type)})` : undefined)],
  [8, named],
  [5, member],
  [1, (s, type) => `(${formula(s, type)} if ${formula(s, "bool")} else ${formula(s, type)})`],
  [1, (s, type) => `${filled(s, type)}[${isRisky(s) ? small(s) : s.dice.pick([0, -1])}]`],
  [0.5, (s, type) => `first(${isRisky(s) ? comprehension(s, type) : filled(s, type)})`],
  [0.5, best],
  [0.7, (s, type) => (/map.*map/.test(type) ? undefined : `${formula(s, mapOf(type))}[${expected(s, "colour")}]`)],
  [1, draw((s, type) => `choice(${filled(s, type)})`)],
];

const ARITHMETIC = [
  [2, (s, type) => (isRisky(s) ? `(${formula(s, type)} * 3002399751580331)` : undefined)],
  [1, (s, type) => `(-${formula(s, type)})`],
  [1, (s, type) => `abs(${formula(s, type)})`],
  [1, extreme],
  [2, (s, type) => `sum(${items(s, type)})`],
  [5, (s, type) => chain(s, ["+", "+", "-", "*"], () => formula(s, type))],
];

const BY_TYPE = {
  int: [
    ...ARITHMETIC,
    [3, (s) => `(${formula(s, "int")} ${s.dice.pick(["//", "%"])} ${divisor(s)})`],
    [2, (s) => `len(${formula(s, s.dice.chance(0.3) ? "text" : listOf(anyType(s.dice, 1)))})`],
    [2, (s) => `${s.dice.pick(["floor", "ceil", "round", "int"])}(${numeric(s)})`],
    [1, (s) => `int(${formula(s, "bool")})`],
    [1, (s, _, type = anyType(s.dice, 1)) => `${formula(s, listOf(type))}.count(${formula(s, type)})`],
    [1, position],
    [1, (s) => `int(${isRisky(s) ? formula(s, "text") : `str(${formula(s, "int")})`})`],
    [1, (s) => `${formula(s, "square")}.number`],
    [1.5, draw((s) => `roll(${expected(s, "dice")})`)],
    [3, draw((s) => `randint(${small(s)}, ${isRisky(s) ? small(s) : 6})`)],
  ],
  number: [
    ...ARITHMETIC,
    [3, (s) => `(${numeric(s)} / ${divisor(s)})`],
    [2, (s) => `(${formula(s, "int")} ${s.dice.pick(["+", "-", "*"])} ${formula(s, "number")})`],
  ],
  bool: [
    [2, (s) => `(not ${formula(s, "bool")})`],
    [4, (s) => chain(s, ["and", "or"], () => formula(s, "bool"))],
    [5, (s) => `(${numeric(s)} ${s.dice.pick(["<", "<=", ">", ">=", "==", "!="])} ${numeric(s)})`],
    [2, (s) => chain(s, ["<", "<=", ">", ">=", "==", "!="], () => numeric(s))],
    [1, (s) => `(${formula(s, "text")} ${s.dice.pick(["<", ">=", "in", "not in"])} ${formula(s, "text")})`],
    [3, (s, _, type = anyType(s.dice)) => chain(s, ["==", "!="], () => formula(s, type))],
    [
      3,
      (s, _, type = anyType(s.dice, 1)) =>
        `(${formula(s, type)} ${s.dice.pick(["in", "not in"])} ${formula(s, listOf(type))})`,
    ],
    [1, (s) => `(${formula(s, s.dice.pick(["unit", "square"]))} ${s.dice.pick(["is", "is not"])} none)`],
    [1, (s) => `(${formula(s, "colour")} ${s.dice.pick(["== 'red'", "in ['green', 'BLUE']"])})`],
    [1, (s) => `(${formula(s, "unit")}.kind ${s.dice.pick(["== 'hero'", "in ['mage', 'beast']"])})`],
    [2, (s) => `${s.dice.pick(["any", "all"])}(${items(s, "bool")})`],
    [3, draw((s) => `chance(${isRisky(s) ? `${numeric(s)} / 2` : "0.5"})`)],
  ],
  text: [
    [2, (s) => chain(s, ["+"], () => formula(s, "text"))],
    [2, (s) => `str(${formula(s, anyType(s.dice))})`],
    [1, (s) => `${formula(s, "unit")}.name`],
    [2, fString],
    [1, (s) => `${formula(s, "text")}.join(${items(s, anyType(s.dice, 1))})`],
    [1, (s) => `(${formula(s, "text")} * (${formula(s, "int")} % 4 - 1))`],
    [1, extreme],
  ],
  unit: [
    [1, (s) => `units[${isRisky(s) ? `str(${formula(s, "text")})` : `${formula(s, "unit")}.name`}]`],
    [1, (s) => formula(s, "hero")],
  ],
  square: [[3, (s) => `squares[${isRisky(s) ? `${small(s)} + 0` : `${formula(s, "int")} % 3 + 1`}]`]],
  "list of int": [
    [2, (s) => `range(${small(s)})`],
    [2, (s) => `range(${small(s)}, ${small(s)})`],
    [2, (s) => `range(${small(s)}, ${small(s)}, ${divisor(s)})`],
    // Long enough to be paid for as work.
    [0.5, (s) => `range(${s.dice.int(30, 70)})`],
  ],
  "list of colour": [[4, () => "colour"]],
  "list of unit": [[4, () => "units"]],
  "list of square": [[4, () => "squares"]],
};

const LIST = [
  [1, slice],
  [1, sorted],
  [0.5, leaders],
  [1, (s, type) => `reversed(${formula(s, type)})`],
  [1, (s, type) => `(${formula(s, type)} * ${s.dice.pick([-1, 1, 2, 2])})[:6]`],
  [3, (s, type) => `[${s.dice.some(1, 3, () => formula(s, itemOf(type))).join(", ")}]`],
  [3, (s, type) => `[${comprehension(s, itemOf(type))}]`],
  [2, (s, type) => chain(s, ["+"], () => formula(s, type))],
  [2, draw((s, type) => `shuffled(${formula(s, type)})`)],
];

/** A formula of this type, which can stand as any operand. */
export function formula(scope, type) {
  const { dice, depth } = scope;
  const inner = deeper(scope);
  if (depth <= 0 || dice.chance(0.15)) return (dice.chance(0.75) && named(inner, type)) || literal(scope, type);
  const forms = [...ANY, ...(BY_TYPE[type] ?? []), ...(itemOf(type) ? LIST : [])];
  return dice.weighted(forms.map(([weight, make]) => [weight, () => make(inner, type)]));
}

/** A formula for a place whose type is known, where more may stand: `[]`, `none`, a word, a wider kind. */
export function expected(scope, type) {
  const { dice } = scope;
  if (itemOf(type) && isRisky(scope)) return "[]";
  if (type === "hero" && isRisky(scope)) return `best(units, len(it.name) * ${formula(deeper(scope), "int")})`;
  if (isKind(type) && isRisky(scope)) return dice.chance(0.3) ? "none" : formula(scope, KINDS[type].lineage[0]);
  if (type === "dice" && dice.chance(0.3)) return `'${dice.pick(DICE)}'`;
  if (type === mapOf("int") && dice.chance(0.3)) return dice.pick(["''", "'red 2, blue 1'"]);
  if (type === "colour" && dice.chance(0.3)) return `'${dice.pick(WORDS)}'`;
  return formula(scope, type === "number" && dice.chance(0.2) ? "int" : type);
}
