/** A command line, or a call of the library, asks for what cannot be done. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
