/** Files to a definition. */

import { LIMITS, megabytes } from "../problems/limits.js";
import { type Place, type Source, startOf } from "../problems/place.js";
import { CheckError, contentError, type Diagnostic, Problems } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { quote } from "../problems/words.js";
import { isWithin, yamlFilesIn } from "../project/find.js";
import { outsideProject } from "../project/outside.js";
import type { Reader } from "../project/reader.js";
import { readSource } from "../project/source.js";
import { type Definition, Merger } from "./merge/definition.js";
import type { Setting } from "./merge/settings.js";
import { expand } from "./merge/shorthands.js";
import { isBuiltOn, type Mod, ModFinder, ModOrder, type PlannedMod } from "./mod-order.js";
import { itemsAt, keyOf, type Mapping, mapping, type Scalar } from "./nodes.js";
import { includedFolders, includedPath, strayFiles, strayReports } from "./parts.js";
import { validate } from "./schema/validate.js";
import { readYaml } from "./yaml/read-yaml.js";

/** What to load. A path is a folder for the game and a file for a mod; a map is one written inside a scenario. */
export interface Recipe {
  readonly game: string | Mapping;
  readonly mods: readonly Mod[];
  readonly settings: readonly Setting[];
  /** For a snapshot: its game's folder, and the mods that are in it. It is asked only if more mods go on top. */
  readonly madeFrom?: () => { readonly game: string; readonly mods: readonly Mod[] };
}

/** A game's files, in the order in which they are read, and those in its subfolders that are not. */
interface Listing {
  readonly files: readonly string[];
  readonly included: readonly string[];
  readonly strays: readonly string[];
}

function readsNoFile(at: Place): Diagnostic {
  const hint = "Rulebook writes no such save. Do not trust this one, unless you wrote it yourself.";
  return { code: "bad-save", at, message: "a snapshot holds its whole game, and cannot name a file or a folder", hint };
}

/** Reads and merges content. A file with no problems is parsed once, however many games use it. */
export class ContentLoader {
  private readonly sources = new Map<string, Source & { bytes: number }>();
  private readonly sound = new Map<string, Mapping>();
  private readonly listings = new Map<string, Listing>();
  private readonly finders = new Map<string, ModFinder>();
  /** The files that are known to lead nowhere outside their project. */
  private readonly inside = new Set<string>();

  constructor(readonly reader: Reader) {}

  /**
   * What is wrong is reported and left out, so the result is whole only if `problems` has no error.
   * It comes with the mods that the settings stand for.
   */
  load(recipe: Recipe, problems: Problems): [Definition, Mapping[]] {
    const { game, settings } = recipe;
    let bytes = 0;
    const open = (path: string, namedAt?: SourceText): Source => {
      const source = this.source(path, namedAt);
      bytes += source.bytes;
      if (bytes <= LIMITS.gameBytes) return source;
      const message = `with this file, the game and its mods pass the limit of ${megabytes(LIMITS.gameBytes)}`;
      throw contentError({ code: "limit", at: startOf({ file: path, text: "" }), message });
    };
    const files = typeof game === "string" ? this.listing(game).files : [game];
    const plan = this.plan(recipe);
    const mods = plan.map(({ mod }) => mod);
    // Every file is read before any is parsed, so that a game that is too large is refused at once.
    const opened = [...files, ...mods].map((part) =>
      typeof part === "string" ? problems.attempt(() => open(part)) : part,
    );
    if (opened.includes(undefined)) problems.throwIfAny();
    const parts = (opened as Array<Source | Mapping>).map((part, i) => {
      problems.enter("is" in part ? part.source : part, Math.max(0, i + 1 - files.length));
      return this.sections(part, i < files.length ? "game" : "mod", problems);
    });
    this.checkParts(game, parts.slice(0, files.length), mods, problems);
    const merger = new Merger(problems, (name) => open(this.csvPath(name, game), name));
    merger.addGame(parts.slice(0, files.length));
    for (const [i, planned] of plan.entries()) {
      const overwrites = (layer: number): boolean => isBuiltOn(planned, plan[layer - 1]);
      merger.addMod(parts[files.length + i], typeof planned.mod === "string" ? overwrites : undefined);
    }
    const settingMods = settings.flatMap((setting) => merger.addSetting(setting) ?? []);
    return [merger.finish(), settingMods];
  }

  /** The folders that a game's `include` names, whether or not they are there. */
  includedBy(folder: string): string[] {
    return this.include(folder).map((name) => includedPath(this.reader, folder, name));
  }

  private include(folder: string): readonly Scalar[] {
    return this.peek(this.reader.resolve(folder, "game.yaml"), "include");
  }

