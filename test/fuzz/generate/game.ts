/** Whole valid games, from a seed. They make no sense, but use all of the format, and fault now and then. */
import { stringify } from "yaml";
import { Dice } from "./dice.js";
import { body, lets } from "./effects.js";
import { formula, message } from "./formulas.js";
import { drawing, emptyScope, parametersOf, withNames } from "./scope.js";
import { listableType, WORDS } from "./types.js";
import { addRule, tables, takesOf, variables } from "./world.js";

const acting = (scope) => ({ ...scope, mayDraw: true, mayChange: true });

function listableTakes({ dice }) {
  return dice.maybe(0.7, () => dice.named("p", 1, 2, () => listableType(dice)));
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

function action(scope, game, name, isAlwaysLegal) {
  const takes = listableTakes(scope);
  const inner = withNames(scope, parametersOf(takes));
  const refusal = () => ({ if: testOfMove(inner, takes), say: message(inner) });
  const refuse = scope.dice.maybe(isAlwaysLegal ? 0 : 0.8, () => scope.dice.named("no", 1, 2, refusal));
  const made = block(scope, game, name, takes);
  return {
    refuse,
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
  const inner = drawing(withNames(scope, parametersOf(takes)), false);
  const part = (type) => scope.dice.maybe(0.6, () => formula(inner, type));
  return {
    action: name,
    if: scope.dice.maybe(0.6, () => testOfMove(inner, takes)),
    best: part(scope.dice.pick(["int", "number"])),
  };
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
  game.routines = dice.named("do", 0, 2, (name) => routine(scope, game, name));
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
  return game;
}

/** The text of a `game.yaml`. */
export function generateGame(seed) {
  return stringify(generateSections(seed), { lineWidth: 0, aliasDuplicateObjects: false });
}
