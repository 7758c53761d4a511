import { isOfKind, type Value } from "../../model/types.js";
import { unlessRuleFails } from "../../runtime/rule-error.js";
import { rowsOf } from "../../runtime/state-layout.js";
import { type Observable, Observation } from "../observation.js";
import { defaultFace, faceOf } from "./faces.js";
import { PanelFormulas } from "./panel-formulas.js";
import type { Face } from "./table.js";

function partsOf(face: Face): number {
  return Object.values(face).filter(Boolean).length;
}

/**
 * The faces of a table's rows, in order, as the match stands and with nothing hidden. A row has the fullest face that a
 * panel can give it, such as the market's, which has its price. With no such panel, it has the default face.
 */
export function printedCards(match: Observable, tableName: string): Face[] {
  const { tables, panels } = match.engine.game.model;
  const home = tables.find(({ table }) => table.name === tableName);
  if (!home) return [];
  const formulas = new PanelFormulas(match, new Observation(match, undefined));
  return rowsOf(home.table).map((row) => {
    const faces = panels.flatMap(({ is, face, loops, locals }) => {
      const type = is === "cards" ? locals[loops.length].type : undefined;
      if (!face || type?.is !== "entity" || type.table !== home.table || !isOfKind(row, type)) return [];
      formulas.begin();
      const shown = unlessRuleFails(() => {
        const names = loops.flatMap((loop) => (formulas.value(loop, []) as Value[]).slice(0, 1));
        return names.length === loops.length && faceOf(formulas, { ...face, marked: undefined }, [...names, row]);
      });
      return shown || [];
    });
    return faces.sort((a, b) => partsOf(b) - partsOf(a))[0] ?? defaultFace(formulas, row, home.kinds[0].type);
  });
}
