/** The file in the editor, and the game that it is a part of, checked as far as it is sound. */

import type { Checker, Meaning } from "../engine/check/formulas/scope.js";
import { type CheckedGame, checkGame } from "../engine/check/game.js";
import type { Declarations } from "../engine/content/declarations.js";
import { Merger } from "../engine/content/merge/definition.js";
import { expand } from "../engine/content/merge/shorthands.js";
import { type Mod, ModFinder, ModOrder } from "../engine/content/mod-order.js";
import { child, itemsAt, type Mapping, mapping, type Scalar, scalarAt } from "../engine/content/nodes.js";
import { includedPath } from "../engine/content/parts.js";
import { readDeclarations } from "../engine/content/read-declarations.js";
import { validate } from "../engine/content/schema/validate.js";
import type { Type } from "../engine/model/types.js";
import { addTo } from "../engine/problems/groups.js";
import { LIMITS } from "../engine/problems/limits.js";
import type { Source } from "../engine/problems/place.js";
import { Problems, unlessInvalid } from "../engine/problems/problems.js";
import type { SourceText } from "../engine/problems/source-text.js";
import { isGame, isScenario, isWithin, isYaml, lookForGame, lookForMod, yamlFilesIn } from "../engine/project/find.js";
import type { Reader } from "../engine/project/reader.js";
import { readSource } from "../engine/project/source.js";
import type { Syntax } from "../engine/syntax/syntax.js";
import { MARKER, type PartialDocument, sketchOf } from "./partial-document.js";
import { type FileRole, fitted, type Swap, shapeOfFile } from "./shapes.js";

export interface AssistRequest {
  /** It must be the same object only while no file changes. */
  readonly reader: Reader;
  /** The folder of the game that is open. */
  readonly game: string;
  /** The paths of the mods that are switched on. */
  readonly mods: readonly string[];
  /** The file in the editor. */
  readonly file: string;
}

/** A part of a formula, as the checker met it. */
export interface CheckedNode {
  readonly checker: Checker;
  readonly syntax: Syntax;
  readonly expected?: Type;
  /** What names meant just then. A scope gains later `let` names and arguments as its check goes on. */
  readonly meanings: ReadonlyMap<string, Meaning | undefined>;
}

export interface PartialGame extends CheckedGame {
  /** Its files and mods, merged. */
  readonly root: Mapping;
  readonly declarations: Declarations;
  /** Whatever is checked later, with any of the game's checkers, is added. */
  readonly sights: ReadonlyMap<SourceText, readonly CheckedNode[]>;
}

const MOST_SKETCHES = 200;
const sketches = new Map<string, PartialDocument>();

/** An edit changes one file, so the others need not be parsed again. */
function readSketch(reader: Reader, file: string): PartialDocument {
  const source = textOf(reader, file);
  const known = sketches.get(file);
  if (known?.root.source.text === source.text) return known;
  if (sketches.size >= MOST_SKETCHES) sketches.clear();
  const sketch = sketchOf(source);
  sketches.set(file, sketch);
  return sketch;
}

function textOf(reader: Reader, file: string): Source {
  return new Problems().attempt(() => readSource(reader, file, LIMITS.fileBytes)) ?? { file, text: "" };
}

export class OpenFile {
  readonly reader: Reader;
  readonly path: string;
  readonly sketch: PartialDocument;
  readonly role: FileRole;
  /** The folder of the file's game. */
  readonly folder: string;
  private checked: PartialGame | undefined;

  /** `sketch` stands in for the file's own, and `unfinished` is a value in it that would only spoil the check. */
  constructor(
    readonly request: AssistRequest,
    sketch?: PartialDocument,
    private readonly unfinished?: Scalar,
  ) {
    const { reader } = request;
    this.reader = reader;
    this.path = reader.resolve(".", request.file);
    this.sketch = sketch ?? readSketch(reader, this.path);
    const named = scalarAt(this.sketch.root, "game");
    const home = reader.resolve(this.path, "..");
    this.folder = (named && lookForGame(reader, named.text, home)) ?? this.gameAt(home);
    const isNewScenario = /(^|\/)scenarios\//.test(reader.relative(this.folder, this.path));
    if (named || isNewScenario || isScenario(reader, this.path)) this.role = "scenario";
    else this.role = this.gameFiles().includes(this.path) ? "game" : "mod";
  }

