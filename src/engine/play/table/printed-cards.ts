import { isOfKind, type Value } from "../../model/types.js";
import { rowsOf } from "../../runtime/layout.js";
import { unlessRuleFails } from "../../runtime/rule-error.js";
import { type Observable, Observation } from "../observation.js";
import { defaultFace, faceOf } from "./faces.js";
import { PanelFormulas } from "./panel-formulas.js";
import type { Face } from "./table.js";

/**
 * The faces of a table's rows, in order, as the match stands and with nothing hidden. A row has the face of the first
 * panel that can show it as a card, or else the default face.
 */
export function printedCards(match: Observable, tableName: string): Face[] {
  const { tables, panels } = match.engine.game.model;
  const home = tables.find(({ table }) => table.name === tableName);
  if (!home) return [];
  const formulas = new PanelFormulas(match, new Observation(match, undefined));
  return rowsOf(home.table).map((row) => {
    for (const { is, face, loops, locals } of panels) {
      const type = is === "cards" ? locals[loops.length].type : undefined;
      if (!face || type?.is !== "entity" || type.table !== home.table || !isOfKind(row, type)) continue;
      formulas.begin();
      const shown = unlessRuleFails(() => {
        const names = loops.flatMap((loop) => (formulas.value(loop, []) as Value[]).slice(0, 1));
        return names.length === loops.length && faceOf(formulas, { ...face, marked: undefined }, [...names, row]);
      });
      if (shown) return shown;
    }
    return defaultFace(formulas, row, home.kinds[0].type);
  });
}
