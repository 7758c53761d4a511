/** Works out a game's `layout` for one seat. A formula that fails spoils only its own panel. */
import type { Expression } from "../../model/expression.js";
import { hasLiveChoices } from "../../model/model.js";
import type { PanelModel } from "../../model/panel.js";
import type { Value } from "../../model/types.js";
import { toPlain } from "../../model/values.js";
import { Fault } from "../../problems/fault.js";
import { LIMITS } from "../../problems/limits.js";
import { grouped, quote } from "../../problems/words.js";
import { fail, RuleError } from "../../runtime/rule-error.js";
import { readCommand } from "../commands/read-command.js";
import { type PlainMove, plainMove } from "../moves.js";
import type { Observable, Observation } from "../observation.js";
import { cardType } from "./card-type.js";
import { defaultFace, faceOf, nameFace } from "./faces.js";
import { PanelFormulas } from "./panel-formulas.js";
import type { Card, Panel, PanelContent } from "./table.js";

/** Makes a function that gives each value a key. Equal values are told apart by how many came before. */
function keyMaker(): (value: unknown) => string {
  const counts = new Map<string, number>();
  return (value) => {
    const text = JSON.stringify(value);
    const count = counts.get(text) ?? 0;
    counts.set(text, count + 1);
    return `${text}${count}`;
  };
}

/** Works out one entry of `layout`, which with a `for` is several panels. */
class PanelMaker {
  private itemsLeft: number = LIMITS.panelItems;

  constructor(
    private readonly formulas: PanelFormulas,
    private readonly model: PanelModel,
    private readonly onFault: ((error: RuleError) => void) | undefined,
  ) {}

  panels(): Panel[] {
    const { formulas, model } = this;
    const keyOf = keyMaker();
    const name = model.key.text;
    const frame = (names: readonly Value[]) => {
      const key = keyOf([name, ...names.map((value, i) => toPlain(value, model.locals[i].type))]);
      return { key, name, isFolded: model.isFolded };
    };
    let turns: Value[][];
    try {
      turns = this.turns();
    } catch (error) {
      return [{ ...frame([]), ...this.fault(error) }];
    }
    return turns.flatMap((names): Panel[] => {
      let title = "";
      let content: PanelContent;
      try {
        formulas.begin();
        if (model.test && !formulas.value(model.test, names)) return [];
        if (model.title) title = formulas.message(model.title, names);
        content = this.content(names);
      } catch (error) {
        content = this.fault(error);
      }
      return [{ ...frame(names), ...(title && { title }), ...content }];
    });
  }

  /** The values of the names of `for`, for each panel. */
  private turns(): Value[][] {
    const { formulas, model } = this;
    formulas.begin();
    const lists = model.loops.map((loop) => formulas.value(loop, []) as Value[]);
    if (lists.length === 0) return [[]];
    if (lists[0].length > LIMITS.panels)
      fail("limit", model.loops[0].at, `this passes the limit of ${LIMITS.panels} panels`);
    return lists[0].map((_, i) => lists.map((list) => list[i]));
  }

  private content(names: readonly Value[]): PanelContent {
    const { is, content } = this.model;
    if (is === "text") return { is, text: this.formulas.message(content, names) };
    return is === "cards" ? this.cards(names) : this.grid(names);
  }

  private cards(names: readonly Value[]): PanelContent {
    const { formulas, model } = this;
    const { content, face, isPile } = model;
    const { type } = model.locals[names.length];
    const items = this.listUnlessSecret(content, names);
    // `len` can read a secret list. If the formula reads any other secret, it faults here as well.
    const count = items?.length ?? Number(formulas.value(model.count ?? content, names));
    const length = isPile ? Math.min(count, 1) : count;
    this.spend(length);
    const keyOf = keyMaker();
    const cards = Array.from({ length }, (_, i): Card => {
      if (!items) return { key: `back${i}`, isBack: true, face: {} };
      const item = items[count - length + i];
      const standsFor = { value: toPlain(item, type), type: cardType(type) };
      const shown = face ? faceOf(formulas, face, [...names, item]) : defaultFace(formulas, item, type);
      return { key: keyOf([standsFor.type, standsFor.value]), isBack: false, face: shown, standsFor };
    });
    return { is: "cards", cards, count, isPile };
  }

  private listUnlessSecret(formula: Expression, names: readonly Value[]): Value[] | undefined {
    try {
      return this.formulas.value(formula, names) as Value[];
    } catch (error) {
      if (error instanceof RuleError && error.code === "secret") return undefined;
      throw error;
    }
  }

  private grid(names: readonly Value[]): PanelContent {
    const { formulas, model } = this;
    const { content, face, click, shape } = model;
    const { type } = model.locals[names.length + 2];
    const values = formulas.value(content, names) as Value[][];
    for (const column of values) this.spend(column.length || 1);
    const lines = values.map((column, x) =>
      column.map((cell, y) => (click ? String(formulas.value(click, [...names, x, y, cell])).trim() : "")),
    );
    const faces = values.map((column, x) =>
      column.map((cell, y) => (face ? faceOf(formulas, face, [...names, x, y, cell]) : nameFace(formulas, cell, type))),
    );
    const moves = click && this.movesOf(click, lines.flat());
    const columns = faces.map((column, x) =>
      column.map((shown, y) => {
        const move = moves?.get(lines[x][y]);
        return { x, y, face: shown, ...(move && { click: move }) };
      }),
    );
    return { is: "grid", columns, shape };
  }

  /** Reads the cells' commands. Only the seat to move has any, since an argument's `from` is written for that seat. */
  private movesOf(click: Expression, lines: readonly string[]): Map<string, PlainMove> {
    const { engine, seat } = this.formulas;
    const moves = new Map<string, PlainMove>();
    if (engine.hasEnded || engine.turn !== seat) return moves;
    let slip: string | undefined;
    for (const line of new Set(lines.filter(Boolean))) {
      const read = readCommand(engine, line.normalize("NFC"), seat);
      if (!("refusal" in read)) moves.set(line, plainMove(read));
      else if (!read.command || !hasLiveChoices(read.command)) slip ??= `${quote(line)} is no move. ${read.hint}`;
    }
    // Some cells may stand for nothing. If none does, and no other state could change that, `click` is wrong.
    if (slip && moves.size === 0) fail("bad-value", click.at, slip);
    return moves;
  }

  private spend(items: number): void {
    this.itemsLeft -= items;
    if (this.itemsLeft < 0)
      fail("limit", this.model.content.at, `this passes the limit of ${grouped(LIMITS.panelItems)} cards or cells`);
  }

  private fault(error: unknown): PanelContent {
    if (!(error instanceof RuleError)) throw error;
    this.onFault?.(error);
    const { code, reason, file, line, column } = new Fault(error, [], null);
    // A `seen_by` reads with no guard, so the reason why it failed may tell a secret.
    const isWithheld = code !== "secret" && this.formulas.observation.isPartial;
    const message = isWithheld ? `a formula failed here (${code})` : this.formulas.forPlayers(reason);
    return { is: "fault", message, at: { file, line, column } };
  }
}

/**
 * The table that an observation's seat sees. It is empty for a game with no `layout`, and for an observer who has no
 * seat's index. `onFault` is given each fault in full, which may tell a secret.
 */
export function panelsOf(match: Observable, observation: Observation, onFault?: (error: RuleError) => void): Panel[] {
  const { panels } = match.engine.game.model;
  if (panels.length === 0 || (observation.seat ?? 0) < 0) return [];
  const formulas = new PanelFormulas(match, observation);
  return panels.flatMap((model) => new PanelMaker(formulas, model, onFault).panels());
}
