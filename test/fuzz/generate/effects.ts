/** Lists of effects. To cover a new effect, add a row to `EFFECTS`. */
import { argumentsFor, expected, formula, loopHead, message, ownerFor } from "./formulas.js";
import { deeper, isRisky, withNames } from "./scope.js";
import { anyType, itemOf } from "./types.js";

/** What a generated game says when it finds a law of the format broken, in a way that all modes could share. */
export const IMPOSSIBLE = "Impossible";

/** A variable or a field of a type that `suits`, with the text that names it. */
function target(scope, suits) {
  const all = scope.mayChange ? [...scope.names, ...scope.members] : [];
  const one = scope.dice.pick(all.filter(({ isStored, type }) => isStored && suits(type)));
  if (!one) return undefined;
  const owner = one.owner && ownerFor({ ...scope, depth: 1 }, one.owner);
  return { ...one, text: owner ? `${owner}.${one.name}` : one.name };
}

const changing = (suits, make) => (scope) => {
  const place = target(scope, suits);
  return place && make(scope, place);
};

function assignment(scope, { text, type, isBounded }) {
  const value = expected(scope, type);
  return [`${text} = ${isBounded && !isRisky(scope) ? `max(-2, min(6, ${value}))` : value}`];
}

function update(scope, { text, type }) {
  const operators = { int: ["+=", "-=", "*=", "//="], number: ["+=", "-=", "*="] }[type] ?? ["+="];
  const operator = scope.dice.pick(operators);
  return [`${text} ${operator} ${operator === "//=" && !isRisky(scope) ? 2 : formula(deeper(scope), type)}`];
}

function removal(scope, { text, type }) {
  if (isRisky(scope)) return [`${text}.remove(${expected(scope, itemOf(type))})`];
  return [{ if: `len(${text}) > 0`, do: [`${text}.remove(${text}[${scope.dice.pick([0, -1])}])`] }];
}

function call(scope) {
  const routine = scope.mayChange ? scope.dice.pick(scope.routines) : undefined;
  return routine && [`${routine.name}(${argumentsFor(deeper(scope), routine.takes)})`];
}

/** A `let` map, and the scope after it. */
export function lets(scope, least, most) {
  let after = scope;
  const map = scope.dice.named("n", least, most, (name) => {
    const type = anyType(scope.dice);
    const value = formula(after, type);
    after = withNames(after, [{ name, type }]);
    return value;
  });
  return [Object.keys(map).length > 0 ? map : undefined, after];
}

/** The `do` and `say` of any block. */
export function body(scope) {
  return { do: effects(scope), say: scope.dice.maybe(0.5, () => message(scope)) };
}

const inside = (scope) => ({ ...scope, nesting: (scope.nesting ?? 0) + 1 });
const nesting = (make) => (scope) => (scope.nesting >= 2 ? undefined : make(inside(scope)));

function naming(scope) {
  const [map, after] = lets(scope, 1, 2);
  return [{ let: map }, ...effects(after), { say: `Named {${Object.keys(map)[0]}}` }];
}

function branch(scope) {
  return [{ if: formula(scope, "bool"), ...body(scope), else: scope.dice.maybe(0.5, () => effects(scope)) }];
}

function loop(scope) {
  const [head, inner] = loopHead(deeper(scope));
  const filter = scope.dice.maybe(0.4, () => formula(inner, "bool"));
  const turn = body({ ...inner, depth: 2 });
  return [{ for: head, if: filter, ...turn, empty: scope.dice.maybe(0.4, () => effects(scope)) }];
}

/** Changes a list while something else holds it, which shows whether it was copied. */
function aliasing(scope, { text, type }) {
  const name = scope.dice.name("n");
  const change = `${text}.append(${expected(deeper(scope), itemOf(type))})`;
  if (scope.dice.chance(0.5)) {
    const length = scope.dice.name("n");
    return [
      { let: { [name]: text, [length]: `len(${name})` } },
      change,
      { if: `len(${name}) != ${length}`, say: IMPOSSIBLE },
    ];
  }
  return [{ for: `${name} in ${text}`, if: `len(${text}) < 9`, do: [change], say: `Saw {${name}}` }];
}

const EFFECTS = [
  [6, changing(() => true, assignment)],
  [3, changing((type) => ["int", "number", "text"].includes(type) || itemOf(type), update)],
  [2, changing(itemOf, (s, { text, type }) => [`${text}.append(${expected(s, itemOf(type))})`])],
  [1, changing(itemOf, removal)],
  [1, changing(itemOf, aliasing)],
  [2, call],
  [1, (s) => [{ say: message(s) }]],
  [1, nesting(naming)],
  [1.5, nesting(branch)],
  [1.5, nesting(loop)],
];

export function effects(scope) {
  const one = () => scope.dice.weighted(EFFECTS.map(([weight, make]) => [weight, () => make(scope)]));
  return scope.dice.some(1, 2, one).flat();
}
