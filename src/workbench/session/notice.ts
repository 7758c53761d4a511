/** Failures as plain data, which a worker can send to a page. */
import { adviceOf, Fault } from "../../engine/problems/fault.js";
import type { Position } from "../../engine/problems/place.js";
import { ContentError } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";

export interface Notice {
  readonly message: string;
  readonly hint?: string;
  readonly at?: Position;
}

export type Attempt<T> = { readonly value: T } | { readonly notice: Notice };

export function noticeAt({ file, line, column }: Position, message: string, hint?: string): Notice {
  return { message, hint, at: { file, line, column } };
}

/** Describes a fault, a usage error or a content error. Any other error is a bug in Rulebook, and is rethrown. */
export function noticeOf(error: unknown): Notice {
  if (error instanceof Fault) return noticeAt(error, error.reason, adviceOf(error).join("\n") || undefined);
  if (error instanceof UsageError) return { message: error.message };
  if (!(error instanceof ContentError)) throw error;
  const first = error.problems.find(({ severity }) => severity === "error") ?? error.problems[0];
  return noticeAt(first, first.message, first.hint);
}

export async function attempt<T>(work: () => T | Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { notice: noticeOf(error) };
  }
}
