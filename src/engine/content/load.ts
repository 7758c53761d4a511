/**
 * The loader, which reads the files of a game and its mods and merges them into one definition. All that concerns files
 * is resolved here, so `include`, `requires` and the names of tables' files are gone from the definition, and a save's
 * snapshot of it stands alone.
 */

import { getOrAdd } from "../problems/groups.js";
import { LIMITS, megabytes } from "../problems/limits.js";
import { memoize } from "../problems/memoize.js";
import { fileAndLine, type Place, type Source, startOf } from "../problems/place.js";
import { CheckError, contentError, type Diagnostic, Problems, quietly, unlessInvalid } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { quote } from "../problems/words.js";
import { isWithin, yamlFilesIn } from "../project/files.js";
import { gameFile } from "../project/kinds.js";
import { outsideProject } from "../project/outside.js";
import type { Reader } from "../project/reader.js";
import { readSource, type SizedSource } from "../project/source.js";
import { includedPath, includeError, unreadFiles, unreadReports } from "./include.js";
import { isTableFile, tablePath } from "./links.js";
import { type Definition, Merger } from "./merge/definition.js";
import { withMapStarts } from "./merge/map-change.js";
import type { Setting } from "./merge/settings.js";
import { expand } from "./merge/shorthands.js";
import { isBuiltOn, type Mod, ModFinder, orderMods, type PlannedMod } from "./mod-order.js";
import { itemsAt, keyOf, type Mapping, mapping, type Scalar } from "./nodes.js";
import { validate } from "./schema/validate.js";
import { isWorkbook, splitSheetName } from "./workbook/names.js";
import { readSheet, SAVE_AS_XLSX } from "./workbook/sheets.js";
import { readYaml } from "./yaml/read-yaml.js";

/** What to load. The game is a folder, or the snapshot in a save. A mod is a file, or a scenario's `given`. */
export interface LoadRequest {
  readonly game: string | Mapping;
  readonly mods: readonly Mod[];
  readonly settings: readonly Setting[];
  /** Finds the game and the mods that a snapshot was made from. It is called only if more mods go on top. */
  readonly madeFrom?: () => { readonly game: string; readonly mods: readonly Mod[] };
}

/**
 * Stands in for the strict parser, and gives what can be used of a file, or of a mod or snapshot inside a scenario.
 * An editor hands one to the loader, which then also skips the files that it cannot find or read.
 */
type ForgivingParser = (input: Source | Mapping, schema: "game" | "mod") => Mapping;

interface Listing {
  /** The game's files, in the order in which they are read. */
  readonly files: readonly string[];
  /** The folders that its `include` names. */
  readonly included: readonly string[];
  /** The YAML files in its other folders, which are not read. */
  readonly unread: readonly string[];
}

function readsNoFile(at: Place): Diagnostic {
  const hint = "Rulebook writes no such save. Do not trust this one, unless you wrote it yourself.";
  return { code: "bad-save", at, message: "a snapshot holds its whole game, and cannot name a file or a folder", hint };
}

/** A file with no problems is parsed only once, however many games and scenarios use it. */
export class ContentLoader {
  private readonly sources = new Map<string, SizedSource>();
  private readonly parsed = new Map<string, Mapping>();
  private readonly listing = memoize((folder: string): Listing => this.list(folder));
  private readonly finderFor = memoize((game: string): ModFinder => new ModFinder(this.reader, game));
  /** The files that are known to lead nowhere outside their project. */
  private readonly inside = new Set<string>();

  constructor(
    readonly reader: Reader,
    private readonly forgivingParser?: ForgivingParser,
  ) {}

