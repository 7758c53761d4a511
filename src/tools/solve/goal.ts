import type { Expression } from "../../engine/model/expression.js";
import { BOOL } from "../../engine/model/types.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { ContentError, contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { likeliest, nearest, suggest } from "../../engine/problems/suggest.js";
import { quote } from "../../engine/problems/words.js";

/** Reads `--goal` as the index of the ending that it names, or else as a formula. It throws a ContentError. */
export function goalOf(game: CompiledGame, text: string): Expression | number {
  const endings = game.model.endings.map(({ name }) => name);
  if (endings.includes(text)) return endings.indexOf(text);
  const at = labelledText("--goal", text);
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
