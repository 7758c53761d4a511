/** Whole valid games, from a seed. They make no sense, but use all of the format, and fault now and then. */
import { stringify } from "yaml";
import { Dice } from "./dice.js";
import { audience, body, effects, lets } from "./effects.js";
import { filled, formula, message } from "./formulas.js";
import { drawing, emptyScope, parametersOf, withNames } from "./scope.js";
import { isKind, listableType, listOf, SCALARS, WORDS } from "./types.js";
import { addRule, tables, takesOf, variables } from "./world.js";

const acting = (scope) => ({ ...scope, mayDraw: true, mayChange: true });

function listableTakes({ dice }) {
  return dice.maybe(0.7, () => dice.named("p", 1, 2, () => listableType(dice)));
}

/** Arguments whose choices depend on the state, and on the arguments before them. */
function liveTakes(scope) {
  const { dice } = scope;
  let inner = { ...scope, depth: 2 };
  const argument = (name, isList) => {
    const item = dice.pick(SCALARS);
    const from = `${filled(inner, item)}[-4:]`;
    const counts = { at_least: dice.maybe(0.3, () => dice.int(0, 1)), at_most: dice.maybe(0.5, () => "clock % 3 + 1") };
    const test = isKind(item) ? dice.maybe(scope.risk > 0 ? 0.4 : 0, () => formula(inner, "bool")) : undefined;
    const say = dice.maybe(0.3, () => message(inner));
    const made = isList ? { type: listOf(item), from, say, ...counts } : { type: item, from, say, if: test };
    inner = withNames(inner, [{ name, type: made.type }]);
    return made;
  };
  const first = dice.named("p", 0, 1, (name) => argument(name, false));
  return { ...first, ...dice.named("p", 1, 1, (name) => argument(name, dice.chance(0.5))) };
}

/** An action's or a routine's own part, and the triggers that follow it. */
function block(scope, game, name, takes) {
  const { dice } = scope;
  const [names, inner] = lets(withNames(acting(scope), parametersOf(takes)), 0, 2);
  const outcomes = dice.maybe(0.5, () => ({
    ...dice.named("o", 1, 2, () => ({ if: formula(inner, "bool"), ...body(inner) })),
    [dice.name("o")]: body(inner),
  }));
  const after = () => (outcomes && dice.chance(0.6) ? `${name}.${dice.pick(Object.keys(outcomes))}` : name);
  const trigger = () => ({ after: after(), if: dice.maybe(0.5, () => formula(inner, "bool")), ...body(inner) });
  Object.assign(game.triggers, dice.named("t", 0, 1, trigger));
  return { takes, let: names, ...body(inner), outcomes };
}

function routine(scope, game, name) {
  const takes = takesOf(scope);
  const made = block(scope, game, name, takes);
  scope.routines.push({ name, takes: parametersOf(takes) });
  return made;
}

/** Often a loop whose answer differs from move to move and from turn to turn, which shows one that is kept too long. */
function testOfMove(scope, takes) {
  const parameter = scope.dice.maybe(0.5, () => scope.dice.pick(parametersOf(takes)));
  if (!parameter) return formula(scope, "bool");
  const other = formula({ ...scope, names: [], depth: 0 }, parameter.type);
  return `any((k == ${parameter.name}) == any(n == clock % 2 for n in [0]) for k in [${other}])`;
}

const withMover = (scope) => (scope.seat ? withNames(scope, [{ name: "mover", type: scope.seat }]) : scope);

function action(outer, game, name, isAlwaysLegal) {
  const scope = withMover(outer);
  const takes = scope.dice.chance(0.4) ? liveTakes(scope) : listableTakes(scope);
  const inner = withNames(scope, parametersOf(takes));
  const refusal = () => ({ if: testOfMove(inner, takes), say: message(inner) });
  const refuse = scope.dice.maybe(isAlwaysLegal ? 0 : 0.8, () => scope.dice.named("no", 1, 2, refusal));
  const made = block(scope, game, name, takes);
  return {
    refuse,
    // The effects may put an argument anywhere, which a secret action must not.
    secret: scope.seat && scope.dice.maybe(Object.keys(takes ?? {}).length > 0 ? 0 : 0.5, () => true),
    ...made,
    let: { ...made.let, common: formula(drawing(inner), "int") },
    do: ["clock += 1", ...made.do],
  };
}

/** It catches up with the clock, and so stops. */
function automaticAction(scope, game, name) {
  const made = block(scope, game, name);
  return { auto: `chimes < clock // 2 and ${formula(scope, "bool")}`, ...made, do: ["chimes += 1", ...made.do] };
}

function view(scope) {
  const takes = listableTakes(scope);
  const [names, inner] = lets(withNames(scope, parametersOf(takes)), 0, 1);
  return { takes, let: names, ...body(inner) };
}

function ending(scope) {
  const { dice } = scope;
  return {
    if: `clock > ${dice.int(3, 12)} and ${formula(scope, "bool")}`,
    winner: dice.maybe(0.7, () => formula(scope, dice.pick(["unit", "text", "colour", "square"]))),
    ...body(acting(scope)),
  };
}

