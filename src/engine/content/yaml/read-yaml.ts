/**
 * The strict parser, which turns YAML text into nodes. It walks the `yaml` library's tree and does not call `toJS`, so
 * that every scalar stays text and keeps its place.
 */
import { isAlias, isMap, isScalar, type ParsedNode, type YAMLMap, type YAMLSeq, type Scalar as YamlScalar } from "yaml";
import { LIMITS } from "../../problems/limits.js";
import { type Place, type Source, startOf, textAt } from "../../problems/place.js";
import { CheckError, type Diagnostic, type Problems } from "../../problems/problems.js";
import { grouped, quote } from "../../problems/words.js";
import { type Entry, entriesOf, list, mapping, type Node, type Path, type Scalar, scalar } from "../nodes.js";
import { joinedItem } from "./joined-item.js";
import { blankValue, cutAtComma, cutAtHash, missingSpace, splitCall } from "./misreads.js";
import { parseYaml } from "./parse.js";
import { quoting } from "./repairs.js";
import { nestingReport, ODD_SPACE, reportOf, spaceReport, syntaxReports } from "./syntax-errors.js";
import { applyTag, tagName } from "./tags.js";

export interface Parsed {
  readonly root: Node;
  /** The paths at which problems were reported. The values there cannot be trusted. */
  readonly errorPaths: readonly Path[];
}

export const STYLES: Readonly<Record<string, Scalar["style"]>> = {
  PLAIN: "plain",
  QUOTE_SINGLE: "single",
  QUOTE_DOUBLE: "double",
};
export const NULL = /^(null|Null|NULL|~)$/;
const FORMULA_LISTS = /^(do|else|empty|expect)$/;
const MISPLACED_SPACE = new RegExp(`^(-|[\\w ]+:)?${ODD_SPACE.source}`);

/** Parses a file and reports its problems. It gives undefined if the file cannot be read at all. */
export function readYaml(source: Source, problems: Problems, deepest: number = LIMITS.nesting): Parsed | undefined {
  const { document, error } = parseYaml(source.text, deepest);
  for (const report of error ? syntaxReports(source, error, deepest) : []) problems.add(report);
  const parsed = problems.attempt(() => {
    if (!document) return undefined;
    const contents = document.contents as ParsedNode | null;
    if (isBlank(contents)) {
      const hint = "Write something in it, or delete it. Comments alone do not count.";
      throw new CheckError({ code: "file-empty", at: startOf(source), message: "this file is empty", hint });
    }
    const builder = new NodeBuilder(source, problems, deepest);
    const root = builder.node(contents as ParsedNode, []);
    for (const report of builder.reports) problems.add(report);
    return { root, errorPaths: builder.errorPaths };
  });
  if (!parsed) problems.suppressMissing(source.text);
  return parsed;
}

function isBlank(node: ParsedNode | null): boolean {
  return node === null || (isScalar(node) && node.type === "PLAIN" && node.source === "" && !node.tag);
}

class NodeBuilder {
  readonly errorPaths: Path[] = [];
  /** These are reported only at the end, because a problem that stops the walk may be their cause. */
  readonly reports: Diagnostic[] = [];
  private readonly anchors = new Map<string, { node: Node; size: number; height: number }>();
  /** The number of nodes so far, including those that aliases add. */
  private size = 0;
  private aliased = 0;
  /** The greatest depth reached since the innermost open node began. */
  private depth = 0;
  private isInFlow = false;

  constructor(
    private readonly source: Source,
    private readonly problems: Problems,
    private readonly deepest: number,
  ) {}

  node(yaml: ParsedNode, path: Path, isItem = false): Node {
    const at = this.placeOf(yaml);
    if (isAlias(yaml)) return this.alias(yaml.source, at, path);
    const { size, depth, isInFlow } = this;
    this.isInFlow ||= !isScalar(yaml) && yaml.flow === true;
    this.size++;
    this.depth = path.length + (isScalar(yaml) ? 0 : 1);
    if (this.depth > this.deepest) throw new CheckError(nestingReport(at));
    const node = isScalar(yaml)
      ? this.value(yaml, path, isItem)
      : isMap(yaml)
        ? this.map(yaml, path)
        : this.list(yaml, path);
    this.anchor(yaml, node, this.size - size, this.depth - path.length);
    this.depth = Math.max(this.depth, depth);
    this.isInFlow = isInFlow;
    return node;
  }

  /** Of two anchors with one name, the one written later counts, even if it stands inside the other's value. */
  private anchor({ anchor }: ParsedNode, node: Node, size: number, height: number): void {
    if (!anchor || (this.anchors.get(anchor)?.node.start ?? -1) > node.start) return;
    this.anchors.set(anchor, { node, size, height });
  }

  private alias(name: string, at: Place, path: Path): Node {
    const anchor = this.anchors.get(name);
    if (!anchor)
      throw new CheckError({ code: "cycle", at, message: `*${name} stands inside the value that it repeats` });
    this.size += anchor.size;
    this.aliased += anchor.size;
    this.depth = Math.max(this.depth, path.length + anchor.height);
    if (this.depth > this.deepest) throw new CheckError(nestingReport(at));
    if (this.aliased > LIMITS.aliasNodes) {
      throw new CheckError({
        code: "limit",
        at,
        message: `aliases pass the limit of ${grouped(LIMITS.aliasNodes)} values`,
      });
    }
    return anchor.node;
  }

