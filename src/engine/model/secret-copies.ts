/**
 * Finds whether a game may make copies in secret. A copy's number would then tell a secret: `Imp#2` says that there was
 * an `Imp#1`. This is a taint analysis that ignores the order of effects. It may raise a false alarm, which only hides
 * the numbers from seats.
 */
import { type Local, parametersOf } from "./expression.js";
import { letChangedBy, type Stored, storedAt, storedChangedBy } from "./facts.js";
import { actionsOf, isSimultaneous, type Model } from "./model.js";
import { bodyOf, type Callee, calleeOf, childrenOf, type ModelNode, nodesReachedFrom, playRoots } from "./walk.js";

/** What can depend on a secret. */
type Carrier = Stored | Local | "draw" | "copy";

/** If anything in `from` depends on a secret, so does everything in `to`. */
interface Flow {
  readonly from: readonly Carrier[];
  readonly to: readonly Carrier[];
}

/** In these, each formula may decide whether the parts after it run, or how often. */
const BRANCHING: ReadonlyArray<ModelNode["is"]> = ["if", "for", "loop", "best", "sorted", "conditional", "and", "or"];

function inputsOf(roots: readonly ModelNode[]): Carrier[] {
  return nodesReachedFrom(roots).flatMap((node): Carrier | [] => {
    if (node.is === "variable" || node.is === "field") return storedAt(node);
    if (node.is === "local") return node.local;
    return node.is === "draw" ? "draw" : [];
  });
}

function effectOf(node: ModelNode): Carrier | [] {
  return node.is === "copy" ? "copy" : (storedChangedBy(node) ?? letChangedBy(node) ?? []);
}

function effectsOf(roots: readonly ModelNode[]): Carrier[] {
  return nodesReachedFrom(roots).flatMap(effectOf);
}

function flow(from: readonly ModelNode[], to: readonly Carrier[]): Flow[] {
  return to.length > 0 ? [{ from: inputsOf(from), to }] : [];
}

function controlFlows(parts: readonly ModelNode[]): Flow[] {
  return parts.flatMap((part, i) => ("type" in part ? flow([part], effectsOf(parts.slice(i + 1))) : []));
}

function callFlows(callee: Callee, args: readonly ModelNode[]): Flow[] {
  if ("byKind" in callee) {
    const versions = [...callee.byKind.values()].flatMap((rule) => callFlows(rule, args));
    return [...versions, ...flow([args[0]], effectsOf(bodyOf(callee)))];
  }
  const parameters = "role" in callee ? callee.takes : parametersOf(callee);
  return [...args.flatMap((arg, i) => flow([arg], [parameters[i]])), ...controlFlows(bodyOf(callee))];
}

function flowsOf(node: ModelNode): Flow[] {
  const [parts, callee] = [childrenOf(node), calleeOf(node)];
  if (callee) return callFlows(callee, parts);
  if (node.is === "let" || node.is === "remember") return flow(parts, [node.local]);
  // These loops stop by what their own turns have found.
  if (node.is === "while") return flow([node.test], effectsOf(parts));
  if (node.is === "loop" && node.fold !== "list" && node.fold !== "sum") return flow(parts, effectsOf(parts));
  return BRANCHING.includes(node.is) ? controlFlows(parts) : flow(parts, [effectOf(node)].flat());
}

/** Whether the game has secrets, and a `copy` may depend on a draw, a `seen_by` value, or a secret or sealed action. */
export function makesSecretCopies(model: Model): boolean {
  const { secrets, commands, opening } = model;
  if (secrets.size === 0 && !commands.some(({ isSecret }) => isSecret)) return false;
  const unseen = actionsOf(model).filter(({ isSecret }) => isSecret || isSimultaneous(model));
  const tainted = new Set<Carrier>(["draw", ...secrets.keys(), ...effectsOf(unseen.flatMap(bodyOf))]);
  const flows = [
    ...controlFlows(bodyOf(opening)),
    ...commands.flatMap((command) => controlFlows([command.auto ?? [], bodyOf(command)].flat())),
    ...nodesReachedFrom(playRoots(model)).flatMap(flowsOf),
  ];
  for (let known = 0; known < tainted.size; ) {
    known = tainted.size;
    for (const { from, to } of flows) if (from.some((one) => tainted.has(one))) for (const one of to) tainted.add(one);
  }
  return tainted.has("copy");
}
