/** Lists what could stand at one token of a formula or an effect, including a formula inside a message. */
import { BUILT_INS } from "../engine/check/formulas/functions.js";
import { isListEdit } from "../engine/check/formulas/lists.js";
import { textLiteral } from "../engine/check/formulas/name-advice.js";
import type { Scalar } from "../engine/content/nodes.js";
import { type Expression, type Local, loopNames } from "../engine/model/expression.js";
import { findChange, findDraw } from "../engine/model/facts.js";
import { fits, isList, typeName } from "../engine/model/types.js";
import { allNodes, layoutNodes, nodesIn } from "../engine/model/walk.js";
import { quietly } from "../engine/problems/problems.js";
import { spanText } from "../engine/problems/source-text.js";
import { FUNCTION_TERMS, LIST_TERMS, TEXT_TERMS } from "./built-ins.js";
import { type CursorContext, contextAt, expressionOf } from "./cursor-context.js";
import { type Lexeme, lex } from "./lexemes.js";
import type { OpenFile, PartialGame } from "./open-file.js";
import type { Grammar } from "./shapes.js";
import {
  type Choices,
  enumTerms,
  globalRuleTerms,
  memberTerms,
  plainTerms,
  routineTerms,
  type Term,
  tableTerm,
  typed,
  valueTerms,
  variableTerm,
} from "./terms.js";

const VALUE_WORDS = plainTerms(["not", "true", "false", "none"], "keyword", "keyword");
const JOINING_WORDS = plainTerms(["and", "or", "if", "else", "in", "not in", "for", "is"], "keyword", "keyword");
const SEAT_WORDS = { asker: "the seat that asks", mover: "the seat that makes the move" };

function endsValue({ kind, text }: Lexeme): boolean {
  return ["name", "field", "number", "string"].includes(kind) || /^([)\]]|true|false|none)$/i.test(text);
}

function localTerm(local: Local): Term {
  const what = "key" in local ? "argument" : "local name";
  return { name: local.name, kind: "local", what, ...typed(local.type), definition: local.definedAt };
}

/**
 * An expression's text, if it could be worked out anywhere with no effect on the game. A hover then shows its value.
 */
function freestanding(value: Expression): string | undefined {
  const isBound = nodesIn([value]).some(({ is }) => is === "local" || is === "seat");
  return isBound || findDraw([value]) || findChange([value]) ? undefined : spanText(value.at);
}

function afterDot({ game, checkedNode }: CursorContext, isEffect: boolean): readonly Term[] {
  const of = expressionOf(checkedNode);
  if (of?.type.is === "entity") return memberTerms(game, of.type, freestanding(of));
  if (of?.type.is === "text") return TEXT_TERMS;
  return isList(of?.type) ? LIST_TERMS.filter(({ name }) => isEffect || !isListEdit(name)) : [];
}

function inQuotes({ game, checkedNode, checkedNodes }: CursorContext): readonly Term[] {
  const lookUp = checkedNodes.find(({ syntax }) => syntax.is === "index" && syntax.key === checkedNode.syntax);
  const table = lookUp?.syntax.is === "index" ? expressionOf({ ...lookUp, syntax: lookUp.syntax.of }) : undefined;
  if (table?.is === "table" && table.type.is === "list") return valueTerms(game, table.type.of);
  return checkedNode.expected?.is === "enum" ? valueTerms(game, checkedNode.expected) : [];
}

function globalTerms(game: PartialGame): Term[] {
  return [
    ...game.model.variables.map(variableTerm),
    ...globalRuleTerms(game),
    ...game.model.tables.map(tableTerm),
    ...enumTerms(game),
  ];
}

/**
 * The names in scope, the innermost first. The checker says what each means, and the model says where that is defined.
 */