  private scalar(yaml: YamlScalar.Parsed): Scalar {
    const style = STYLES[yaml.type ?? ""] ?? "block";
    const at = this.placeOf(yaml);
    const spaces = style === "plain" && MISPLACED_SPACE.test(yaml.source) && spaceReport(this.source, at.start);
    if (spaces) throw new CheckError(spaces);
    const value = scalar(at, style === "double" ? yaml.source.normalize("NFC") : yaml.source, style);
    return this.isInFlow ? { ...value, isInFlow: true } : value;
  }

  private value(yaml: YamlScalar.Parsed, path: Path, isItem: boolean): Node {
    const value = this.scalar(yaml);
    this.flag(cutAtHash(value, path), path);
    this.flag(joinedItem(value, path, isItem), path);
    if (!yaml.tag) return value;
    const tagged = applyTag(value, yaml.tag);
    if (tagged) return tagged;
    const message = `${quote(value.text)} does not fit its tag, ${tagName(yaml.tag)}`;
    this.flag({ code: "bad-value", at: value, message, hint: "Change the value, or delete the tag." }, path);
    return value;
  }

  private list(yaml: YAMLSeq.Parsed, path: Path): Node {
    const items = yaml.items.map((item, i) => {
      const inner = [...path, String(i)];
      if (isBlank(item)) this.flag(blankValue(undefined, this.placeOf(item)), inner);
      return this.node(item, inner, true);
    });
    if (yaml.flow && FORMULA_LISTS.test(path.at(-1) ?? "")) this.flag(splitCall(items), path);
    return list(this.placeOf(yaml), items);
  }

  private map(yaml: YAMLMap.Parsed, path: Path): Node {
    const at = this.placeOf(yaml);
    const own = new Map<string, Entry>();
    const merged = new Map<string, Entry>();
    for (const [i, pair] of yaml.items.entries()) {
      const key = isAlias(pair.key)
        ? this.node(pair.key, path)
        : isScalar(pair.key)
          ? this.scalar(pair.key)
          : undefined;
      if (key?.is !== "scalar" || (yaml.flow && pair.value === null)) {
        this.flag(this.misreadBraces(yaml, i, path), path);
        break;
      }
      this.anchor(pair.key, key, 1, 0);
      const inner = [...path, key.text];
      if (pair.value === null || isBlank(pair.value)) {
        this.flag(blankValue(key, key), inner);
        merged.set(key.text, { key, value: scalar(key, "") });
        continue;
      }
      const node = this.node(pair.value, inner);
      const isNull = node.is === "scalar" && node.style === "plain" && NULL.test(node.text);
      const entry: Entry = { key, value: isNull ? { ...node, is: "null" } : node };
      const earlier = own.get(key.text);
      if (earlier) this.flag(writtenTwice(key, earlier.key), inner);
      own.set(key.text, entry);
      if (key.text === "<<" && key.style === "plain") this.inherit(entry, merged, path);
      else if (!earlier) merged.set(key.text, entry);
      else this.problems.suppressMissing(textAt(node));
    }
    return mapping(at, merged.values());
  }

  /** `<<` adds the entries of other maps, where this one has none of its own. */
  private inherit({ key, value }: Entry, into: Map<string, Entry>, path: Path): void {
    for (const parent of value.is === "list" ? value.items : [value]) {
      if (parent.is !== "map") {
        this.flag({ code: "wrong-shape", at: key, message: "<< takes a map, such as *name" }, path);
      }
      for (const entry of entriesOf<Node>(parent)) if (!into.has(entry.key.text)) into.set(entry.key.text, entry);
    }
  }

  /** Explains why item `i` of a map in braces is not a `key: value`. */
  private misreadBraces({ items, range }: YAMLMap.Parsed, i: number, path: Path): Diagnostic {
    const { key } = items[i];
    const spacing = isScalar(key) && path.at(-1) !== "say" && missingSpace(this.scalar(key));
    if (spacing) return spacing;
    const previous = items[i - 1]?.value;
    if (!previous || !isScalar(key)) {
      const end = this.source.text.slice(0, range[1]).trimEnd().length;
      return reportOf(quoting({ source: this.source, start: range[0], end }, path.at(-1) ?? ""));
    }
    const next = items.findIndex((item, j) => j > i && item.value !== null);
    const { end } = this.placeOf(items[(next < 0 ? items.length : next) - 1].key);
    return cutAtComma({ ...this.placeOf(previous), end }, this.placeOf(key));
  }

  private flag(report: Diagnostic | undefined, path: Path): void {
    if (!report) return;
    this.reports.push(report);
    this.errorPaths.push(path);
  }

  private placeOf({ range }: ParsedNode): Place {
    return { source: this.source, start: range[0], end: range[1] };
  }
}

export function writtenTwice(key: Scalar, first: Scalar, hint = "Keep one, or join the two."): Diagnostic {
  const also = [{ at: first, message: "it is first written here" }];
  return {
    code: "duplicate",
    at: key,
    message: `${quote(key.text)} is written twice${first.text === key.text ? "" : `, first as ${quote(first.text)}`}`,
    hint,
    also,
  };
}
