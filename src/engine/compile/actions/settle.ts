/** Compiles what follows each move: the invariants, the endings, the automatic moves and `turn`. */
import type { Seats } from "../../model/model.js";
import { showValue } from "../../model/values.js";
import { LIMITS } from "../../problems/limits.js";
import { placeOf } from "../../problems/source-text.js";
import { type Code, js, NO_CODE } from "../code.js";
import { compileTest } from "../formulas/loops.js";
import type { Unit } from "../unit.js";
import { blockFunction, compileBranch, compileQueued } from "./statements.js";

/** Compiles `turn`. Its result is kept in the state, so that it is worked out once for each move. */
function compileTurn(unit: Unit, seats: Seats): Code {
  const { turn, values } = seats;
  const [value, index] = [unit.temporary(), js`N[${unit.layout.turn}]`];
  const code = unit.watch(() => ({ is: "hidden", label: "turn", at: placeOf(turn.at) }), unit.expression(turn));
  if (turn.type.is === "list")
    return js`${index} = ${unit.call("openRound", js`m`, unit.layout.round, unit.constant(seats), code)};`;
  const indexes = new Int32Array(values.reduce<number>((most, seat) => Math.max(most, Number(seat)), 0) + 1).fill(-1);
  for (const [i, seat] of values.entries()) indexes[Number(seat)] = i;
  const fault = unit.call("notASeat", unit.constant(seats), value, unit.constant(turn));
  return js`${value} = ${code}; if ((${index} = ${value} < ${indexes.length} ? ${unit.constant(indexes)}[${value}] : -1) < 0) ${fault};`;
}

function compileSettle(unit: Unit, stopsAtAuto: boolean): Code {
  const { invariants, endings, commands, seats } = unit.layout.model;
  const settled = stopsAtAuto ? js`return -1;` : js`return;`;
  const checks = invariants.map((invariant) => {
    const test = compileTest(unit, invariant.test, "invariant", invariant.name);
    return js`if (!${test}) ${unit.call("invariantBroken", unit.constant(invariant))};`;
  });
  const seatNames = seats?.values.map((seat) => showValue(seat, seats.type));
  const ends = endings.map((ending, i) => {
    const { name, winner } = ending;
    return js`if (${compileTest(unit, ending.test, "ending", name)}) {
${winner ? js`${unit.call("setWinner", js`m`, unit.constant(seatNames), unit.expression(winner), unit.constant(winner.type))};` : NO_CODE}
m.ending = ${i}; ${seats ? js`N[${unit.layout.turn}] = 0;` : NO_CODE}
${compileBranch(unit, ending, "ending", `ending ${name}`)}
${compileQueued(unit, ending.statements)}
${settled} }`;
  });
  const automatic = commands.map((command, i) => {
    const { auto, name } = command;
    if (!auto) return NO_CODE;
    if (stopsAtAuto) return js`if (${compileTest(unit, auto, "auto", name)}) return ${i};`;
    return js`if (${compileTest(unit, auto, "auto", name)}) {
if (made === ${LIMITS.automaticMoves}) ${unit.call("endlessAuto", unit.constant(auto))};
${blockFunction(unit, command)}(); m.moves++; continue; }`;
  });
  const guard = checks.length > 0 ? js`if (m.unchecked) {\n${checks}\nm.unchecked = false; }` : NO_CODE;
  return js`for (var made = 0; ; made++) {\n${guard}\n${ends}\n${automatic}\n${seats ? compileTurn(unit, seats) : NO_CODE}\n${settled}\n}`;
}

/** Compiles `settle`, or with `stopsAtAuto`, `settleUntilAuto`. `GameFunctions` describes both. */
export function settleFunction(unit: Unit, stopsAtAuto = false): Code {
  return unit.define([], () => compileSettle(unit, stopsAtAuto));
}
