import type { ModsAndSettings } from "../../engine/scenario/game-loader.js";

/** Returns the `--mod` and `--set` words of a command that we advise. The library's lists and maps are written as JSON. */
export function flagsFor({ mods, settings }: ModsAndSettings): string[] {
  const written = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));
  return [
    ...mods.flatMap(({ name }) => ["--mod", name.text]),
    ...settings.flatMap(({ name, value }) => ["--set", `${name}=${written(value ?? "none")}`]),
  ];
}
