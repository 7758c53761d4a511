/**
 * The engine's only way to reach files. It is handed in, so that the engine also runs in a browser, on files in memory.
 */
export interface Reader {
  /** The folder of the games that come with the package. */
  readonly shipped: string;
  /** Resolves a path from a folder. The same file always gets the same path. */
  resolve(folder: string, path: string): string;
  /** The path from a folder to a file, with forward slashes. With no folder, it is absolute. */
  relative(folder: string | undefined, path: string): string;
  /** The path with all symbolic links followed. For a file that is not there, it is the path itself. */
  realPath(path: string): string;
  kindOf(path: string): "file" | "folder" | undefined;
  /** The names in a folder. There are none if the path is not a folder. */
  list(folder: string): string[];
  /** Reads a file, unless it has more than `most` bytes. */
  read(path: string, most: number): Uint8Array | ReadFailure;
}

export type ReadFailure =
  { readonly failure: "missing" | "too large" } | { readonly failure: "unreadable"; readonly reason: string };
