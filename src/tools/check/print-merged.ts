/** `check --print`: the merged game as YAML that loads, with a comment on all that a mod changed. */
import type { Definition } from "../../engine/content/merge/definition.js";
import { type Remark, toYaml } from "../../engine/content/yaml/print.js";
import { fileAndLine, type Place, type Source } from "../../engine/problems/place.js";
import { printable } from "../../engine/problems/words.js";

export function showMerged({ root, layers, removals }: Definition): string {
  const layerOf = new Map<Source | undefined, number>(
    layers.flatMap((sources, i) => sources.map((source) => [source, i])),
  );
  const origin = (at: Place): string => (at.source.file === "--set" ? "--set" : fileAndLine(at).replaceAll("\n", " "));
  /** The layer of each node on the way down, so that what a mod added whole is marked once. */
  const above: number[] = [];
  const remark: Remark = (node, path) => {
    const layer = layerOf.get(node.source) ?? 0;
    above[path.length] = layer;
    return path.length > 0 && layer > 0 && layer !== above[path.length - 1] ? ` from ${origin(node)}` : undefined;
  };
  const removed = removals.map(({ path, at }) =>
    printable(`# removed by ${origin(at)}: ${path.join(".").replaceAll("\n", " ")}\n`),
  );
  return (removed.join("") + toYaml(root, remark)).trimEnd();
}
