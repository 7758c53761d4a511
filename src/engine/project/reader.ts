/** How content gets at files. Handing it in keeps this layer free of any one platform. */
export interface Reader {
  /** The folder of the games that come with the package. */
  readonly shipped: string;
  /** A path as seen from a folder. The same file always gets the same path. */
  resolve(folder: string, path: string): string;
  /** A path to write in a file in that folder, with forward slashes. With no folder, it is absolute. */
  relative(folder: string | undefined, path: string): string;
  /** The one path that all links to a file or folder lead to. For what is not there, it is the path itself. */
  realPath(path: string): string;
  kindOf(path: string): "file" | "folder" | undefined;
  /** The names in a folder; none if it is no folder. */
  list(folder: string): string[];
  /** It does not read a file of more than `most` bytes. */
  read(path: string, most: number): Uint8Array | ReadFailure;
}

export type ReadFailure =
  { readonly failure: "missing" | "too large" } | { readonly failure: "unreadable"; readonly reason: string };
