/** Checks the panels of `layout`. Their formulas are a view's: `it` is the seat that looks, and nothing draws or changes. */
import { namesOf, type PanelDeclaration } from "../content/declarations.js";
import { COLOUR_NAMES, readColour } from "../model/colours.js";
import { type Expression, type Local, loopNames, readLocal } from "../model/expression.js";
import { commandKey } from "../model/model.js";
import { type FaceModel, type PanelModel, SHAPES } from "../model/panel.js";
import { aType, BOOL, INT, isList, listOf } from "../model/types.js";
import { suggestFor } from "../problems/advice.js";
import { textAt } from "../problems/place.js";
import { placeOf, type SourceText, type Span, whole } from "../problems/source-text.js";
import { quote } from "../problems/words.js";
import { parseMessage } from "../syntax/parse.js";
import { reject, type Syntax } from "../syntax/syntax.js";
import { withAsker } from "./actions/seats.js";
import { checkLoopHead } from "./actions/statements.js";
import type { Context } from "./context.js";
import type { Globals } from "./data/globals.js";
import { itemType } from "./formulas/convert.js";
import { checkFormula, checkMessage, checkQuery, checkText, forbidSideEffects } from "./formulas/formulas.js";
import type { Checker } from "./formulas/scope.js";

const WHERE = "a layout";

/** The keys that only some sorts of panel have. */
const GOES_WITH = { face: ["cards", "grid"], pile: ["cards"], shape: ["grid"], click: ["grid"] };

/** Makes each side of a conditional a text, so that the two may differ in type, as in `'' if cell == 0 else cell`. */
function asText(syntax: Syntax): Syntax {
  if (syntax.is === "conditional") return { ...syntax, yes: asText(syntax.yes), no: asText(syntax.no) };
  return { is: "template", at: syntax.at, pieces: [{ value: syntax }] };
}

function checkShown(context: Context, checker: Checker, written: SourceText): Expression | undefined {
  return checkMessage(context, checker, written, (text) => {
    const message = parseMessage(text);
    const pieces = message.pieces.map((piece) =>
      typeof piece === "string" || piece.format || piece.value.is !== "conditional"
        ? piece
        : { value: asText(piece.value) },
    );
    return { ...message, pieces };
  });
}

/** Finds which of `text`, `cards` and `grid` a panel is, and reports the keys that do not go with that. */
function sortOf({ problems }: Context, { key, keys }: PanelDeclaration): PanelModel["is"] | undefined {
  const keyNamed = (name: string): SourceText | undefined => keys.find(({ text }) => text === name);
  const [is, other] = (["text", "cards", "grid"] as const).filter(keyNamed);
  if (!is) {
    problems.error(
      "missing-key",
      key,
      `the panel ${quote(key.text)} shows nothing`,
      "Give it 'text', 'cards' or 'grid'.",
    );
    return undefined;
  }
  const second = keyNamed(other);
  if (second)
    problems.error("bad-definition", second, `a panel cannot have both '${is}' and '${other}'`, "Make it two panels.");
  for (const [name, sorts] of Object.entries(GOES_WITH)) {
    const at = keyNamed(name);
    if (at && !second && !sorts.includes(is))
      problems.error("unknown-key", at, `'${name}' goes only with ${sorts.map((sort) => `'${sort}'`).join(" or ")}`);
  }
  return second ? undefined : is;
}

function checkFor(
  context: Context,
  checker: Checker,
  head: SourceText,
): Pick<PanelModel, "locals" | "loops"> | undefined {
  return context.attempt(head, () => {
    const [clause] = checkText(head, (text) => checkLoopHead(checker, text));
    const [locals, at] = [loopNames(clause), whole(head)];
    const loops = locals.map((local): Expression => {
      const item = readLocal(local, at, true);
      return { is: "loop", type: listOf(local.type), at, fold: "list", clauses: [clause], item };
    });
    forbidSideEffects(loops, WHERE);
    return { locals, loops };
  });
}

/** Checks `cards` or `grid`, and makes the names that a face sees. */
function checkItems(context: Context, checker: Checker, written: SourceText, isGrid: boolean): [Expression, Local[]] {
  const list = checkFormula(checker, written);
  forbidSideEffects([list], WHERE);
  const item = itemType(list);
  if (!isGrid) return [list, [context.local("card", item)]];
  if (!isList(item)) {
    const hint = "A grid is read as [x][y]. Cut a flat list into columns, or show it with 'cards'.";
    return reject("wrong-type", list.at, `this is ${aType(list.type)}, where a list of lists is needed`, hint);
  }
  return [list, [context.local("x", INT), context.local("y", INT), context.local("cell", item.of)]];
}

/** The texts that a formula may give just as they are written, such as both of `{'red' if hot else 'blue'}`. */
function literalsOf(node: Expression): Array<{ text: string; at: Span }> {
  if (node.is === "conditional") return [node.yes, node.no].flatMap(literalsOf);
  if (node.is === "literal" && typeof node.value === "string") return [{ text: node.value, at: node.at }];
  if (node.is !== "template" || node.pieces.length !== 1) return [];
  const [piece] = node.pieces;
  return typeof piece === "string" ? [{ text: piece, at: node.at }] : literalsOf(piece.value);
}

