/** What `rulebook check` prints for a person. */
import type { Definition } from "../../engine/content/merge/definition.js";
import { type Remark, toYaml } from "../../engine/content/yaml/print.js";
import { fileAndLine, type Place, type Source } from "../../engine/problems/place.js";
import type { Palette } from "../../engine/problems/show.js";
import { counted, printable } from "../../engine/problems/words.js";
import { baseName } from "../../engine/project/files.js";
import type { CheckResult } from "./check.js";

/** Returns a line for each game and mod, such as "ok      shop + sale", and then the totals. */
export function showVerdicts(colours: Palette, { variants, problems }: CheckResult): string {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const verdicts = variants.map(({ name, mods, loaded }) => {
    const label = printable([name, ...mods.map(baseName)].join(" + "));
    return loaded ? `${colours.green("ok")}      ${label}` : `${colours.red("invalid")} ${label}`;
  });
  return [...verdicts, `${counted(errors, "error")}, ${counted(problems.length - errors, "warning")}`].join("\n");
}

/** For `--print`: returns the merged game as YAML that loads, with a comment on all that a mod changed. */
export function showMerged({ root, layers, removals }: Definition): string {
  const layerOf = new Map<Source | undefined, number>(
    layers.flatMap((sources, i) => sources.map((source) => [source, i])),
  );
  const origin = (at: Place): string => (at.source.file === "--set" ? "--set" : fileAndLine(at).replaceAll("\n", " "));
  // This holds the layer of each node on the way down, so that a section that a mod added whole is marked only once.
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
