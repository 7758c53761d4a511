/** Checks `seen_by`, and `guess`, which says how a seat imagines what it cannot see. */
import { type Stored, writesOf } from "../../model/facts.js";
import type { Model, Visibility } from "../../model/model.js";
import type { Block } from "../../model/statement.js";
import { bodyOf } from "../../model/walk.js";
import { addTo } from "../../problems/groups.js";
import { textAt } from "../../problems/place.js";
import { whole } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import type { Globals } from "../data/globals.js";
import type { BlockChecker } from "./blocks.js";
import { checkAudience, withNoSeat } from "./seats.js";

export function checkSecrets({ context, checker, variables, kindRules }: Globals): Model["secrets"] {
  const secrets = new Map<Stored, Visibility[]>();
  for (const declaration of context.declarations.variables) {
    const variable = variables.get(declaration.key.text);
    const seenBy = declaration.seenBy && checkAudience(context, checker, declaration.seenBy, "seen_by");
    if (variable && seenBy) addTo(secrets, variable, { seenBy });
  }
  for (const kind of context.kinds.values()) {
    for (const own of kind.fields.values()) {
      if (!own.seenBy || kind.abstract) continue;
      const [self, inner] = kindRules.selfOf(kind, kind);
      const seenBy = checkAudience(context, inner, own.seenBy, "seen_by");
      if (seenBy) addTo(secrets, own.field, { kind: kind.type, self, seenBy });
    }
  }
  return secrets;
}

export function checkGuess({ context, checker }: Globals, blocks: BlockChecker): Block | undefined {
  const { seats, declarations } = context;
  const { guess, turn } = declarations;
  if (guess && turn && !seats) context.skippedTexts.push(textAt(guess.whole));
  if (!guess || (turn && !seats)) return undefined;
  const { key } = guess;
  if (!seats) return blocks.check("guess", guess, [], withNoSeat(context, checker));
  return blocks.check("guess", guess, [{ ...context.local("it", seats.type, whole(key)), key }]);
}

/** Warns of a secret that `guess` never assigns. It is only a warning, as it matters only to a searching bot. */
export function warnOfUnguessed({ problems }: Context, { guess, secrets }: Model): void {
  if (!guess) return;
  const guessed = writesOf(bodyOf(guess));
  for (const [secret, [{ seenBy }]] of secrets) {
    if (guessed.has(secret)) continue;
    const message = `'guess' never assigns the secret ${quote(secret.name)}, so a searching bot will stop with a fault`;
    const hint = "In 'guess', give it a value that the seat could believe.";
    problems.add({ code: "unguessed", warning: true, at: seenBy.at.written, message, hint });
  }
}
