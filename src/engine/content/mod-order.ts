/**
 * Finds the mods that `requires` names, and sorts all mods topologically, so that each comes after those that it
 * requires.
 */
import { memoize } from "../problems/memoize.js";
import type { Place } from "../problems/place.js";
import { contentError, type Diagnostic, unlessInvalid } from "../problems/problems.js";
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
  /**
   * Finds a required mod, or throws a ContentError. A name means one of the game's mods, or a file beside the mod that
   * requires it.
   */
  readonly find = memoize((name: Scalar): string => this.lookUp(name), new WeakMap());
  private readonly realPath = memoize((path: string): string => this.reader.realPath(path));
  private readonly modsOf = memoize((game: string): Map<string, string> => modsByName(this.reader, game));
  private readonly filesIn = memoize((folder: string): Map<string, string> => {
    const files = yamlFilesIn(this.reader, folder);
    return new Map(files.toReversed().map((path) => [baseName(path), path]));
  });

  constructor(
    private readonly reader: Reader,
    private readonly game: string,
  ) {}

  /** A mod's identity, which is the same for every path that leads to its file. */
  identify(mod: Mod): Mod {
    return typeof mod === "string" ? this.realPath(mod) : mod;
  }

  private lookUp(name: Scalar): string {
    const { reader, game } = this;
    const owner = name.source.file;
    const from = reader.resolve(owner, "..");
    const beside = isBareName(name.text) ? this.filesIn(from).get(name.text) : undefined;
    const named = lookForMod(reader, name.text, game, from, () => this.modsOf(game));
    const found = isWithin(reader, reader.resolve(game, "mods"), from) ? [beside, named] : [named, beside];
    const path = found.find((one) => one && one !== owner) ?? findMod(reader, name, game, from);
    const outside = outsideProject(reader, path, { game, owner, at: name });
    if (outside) throw contentError(outside);
    return path;
  }
}

/**
 * The mods that are still to be applied, in order. Throws a ContentError. `assumed` are those that a snapshot already
 * holds. Their files may have changed since, which must not stop it from loading.
 */
export function orderMods(
  mods: readonly Mod[],
  assumed: readonly Mod[],
  finder: ModFinder,
  requiresOf: (mod: Mod) => readonly Scalar[],
): PlannedMod[] {
  const placed = new Map<Mod, PlannedMod>();
  // This is the stack of the depth-first search. A mod that is met while it is on the stack closes a cycle.
  const waiting = new Set<Mod>();
  const place = (mod: Mod): PlannedMod => {
    const identity = finder.identify(mod);
    const known = placed.get(identity);
    if (known) return known;
    waiting.add(identity);
    const requires = requiresOf(mod).map((name) => {
      const path = finder.find(name);
      if (!waiting.has(finder.identify(path))) return place(path);
      const chain = [...waiting];
      throw contentError(circle(name, [...chain.slice(chain.indexOf(finder.identify(path))), path]));
    });
    waiting.delete(identity);
    const planned = { mod, requires };
    placed.set(identity, planned);
    return planned;
  };
  for (const mod of assumed) {
    if (!unlessInvalid(() => place(mod))) placed.set(finder.identify(mod), { mod, requires: [] });
    waiting.clear();
  }
  const held = placed.size;
  for (const mod of mods) place(mod);
  return [...placed.values()].slice(held);
}

function circle(at: Place, chain: readonly Mod[]): Diagnostic {
  const names = chain.filter((mod) => typeof mod === "string").map(baseName);
  const message = `'requires' goes round in a circle: ${names.join(" requires ")}`;
  return { code: "cycle", at, message, hint: "Delete one, or move what they share to another mod." };
}
