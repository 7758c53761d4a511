/** Merges a game's files and mods into one tree, its definition. That is plain data, so it can be sent to a worker. */
import { type Hint, replacing, retyping } from "../../problems/advice.js";
import { lineAt, type Place, type Source, startOf } from "../../problems/place.js";
import { CheckError, type Diagnostic, type Problems } from "../../problems/problems.js";
import { fold, quote } from "../../problems/words.js";
import { CellSymbols } from "../csv/cell-symbols.js";
import { itemType } from "../csv/table-shape.js";
import {
  child,
  entriesOf,
  implied,
  itemsAt,
  type Mapping,
  mapping,
  mapValues,
  type Node,
  nodeAt,
  type Scalar,
  scalar,
  scalarAt,
  withEntries,
  without,
} from "../nodes.js";
import { validate } from "../schema/validate.js";
import { writtenTwice } from "../yaml/read-yaml.js";
import { adviceForKey, checkSigns } from "./list-change.js";
import { Patcher, type Removal } from "./patch.js";
import { type OpenCsv, Rows } from "./rows.js";
import { type Setting, settingMod, withoutRepeatedOverrides } from "./settings.js";
import { ambiguousIn, inferType } from "./shorthands.js";

export interface Definition {
  /**
   * The tree is valid by the game schema. Shorthands are written out, every variable has a type, and every table is a
   * map by key.
   */
  readonly root: Mapping;
  /** The sources of the game, then those of each mod. */
  readonly layers: ReadonlyArray<readonly Source[]>;
  readonly removals: readonly Removal[];
}

const noCsv: OpenCsv = (name) => {
  throw new CheckError({ code: "wrong-shape", at: name, message: "rows cannot come from a file here" });
};

/** `at` is where the file's first key starts. */
function formatAdvice(at: Place): Hint {
  const words = "Add the line 'format: 1'.";
  const startsLine = lineAt(at).start === at.start && /\w/.test(at.source.text[at.start] ?? "");
  return startsLine ? replacing(at, "format: 1\n", words, "Add 'format: 1'") : words;
}

function ambiguousValue(at: Scalar): Diagnostic {
  const value = Number(at.text.replaceAll("_", ""));
  const asText = "For a text, put it in quotes.";
  const hint = Number.isFinite(value)
    ? retyping(at, String(value), `For a number, write ${value}. ${asText}`)
    : `A number must be finite, and in decimal digits. ${asText}`;
  return { code: "ambiguous-value", at, message: `${quote(at.text)} could be a number or a text`, hint };
}

/** A copy of a game or a mod, with each of its variables changed or left out. */
function mapVariables(root: Mapping, change: (variable: Node, key: Scalar) => Node | undefined): Mapping {
  const state = root.entries.get("state");
  return state?.value.is === "map" ? withEntries(root, { ...state, value: mapValues(state.value, change) }) : root;
}

/** Lays a game's files, and then its mods, over an optional base definition, which is not changed. */
export class Merger {
  private root: Mapping;
  private readonly layers: Source[][];
  private readonly removals: Removal[];
  private readonly gone = new Map<string, Place>();
  private readonly symbols: CellSymbols;

  constructor(
    private readonly problems: Problems,
    private readonly openCsv: OpenCsv = noCsv,
    base?: Definition,
  ) {
    this.symbols = new CellSymbols(problems);
    this.root = base?.root ?? mapping(startOf({ file: "", text: "" }), []);
    this.layers = base?.layers.map((sources) => [...sources]) ?? [];
    this.removals = [...(base?.removals ?? [])];
    for (const [layer, sources] of this.layers.entries()) for (const source of sources) problems.enter(source, layer);
  }

  /** Adds the game's own files, of which `game.yaml` is the first. */
  addGame(files: readonly Mapping[]): void {
    this.begin(files.map((file) => file.source));
    this.root = mapping(files[0], []);
    const patcher = new Patcher(this.problems);
    const joined = files.reduce((all, file) => this.join(all, without(file, "data", "include"), patcher), this.root);
    this.root = this.typeVariables(patcher.merge(undefined, joined, []) as Mapping);
    for (const file of files) this.addData(file);
  }

  /** Adds a mod. `overwrites` tells which layers it is meant to change, and by default that is all of them. */
  addMod(mod: Mapping, overwrites?: (layer: number) => boolean): void {
    this.begin([mod.source]);
    const patcher = new Patcher(this.problems, overwrites, this.gone);
    for (const name of itemsAt(mod, "replace")) this.root = patcher.empty(this.root, name);
    this.root = withoutRepeatedOverrides(this.root, mod);
    const hasRows = child(mod, "data")?.is === "map";
    const patch = without(mod, "about", "format", "replace", "requires", ...(hasRows ? ["data"] : []));
    const checked = mapVariables(patch, (value, key) =>
      this.hasNoSigns(value, key) ? this.keepType(value, key) : undefined,
    );
    this.root = this.typeVariables(patcher.merge(this.root, checked, []) as Mapping);
    this.addData(mod, patcher);
    this.removals.push(...patcher.removals);
  }

