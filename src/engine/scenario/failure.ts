import { type Fault, showFault } from "../problems/fault.js";
import { type Place, positionOf } from "../problems/place.js";
import { indent, NO_COLOURS, type Palette } from "../problems/show.js";
import { printable } from "../problems/words.js";
import { showDiff } from "./diff.js";

/** One way in which a scenario did not go as it says. */
export interface Failure {
  readonly at: Place;
  /** The step's number, from 1. The opening is step 0, and the end is one past the last step. */
  readonly step: number;
  readonly message: string;
  /**
   * What went wrong, without saying where. Scenarios that fail alike have the same cause, and are reported together.
   */
  readonly cause: string;
  /** Set if the step's command got one of the engine's own refusals, which the step did not expect. */
  readonly builtInRefusal?: string;
  readonly detail?: string;
  readonly fault?: Fault;
  /** Set if this is only about the transcript, which `--update` can record. */
  readonly transcript?: {
    readonly name: string;
    readonly expected?: readonly string[];
    readonly actual: readonly string[];
  };
}

export function showFailure(
  { at, message, detail, fault, transcript }: Failure,
  palette: Palette = NO_COLOURS,
): string {
  const { file, line, column } = positionOf(at);
  const more = [
    detail && printable(detail),
    fault && showFault(fault, palette),
    transcript?.expected && showDiff(transcript.name, transcript.expected, transcript.actual, palette),
  ];
  const head = `${palette.bold(`${printable(file)}:${line}:${column}:`)} ${printable(message)}`;
  return [head, ...more.flatMap((text) => (text ? [indent(text, "  ")] : []))].join("\n");
}