function warnOfBadColours({ problems }: Context, message: Expression): void {
  for (const { text, at } of literalsOf(message)) {
    if (readColour(text) || /^(none)?$/i.test(text.trim())) continue;
    const start = Math.max(at.start, at.written.text.indexOf(text, at.start));
    const hint =
      suggestFor({ ...at, start, end: Math.min(at.end, start + text.length) }, COLOUR_NAMES) ??
      "Write a CSS name such as teal, '#rrggbb' in quotes, or none.";
    problems.add({ code: "bad-value", warning: true, at: placeOf(at), message: `${quote(text)} is no colour`, hint });
  }
}

function checkFace(context: Context, checker: Checker, face: NonNullable<PanelDeclaration["face"]>): FaceModel {
  return Object.fromEntries(
    face.map(({ key: { text: part }, value }) => {
      const formula =
        part === "marked" ? checkQuery(context, checker, value, BOOL, WHERE) : checkShown(context, checker, value);
      if (formula && (part === "colour" || part === "piece")) warnOfBadColours(context, formula);
      return [part, formula];
    }),
  );
}

/** Checks that a `click` starts with an action's name, unless a formula gives that word. */
function checkClickedAction({ problems, declarations }: Context, click: SourceText): void {
  const name = /^[^\s{]+(?=\s|$)/.exec(click.text)?.[0];
  if (name === undefined) return;
  const names = namesOf(declarations.actions.filter(({ auto }) => !auto));
  if (names.some((other) => commandKey(other) === commandKey(name))) return;
  const at = { ...whole(click), end: name.length };
  const message = `there is no action ${quote(name)} that a player can choose`;
  problems.add({ code: "unknown-name", at: placeOf(at), message, hint: suggestFor(at, names), missing: name });
}

function checkShape({ problems }: Context, at: SourceText | undefined): PanelModel["shape"] {
  const shape = SHAPES.find((name) => name === at?.text);
  if (at && !shape)
    problems.add({ code: "bad-value", at, message: `${quote(at.text)} is no shape`, hint: suggestFor(at, SHAPES) });
  return shape ?? "square";
}

function checkPanel(context: Context, asker: Checker, panel: PanelDeclaration): PanelModel | undefined {
  const is = sortOf(context, panel);
  const loop = panel.head ? checkFor(context, asker, panel.head) : { locals: [], loops: [] };
  if (!loop) return undefined;
  const outer = asker.with(loop.locals);
  const test = checkQuery(context, outer, panel.test, BOOL, WHERE);
  const title = panel.title && checkShown(context, outer, panel.title);
  const written = is && panel[is];
  if (!is || !written) return undefined;
  const [content, own = []] =
    is === "text"
      ? [checkShown(context, outer, written)]
      : (context.attempt(written, () => checkItems(context, outer, written, is === "grid")) ?? []);
  if (!content) return undefined;
  const inner = outer.with(own);
  return {
    key: panel.key,
    is,
    content,
    count: is === "cards" ? { is: "function", name: "len", type: INT, at: content.at, args: [content] } : undefined,
    loops: loop.loops,
    locals: [...loop.locals, ...own],
    test,
    title,
    face: is === "text" ? undefined : panel.face && checkFace(context, inner, panel.face),
    click: is === "grid" ? panel.click && checkShown(context, inner, panel.click) : undefined,
    shape: checkShape(context, panel.shape),
    isPile: panel.isPile,
    isFolded: panel.isFolded,
  };
}

function textsOf({ key, head, test, title, text, cards, grid, click, face = [] }: PanelDeclaration): SourceText[] {
  return [key, head, test, title, text, cards, grid, click, ...face.map(({ value }) => value)].flatMap(
    (one) => one ?? [],
  );
}

/** A layout changes no rule. So if a mod takes away what an earlier panel needs, the game goes on without that panel. */
function unlessSpoiltByMod(
  { problems }: Context,
  panel: PanelDeclaration,
  check: () => PanelModel | undefined,
): PanelModel | undefined {
  if (!problems.isModdedAfter(textsOf(panel))) return check();
  const [checked, [error]] = problems.withhold(check);
  if (!error) return checked;
  const name = panel.key.text;
  const message = `with these mods, the panel ${quote(name)} is left out: ${error.message}`;
  const hint = `Mend the panel, or remove it in the mod with 'layout: { ${name}: null }'.`;
  problems.add({ code: error.code, warning: true, at: error.at, message, hint });
  return undefined;
}

export function checkLayout({ context, checker }: Globals): PanelModel[] {
  return context.declarations.panels.flatMap((declaration) => {
    const panel = unlessSpoiltByMod(context, declaration, () => {
      if (declaration.click) checkClickedAction(context, declaration.click);
      return checkPanel(context, withAsker(context, checker), declaration);
    });
    if (!panel) context.skippedTexts.push(textAt(declaration.whole));
    return panel ?? [];
  });
}
