/** Compiles what changes the state or a `let` name: assignments, edits of lists, and `pop`. */
import { type Expression, type ExpressionOf, type Local, rootOf, type Target } from "../../model/expression.js";
import { letChangedBy, letsChangedIn, storedAt, writesOf } from "../../model/facts.js";
import type { StatementOf } from "../../model/statement.js";
import { type Bounds, isMap, isMutable } from "../../model/types.js";
import { placeOf, spanText } from "../../problems/source-text.js";
import { type Code, joinCode, js, NO_CODE } from "../code.js";
import { indexOf } from "../formulas/operators.js";
import { outside, rangeOf } from "../formulas/ranges.js";
import { ownedStored, ownerOf, writeStored } from "../formulas/storage.js";
import { compileListItem, compileNamedValue, isNewList } from "../formulas/values.js";
import { guardChange, reportSecret } from "../secrets.js";
import type { Unit } from "../unit.js";

/** A target whose entity and indexes are held in temporary variables, once the code in `steps` has run. */
interface Located {
  readonly steps: readonly Code[];
  readonly entity?: Code;
  readonly indexes: ReadonlyMap<Target, Code>;
  /** An inner list that a later operand may move by popping has a `TrackedItem` here, in place of an index. */
  readonly trackedItems: ReadonlyMap<Target, Code>;
}

/** Appending to a list shorter than this skips the checks on length and size, for speed. */
const SHORT = 64;

function popsFrom(unit: Unit, target: Target, operands: readonly Expression[]): boolean {
  if (!unit.hasPops) return false;
  const root = rootOf(target);
  return root.is === "local" ? letsChangedIn(operands).has(root.local) : writesOf(operands).has(storedAt(root));
}

function locateItem(unit: Unit, item: ExpressionOf<"item">, later: readonly Expression[], isTracked: boolean): Located {
  const outer = locate(unit, item.list as Target, [item.index, ...later]);
  const place = unit.temporary();
  const steps = [...outer.steps, js`${place} = ${unit.expression(item.index)}`];
  if (!isTracked) return { ...outer, steps, indexes: new Map(outer.indexes).set(item, place) };
  const tracked = unit.call(
    "trackItem",
    js`m`,
    ownedList(unit, item.list as Target, outer),
    place,
    unit.constant(item),
  );
  return {
    ...outer,
    steps: [...steps, js`${place} = ${tracked}`],
    trackedItems: new Map(outer.trackedItems).set(item, place),
  };
}

/**
 * Compiles the steps that find a target, and the checks that go with any change to it. `later` has the operands that
 * are worked out between this and the change.
 */
function locate(unit: Unit, target: Target, later: readonly Expression[] = []): Located {
  if (target.is === "item") return locateItem(unit, target, later, popsFrom(unit, target, later));
  if (target.is === "local") return { steps: [], indexes: new Map(), trackedItems: new Map() };
  const owner = ownerOf(unit, target);
  const entity = owner && unit.temporary();
  const steps = [
    ...(entity && owner ? [js`${entity} = ${owner}`] : []),
    ...reportSecret(unit, target, entity ?? js`0`),
    ...guardChange(unit, target, entity ?? js`0`),
    ...(unit.readByInvariants.has(storedAt(target)) ? [js`m.unchecked = true`] : []),
  ];
  return { steps, entity, indexes: new Map(), trackedItems: new Map() };
}

/** Compiles the list that holds an item, ready to be changed, and the item's index. `list` must run before `index`. */
function itemPlace(unit: Unit, item: ExpressionOf<"item">, located: Located): { list: Code; index: Code } {
  const list = unit.temporary();
  const index = unit.call("checkedIndex", list, located.indexes.get(item) ?? NO_CODE, unit.constant(item));
  return { list: js`(${list} = ${ownedList(unit, item.list as Target, located)})`, index };
}

/** Compiles the list that a target holds, ready to be changed in place. */
function ownedList(unit: Unit, target: Target, located: Located): Code {
  if (target.is === "local") return unit.local(target.local);
  if (target.is !== "item") return ownedStored(unit, target, located.entity);
  const tracked = located.trackedItems.get(target);
  if (tracked) return unit.call("ownedTrackedItem", js`m`, ownedList(unit, target.list as Target, located), tracked);
  const { list, index } = itemPlace(unit, target, located);
  return unit.call("ownedItem", js`m`, list, index, unit.constant(target.at));
}

/** Finds the narrowest bounds that any kind gives a target. A value within them needs no further check. */
function safeBounds(target: ExpressionOf<"variable" | "field">): Bounds | undefined {
  const all = target.is === "field" ? [...target.field.owners.values()] : [target.variable.bounds];
  return all.reduce((a, b) => (a && b ? { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) } : (a ?? b)));
}

/**
 * Compiles `L[i][j] += x` where `x` pops from `L`, and gives nothing for any other assignment. As in Python, the inner
 * list is found once, for both the read and the write.
 */