  get game(): PartialGame {
    this.checked ??= this.check((value) => (value === this.unfinished ? undefined : value));
    return this.checked;
  }

  /** The game that this mod, or this scenario's `given`, is laid over. */
  gameBeneath(): PartialGame {
    return this.check(
      (value) => value,
      (mod) => typeof mod === "string" && mod !== this.path,
    );
  }

  /** The game, with whatever `swap` puts in place of this file's values. */
  check(swap: Swap, applies: (mod: Mod) => boolean = () => true): PartialGame {
    const { reader, role, sketch } = this;
    const problems = new Problems();
    const sections = (part: Mod, schema: "game" | "mod"): Mapping => {
      const written = this.rootOf(part);
      const root = fitted(written, shapeOfFile(schema), swap) ?? mapping(written, []);
      return expand(validate(schema, { root, flaws: [] }, problems));
    };
    const snapshot = role === "scenario" ? child(sketch.root, "snapshot") : undefined;
    const merger = new Merger(problems, (name) => textOf(reader, reader.resolve(name.source.file, `../${name.text}`)));
    merger.addGame((snapshot?.is === "map" ? [snapshot] : this.gameFiles()).map((part) => sections(part, "game")));
    const mods = snapshot ? [] : this.withRequired(this.mods()).filter(applies);
    for (const mod of mods) merger.addMod(sections(mod, "mod"));
    const { root } = merger.finish();
    const declarations = readDeclarations(root, problems);
    const sights = new Map<SourceText, CheckedNode[]>();
    const checked = checkGame(declarations, problems, (checker, syntax, expected) => {
      const names =
        syntax.is !== "name" ? [] : syntax.name.includes(MARKER) ? checker.scope.names("read") : [syntax.name];
      const meanings = new Map(names.map((name) => [name, checker.scope.find(name)]));
      addTo(sights, syntax.at.written, { checker, syntax, expected, meanings });
    });
    return { ...checked, root, declarations, sights };
  }

  private rootOf(part: Mod): Mapping {
    if (typeof part !== "string") return part;
    return (part === this.path ? this.sketch : readSketch(this.reader, part)).root;
  }

  /** The game that a folder lies in, or else the one that is open. */
  private gameAt(folder: string): string {
    const { reader } = this;
    const above = reader.resolve(folder, "..");
    if (isGame(reader, folder)) return folder;
    return above === folder ? reader.resolve(".", this.request.game) : this.gameAt(above);
  }

  private gameFiles(): string[] {
    const { reader, folder } = this;
    const first = reader.resolve(folder, "game.yaml");
    const included = itemsAt(this.rootOf(first), "include")
      .flatMap((name) => (name.is === "scalar" ? [includedPath(reader, folder, name)] : []))
      .filter((path) => !isWithin(reader, reader.resolve(folder, "mods"), path));
    return [...new Set([first, ...[folder, ...included].flatMap((one) => yamlFilesIn(reader, one))])];
  }

  /** A file can count only on what is laid before it, and a later mod may replace the very formula at the cursor. */
  private mods(): Mod[] {
    const { reader, path, sketch } = this;
    if (this.role === "game") return [];
    if (this.role === "mod") {
      const on = this.request.mods.map((mod) => reader.resolve(".", mod));
      return [...on.slice(0, Math.max(0, on.indexOf(path))), path];
    }
    const given = child(sketch.root, "given");
    const named = itemsAt(sketch.root, "mods").flatMap((name) =>
      name.is === "scalar" ? (lookForMod(reader, name.text, this.folder, reader.resolve(path, "..")) ?? []) : [],
    );
    return [...named.filter(isYaml), ...(given?.is === "map" ? [given] : [])];
  }

  private withRequired(mods: readonly Mod[]): readonly Mod[] {
    const requires = (mod: Mod): Scalar[] => itemsAt(this.rootOf(mod), "requires").filter(({ is }) => is === "scalar");
    const plan = unlessInvalid(() => new ModOrder(new ModFinder(this.reader, this.folder), requires).plan(mods));
    return plan?.map(({ mod }) => mod) ?? mods;
  }
}
