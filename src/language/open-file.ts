/** The file in the editor, and the game that it is a part of, checked as far as it is sound. */

import type { Checker, Meaning } from "../engine/check/formulas/scope.js";
import { type CheckedGame, checkGame } from "../engine/check/game.js";
import type { Declarations } from "../engine/content/declarations.js";
import { type FileRole, peekDocument, targetOf } from "../engine/content/links.js";
import { ContentLoader } from "../engine/content/load.js";
import type { Mod } from "../engine/content/mod-order.js";
import { child, itemsAt, type Mapping, mapping, type Scalar, scalarAt } from "../engine/content/nodes.js";
import { readDeclarations } from "../engine/content/read-declarations.js";
import { type PartialDocument, partialDocumentOf } from "../engine/content/yaml/partial-document.js";
import type { Type } from "../engine/model/types.js";
import { addTo } from "../engine/problems/groups.js";
import { Problems } from "../engine/problems/problems.js";
import type { SourceText } from "../engine/problems/source-text.js";
import { isYaml } from "../engine/project/files.js";
import { lookForGame } from "../engine/project/find.js";
import { isGame, isScenario } from "../engine/project/kinds.js";
import type { Reader } from "../engine/project/reader.js";
import type { Syntax } from "../engine/syntax/syntax.js";
import { fitted, type Swap, shapeOfFile } from "./shapes.js";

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

/** Completion inserts this at the cursor, so that even a blank there is a key or a value that can be asked about. */
export const MARKER = "_cursor_is_here_";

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
    this.sketch = sketch ?? peekDocument(reader, this.path);
    const named = scalarAt(this.sketch.root, "game");
    const home = reader.resolve(this.path, "..");
    this.folder = (named && lookForGame(reader, named.text, home)) ?? this.gameAt(home);
    const isNewScenario = /(^|\/)scenarios\//.test(reader.relative(this.folder, this.path));
    if (named || isNewScenario || isScenario(reader, this.path)) this.role = "scenario";
    else
      this.role = this.loader((value) => value)
        .filesOf(this.folder)
        .includes(this.path)
        ? "game"
        : "mod";
  }

  get game(): PartialGame {
    this.checked ??= this.check((value) => (value === this.unfinished ? undefined : value));
    return this.checked;
  }

  /** The game that this mod, or this scenario's `given`, is laid over. */
  gameBeneath(): PartialGame {
    return this.check((value) => value, true);
  }

  /** The game, with whatever `swap` puts in place of this file's values. */
  check(swap: Swap, isBeneath = false): PartialGame {
    const problems = new Problems();
    const snapshot = this.role === "scenario" ? child(this.sketch.root, "snapshot") : undefined;
    const game = snapshot?.is === "map" ? snapshot : this.folder;
    const recipe = { game, mods: snapshot ? [] : this.mods(), settings: [] };
    const [{ root }] = this.loader(swap, isBeneath).load(recipe, problems);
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

  /** With `isBeneath`, all that is left of the open mod is the list of the mods that it requires. */
  private loader(swap: Swap, isBeneath = false): ContentLoader {
    return new ContentLoader(this.reader, (input, schema) => {
      const root = "is" in input ? input : (input.file === this.path ? this.sketch : partialDocumentOf(input)).root;
      const isLeftOut = isBeneath && schema === "mod" && root.source.file === this.path;
      const entries = [...root.entries.values()].filter(({ key }) => !isLeftOut || key.text === "requires");
      const usable = fitted(mapping(root, entries), shapeOfFile(schema), swap);
      return usable?.is === "map" ? usable : mapping(root, []);
    });
  }

  /** The game that a folder lies in, or else the one that is open. */
  private gameAt(folder: string): string {
    const { reader } = this;
    const above = reader.resolve(folder, "..");
    if (isGame(reader, folder)) return folder;
    return above === folder ? reader.resolve(".", this.request.game) : this.gameAt(above);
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
      name.is === "scalar" ? (targetOf(reader, { key: "mods", name }, this.folder) ?? []) : [],
    );
    return [...named.filter(isYaml), ...(given?.is === "map" ? [given] : [])];
  }
}
