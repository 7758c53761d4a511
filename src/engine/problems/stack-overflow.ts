/** Whether the call stack ran out. Node, Chromium and Safari then throw a RangeError, and Firefox an InternalError. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
}
