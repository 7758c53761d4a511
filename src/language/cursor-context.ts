/** Finds the scope and the expected type at one token of a formula, even if the rest of the formula is unfinished. */
import { checkFormula } from "../engine/check/formulas/formulas.js";
import type { Checker } from "../engine/check/formulas/scope.js";
import type { Scalar } from "../engine/content/nodes.js";
import type { Expression } from "../engine/model/expression.js";
import { quietly } from "../engine/problems/problems.js";
import type { SourceText } from "../engine/problems/source-text.js";
import { type Lexeme, lex } from "./lexemes.js";
import type { CheckedNode, OpenFile, PartialGame } from "./open-file.js";
import type { Grammar } from "./shapes.js";

/** What the checker knew at a token. After a dot, `checkedNode` is what stands before the dot. */
export interface CursorContext {
  readonly game: PartialGame;
  readonly checkedNode: CheckedNode;
  /** All the nodes that the checker reached in that formula. */
  readonly checkedNodes: readonly CheckedNode[];
}

/** The simplest text of each grammar. It stands in for a broken formula, so that the checker reaches that place. */
const SIMPLEST: Readonly<Record<Grammar, string>> = {
  formula: "0",
  message: "{0}",
  effect: "0 = 0",
  loop: "x in 0",
  call: "0()",
};

/** A part of a formula that is checked alone starts at most this many tokens before the cursor. */
const MOST_STARTS = 40;

export function expressionOf({ checker, syntax }: CheckedNode): Expression | undefined {
  return quietly(() => checker.check(syntax));
}

function innermost(checkedNodes: readonly CheckedNode[], { start, end }: Lexeme): CheckedNode | undefined {
  const around = checkedNodes.filter(({ syntax: { at } }) => at.start <= start && end <= at.end);
  const size = ({ syntax: { at } }: CheckedNode): number => at.end - at.start;
  return around.sort((a, b) => size(a) - size(b))[0];
}

function checkedNodeAt(
  checkedNodes: readonly CheckedNode[],
  lexemes: readonly Lexeme[],
  i: number,
): CheckedNode | undefined {
  const token = lexemes[i];
  if (lexemes[i - 1]?.text === ".") return checkedNodes.find(({ syntax }) => syntax.at.end === lexemes[i - 2]?.end);
  const checkedNode = innermost(checkedNodes, token);
  const syntax = checkedNode?.syntax.is === "call" ? checkedNode.syntax.callee : checkedNode?.syntax;
  return syntax && (syntax.is === "text" || (syntax.is === "name" && syntax.name === token.text))
    ? checkedNode
    : undefined;
}

/** Gives a value other text, and closes the brackets and quotes that are open at its end. */
function closed(written: Scalar, text: string, isMessage = false): Scalar {
  const { closers } = lex({ ...written, text }, isMessage);
  return closers === "" && text === written.text ? written : { ...written, text: text + closers };
}

/** Checks the game with other text in a formula's place. */
function checkedWith(file: OpenFile, written: Scalar, other: Scalar): [PartialGame, readonly CheckedNode[]] {
  const game = other === written ? file.game : file.check((value) => (value === written ? other : value));
  return [game, game.checkedNodes.get(other) ?? []];
}

/** A formula that the game's check does not reach, such as an `expect`, sees the global names. */
function outermostChecker(file: OpenFile, written: Scalar, grammar: Grammar): [PartialGame, Checker | undefined] {
  const [game, [checkedNode]] = checkedWith(file, written, { ...written, text: SIMPLEST[grammar] });
  if (checkedNode) return [game, checkedNode.checker];
  const outside: SourceText = { ...written, text: SIMPLEST.formula };
  game.checkOutside(outside);
  return [game, game.checkedNodes.get(outside)?.[0].checker];
}

export function contextAt(
  file: OpenFile,
  written: Scalar,
  grammar: Grammar,
  lexemes: readonly Lexeme[],
  i: number,
): CursorContext | undefined {
  const { text } = written;
  const token = lexemes[i];
  const [whole, reachedNodes] = checkedWith(file, written, closed(written, text, grammar === "message"));
  const found = checkedNodeAt(reachedNodes, lexemes, i);
  if (found) return { game: whole, checkedNode: found, checkedNodes: reachedNodes };

  // A check ends at its first problem, so ever shorter parts are tried. Blanks keep each token where it is.
  const reached = innermost(reachedNodes, token)?.checker;
  let [game, checker] = reached ? [whole, reached] : outermostChecker(file, written, grammar);
  const last = lexemes.find(({ kind, start }) => kind === "brace" && start > token.start)?.start ?? text.length;
  for (let first = Math.max(0, i - MOST_STARTS); first <= i; first++) {
    if (lexemes[first - 1]?.text === ".") continue;
    const { start } = lexemes[first];
    for (const end of [last, token.end]) {
      const part = { ...closed(written, " ".repeat(start) + text.slice(start, end)) };
      quietly(() => checker && checkFormula(checker, part));
      const checkedNodes = game.checkedNodes.get(part) ?? [];
      const checkedNode = checkedNodeAt(checkedNodes, lexemes, i);
      if (checkedNode) return { game, checkedNode, checkedNodes };
      checker = innermost(checkedNodes, token)?.checker ?? checker;
    }
  }
  return undefined;
}
