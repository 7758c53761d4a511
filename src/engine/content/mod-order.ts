/**
 * Finds the mods that `requires` names, and sorts all mods topologically, so that each comes after those that it
 * requires.
 */
import type { Place } from "../problems/place.js";
import { ContentError, contentError, type Diagnostic } from "../problems/problems.js";
import { baseName, isBareName, isWithin, yamlFilesIn } from "../project/files.js";
import { findMod, lookForMod, modsByName } from "../project/find.js";
import { outsideProject } from "../project/outside.js";
import type { Reader } from "../project/reader.js";
import type { Mapping, Scalar } from "./nodes.js";

/** The path of a mod's file, or a mod that is written inside a scenario. */
export type Mod = string | Mapping;

export interface PlannedMod {
  readonly mod: Mod;
  /** The mods that it names under `requires`. */
  readonly requires: readonly PlannedMod[];
}

/** Whether a mod requires another, directly or not. */
export function isBuiltOn(planned: PlannedMod, other: PlannedMod): boolean {
  const reached = new Set(planned.requires);
  for (const { requires } of reached) for (const one of requires) reached.add(one);
  return reached.has(other);
}

/** Finds the mods that `requires` names, for one game. Each folder is listed once, however many mods ask. */
export class ModFinder {
  private own: ReadonlyMap<string, string> | undefined;
  private readonly folders = new Map<string, ReadonlyMap<string, string>>();
  private readonly realPaths = new Map<string, string>();
  private readonly found = new WeakMap<Scalar, string>();

  constructor(
    private readonly reader: Reader,
    private readonly game: string,
  ) {}

  /** A mod's identity, which is the same for every path that leads to its file. */
  identify(mod: Mod): Mod {
    if (typeof mod !== "string") return mod;
    const real = this.realPaths.get(mod) ?? this.reader.realPath(mod);
    this.realPaths.set(mod, real);
    return real;
  }

  /**
   * Finds a required mod, or throws a ContentError. A name means one of the game's mods, or a file beside the mod that
   * requires it.
   */
  find(name: Scalar): string {
    const path = this.found.get(name) ?? this.lookUp(name);
    this.found.set(name, path);
    return path;
  }

  private lookUp(name: Scalar): string {
    const { reader, game } = this;
    const owner = name.source.file;
    const from = reader.resolve(owner, "..");
    const beside = isBareName(name.text) ? this.filesIn(from).get(name.text) : undefined;
    const named = lookForMod(reader, name.text, game, from, () => this.ownMods());
    const found = isWithin(reader, reader.resolve(game, "mods"), from) ? [beside, named] : [named, beside];
    const path = found.find((one) => one && one !== owner) ?? findMod(reader, name, game, from);
    const outside = outsideProject(reader, path, { game, owner, at: name });
    if (outside) throw contentError(outside);
    return path;
  }

  private ownMods(): ReadonlyMap<string, string> {
    this.own ??= modsByName(this.reader, this.game);
    return this.own;
  }

  private filesIn(folder: string): ReadonlyMap<string, string> {
    const files =
      this.folders.get(folder) ??
      new Map(
        yamlFilesIn(this.reader, folder)
          .toReversed()
          .map((path) => [baseName(path), path]),
      );
    this.folders.set(folder, files);
    return files;
  }
}

export class ModOrder {
  private readonly placed = new Map<Mod, PlannedMod>();
  /** The stack of the depth-first search. A mod that is met while it is on the stack closes a cycle. */
  private readonly waiting = new Set<Mod>();

  constructor(
    private readonly finder: ModFinder,
    private readonly requiresOf: (mod: Mod) => readonly Scalar[],
  ) {}

  /**
   * Records the mods that a snapshot already holds. Their files may have changed since, which must not stop it from
   * loading.
   */
  assume(mods: readonly Mod[]): void {
    for (const mod of mods) {
      try {
        this.place(mod);
      } catch (error) {
        if (!(error instanceof ContentError)) throw error;
        this.waiting.clear();
        this.placed.set(this.finder.identify(mod), { mod, requires: [] });
      }
    }
  }

  /** The mods that are still to be applied, in order. Throws a ContentError. */
  plan(mods: readonly Mod[]): PlannedMod[] {
    const assumed = this.placed.size;
    for (const mod of mods) this.place(mod);
    return [...this.placed.values()].slice(assumed);
  }

  private place(mod: Mod): PlannedMod {
    const identity = this.finder.identify(mod);
    const known = this.placed.get(identity);
    if (known) return known;
    this.waiting.add(identity);
    const requires = this.requiresOf(mod).map((name) => {
      const path = this.finder.find(name);
      if (!this.waiting.has(this.finder.identify(path))) return this.place(path);
      const chain = [...this.waiting];
      throw contentError(circle(name, [...chain.slice(chain.indexOf(this.finder.identify(path))), path]));
    });
    this.waiting.delete(identity);
    const planned = { mod, requires };
    this.placed.set(identity, planned);
    return planned;
  }
}

function circle(at: Place, chain: readonly Mod[]): Diagnostic {
  const names = chain.filter((mod) => typeof mod === "string").map(baseName);
  const message = `'requires' goes round in a circle: ${names.join(" requires ")}`;
  return { code: "cycle", at, message, hint: "Delete one, or move what they share to another mod." };
}
