/** Lists of effects. To cover a new effect, add a row to `EFFECTS`. */
import { argumentsFor, expected, formula, loopHead, message, place } from "./formulas.js";
import { deeper, isRisky, withNames } from "./scope.js";
import { anyType, entryOf, itemOf, listOf } from "./types.js";

/** What a generated game says when it finds a law of the format broken, in a way that all modes could share. */
export const IMPOSSIBLE = "Impossible";

const changing = (suits, make) => (scope) => {
  const target = place({ ...scope, mayStore: scope.mayChange }, suits);
  if (!target) return undefined;
  return target.tests.length > 0 ? [{ if: target.tests.join(" and "), do: make(scope, target) }] : make(scope, target);
};

function assignment(scope, { text, type, isBounded }) {
  const value = expected(scope, type);
  return [`${text} = ${isBounded && !entryOf(type) && !isRisky(scope) ? `max(-2, min(6, ${value}))` : value}`];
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

/** The routine `echo` queues itself, with a number that falls to 0. */
function queued(scope) {
  if (!scope.mayChange || scope.routines.length === 0) return undefined;
  if (scope.dice.chance(0.3)) return [{ later: `echo(${formula(deeper(scope), "int")} % 3)` }];
  return [{ later: call(scope)[0] }];
}

/** A `let` map, and the scope after it. */
export function lets(scope, least, most) {
  let after = scope;
  const map = scope.dice.named("n", least, most, (name) => {
    const type = anyType(scope.dice);
    const value = formula(after, type);
    // The value of a number may be an int, and that of an entity may be of a narrower kind, which the name would then keep.
    after = withNames(after, [{ name, type, isLet: !/number|unit|hero/.test(type) }]);
    return value;
  });
  return [Object.keys(map).length > 0 ? map : undefined, after];
}

/** A seat, or a list of them. */
export function audience(scope) {
  const { dice, seat } = scope;
  const one = () => {
    const value = formula({ ...scope, mayDraw: false, depth: 1 }, seat);
    return seat === "unit" && !isRisky(scope) ? `original(${value})` : value;
  };
  return dice.chance(0.5) ? one() : `[${dice.some(1, 3, one).join(", ")}]`;
}

/** The `do` and `say` of any block. */
export function body(scope) {
  const say = scope.dice.maybe(0.5, () => message(scope));
  return { do: effects(scope), say, to: say && scope.seat && scope.dice.maybe(0.3, () => audience(scope)) };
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

/** A `while` that counts its turns, in a name that no other effect knows. */
function repetition(scope) {
  const turns = scope.dice.name("n");
  const turn = body(scope);
  return [
    { let: { [turns]: "0" } },
    { while: `${turns} < 3 and ${formula(scope, "bool")}`, ...turn, do: [...turn.do, `${turns} += 1`] },
  ];
}

/** Changes a `let` name's list, which must leave the list that it was taken from as it was. */
function scratch(scope) {
  const type = anyType(scope.dice, 1);
  const [from, text, mine] = [0, 1, 2].map(() => scope.dice.name("n"));
  return [
    { let: { [from]: `[${formula(deeper(scope), listOf(type))}]`, [text]: `str(${from})` } },
    { let: { [mine]: scope.dice.pick([from, `${from}[:1]`, `[${from}[0]]`]) } },
    `${mine}[0].extend(${from}[0])`,
    `${mine}.append(${mine}.pop())`,
    { if: `str(${from}) != ${text}`, say: IMPOSSIBLE },
  ];
}

/** Changes a list while something else holds it, which shows whether it was copied. */
function aliasing(scope, { text, type }) {
  const name = scope.dice.name("n");
  const change = `${text}.append(${expected(deeper(scope), itemOf(type))})`;
  const held = scope.dice.pick([text, text, `first(${text} for k in [0])`, `[${text}][0]`]);
  if (scope.dice.chance(0.5)) {
    const length = scope.dice.name("n");
    return [
      { let: { [name]: held, [length]: `len(${name})` } },
      change,
      { if: `len(${name}) != ${length}`, say: IMPOSSIBLE },
    ];
  }
  return [{ for: `${name} in ${held}`, if: `len(${text}) < 9`, do: [change], say: `Saw {${name}}` }];
}

const EFFECTS = [
  [6, changing(() => true, assignment)],
  [3, changing((type) => ["int", "number", "text"].includes(type) || itemOf(type), update)],
  [2, changing(itemOf, (s, { text, type }) => [`${text}.append(${expected(s, itemOf(type))})`])],
  [1, changing(itemOf, removal)],
  [1, changing(itemOf, aliasing)],
  [
    1,
    changing(itemOf, (s, { text, type }) => [
      `${text}.insert(${formula(deeper(s), "int")}, ${expected(s, itemOf(type))})`,
    ]),
  ],
  [
    1,
    changing(itemOf, (s, { text, type }) => [{ if: `len(${text}) < 9`, do: [`${text}.extend(${expected(s, type)})`] }]),
  ],
  [0.3, changing(itemOf, (_, { text }) => [`${text}.clear()`])],
  [0.5, changing(itemOf, (_, { text }) => [{ if: `len(${text}) > 1`, do: [`${text}.pop()`] }])],
  // Otherwise a wrong kind, or a value out of bounds, is too rare.
  [2, (s) => (isRisky(s) ? changing((type, { isBounded }) => type === "hero" || isBounded, assignment)(s) : undefined)],
  [2, call],
  [1.5, queued],
  [0.5, scratch],
  [1, nesting(repetition)],
  [1, (s) => [{ say: message(s) }]],
  [1, nesting(naming)],
  [1.5, nesting(branch)],
  [1.5, nesting(loop)],
];

export function effects(scope) {
  const one = () => scope.dice.weighted(EFFECTS.map(([weight, make]) => [weight, () => make(scope)]));
  return scope.dice.some(1, 2, one).flat();
}
