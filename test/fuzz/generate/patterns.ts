/**
 * Games that are dense in what the optimiser rewrites. Each action works out one formula or loop, whose parts often
 * fault, and in different ways, so that a skipped or a reordered fault shows.
 */
import { Dice } from "./dice.js";

const deeper = (scope, ...names) => ({ ...scope, depth: scope.depth - 1, names: [...scope.names, ...names] });
const oneOf = (scope, forms) => scope.dice.pick(forms)(deeper(scope));

function call(scope, type) {
  const rule = scope.dice.pick(scope.rules.filter((one) => one.type === type));
  if (!rule) return type === "int" ? "size" : "row";
  return rule.takes ? `${rule.name}(${int(scope)}, ${int(scope)})` : rule.name;
}

/** `for x in L if C`, once or twice, after an item that `make` gives. */
function comprehension(scope, make) {
  let inner = scope;
  const clauses = scope.dice.some(1, scope.dice.pick([1, 1, 2]), () => {
    const name = scope.dice.name("v");
    const isPairs = scope.dice.chance(0.2);
    const source = isPairs ? pairs(inner) : ints(inner);
    inner = { ...inner, names: [...inner.names, ...(isPairs ? [`${name}[0]`, `${name}[1]`] : [name, name])] };
    return `for ${name} in ${source}${scope.dice.chance(0.5) ? ` if ${bool(deeper(inner))}` : ""}`;
  });
  return `${make(deeper(inner))} ${clauses.join(" ")}`;
}

const pair = (scope) => `[${int(scope)}, ${int(scope)}]`;
const built = (scope) => (scope.dice.chance(0.6) ? `[${comprehension(scope, int)}]` : call(scope, "list"));

function int(scope) {
  if (scope.depth <= 0) return scope.dice.pick([...scope.names, ...scope.names.slice(-2), "0", "2", "-1", "size", "n"]);
  return oneOf(scope, [
    (s) => `(${int(s)} ${s.dice.pick(["+", "-", "*", "//", "%"])} ${int(s)})`,
    (s) => `${s.dice.pick(["row", "[4, 5, 6]", "huge"])}[${int(s)}]`,
    (s) => `(${int(s)} if ${bool(s)} else ${int(s)})`,
    (s) => `${s.dice.pick(["len", "sum", "min", "max", "first"])}(${ints(s)})`,
    (s) => `${s.dice.pick(["sum", "first"])}(${comprehension(s, int)})`,
    (s) => `len(${pairs(s)})`,
    (s) => `${built(s)}.count(${int(s)})`,
    (s) => call(s, "int"),
    (s) => call(s, "int"),
  ]);
}

function bool(scope) {
  const comparison = (s) => `${int(s)} ${s.dice.pick(["<", "==", "!=", ">="])} ${int(s)}`;
  if (scope.depth <= 0) return comparison(scope);
  return oneOf(scope, [
    comparison,
    (s) => `${int(s)} <= ${int(s)} < ${int(s)}`,
    (s) => `(${bool(s)} ${s.dice.pick(["and", "or"])} ${bool(s)})`,
    (s) => `len(${built(s)}) ${s.dice.pick(["> 0", "== 0", "!= 0", ">= 1", "< 1", "<= 0", "> 1"])}`,
    (s) => `${s.dice.pick(["any", "all"])}([${comprehension(s, bool)}])`,
    (s) => `${int(s)} ${s.dice.pick(["in", "not in"])} ${built(s)}`,
    (s) => `${int(s)} ${s.dice.pick(["in", "not in"])} range(${s.dice.pick(["", `${int(s)} % 3, `])}${int(s)} % 5)`,
    (s) => `${int(s)} <= ${int(s)} in ${s.dice.pick([built(s), "range(sum(row) % 5)"])}`,
    (s) => `${pair(s)} in ${pairs(s)}`,
    (s) => `${s.dice.pick(["fixed", "result", ints(s)])} ${s.dice.pick(["==", "!="])} []`,
  ]);
}

function ints(scope) {
  const plain = (s) =>
    s.dice.pick(["row", "fixed", "range(size)", "[-1, 0, 1]", `[${int(s)}]`, `range(${int(s)} % 5)`]);
  if (scope.depth <= 0) return plain(scope);
  return oneOf(scope, [plain, built, built, (s) => `${ints(s)}[${int(s)}:${s.dice.pick(["", int(s)])}]`]);
}

function pairs(scope) {
  const plain = (s) => s.dice.pick(["seen", "[[0, 1], [-1, 2]]", "[[0, 1], [2]]"]);
  return scope.depth <= 0 ? plain(scope) : oneOf(scope, [plain, (s) => `[${comprehension(s, pair)}]`]);
}

const EFFECTS = [
  (s) => [`result = [${int(s)}]`],
  (s) => {
    const reach = `first(${comprehension(deeper(s, "d[0]", "d[1]"), int)})`;
    return [`result = [${int(deeper(s, "d[1]", "k"))} for d in [[0, 1], [-1, 2], [1, 0]] for k in [${reach}]]`];
  },
  (s) => [`result = [int(${bool(s)})]`],
  (s) => [`result = [x * k + ${s.dice.pick(["1", "6 // (x - 1)"])} for k in range(x)]`, "result.append(1)"],
  (s) => [{ say: `{reversed(row[${int(s)}:])} {${ints(s)}}` }],
  (s) => [`result = ${ints(s)}`, "result.append(1)"],
  (s) => [{ for: "c in [[x + d, n] for d in [1, 2]]", if: bool(deeper(s, "c[0]")), do: ["seen.append(c)"] }],
  (s) => [
    {
      for: `i in range(${s.dice.pick(["6", "x, 5", "5, 0, -1"])})`,
      if: `i ${s.dice.pick(["<", "<=", ">"])} ${s.dice.pick(["len(row)", "2 * i - 3", int(deeper(s))])}`,
      do: ["row.append(i)"],
    },
  ],
];

export function generatePatterns(seed) {
  const dice = new Dice(`${seed}:patterns`);
  const scope = { dice, depth: 3, names: [], rules: [] };
  const rules = dice.named("r", 6, 6, (name) => {
    const takes = dice.maybe(0.6, () => ({ a: { type: "int" }, b: { type: "int" } }));
    const inner = { ...scope, depth: 2, names: takes ? ["a", "b"] : [] };
    const type = dice.pick(["int", "list"]);
    const value =
      type === "int" ? int(inner) : dice.pick([`[${comprehension(inner, int)}]`, `row[${int(deeper(inner))}:]`]);
    scope.rules.push({ name, type, takes });
    return { takes, value };
  });
  const actions = dice.named("act", 20, 20, () => ({
    takes: { x: { type: "int", ...dice.pick([{ min: -1, max: 2 }, { from: "range(-1, size)" }]) } },
    do: dice.pick(EFFECTS)({ ...scope, depth: dice.int(2, 4), names: ["x"] }),
  }));
  const list = { type: "list of int" };
  const seen = { type: "list of list of int" };
  const state = { size: 3, n: 0, fixed: [2, 0], row: list, huge: list, result: list, seen };
  const start = [
    "n = 1",
    "row = [2, 0, 1, 3]",
    "huge = [9007199254740991, 1, 9007199254740990]",
    "seen = [[0, 1], [2, 2]]",
  ];
  return JSON.stringify({ format: 1, title: "Patterns", state, rules, opening: { do: start }, actions }, null, 1);
}
