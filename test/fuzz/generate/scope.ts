/**
 * What a generated formula or effect may use. It only ever sees what was declared before it, so nothing reaches itself.
 * `names` and `members` hold `{ name, type }`, with `takes` and `draws` for a rule, `isStored` for what can be
 * assigned, and `owner` for a member. `risk` is how often to leave out the guard that would prevent a fault.
 */
export function emptyScope(dice, risk) {
  return {
    dice,
    risk,
    names: [],
    members: [],
    routines: [],
    constants: {},
    mayDraw: false,
    mayChange: false,
    depth: 3,
  };
}

export function withNames(scope, names) {
  const unhidden = scope.names.filter((outer) => !names.some(({ name }) => name === outer.name));
  return { ...scope, names: [...unhidden, ...names] };
}

export const drawing = (scope, mayDraw = true) => ({ ...scope, mayDraw });
export const deeper = (scope) => ({ ...scope, depth: scope.depth - 1 });
export const isRisky = ({ dice, risk }) => dice.chance(risk);

/** The names that a `takes` map brings. */
export const parametersOf = (takes = {}) => Object.entries(takes).map(([name, { type }]) => ({ name, type }));
