/** Brings the checker to one token of a formula, however unfinished the rest of that is. */
import { checkFormula } from "../engine/check/formulas/formulas.js";
import type { Checker } from "../engine/check/formulas/scope.js";
import type { Scalar } from "../engine/content/nodes.js";
import type { Expression } from "../engine/model/expression.js";
import { Problems } from "../engine/problems/problems.js";
import type { SourceText } from "../engine/problems/source-text.js";
import { type Lexeme, lex } from "./lexemes.js";
import type { CheckedNode, OpenFile, PartialGame } from "./open-file.js";
import type { Grammar } from "./shapes.js";

/** What the checker knew at a token. After a dot, the sight is of what stands before the dot. */
export interface CursorContext {
  readonly game: PartialGame;
  readonly sight: CheckedNode;
  /** All that it met in that formula. */
  readonly sights: readonly CheckedNode[];
}

/** The least that is checked under each grammar. */
const SIMPLEST: Readonly<Record<Grammar, string>> = { formula: "0", message: "{0}", effect: "0 = 0", loop: "x in 0" };

/** How many tokens back a part that can be checked alone may start. */
const MOST_STARTS = 40;

export function quietly<T>(check: () => T): T | undefined {
  return new Problems().attempt(check);
}

export function expressionOf({ checker, syntax }: CheckedNode): Expression | undefined {
  return quietly(() => checker.check(syntax));
}

function innermost(sights: readonly CheckedNode[], { start, end }: Lexeme): CheckedNode | undefined {
  const around = sights.filter(({ syntax: { at } }) => at.start <= start && end <= at.end);
  const size = ({ syntax: { at } }: CheckedNode): number => at.end - at.start;
  return around.sort((a, b) => size(a) - size(b))[0];
}

function sightOf(sights: readonly CheckedNode[], lexemes: readonly Lexeme[], i: number): CheckedNode | undefined {
  const token = lexemes[i];
  if (lexemes[i - 1]?.text === ".") return sights.find(({ syntax }) => syntax.at.end === lexemes[i - 2]?.end);
  const sight = innermost(sights, token);
  const syntax = sight?.syntax.is === "call" ? sight.syntax.callee : sight?.syntax;
  return syntax && (syntax.is === "text" || (syntax.is === "name" && syntax.name === token.text)) ? sight : undefined;
}

function closed(written: Scalar, text: string, isMessage = false): Scalar {
  const { closers } = lex({ ...written, text }, isMessage);
  return closers === "" && text === written.text ? written : { ...written, text: text + closers };
}

/** Checks the game with other text in a formula's place. */
function checkedWith(file: OpenFile, written: Scalar, other: Scalar): [PartialGame, readonly CheckedNode[]] {
  const game = other === written ? file.game : file.check((value) => (value === written ? other : value));
  return [game, game.sights.get(other) ?? []];
}

/** A formula that the game's check does not reach, such as an `expect`, sees the global names. */
function outermostChecker(file: OpenFile, written: Scalar, grammar: Grammar): [PartialGame, Checker | undefined] {
  const [game, [sight]] = checkedWith(file, written, { ...written, text: SIMPLEST[grammar] });
  if (sight) return [game, sight.checker];
  const outside: SourceText = { ...written, text: SIMPLEST.formula };
  game.checkOutside(outside);
  return [game, game.sights.get(outside)?.[0].checker];
}

export function spotAt(
  file: OpenFile,
  written: Scalar,
  grammar: Grammar,
  lexemes: readonly Lexeme[],
  i: number,
): CursorContext | undefined {
  const { text } = written;
  const token = lexemes[i];
  const [whole, met] = checkedWith(file, written, closed(written, text, grammar === "message"));
  const found = sightOf(met, lexemes, i);
  if (found) return { game: whole, sight: found, sights: met };

  // A check ends at its first problem, so ever shorter parts are tried. Blanks keep each token where it is.
  const reached = innermost(met, token)?.checker;
  let [game, checker] = reached ? [whole, reached] : outermostChecker(file, written, grammar);
  const last = lexemes.find(({ kind, start }) => kind === "brace" && start > token.start)?.start ?? text.length;
  for (let first = Math.max(0, i - MOST_STARTS); first <= i; first++) {
    if (lexemes[first - 1]?.text === ".") continue;
    const { start } = lexemes[first];
    for (const end of [last, token.end]) {
      const part = { ...closed(written, " ".repeat(start) + text.slice(start, end)) };
      quietly(() => checker && checkFormula(checker, part));
      const sights = game.sights.get(part) ?? [];
      const sight = sightOf(sights, lexemes, i);
      if (sight) return { game, sight, sights };
      checker = innermost(sights, token)?.checker ?? checker;
    }
  }
  return undefined;
}