  /** Adds a setting, and gives the mod that it stands for. */
  addSetting(setting: Setting): Mapping | undefined {
    const mod = settingMod(setting, this.root, this.problems);
    if (mod) this.addMod(mod);
    return mod;
  }

  /** Gives the definition. It is validated once more, because a mod may leave out keys that a new entry needs. */
  finish(): Definition {
    for (const key of ["format", "title"].filter((needed) => !this.root.entries.has(needed))) {
      const at = { ...this.root, end: this.root.start };
      const hint = key === "format" ? formatAdvice(at) : "Add a line such as 'title: My Game'.";
      this.problems.add({ code: "missing-key", at, message: `a game needs ${quote(key)}`, hint, missing: key });
    }
    const data = this.symbols.read(this.root).entries.get("data");
    const rest = without(this.root, "data");
    const valid = this.layers.length > 1 ? validate("game", { root: rest, errorPaths: [] }, this.problems) : rest;
    return { root: data ? withEntries(valid, data) : valid, layers: this.layers, removals: this.removals };
  }

  private begin(sources: readonly Source[]): void {
    this.layers.push([]);
    for (const source of sources) this.enter(source);
  }

  private enter(source: Source): Source {
    this.layers[this.layers.length - 1].push(source);
    this.problems.enter(source, this.layers.length - 1);
    return source;
  }

  /** Among a game's own files, only the words of enums add up: any other entry defined twice is an error. */
  private join(all: Mapping, file: Mapping, patcher: Patcher, section?: string): Mapping {
    const entries = new Map(all.entries);
    for (const { key, value } of file.entries.values()) {
      const old = entries.get(key.text);
      const isSection =
        !section && !["opening", "guess"].includes(key.text) && old?.value.is === "map" && value.is === "map";
      let joined = value;
      if (isSection) joined = this.join(old.value as Mapping, value, patcher, key.text);
      else if (section === "enums") joined = patcher.merge(old?.value, value, [section, key.text]);
      else if (old && key.text !== "format") {
        this.problems.add(writtenTwice(key, old.key, "Keep one. To change a game from another file, make that a mod."));
        continue;
      }
      entries.set(key.text, { key: old?.key ?? key, value: joined });
    }
    return mapping(all, entries.values());
  }

  private addData(file: Mapping, patcher?: Patcher): void {
    const data = file.entries.get("data");
    if (data?.value.is !== "map") return;
    const rows = new Rows(
      child(this.root, "kinds"),
      this.problems,
      (name) => this.enter(this.openCsv(name)),
      this.symbols,
      patcher,
    );
    const old = this.root.entries.get("data");
    this.root = withEntries(this.root, { key: old?.key ?? data.key, value: rows.merge(old?.value, data.value) });
  }

  /** Writes down the type of each variable that declares none, so that no mod's value can change it. */
  private typeVariables(root: Mapping): Mapping {
    return mapVariables(root, (variable) => {
      const start = child(variable, "start");
      const type = child(variable, "type") ? undefined : inferType(start);
      if (!start || !type) return variable;
      const ambiguous = ambiguousIn(start);
      if (ambiguous) this.problems.add(ambiguousValue(ambiguous));
      return mapping(variable, [implied("type", scalar(start, type)), ...entriesOf<Node>(variable)]);
    });
  }

  private typeOf(variable: string): Scalar | undefined {
    return scalarAt(nodeAt(this.root, ["state", variable]), "type");
  }

  /** Refuses `army+: [...]` and `army: +[...]` for a mod's variable, and tells whether the variable can be used. */
  private hasNoSigns(variable: Node, key: Scalar): boolean {
    const isList = (name: string): boolean => !!itemType(this.typeOf(name)?.text);
    const start = child(variable, "start");
    const hint = /[-+. ]/.test(key.text) && adviceForKey({ key, value: start ?? variable }, isList);
    if (hint) this.problems.error("bad-name", key, `${quote(key.text)} cannot be a variable's name`, hint);
    return !hint && (!isList(key.text) || checkSigns(key.text, start, this.problems));
  }

  /** Refuses a mod's change to a variable's type, and gives what is left of the mod's entry. */
  private keepType(variable: Node, key: Scalar): Node {
    const old = this.typeOf(key.text);
    const type = child(variable, "type");
    if (!old || !type || variable.is !== "map") return variable;
    if (type.is === "scalar" && fold(type.text) === fold(old.text)) return without(variable, "type");
    this.problems.add({
      code: "wrong-type",
      at: type,
      message: `${quote(key.text)} keeps its type, ${old.text}`,
      hint: `To define it afresh, add 'replace: [state.${key.text}]'.`,
      also: [{ at: old, message: "its type comes from here" }],
    });
    return mapping(variable, []);
  }
}
