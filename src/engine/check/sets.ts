/** `sets`: fields whose first value is a formula. */
import { child, type Entry, type Scalar } from "../../content/nodes.js";
import { Compiler, type Run } from "../../formula/code.js";
import { Failure, Frame } from "../../formula/frame.js";
import type { Cell } from "../../formula/layout.js";
import { describeValue } from "../../formula/literals.js";
import { kept, type Term } from "../../formula/term.js";
import { sameValue, type Value } from "../../formula/types.js";
import { CheckError, type Note } from "../../problems/problems.js";
import { spanText } from "../../problems/written.js";
import { reject } from "../../syntax/syntax.js";
import type { Context } from "./context.js";
import { checkBounds } from "./declarations.js";
import { type Row, rowName } from "./entities.js";
import type { OwnField } from "./fields.js";
import { attempt, checkFormula, inOrderOfNeed, noDraws } from "./formulas.js";
import type { Globals } from "./globals.js";
import type { KindInfo } from "./kinds.js";

interface Setter {
  readonly own: OwnField;
  readonly formula: Scalar;
  readonly self: Cell;
  readonly term: Term;
}

/** For each kind whose `sets` are all sound, those in the order to work them out. */
export type Setters = ReadonlyMap<KindInfo, readonly Setter[]>;

export function checkSets({ context, kindRules }: Globals): Setters {
  const setters = new Map<KindInfo, Setter[]>();
  for (const kind of context.kinds.values()) {
    const entries = [...kind.fields.values()].flatMap(
      ({ key, formula }): Array<Entry<Scalar>> => (formula ? [{ key, value: formula }] : []),
    );
    if (entries.length === 0) continue;
    const inWrittenOrder = entries.sort((a, b) =>
      a.value.source === b.value.source ? a.value.start - b.value.start : 0,
    );
    const self = context.layout.cell("self", kind.type);
    const checker = kindRules.checkerFor(kind, kind, self);
    const checked = inOrderOfNeed(context, inWrittenOrder, () => false).flatMap(({ key, value: formula }) => {
      const own = kind.fields.get(key.text) as OwnField;
      const term = attempt(context, formula, () => {
        const value = noDraws(checkFormula(checker, formula, own.field.type), "'sets'");
        if (!value.readsState) return kept(value);
        const message = `'sets' works from the entity's own fields, and ${spanText(value.readsState)} is part of the game's state`;
        return reject(
          "not-allowed-here",
          value.readsState,
          message,
          "For a value that follows the state, write a rule.",
        );
      });
      return term ? [{ own, formula, self, term }] : [];
    });
    if (checked.length === entries.length) setters.set(kind, checked);
  }
  return setters;
}

function store(context: Context, row: Row, { own, formula }: Setter, value: Value): void {
  const { field } = own;
  const what = `the ${field.name} of ${rowName(row)}`;
  const setHere: Note = { at: formula, message: `${row.kind.type.name} sets it here` };
  const written = child(row.node, field.name);
  if (written && !sameValue(field.values[row.entity], value)) {
    const [given, set] = [field.values[row.entity] as Value, value].map((one) => describeValue(one, field.type));
    const hint = "Leave it out of the row, or change the kind's 'sets'.";
    const report = {
      code: "contradicts-sets",
      message: `${what} is set to ${set} by its kind, so it cannot be ${given}`,
      hint,
    } as const;
    context.problems.addUnlessModded(report, [{ at: written, message: "the row gives it here" }, setHere]);
    throw new CheckError();
  }
  if (own.bounds) checkBounds(context, what, value, own.bounds, [latestPartOf(context, row), setHere]);
}

/** The row, or the value in it that a mod changed last. */
function latestPartOf({ problems }: Context, row: Row): Note {
  let at: Note["at"] = row.key;
  for (const { value } of row.node.entries.values()) if (problems.layerOf(value) > problems.layerOf(at)) at = value;
  return { at, message: `${rowName(row)} is written here` };
}

/** Works out the sound rows' `sets`, into the slots that every game starts with. */
export function applySets(context: Context, setters: Setters, rows: readonly Row[]): void {
  const { layout, problems } = context;
  const compiler = new Compiler(layout);
  const runs = new Map<Setter, Run>();
  for (const [kind, all] of setters)
    for (const one of kind.abstract ? [] : all) runs.set(one, compiler.code(one.term).run);
  const frame = new Frame(layout);
  const apply = (row: Row): Failure | undefined => {
    try {
      for (const setter of setters.get(row.kind) ?? []) {
        frame.slots[setter.self.slot] = row.entity;
        const value = (runs.get(setter) as Run)(frame);
        store(context, row, setter, value);
        const slot = setter.own.field.base + row.entity;
        frame.slots[slot] = value;
        layout.slots[slot] = value;
      }
    } catch (error) {
      if (error instanceof Failure) return error;
      if (!(error instanceof CheckError)) throw error;
    }
    return undefined;
  };
  // A row may read what another row's kind sets, so those that fail are tried again while that helps.
  for (let waiting = rows; waiting.length > 0; ) {
    const failed: Array<[Row, Failure]> = [];
    for (const row of waiting) {
      const failure = apply(row);
      if (failure) failed.push([row, failure]);
      if (frame.work < 0) break;
    }
    frame.work -= 100 * failed.length;
    if (failed.length === waiting.length || (frame.work < 0 && failed.length > 0)) {
      // A field that is missing for an earlier problem is no second mistake.
      const genuine = failed.filter(([, { reason }]) => !(problems.failed && reason.includes("has no")));
      for (const [row, { at, reason }] of genuine) {
        const code = reason.includes("limit") ? "limit" : "bad-value";
        const notes = [latestPartOf(context, row), { at, message: "the formula fails here" }];
        problems.addUnlessModded({ code, message: `the 'sets' of ${rowName(row)} fail: ${reason}` }, notes);
      }
      return;
    }
    waiting = failed.map(([row]) => row);
  }
}
