/** Words the notes in the editor's margin, which show the gaps in the tests. */
import { quote } from "../../engine/problems/words.js";
import type { Survivor } from "../../tools/mutate/mutate.js";
import type { Workspace } from "../state/workspace.js";
import type { MarginNote } from "./marks.js";

export function describeSurvivor({ was, now }: Survivor): string {
  return now === "" ? `leaving out ${quote(was)}` : `${quote(now)} in place of ${quote(was)}`;
}

/**
 * Lists a file's unreached rules and surviving changes. This gives nothing until the scenarios have run on its present
 * text.
 */
export function marginNotes({ testing, edits }: Workspace, file: string): MarginNote[] | undefined {
  const [suite, mutation] = [testing.suite.value, testing.mutation.value];
  const text = edits.files.value.get(file);
  if (!suite || suite.files.get(file) !== text) return undefined;
  const missed = "value" in suite.result ? (suite.result.value.coverage?.missed ?? []) : [];
  const survivors = mutation?.files.get(file) === text ? (mutation?.result.survivors ?? []) : [];
  return [
    ...missed
      .filter((one) => one.file === file)
      .map(({ line, what }): MarginNote => ({ line, kind: "unreached", text: `No scenario reaches ${what}.` })),
    ...survivors
      .filter((one) => one.file === file && one.differs && !one.caughtBy)
      .map(
        (one): MarginNote => ({
          line: one.line,
          kind: "survivor",
          text: `No scenario notices ${describeSurvivor(one)}.`,
        }),
      ),
  ];
}
