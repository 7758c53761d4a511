import type { Scalar } from "../../content/nodes.js";
import type { Checker } from "../../formula/check.js";
import { type Code, read } from "../../formula/code.js";
import { checkPieces, compilePieces, insertsOf } from "../../formula/format.js";
import { parseMessage } from "../../formula/parse.js";
import type { SyntaxOf } from "../../formula/syntax.js";
import { whole } from "../../problems/written.js";
import { type Effect, NO_STEP, type Step, watched } from "./effect.js";
import { noDraws } from "./formulas.js";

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
  const say: Effect = {
    compile(compiler) {
      const codes = terms.map((term) => compiler.code(term));
      if (compiler.mode.quiet) return silently(codes);
      const text = compilePieces(pieces, codes, at);
      return (machine) => machine.say(text(machine), at);
    },
  };
  return watched(say, () => ({ is: "say", label: "say", at: message }));
}
