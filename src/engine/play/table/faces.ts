/** Works out what a card or a cell shows. */
import { readColour } from "../../model/colours.js";
import { FACE_MESSAGES, type FaceModel } from "../../model/panel.js";
import { NO_ENTITY, type Type, type Value } from "../../model/types.js";
import { showValue } from "../../model/values.js";
import type { PanelFormulas } from "./panel-formulas.js";
import type { Face } from "./table.js";

export function faceOf(formulas: PanelFormulas, face: FaceModel, locals: readonly Value[]): Face {
  const parts = FACE_MESSAGES.flatMap((part) => {
    const text = face[part] ? formulas.message(face[part], locals) : "";
    const shown = part === "colour" || part === "piece" ? readColour(text) : text;
    return shown ? [[part, shown]] : [];
  });
  const isMarked = face.marked && formulas.value(face.marked, locals);
  return { ...Object.fromEntries(parts), ...(isMarked && { isMarked }) };
}

/** A face that shows only a value's name. That of `none` is blank. */
export function nameFace(formulas: PanelFormulas, value: Value, type: Type): Face {
  const title = type.is === "entity" && value === NO_ENTITY ? "" : formulas.forPlayers(showValue(value, type));
  return title ? { title } : {};
}

/** The face of a card whose panel gives none: its name, and a line for each field that the seat can see. */
export function defaultFace(formulas: PanelFormulas, value: Value, type: Type): Face {
  const name = nameFace(formulas, value, type);
  if (type.is !== "entity" || value === NO_ENTITY) return name;
  const home = formulas.engine.game.model.tables.find(({ table }) => table === type.table);
  // A built-in field, such as `name`, has no key.
  const fields = [...(home?.fields.values() ?? [])].filter(({ key }) => key);
  const lines = fields.flatMap((field) => {
    const observed = formulas.observation.state.read(field, Number(value));
    const shown = observed && !observed.isHidden && nameFace(formulas, observed.value, field.type).title;
    return shown ? [`${field.name.replaceAll("_", " ")}: ${shown}`] : [];
  });
  return lines.length > 0 ? { ...name, text: lines.join("\n") } : name;
}