  /**
   * Gives the definition, and the mods that the settings stand for. Whatever is wrong is reported and left out, so the
   * definition is complete only if `problems` has no error.
   */
  load(request: LoadRequest, problems: Problems): [Definition, Mapping[]] {
    const { game, settings } = request;
    let bytes = 0;
    const open = (path: string, namedAt?: SourceText): Source => {
      const source = this.source(path, namedAt);
      bytes += source.bytes;
      if (bytes <= LIMITS.gameBytes) return source;
      const message = `with this file, the game and its mods pass the limit of ${megabytes(LIMITS.gameBytes)}`;
      throw contentError({ code: "limit", at: startOf({ file: path, text: "" }), message });
    };
    const files = typeof game === "string" ? this.listing(game).files : [game];
    const plan = this.plan(request);
    const mods = plan.map(({ mod }) => mod);
    // Every file is read before any is parsed, so that a game that is too large is refused at once.
    const inputs = [...files, ...mods].map((input) =>
      typeof input === "string" ? problems.attempt(() => open(input)) : input,
    );
    if (inputs.includes(undefined)) problems.throwIfAny();
    const roots: Mapping[] = [];
    for (const [i, input] of (inputs as Array<Source | Mapping>).entries()) {
      problems.enter("is" in input ? input.source : input, Math.max(0, i + 1 - files.length));
      roots.push(i < files.length ? this.parse(input, "game", problems) : this.parse(input, "mod", problems, roots));
    }
    this.checkIncludes(game, roots.slice(0, files.length), mods, problems);
    const merger = new Merger(problems, (name) => open(this.csvPath(name, game), name));
    merger.addGame(roots.slice(0, files.length));
    for (const [i, planned] of plan.entries()) {
      const overwrites = (layer: number): boolean => isBuiltOn(planned, plan[layer - 1]);
      merger.addMod(roots[files.length + i], typeof planned.mod === "string" ? overwrites : undefined);
    }
    const settingMods = settings.flatMap((setting) => merger.addSetting(setting) ?? []);
    return [merger.finish(), settingMods];
  }

  /** The folders that a game's `include` names, whether or not they are there. */
  includedBy(folder: string): string[] {
    return this.include(folder).map((name) => includedPath(this.reader, folder, name));
  }

  /** The YAML files that make up the game in a folder. */
  filesOf(folder: string): readonly string[] {
    return this.listing(folder).files;
  }

  private include(folder: string): readonly Scalar[] {
    return this.peek(gameFile(this.reader, folder), "include");
  }

  private source(file: string, namedAt?: SourceText): SizedSource {
    const sheet = namedAt && isWorkbook(namedAt.text) ? namedAt : undefined;
    const read = (): SizedSource =>
      sheet ? readSheet(this.reader, file, sheet) : readSource(this.reader, file, LIMITS.fileBytes, namedAt);
    // Where a workbook's name has no sheet, a comment after it may be a slip, so each such name is read for itself.
    const key = sheet ? `${file}#${splitSheetName(sheet.text).sheet ?? fileAndLine(sheet)}` : file;
    return getOrAdd(
      this.sources,
      key,
      this.forgivingParser ? () => quietly(read) ?? { file, text: "", bytes: 0 } : read,
    );
  }

  /** Reads ahead the names of the other files to load. The file's problems are reported later, when its turn comes. */
  private peek(file: Mod, key: "include" | "requires"): readonly Scalar[] {
    const ignored = new Problems();
    const input = typeof file === "string" ? ignored.attempt(() => this.source(file)) : file;
    // Most files lack the key, and need not be parsed yet. Only an escape could spell it in another way.
    const mayHaveIt =
      input && ("is" in input ? input.entries.has(key) : input.text.includes(key) || /\\[xuU\n]/.test(input.text));
    return mayHaveIt ? itemsAt(this.parse(input, key === "include" ? "game" : "mod", ignored), key) : [];
  }

  private list(folder: string): Listing {
    const { reader, forgivingParser } = this;
    const included = this.include(folder).flatMap((name, i, names) => {
      const error = includeError(reader, folder, names, i);
      if (error && !forgivingParser) throw contentError(error);
      return error ? [] : [includedPath(reader, folder, name)];
    });
    const files = new Set([
      gameFile(reader, folder),
      ...[folder, ...included].flatMap((one) => yamlFilesIn(reader, one)),
    ]);
    for (const file of files) this.refuseLinkOut(file, folder);
    return { files: [...files], included, unread: forgivingParser ? [] : unreadFiles(reader, folder, included) };
  }

