/**
 * Walks a model, and mutates each part that a scenario could notice. That leaves out `score`, `guess`, invariants and
 * the bounds of the state, which only ever stop a game. It also leaves out any rule that only those use.
 */

import { parametersOf, type Rule } from "../../../engine/model/expression.js";
import { calleesReachedFrom } from "../../../engine/model/facts.js";
import type { KindField, Model, Preference } from "../../../engine/model/model.js";
import { isMap, type ScalarType, type Type, type Value } from "../../../engine/model/types.js";
import { entryTexts, showValue } from "../../../engine/model/values.js";
import { formulasOf, playRoots } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { addTo } from "../../../engine/problems/groups.js";
import type { Place } from "../../../engine/problems/place.js";
import { placeOf } from "../../../engine/problems/source-text.js";
import { changeBlock, changeCases, changeCommand } from "./blocks.js";
import { type MutationContext, offerEdit, offerSwap, swapped, without } from "./change.js";
import { textOf } from "./formula-text.js";
import { changeFormula } from "./formulas.js";
import { changeKindRule } from "./kinds.js";
import { wrongValues } from "./values.js";

/** Writes a value as a start or a default would be written. */
function dataText(value: Value, type: Type): string {
  if (isMap(type)) return `{${entryTexts(value, type, dataText).join(", ")}}`;
  if (type.is === "list") return `[${(value as Value[]).map((item) => dataText(item, type.of)).join(", ")}]`;
  return value === "" ? '""' : showValue(value, type satisfies ScalarType);
}

function changeStarts(outer: MutationContext, { variables }: Model): void {
  for (const variable of variables) {
    const { name, start, startAt: at, type, bounds } = variable;
    if (!at) continue;
    const context = { ...outer, part: `the start of ${name}` };
    for (const value of wrongValues(start, type, bounds))
      offerEdit(context, at, dataText(start, type), dataText(value, type), [variable, { ...variable, start: value }]);
  }
}

function changeDefaults(outer: MutationContext, { rows }: Model): void {
  const users = new Map<Place, Array<{ own: KindField; entity: number }>>();
  for (const { kind, values, entity } of rows) {
    for (const [name, own] of kind.fields)
      if (own.defaultAt && !own.formula && !values.has(name)) addTo(users, own.defaultAt, { own, entity });
  }
  for (const [at, cells] of users) {
    const { field, bounds, default: start = 0 } = cells[0].own;
    const context = { ...outer, part: `the default of ${field.name}` };
    for (const value of wrongValues(start, field.type, bounds)) {
      const given = field.given.slice();
      for (const { entity } of cells) given[entity] = value;
      offerEdit(context, at, dataText(start, field.type), dataText(value, field.type), [field, { ...field, given }]);
    }
  }
}

function changeRule(outer: MutationContext, rule: Rule, isGated: boolean): void {
  const { name, owner, body } = rule;
  const part = `rule ${owner ? `${owner}.` : ""}${name}`;
  if (!body) return;
  const context = { ...outer, part, locals: parametersOf(rule), ruleBody: body, gate: isGated ? body : undefined };
  changeFormula(context, body);
  if (rule.kind) changeKindRule(context, rule, body);
}

function changeBot(outer: MutationContext, bot: string, preferences: readonly Preference[]): void {
  const context = { ...outer, bot, part: `bot ${bot}` };
  for (const [i, { at, action, test, best }] of preferences.entries()) {
    const [was, next] = [`action: ${action.name}`, preferences[i + 1]];
    offerEdit(context, at, was, "", [preferences, without(preferences, i)]);
    if (next) offerSwap(context, at, was, `action: ${next.action.name}`, [preferences, swapped(preferences, i, i + 1)]);
    for (const formula of [test, best]) if (formula) changeFormula({ ...context, locals: action.takes }, formula);
  }
}

function changeEndings(context: MutationContext, { endings }: Model): void {
  changeCases(context, endings, "ending");
  for (const ending of endings) {
    const { name, winner, test } = ending;
    if (!winner) continue;
    const own = { ...context, part: `ending ${name}`, gate: test };
    offerEdit(own, placeOf(winner.at), `winner: ${textOf(winner)}`, "", [ending, { ...ending, winner: undefined }]);
    changeFormula(own, winner);
  }
}

export function changesIn(game: CompiledGame, emit: MutationContext["emit"]): void {
  const { model } = game;
  const context: MutationContext = { game, part: "", locals: [], emit };
  const setters = [...model.setters].flatMap(([kind, own]) => (kind.abstract ? [] : own));
  const secrets = [...model.secrets].flatMap(([{ name }, all]) => all.map((one) => ({ name, ...one })));
  // No probe sees `sets`, `seen_by` or `seats` being evaluated, so the rules that they call get no gate.
  const bySets = calleesReachedFrom(setters.map(({ value }) => value));
  const bySeats = calleesReachedFrom([...secrets.map(({ seenBy }) => seenBy), model.seats?.formula ?? []].flat());
  const played = calleesReachedFrom(playRoots({ ...model, invariants: [] }));
  const byBots = [...model.bots].map(([bot, preferences]) => ({
    bot,
    called: calleesReachedFrom(formulasOf(preferences)),
  }));

  changeStarts(context, model);
  changeDefaults(context, model);
  for (const { own, self, value } of setters)
    changeFormula(
      { ...context, part: `the formula that sets ${own.field.name}`, locals: [self], isStateless: true },
      value,
    );
  for (const rule of model.rules) {
    const isUnwatched = bySets.has(rule) || bySeats.has(rule);
    if (isUnwatched || played.has(rule)) changeRule({ ...context, isStateless: bySets.has(rule) }, rule, !isUnwatched);
    else for (const { bot, called } of byBots) if (called.has(rule)) changeRule({ ...context, bot }, rule, true);
  }
  for (const routine of model.routines) if (played.has(routine)) changeBlock(context, routine);
  for (const command of model.commands) changeCommand(context, command);
  changeBlock(context, model.opening);
  changeEndings(context, model);
  if (model.seats) changeFormula({ ...context, part: "turn" }, model.seats.turn);
  if (model.seats?.formula) changeFormula({ ...context, part: "seats" }, model.seats.formula);
  for (const { name, self, seenBy } of secrets)
    changeFormula({ ...context, part: `seen_by of ${name}`, locals: self ? [self] : [] }, seenBy);
  for (const [name, message] of model.messages) changeFormula({ ...context, part: `message ${name}` }, message);
  for (const [bot, preferences] of model.bots) changeBot(context, bot, preferences);
}
