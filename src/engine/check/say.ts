import type { Scalar } from "../../content/nodes.js";
import type { Checker } from "../../formula/check.js";
import { type Code, read } from "../../formula/code.js";
import { checkPieces, compilePieces, insertsOf } from "../../formula/format.js";
import { whole } from "../../problems/written.js";
import { parseMessage } from "../../syntax/parse.js";
import type { SyntaxOf } from "../../syntax/syntax.js";
import { type Effect, inSequence, NO_STEP, type Step, watched } from "./effect.js";
import { noDraws } from "./formulas.js";

/** A message of fewer characters than this, with no text or list in it, is far from every limit. */
const SHORT = 1000;

/** With no one listening, the formulas that might fault still run, so that faults agree. */
function silently(codes: readonly Code[]): Step {
  const risky = codes.filter((code) => !code.harmless);
  if (risky.length === 0) return NO_STEP;
  return (machine) => {
    for (let i = 0; i < risky.length; i++) read(machine, risky[i]);
  };
}

export function checkSay(checker: Checker, message: Scalar): Effect {
  const at = whole(message);
  const pieces = checkPieces(checker, parseMessage(message) as SyntaxOf<"template">);
  const terms = insertsOf(pieces).map((term) => noDraws(term, "a message"));
  const least = pieces.reduce(
    (sum, piece) => sum + (typeof piece === "string" ? piece.length : piece.format?.width || 1),
    0,
  );
  const isShort = least < SHORT && terms.every(({ type }) => type.is !== "text" && type.is !== "list");
  const say: Effect = {
    compile(compiler) {
      const codes = terms.map((term) => compiler.code(term));
      if (compiler.mode.quiet && isShort) {
        return inSequence([silently(codes), compiler.runsOnce ? NO_STEP : (machine) => machine.countSaid(least, at)]);
      }
      const text = compilePieces(pieces, codes, at);
      return (machine) => machine.say(text(machine), at);
    },
  };
  return watched(say, () => ({ is: "say", label: "say", at: message }));
}
