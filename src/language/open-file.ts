/** The file in the editor, and the game that it belongs to, which is loaded and checked as far as its errors allow. */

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
import { CheckError, ContentError, Problems } from "../engine/problems/problems.js";
import type { SourceText } from "../engine/problems/source-text.js";
import { isStackOverflow } from "../engine/problems/stack-overflow.js";
import { isYaml } from "../engine/project/files.js";
import { lookForGame } from "../engine/project/find.js";
import { isGame, isScenario } from "../engine/project/kinds.js";
import type { Reader } from "../engine/project/reader.js";
import type { Syntax } from "../engine/syntax/syntax.js";
import { prunedToSchema, shapeOfFile, type ValueReplacer } from "./shapes.js";

export interface AssistRequest {
  /** Answers are cached for each reader, so the caller must make a new one whenever a file changes. */
  readonly reader: Reader;
  /** The folder of the game that is open. */
  readonly game: string;
  /** The paths of the mods that are switched on. */
  readonly mods: readonly string[];
  /** The file in the editor. */
  readonly file: string;
}

/** A node of a formula's syntax tree, with what the checker knew when it reached that node. */
export interface CheckedNode {
  readonly checker: Checker;
  readonly syntax: Syntax;
  readonly expected?: Type;
  /** What names meant at that moment. The scope itself goes on to gain later `let` names and arguments. */
  readonly meanings: ReadonlyMap<string, Meaning | undefined>;
}

export interface PartialGame extends CheckedGame {
  /** The game's files and mods, merged. */
  readonly root: Mapping;
  readonly declarations: Declarations;
  /**
   * The checked nodes of each formula. A formula that is checked later, with one of this game's checkers, is added too.
   */
  readonly checkedNodes: ReadonlyMap<SourceText, readonly CheckedNode[]>;
}

/** Completion inserts this at the cursor, so that even a blank there is a key or a value that can be asked about. */
export const MARKER = "_cursor_is_here_";

/** There is no answer for a game that passes a limit, or is too deep for the stack. */
export function unlessUnreadable<T>(question: () => T): T | undefined {
  try {
    return question();
  } catch (error) {
    if (error instanceof ContentError || error instanceof CheckError || isStackOverflow(error)) return undefined;
    throw error;
  }
}

export class OpenFile {
  readonly reader: Reader;
  readonly path: string;
  readonly document: PartialDocument;
  readonly role: FileRole;
  /** The folder of the file's game. */
  readonly folder: string;
  private checked: PartialGame | undefined;

  /**
   * `document` replaces the file's saved text. `unfinished` is a value in it that is left out, as it would only spoil
   * the check.
   */
  constructor(
    readonly request: AssistRequest,
    document?: PartialDocument,
    private readonly unfinished?: Scalar,
  ) {
    const { reader } = request;
    this.reader = reader;
    this.path = reader.resolve(".", request.file);
    this.document = document ?? peekDocument(reader, this.path);
    const named = scalarAt(this.document.root, "game");
    const home = reader.resolve(this.path, "..");
    this.folder = (named && lookForGame(reader, named.text, home)) ?? this.gameAt(home);
    this.role = named ? "scenario" : this.roleByPlace();
  }

  get game(): PartialGame {
    this.checked ??= this.check((value) => (value === this.unfinished ? undefined : value));
    return this.checked;
  }

  /** The game that this mod, or this scenario's `given`, is laid over. */
  gameBeneath(): PartialGame {
    return this.check((value) => value, true);
  }

  /** Loads and checks the game, with each value replaced by what `replace` gives for it. */
  check(replace: ValueReplacer, isBeneath = false): PartialGame {
    const problems = new Problems();
    const snapshot = this.role === "scenario" ? child(this.document.root, "snapshot") : undefined;
    const game = snapshot?.is === "map" ? snapshot : this.folder;
    const request = { game, mods: snapshot ? [] : this.mods(), settings: [] };
    const [{ root }] = this.loader(replace, isBeneath).load(request, problems);
    const declarations = readDeclarations(root, problems);
    const checkedNodes = new Map<SourceText, CheckedNode[]>();
    const checked = checkGame(declarations, problems, (checker, syntax, expected) => {
      const names =
        syntax.is !== "name" ? [] : syntax.name.includes(MARKER) ? checker.scope.names("read") : [syntax.name];
      const meanings = new Map(names.map((name) => [name, checker.scope.find(name)]));
      addTo(checkedNodes, syntax.at.written, { checker, syntax, expected, meanings });
    });
    return { ...checked, root, declarations, checkedNodes };
  }

  /** With `isBeneath`, all that is left of the open mod is the list of the mods that it requires. */
  private loader(replace: ValueReplacer, isBeneath = false): ContentLoader {
    return new ContentLoader(this.reader, (input, schema) => {
      const root = "is" in input ? input : (input.file === this.path ? this.document : partialDocumentOf(input)).root;
      const isLeftOut = isBeneath && schema === "mod" && root.source.file === this.path;
      const entries = [...root.entries.values()].filter(({ key }) => !isLeftOut || key.text === "requires");
      const usable = prunedToSchema(mapping(root, entries), shapeOfFile(schema), replace);
      return usable?.is === "map" ? usable : mapping(root, []);
    });
  }

  /** A scenario that is being written may not name its game yet, so its folder counts too. */
  private roleByPlace(): FileRole {
    const { reader, folder, path } = this;
    if (/(^|\/)scenarios\//.test(reader.relative(folder, path)) || isScenario(reader, path)) return "scenario";
    const gameFiles = this.loader((value) => value).filesOf(folder);
    return gameFiles.includes(path) ? "game" : "mod";
  }

  /** The game that a folder lies in, or else the one that is open. */
  private gameAt(folder: string): string {
    const { reader } = this;
    const above = reader.resolve(folder, "..");
    if (isGame(reader, folder)) return folder;
    return above === folder ? reader.resolve(".", this.request.game) : this.gameAt(above);
  }

  /**
   * The mods to load. Those after the open one are left out, because one of them may replace the very formula at the
   * cursor.
   */
  private mods(): Mod[] {
    const { reader, path, document } = this;
    if (this.role === "game") return [];
    if (this.role === "mod") {
      const on = this.request.mods.map((mod) => reader.resolve(".", mod));
      return [...on.slice(0, Math.max(0, on.indexOf(path))), path];
    }
    const given = child(document.root, "given");
    const named = itemsAt(document.root, "mods").flatMap((name) =>
      name.is === "scalar" ? (targetOf(reader, { key: "mods", name }, this.folder) ?? []) : [],
    );
    return [...named.filter(isYaml), ...(given?.is === "map" ? [given] : [])];
  }
}
