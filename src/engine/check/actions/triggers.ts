/** Works out which blocks each trigger follows. The trigger is then checked once as a part of each of those blocks. */

import {
  type BlockDeclaration,
  type Declarations,
  namesOf,
  type TriggerDeclaration,
} from "../../content/declarations.js";
import { replacingValue } from "../../content/yaml/parse.js";
import { type Hint, suggestFor } from "../../problems/advice.js";
import { addTo } from "../../problems/groups.js";
import { lineAt, textAt } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import { type SourceText, whole } from "../../problems/source-text.js";
import { quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import { checkLabel } from "../names.js";

export interface PlacedTrigger {
  readonly declaration: TriggerDeclaration;
  /** The items of its `after`, such as `attack` or `attack.missed`. */
  readonly after: ReadonlySet<string>;
  /** The `takes` and `let` names that all the blocks that it follows have. */
  readonly sees: readonly string[];
  /** Whether it follows only moves that a seat makes, and so sees `mover`. */
  readonly hasMover: boolean;
}

function listAdvice(after: SourceText): Hint {
  const words = `For several, write [${after.text}].`;
  const isItem = after.isInFlow || /^ *- +$/.test(textAt({ ...lineAt(after), end: after.start }));
  return isItem ? words : replacingValue(after, `[${after.text}]`, words);
}

/** Finds the action, routine or opening that an item of `after` names. */
function hostOf(
  declarations: Declarations,
  hosts: ReadonlyMap<string, BlockDeclaration>,
  after: SourceText,
): BlockDeclaration {
  if (after.text === "opening") return declarations.opening;
  const [name, ...rest] = after.text.split(".");
  const outcome = rest.join(".");
  const refuse = (message: string, hint: Hint | undefined, missing: string): never => {
    throw new CheckError({ code: "unknown-name", at: after, message, hint, missing });
  };
  const host = hosts.get(name);
  if (!host) {
    const names = namesOf([...declarations.actions, ...declarations.routines, declarations.opening]);
    const list = after.text.includes(",") ? listAdvice(after) : undefined;
    const view = namesOf(declarations.views).includes(name) ? "A view fires no triggers." : undefined;
    return refuse(
      `there is no action or routine ${quote(name)}`,
      list ?? view ?? suggestFor({ ...whole(after), end: name.length }, names),
      name,
    );
  }
  const outcomes = host.outcomes.length > 0 ? namesOf(host.outcomes) : ["done"];
  if (rest.length === 0 || outcomes.includes(outcome)) return host;
  const refusals = declarations.actions.find((action) => action === host)?.refusals ?? [];
  const hint = namesOf(refusals).includes(outcome)
    ? "It is a refusal, and a refusal fires no triggers."
    : suggestFor({ ...whole(after), start: name.length + 1 }, outcomes);
  return refuse(`${name} has no outcome ${quote(outcome)}`, hint, outcome);
}

/** Groups the triggers, in order, by the name of each block that they follow. */
export function placeTriggers({ declarations, problems, skippedTexts }: Context): Map<string, PlacedTrigger[]> {
  const blocks = new Map([...declarations.routines, ...declarations.actions].map((block) => [block.key.text, block]));
  const chosen = new Set<BlockDeclaration>(declarations.actions.filter(({ auto }) => !auto));
  const byHost = new Map<string, PlacedTrigger[]>();
  for (const declaration of declarations.triggers) {
    const { key, after } = declaration;
    checkLabel(problems, key);
    const hosts = after.flatMap((one) => problems.attempt(() => hostOf(declarations, blocks, one)) ?? []);
    if (hosts.length < after.length) {
      skippedTexts.push(textAt(declaration.whole));
      continue;
    }
    const [first = [], ...others] = hosts.map(({ takes, lets }) => namesOf([...takes, ...lets]));
    const sees = first.filter((name) => others.every((names) => names.includes(name)));
    const hasMover = hosts.every((host) => chosen.has(host));
    const trigger = { declaration, after: new Set(after.map(({ text }) => text)), sees, hasMover };
    for (const host of new Set(hosts)) addTo(byHost, host.key.text, trigger);
  }
  return byHost;
}
