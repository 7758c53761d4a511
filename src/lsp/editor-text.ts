/**
 * Converts between the engine's places and the editor's. The engine reads a file with no byte order mark, with LF line
 * ends and with its accents composed. The editor counts UTF-16 units in the text as it stands.
 */
import type { Position, Range } from "vscode-languageserver";
import { lineAt, type Source } from "../engine/problems/place.js";
import { normalizeText } from "../engine/project/text-style.js";

const GRAPHEMES = new Intl.Segmenter();

/** Converts an index in a line, from how it is `written` to how it is `read`, or back. */
function convert(line: string, index: number, from: "written" | "read"): number {
  if (line === line.normalize("NFC")) return Math.max(0, Math.min(index, line.length));
  const at = { written: 0, read: 0 };
  for (const { segment } of GRAPHEMES.segment(line)) {
    if (at[from] >= index) break;
    at.written += segment.length;
    at.read += segment.normalize("NFC").length;
  }
  return from === "read" ? at.written : at.read;
}

export class EditorText {
  readonly source: Source;
  /** The length of the byte order mark, which `lines` leave out. */
  private readonly bom: number;
  private readonly lines: readonly string[];

  constructor(
    readonly uri: string,
    private readonly written: string,
  ) {
    this.source = { file: uri, text: normalizeText(written) };
    this.bom = /^\ufeff*/.exec(written)?.[0].length ?? 0;
    this.lines = written.slice(this.bom).split(/\r\n?|\n/);
  }

  offsetAt({ line, character }: Position): number {
    const start = this.lines.slice(0, line).reduce((sum, one) => sum + one.normalize("NFC").length + 1, 0);
    const index = line === 0 ? character - this.bom : character;
    return Math.min(start + convert(this.lines[line] ?? "", index, "written"), this.source.text.length);
  }

  rangeOf(from: number, to: number): Range {
    const [start, end] = [from, to].map((offset) => {
      const line = lineAt({ source: this.source, start: offset, end: offset });
      return this.position(line.number - 1, offset - line.start);
    });
    return { start, end };
  }

  /** The position that is `further` UTF-16 units past a problem's line and column. Those count characters from 1. */
  positionAt({ line, column }: { readonly line: number; readonly column: number }, further = 0): Position {
    const before = [...(this.lines[line - 1] ?? "").normalize("NFC")].slice(0, column - 1).join("");
    return this.position(line - 1, before.length + further);
  }

  withOwnLineEnds(text: string): string {
    return text.replaceAll("\n", /\r\n?|\n/.exec(this.written)?.[0] ?? "\n");
  }

  private position(line: number, index: number): Position {
    return { line, character: convert(this.lines[line] ?? "", index, "read") + (line === 0 ? this.bom : 0) };
  }
}