function compilePoppingUpdate(unit: Unit, { target, value }: StatementOf<"assign">): Code | undefined {
  const sum = value.is === "narrow" ? value.operand : value;
  if (sum.is !== "arithmetic" || sum.first.is !== "item" || sum.first.at !== target.at) return undefined;
  if (!popsFrom(unit, target, [value])) return undefined;
  const located = locateItem(unit, sum.first, [sum.steps[0].operand], false);
  const [old, result] = [unit.temporary(), unit.temporary()];
  const { list, index } = itemPlace(unit, sum.first, located);
  unit.evaluated.set(sum.first, old);
  const code = compileListItem(unit, value);
  unit.evaluated.delete(sum.first);
  return js`${joinCode(located.steps)}; ${old} = ${list}[${index}]; ${result} = ${code}; ${list}[${index}] = ${result};`;
}

/** Counts the size of a value that is about to be assigned. The state changes its lists in place, so it gets a copy. */
function prepareToStore(unit: Unit, { target, value, at }: StatementOf<"assign">, result: Code): Code {
  if (target.type.is === "text") return js`${unit.call("countText", js`m`, result, unit.constant(at))};`;
  if (!isMutable(target.type)) return NO_CODE;
  const own = isNewList(unit, value) ? result : js`${result}.slice()`;
  return js`${result} = ${unit.call("countList", js`m`, own, unit.constant(at))};`;
}

/** Compiles the check of a variable's or a field's bounds. A map's bounds hold for each of its entries. */
function checkOfBounds(unit: Unit, statement: StatementOf<"assign">, result: Code, { entity }: Located): Code {
  const { target, value } = statement;
  const root = rootOf(target);
  const bounds = root.is === "local" ? undefined : safeBounds(root);
  const isOutside = bounds && (isMap(target.type) ? js`(true)` : outside(result, rangeOf(unit, value), bounds));
  if (!isOutside) return NO_CODE;
  return js`if ${isOutside} ${unit.call("checkAssigned", unit.constant(statement), result, entity ?? 0)};`;
}

/** Compiles a value for a `let` name that changes. Its list is changed in place, so it gets a copy, as the state does. */
export function compileChangingLet(unit: Unit, local: Local, value: Expression): Code {
  const code = unit.expression(value);
  if (!isMutable(local.type)) return code;
  const own = isNewList(unit, value) ? code : js`${code}.slice()`;
  const counted = unit.call("countList", js`m`, own, unit.constant(value.at));
  return unit.call("heldList", js`m`, counted, unit.constant(local.definedAt));
}

/** Compiles an assignment. As in Python, the value is worked out before the place that it goes to. */
export function compileAssignment(unit: Unit, statement: StatementOf<"assign">): Code {
  const { target, value } = statement;
  if (target.is === "local") return js`${unit.local(target.local)} = ${compileChangingLet(unit, target.local, value)};`;
  const update = compilePoppingUpdate(unit, statement);
  if (update) return update;
  const result = unit.temporary();
  const code = target.is === "item" ? compileListItem(unit, value) : unit.expression(value);
  const located = locate(unit, target);
  const start = js`${joinCode([js`${result} = ${code}`, ...located.steps])}; ${checkOfBounds(unit, statement, result, located)}`;
  if (target.is === "item") {
    const { list, index } = itemPlace(unit, target, located);
    return js`${start} ${list}[${index}] = ${result};`;
  }
  return js`${start}
${prepareToStore(unit, statement, result)} ${writeStored(unit, target, located.entity, result)}`;
}

function editOf(unit: Unit, statement: StatementOf<"edit">, list: Code, [first, second]: readonly Code[]): Code {
  const { args, at } = statement;
  switch (statement.operation) {
    case "append":
      return js`if (${list}.length >= ${SHORT}) ${unit.call("beforeAppend", js`m`, list, unit.constant(at))}; ${list}.push(${first});`;
    case "insert":
      return js`${unit.call("insert", js`m`, list, first, second, unit.constant(at))};`;
    case "extend":
      return js`${unit.call("extend", js`m`, list, first, unit.constant(at))};`;
    case "clear":
      return js`${list}.length = 0;`;
    case "remove": {
      const index = unit.temporary();
      return js`${index} = ${indexOf(unit, args[0].type, first, list, at)};
if (${index} < 0) ${unit.call("nothingToRemove", first, unit.constant(statement))};
${unit.call("removeAt", list, index)};`;
    }
  }
}

export function compileEdit(unit: Unit, statement: StatementOf<"edit">): Code {
  const { target, operation, args } = statement;
  const located = locate(unit, target, args);
  const [list, ...values] = [unit.temporary(), ...args.map(() => unit.temporary())];
  const isStored = operation === "append" || operation === "insert";
  const given = args.map(
    (arg, i) => js`${values[i]} = ${isStored ? compileListItem(unit, arg) : compileNamedValue(unit, arg, false)}`,
  );
  const steps = [...located.steps, ...given, js`${list} = ${ownedList(unit, target, located)}`];
  return js`${joinCode(steps)};\n${editOf(unit, statement, list, values)}`;
}

export function compilePop(unit: Unit, node: ExpressionOf<"pop">): Code {
  const { target, at } = node;
  const located = locate(unit, target, node.index ? [node.index] : []);
  const index = unit.temporary();
  const given = js`${index} = ${node.index ? unit.expression(node.index) : -1}`;
  const popped = unit.call("pop", js`m`, ownedList(unit, target, located), index, unit.constant(node));
  const code = js`(${joinCode([...located.steps, given, popped])})`;
  const site = { is: "change", expression: node.index, changes: letChangedBy(node) } as const;
  return unit.watch(() => ({ ...site, label: spanText(at), at: placeOf(at) }), code);
}