  private source(path: string, namedAt?: SourceText): Source & { bytes: number } {
    const source = this.sources.get(path) ?? readSource(this.reader, path, LIMITS.fileBytes, namedAt);
    this.sources.set(path, source);
    return source;
  }

  /** What a file lists under a key that says what else to read. Its problems wait until it is read in its turn. */
  private peek(file: Mod, key: "include" | "requires"): readonly Scalar[] {
    const later = new Problems();
    const part = typeof file === "string" ? later.attempt(() => this.source(file)) : file;
    // Only an escape could spell the key in another way.
    const mayHaveIt =
      part && ("is" in part ? part.entries.has(key) : part.text.includes(key) || /\\[xuU\n]/.test(part.text));
    return mayHaveIt ? itemsAt(this.sections(part, key === "include" ? "game" : "mod", later), key) : [];
  }

  private listing(folder: string): Listing {
    const known = this.listings.get(folder);
    if (known) return known;
    const first = this.reader.resolve(folder, "game.yaml");
    const included = includedFolders(this.reader, folder, this.include(folder));
    const others = [folder, ...included].flatMap((one) => yamlFilesIn(this.reader, one)).filter((f) => f !== first);
    for (const file of [first, ...others]) this.refuseLinkOut(file, folder);
    const listing = { files: [first, ...others], included, strays: strayFiles(this.reader, folder, included) };
    this.listings.set(folder, listing);
    return listing;
  }

  private plan({ game, mods, madeFrom }: Recipe): PlannedMod[] {
    if (mods.length === 0) return [];
    const made = typeof game === "string" ? { game, mods: [] } : (madeFrom?.() ?? { game: ".", mods: [] });
    const requiresOf = (mod: Mod): readonly Scalar[] => {
      if (typeof mod === "string") this.refuseLinkOut(mod, made.game);
      return this.peek(mod, "requires");
    };
    const order = new ModOrder(this.finderFor(made.game), requiresOf);
    order.assume(made.mods);
    return order.plan(mods);
  }

  private finderFor(game: string): ModFinder {
    const finder = this.finders.get(game) ?? new ModFinder(this.reader, game);
    this.finders.set(game, finder);
    return finder;
  }

  /** Throws a ContentError if a file in a game's folder is a link to one outside the game's project. */
  private refuseLinkOut(file: string, game: string): void {
    const { reader } = this;
    if (this.inside.has(file) || !isWithin(reader, game, file)) return;
    const owner = reader.resolve(game, "game.yaml");
    const outside = outsideProject(reader, file, { game, owner, at: startOf({ file, text: "" }) });
    if (outside) throw contentError(outside);
    this.inside.add(file);
  }

  /** Reports an `include` that is not obeyed, and files that want one. */
  private checkParts(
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
    const { included, strays } = this.listing(game);
    const finder = this.finderFor(game);
    const isMod = (file: string): boolean => mods.some((mod) => finder.identify(mod) === finder.identify(file));
    for (const report of strayReports(this.reader, game, included, strays, isMod)) problems.add(report);
  }

  private csvPath(name: Scalar, game: string | Mapping): string {
    const { reader } = this;
    if (typeof game !== "string" && name.source === game.source) throw new CheckError(readsNoFile(name));
    if (!/\.(csv|tsv|txt)$/i.test(name.text)) {
      const hint = "A table is rows by key, a list of rows, or the name of a .csv file beside this one.";
      throw new CheckError({
        code: "wrong-shape",
        at: name,
        message: `${quote(name.text)} is not the name of a CSV file`,
        hint,
      });
    }
    const path = reader.resolve(name.source.file, `../${name.text}`);
    const outside = outsideProject(reader, path, {
      game: typeof game === "string" ? game : undefined,
      owner: name.source.file,
      at: name,
    });
    if (outside) throw new CheckError(outside);
    return path;
  }

  private sections(part: Source | Mapping, schema: "game" | "mod", problems: Problems): Mapping {
    if ("is" in part) return expand(validate(schema, { root: part, flaws: [] }, problems));
    const key = `${schema}:${part.file}`;
    const known = this.sound.get(key);
    if (known) return known;
    const before = problems.count;
    const parsed = readYaml(part, problems);
    if (!parsed) return mapping(startOf(part), []);
    const root = expand(validate(schema, parsed, problems));
    if (parsed.root.is === "map" && parsed.root.entries.size === 0 && parsed.flaws.length === 0) {
      problems.error("file-empty", root, "this file is empty", "Write something in it, or delete it.");
    }
    if (problems.count === before && !problems.failed) this.sound.set(key, root);
    return root;
  }
}