function preference(scope, actions) {
  const [name, { takes }] = scope.dice.pick(Object.entries(actions));
  const inner = drawing(withNames(withMover(scope), parametersOf(takes)), false);
  const part = (type) =>
    scope.dice.maybe(0.6, () => `${formula(inner, type)}${scope.dice.pick(["", " + randint(0, 2)"])}`);
  return {
    action: name,
    if: scope.dice.maybe(0.6, () => testOfMove(inner, takes)),
    best: part(scope.dice.pick(["int", "number"])),
  };
}

/** Whose turn it is, what is worth having, and some secrets. */
function addSeats(scope, game) {
  const { dice, seat } = scope;
  game.turn = seat === "unit" ? "best(units, (len(it.name) + clock) % 3)" : "palette[clock % 3]";
  const asked = game.turn;
  const everyone = seat === "unit" ? "[u for u in units]" : "palette";
  if (dice.chance(0.4)) game.turn = `[${asked}] if clock % 3 == 2 else reversed(${everyone})[:3]`;
  game.seats = dice.maybe(0.3, () => `reversed(${everyone})`);
  game.score = dice.maybe(0.5, () => formula(withNames(scope, [{ name: "it", type: seat }]), "number"));
  const fields = Object.values(game.kinds).flatMap((kind) => Object.values(kind.fields));
  for (const stored of [...Object.values(game.state), ...fields]) {
    if (stored.type) stored.seen_by = dice.maybe(0.2, () => dice.pick(["none", asked, audience(scope)]));
  }
  const secrets = scope.names.filter(({ name }) => game.state[name]?.seen_by);
  const hiding = { ...acting(scope), names: secrets, members: [], depth: 1 };
  game.guess = { do: effects(dice.chance(0.8) ? hiding : acting(scope)) };
}

/** The game's sections, as data. */
export function generateSections(seed) {
  const dice = new Dice(seed);
  const scope = emptyScope(dice, dice.pick([0, 0.01, 0.02, 0.06]));
  const game = { format: 1, title: "Generated", ...tables(scope), rules: {}, triggers: {} };
  game.rules.palette = { type: "list of colour", value: `['${WORDS.join("', '")}']` };
  game.state = { clock: 0, chimes: 0, ...variables(scope) };
  scope.names.push({ name: "clock", type: "int" });
  dice.some(3, 7, () => addRule(scope, game));
  scope.seat = dice.pick([undefined, "unit", "colour"]);
  if (scope.seat) addSeats(scope, game);
  game.messages = dice.maybe(0.3, () => ({ [dice.pick(["unknown_command", "bad_argument"])]: message(scope) }));
  game.routines = dice.named("do", 0, 2, (name) => routine(scope, game, name));
  game.routines.echo = { takes: { n: "int" }, say: "Echo {n}", do: [{ if: "n > 0", do: [{ later: "echo(n - 1)" }] }] };
  const chosen = {
    ...dice.named("act", 1, 1, (name) => action(scope, game, name, true)),
    ...dice.named("act", 1, 1, (name) => action(scope, game, name, false)),
    ...dice.named("act", 0, 1, (name) => action({ ...scope, risk: 0.6, depth: 2 }, game, name, true)),
  };
  game.actions = { ...chosen, ...dice.named("auto", 0, 1, (name) => automaticAction(scope, game, name)) };
  game.views = dice.named("look", 0, 1, () => view(scope));
  game.opening = dice.maybe(0.5, () => body(acting({ ...scope, risk: 0 })));
  const afterAny = () => ({ after: ["opening", ...Object.keys(chosen)], ...body(acting({ ...scope, risk: 0 })) });
  Object.assign(
    game.triggers,
    dice.maybe(0.2, () => dice.named("t", 1, 1, afterAny)),
  );
  const seeing = withNames(acting(scope), [{ name: "common", type: "int" }]);
  Object.assign(
    game.triggers,
    dice.named("t", 0, 1, () => ({ after: Object.keys(chosen), ...body(seeing) })),
  );
  game.endings = dice.named("end", 1, 2, () => ending(scope));
  game.invariants = dice.named("law", 0, 2, () => {
    // One that reads no clock is checked again only when what it does read has changed.
    const { name } = dice.pick(
      scope.names.filter(({ type, isStored }) => type === "list of int" && isStored !== undefined),
    );
    return dice.chance(0.5)
      ? `len(${name}) < ${dice.int(6, 30)}`
      : `clock < ${dice.int(4, 20)} or ${formula(scope, "bool")}`;
  });
  game.bots = { keen: [...dice.some(1, 3, () => preference(scope, chosen)), { action: Object.keys(chosen)[0] }] };
  game.kinds.shelf = { table: "shelves", fields: scope.constants };
  game.data.shelves = { only: {} };
  return game;
}

/** The text of a `game.yaml`. */
export function generateGame(seed) {
  return stringify(generateSections(seed), { lineWidth: 0, aliasDuplicateObjects: false });
}
