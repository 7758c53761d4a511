/** Files to a definition. */
import { LIMITS, megabytes } from "../problems/limits.js";
import { type Place, type Source, startOf } from "../problems/place.js";
import { CheckError, contentError, type Problems } from "../problems/problems.js";
import { quote } from "../problems/words.js";
import { type Definition, Merger } from "./definition.js";
import { yamlFilesIn } from "./find.js";
import { type Mapping, mapping, type Scalar } from "./nodes.js";
import type { Reader } from "./reader.js";
import type { Setting } from "./settings.js";
import { expand } from "./shorthands.js";
import { readSource } from "./source.js";
import { validate } from "./validate.js";
import { readYaml } from "./yaml.js";

/** What to load. A path is a folder for the game and a file for a mod; a map is one written inside a scenario. */
export interface Recipe {
  readonly game: string | Mapping;
  readonly mods: ReadonlyArray<string | Mapping>;
  readonly settings: readonly Setting[];
}

/** Reads and merges content. A file with no problems is parsed once, however many games use it. */
export class ContentLoader {
  private readonly sources = new Map<string, Source & { bytes: number }>();
  private readonly sound = new Map<string, Mapping>();
  private readonly listings = new Map<string, string[]>();

  constructor(readonly reader: Reader) {}

  /**
   * What is wrong is reported and left out, so the result is whole only if `problems` has no error.
   * It comes with the mods that the settings stand for.
   */
  load({ game, mods, settings }: Recipe, problems: Problems): [Definition, Mapping[]] {
    let bytes = 0;
    const open = (path: string, namedAt?: Place): Source => {
      const source = this.sources.get(path) ?? readSource(this.reader, path, LIMITS.fileBytes, namedAt);
      this.sources.set(path, source);
      bytes += source.bytes;
      if (bytes <= LIMITS.gameBytes) return source;
      const message = `with this file, the game and its mods pass the limit of ${megabytes(LIMITS.gameBytes)}`;
      throw contentError({ code: "limit", at: startOf({ file: path, text: "" }), message });
    };
    const files = typeof game === "string" ? this.filesOf(game) : [game];
    // Every file is read before any is parsed, so that a game that is too large is refused at once.
    const opened = [...files, ...mods].map((part) =>
      typeof part === "string" ? problems.attempt(() => open(part)) : part,
    );
    if (opened.includes(undefined)) problems.throwIfAny();
    const parts = (opened as Array<Source | Mapping>).map((part, i) => {
      problems.enter("is" in part ? part.source : part, Math.max(0, i + 1 - files.length));
      return this.sections(part, i < files.length ? "game" : "mod", problems);
    });
    const merger = new Merger(problems, (name) => open(this.csvPath(name), name));
    merger.addGame(parts.slice(0, files.length));
    for (const [i, mod] of mods.entries()) merger.addMod(parts[files.length + i], typeof mod !== "string");
    const settingMods = settings.flatMap((setting) => merger.addSetting(setting) ?? []);
    return [merger.finish(), settingMods];
  }

  private filesOf(folder: string): string[] {
    const first = this.reader.resolve(folder, "game.yaml");
    const files = this.listings.get(folder) ?? [first, ...yamlFilesIn(this.reader, folder).filter((f) => f !== first)];
    this.listings.set(folder, files);
    return files;
  }

  private csvPath(name: Scalar): string {
    if (/\.(csv|tsv|txt)$/i.test(name.text)) return this.reader.resolve(name.source.file, `../${name.text}`);
    const hint = "A table is rows by key, a list of rows, or the name of a .csv file beside this one.";
    throw new CheckError({
      code: "wrong-shape",
      at: name,
      message: `${quote(name.text)} is not the name of a CSV file`,
      hint,
    });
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
