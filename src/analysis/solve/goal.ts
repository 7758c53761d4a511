import type { Expression } from "../../model/expression.js";
import { BOOL } from "../../model/types.js";
import type { Game } from "../../play/game.js";
import { ContentError, contentError } from "../../problems/problems.js";
import { likeliest, nearest, suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { writtenAs } from "../../problems/written.js";

/** The index of the ending that the text names, or else the text as a formula. It throws a ContentError. */
export function goalOf(game: Game, text: string): Expression | number {
  const endings = game.model.endings.map(({ name }) => name);
  if (endings.includes(text)) return endings.indexOf(text);
  const at = writtenAs("--goal", text);
  try {
    return game.question(at, BOOL);
  } catch (error) {
    const [problem] = error instanceof ContentError ? error.problems : [];
    const names = [...game.model.variables, ...game.model.rules].map(({ name }) => name);
    const isEnding =
      problem?.code === "unknown-name" &&
      problem.excerpt[1] === text &&
      (!likeliest(text, names) || nearest(text, endings));
    if (!isEnding) throw error;
    throw contentError({
      code: "unknown-name",
      at,
      message: `there is no ending or rule ${quote(text)}`,
      hint: suggest(text, endings),
    });
  }
}