function inScope({ game, checkedNode: { checker, syntax, meanings } }: CursorContext, isCall: boolean): Term[] {
  const { scope } = checker;
  const self = scope.find("self")?.read?.(syntax.at).type;
  const outer = [...(self?.is === "entity" ? memberTerms(game, self) : []), ...globalTerms(game)];
  const names = new Set([...(isCall ? [] : scope.names("read")), ...scope.names("call")]);
  return [...names].flatMap((name): Term[] => {
    const meaning = (!isCall && meanings.get(name)) || scope.find(name, isCall);
    if (meaning === BUILT_INS.find(name)) return FUNCTION_TERMS.filter((term) => term.name === name);
    const value = quietly(() => meaning?.read?.(syntax.at));
    if (value?.is === "local") return [localTerm(value.local)];
    if (value?.is === "seat") return [{ name, kind: "local", what: SEAT_WORDS[value.who], ...typed(value.type) }];
    return outer.filter((term) => term.name === name).slice(0, 1);
  });
}

function atName(context: CursorContext, written: Scalar, token: Lexeme): Term[] {
  const { expected } = context.checkedNode;
  const terms = inScope(context, token.kind === "call");
  const suits = ({ valueType }: Term): boolean => !!expected && !!valueType && fits(valueType, expected);
  // YAML would take a quote at the very start for its own.
  const quote = written.style === "single" ? '"' : "'";
  const words = expected?.is === "enum" && (token.start > 0 || written.style !== "plain") ? expected.words : [];
  const quoted = words.map((word): Term => {
    const type = expected && typeName(expected);
    return { name: textLiteral(word, quote), kind: "word", what: `word of ${type}`, type };
  });
  return [...quoted, ...terms.filter(suits), ...terms.filter((term) => !suits(term)), ...VALUE_WORDS];
}

/** The argument, `let` name or loop variable that is named at this place in a key or a formula. */
export function localsDefinedAt({ game }: OpenFile, written: Scalar, start: number): Term[] {
  const { model } = game;
  const locals = [
    ...[...model.rules, ...model.abstractRules, ...model.layoutRules, ...model.routines, ...model.commands].flatMap(
      ({ takes }) => takes,
    ),
    ...[...allNodes(model), ...layoutNodes(model)].flatMap((node): readonly Local[] => {
      if ("local" in node) return [node.local];
      return "clause" in node ? loopNames(node.clause) : "clauses" in node ? node.clauses.flatMap(loopNames) : [];
    }),
  ];
  return locals.filter(({ definedAt: at }) => at?.written === written && at.start === start).map(localTerm);
}

export function formulaChoices(file: OpenFile, written: Scalar, grammar: Grammar, index: number): Choices | undefined {
  const { lexemes } = lex(written, grammar === "message");
  const i = lexemes.findIndex(({ start, end }) => start <= index && index < end);
  const [token, before] = [lexemes[i], lexemes[i - 1]];
  if (!token) return undefined;
  const { start, kind } = token;
  if (kind === "string") {
    const context = /^['"]/.test(token.text) ? contextAt(file, written, grammar, lexemes, i) : undefined;
    return context && { start: start + 1, terms: inQuotes(context), quote: token.text[0] };
  }
  if (kind !== "name" && kind !== "field" && kind !== "call") return undefined;
  // The names of a loop stand between `for` and `in`.
  const opener = lexemes.slice(0, i).findLast((one) => one.kind !== "name" && !/^[,()[\]]$/.test(one.text));
  const isLoopName = (opener ? opener.text === "for" : grammar === "loop") && !(before && endsValue(before));
  if (isLoopName) return { start, terms: localsDefinedAt(file, written, start) };
  if (grammar === "call" && i === 0) return { start, terms: routineTerms(file.game) };
  if (before && endsValue(before)) return before.end < start ? { start, terms: JOINING_WORDS } : undefined;
  const context = contextAt(file, written, grammar, lexemes, i);
  if (!context) return undefined;
  if (before?.text === ".") return { start, terms: afterDot(context, grammar === "effect") };
  if (grammar !== "effect" || i > 0) return { start, terms: atName(context, written, token) };
  const targets = kind === "call" ? [] : inScope(context, false).filter((term) => term.kind !== "function");
  return { start, terms: [...targets, ...routineTerms(context.game)] };
}