  private plan({ game, mods, madeFrom }: LoadRequest): PlannedMod[] {
    if (mods.length === 0) return [];
    const made = typeof game === "string" ? { game, mods: [] } : (madeFrom?.() ?? { game: ".", mods: [] });
    const requiresOf = (mod: Mod): readonly Scalar[] => {
      if (typeof mod === "string") this.refuseLinkOut(mod, made.game);
      return this.peek(mod, "requires");
    };
    const order = (): PlannedMod[] => orderMods(mods, made.mods, this.finderFor(made.game), requiresOf);
    return this.forgivingParser ? (unlessInvalid(order) ?? mods.map((mod) => ({ mod, requires: [] }))) : order();
  }

  /** Throws a ContentError if a file in a game's folder is a symbolic link to one outside the game's project. */
  private refuseLinkOut(file: string, game: string): void {
    const { reader } = this;
    if (this.inside.has(file) || !isWithin(reader, game, file)) return;
    const owner = gameFile(reader, game);
    const outside = outsideProject(reader, file, { game, owner, at: startOf({ file, text: "" }) });
    if (outside) throw contentError(outside);
    this.inside.add(file);
  }

  /** Reports an `include` outside game.yaml, and the files that are not read for lack of one. */
  private checkIncludes(
    game: string | Mapping,
    files: readonly Mapping[],
    mods: readonly Mod[],
    problems: Problems,
  ): void {
    const isSnapshot = typeof game !== "string";
    for (const file of files.slice(isSnapshot ? 0 : 1).filter(({ entries }) => entries.has("include"))) {
      const at = keyOf(file, "include");
      if (isSnapshot) problems.add(readsNoFile(at));
      else problems.error("unknown-key", at, "only game.yaml can have 'include'", "Move it there.");
    }
    // A mistake in `include` would make every file that it names look unread.
    if (isSnapshot || problems.failed) return;
    const { included, unread } = this.listing(game);
    const finder = this.finderFor(game);
    const isMod = (file: string): boolean => mods.some((mod) => finder.identify(mod) === finder.identify(file));
    for (const report of unreadReports(this.reader, game, included, unread, isMod)) problems.add(report);
  }

  private csvPath(name: Scalar, game: string | Mapping): string {
    const { reader } = this;
    if (typeof game !== "string" && name.source === game.source) throw new CheckError(readsNoFile(name));
    if (!isTableFile(name.text)) {
      const hint = /\.(xlsb?|f?ods|numbers)(#|$)/i.test(name.text)
        ? SAVE_AS_XLSX
        : "A table is rows by key, a list of rows, or the name of a file, such as cards.csv or cards.xlsx#Spells.";
      const message = `${quote(name.text)} is not the name of a CSV file or an .xlsx workbook`;
      throw new CheckError({ code: "wrong-shape", at: name, message, hint });
    }
    const path = tablePath(reader, name);
    const outside = outsideProject(reader, path, {
      game: typeof game === "string" ? game : undefined,
      owner: name.source.file,
      at: name,
    });
    if (outside) throw new CheckError(outside);
    return path;
  }

  /** Parses a file, checks it against its schema, and writes out its shorthands. A mod goes over the `earlier` files. */
  private parse(
    input: Source | Mapping,
    schema: "game" | "mod",
    problems: Problems,
    earlier: readonly Mapping[] = [],
  ): Mapping {
    const source = this.forgivingParser?.(input, schema) ?? input;
    if ("is" in source)
      return expand(validate(schema, { root: withMapStarts(source, earlier), errorPaths: [] }, problems));
    const key = `${schema}:${source.file}`;
    const known = this.parsed.get(key);
    if (known) return known;
    const before = problems.count;
    const parsed = readYaml(source, problems);
    if (!parsed) return mapping(startOf(source), []);
    const written = withMapStarts(parsed.root, earlier);
    const root = expand(validate(schema, { ...parsed, root: written }, problems));
    if (parsed.root.is === "map" && parsed.root.entries.size === 0 && parsed.errorPaths.length === 0) {
      problems.error("file-empty", root, "this file is empty", "Write something in it, or delete it.");
    }
    // A mod whose reading depends on this game is not kept for another.
    if (problems.count === before && !problems.failed && written === parsed.root) this.parsed.set(key, root);
    return root;
  }
}
