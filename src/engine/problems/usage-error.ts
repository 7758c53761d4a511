/** The error for a command line, or a call of the library, that asks for something impossible. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
