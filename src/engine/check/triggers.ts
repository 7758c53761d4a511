/** Which triggers follow what. Each is then checked as a part of everything that it follows. */

import { child, entriesAt, itemsAt, keysAt, type Mapping, type Node, type Scalar } from "../../content/nodes.js";
import { addTo } from "../../problems/groups.js";
import { textAt } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import { suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import type { Context } from "./context.js";
import { checkLabel } from "./names.js";

export interface Trigger {
  readonly key: Scalar;
  readonly node: Mapping;
  /** Each `NAME` or `NAME.OUTCOME`. */
  readonly after: ReadonlySet<string>;
  /** The `takes` and `let` names that all of those have. */
  readonly sees: ReadonlySet<string>;
}

function namesAt(node: Node | undefined, key: string): string[] {
  return keysAt(node, key).map(({ text }) => text);
}

/** The action, routine or opening that an item of `after` names. */
function hostOf({ root }: Context, after: Scalar): Node | undefined {
  if (after.text === "opening") return undefined;
  const [name, ...rest] = after.text.split(".");
  const outcome = rest.join(".");
  const host = child(child(root, "actions"), name) ?? child(child(root, "routines"), name);
  const refuse = (message: string, hint: string | undefined, missing: string): never => {
    throw new CheckError({ code: "unknown-name", at: after, message, hint, missing });
  };
  if (!host) {
    const names = [...namesAt(root, "actions"), ...namesAt(root, "routines"), "opening"];
    const list = after.text.includes(",") ? `For several, write [${after.text}].` : undefined;
    const view = namesAt(root, "views").includes(name) ? "A view fires no triggers." : undefined;
    refuse(`there is no action or routine ${quote(name)}`, list ?? view ?? suggest(name, names), name);
  }
  const outcomes = namesAt(host, "outcomes");
  if (outcomes.length === 0) outcomes.push("done");
  if (rest.length > 0 && !outcomes.includes(outcome)) {
    const hint = namesAt(host, "refuse").includes(outcome)
      ? "It is a refusal, and a refusal fires no triggers."
      : suggest(outcome, outcomes);
    refuse(`${name} has no outcome ${quote(outcome)}`, hint, outcome);
  }
  return host;
}

/** The triggers by the name of each action or routine that they follow, in their order. */
export function declareTriggers(context: Context): Map<string, Trigger[]> {
  const byHost = new Map<string, Trigger[]>();
  for (const { key, value: node } of entriesAt(context.root, "triggers")) {
    checkLabel(context.problems, key);
    const items = itemsAt(node, "after");
    const hosts = items.map((after) => context.problems.attempt(() => [hostOf(context, after)]));
    if (hosts.includes(undefined)) {
      context.unread.push(textAt(node));
      continue;
    }
    const [first, ...others] = hosts.flat().map((host) => [...namesAt(host, "takes"), ...namesAt(host, "let")]);
    const sees = new Set(first.filter((name) => others.every((names) => names.includes(name))));
    const trigger = { key, node, after: new Set(items.map((after) => after.text)), sees };
    for (const name of new Set(items.map((after) => after.text.split(".")[0]))) addTo(byHost, name, trigger);
  }
  return byHost;
}
