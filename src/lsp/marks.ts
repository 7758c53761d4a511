/** Turns problems and the failures of scenarios into the editor's diagnostics. */
import { resolve } from "node:path";
import {
  type CodeAction,
  CodeActionKind,
  type Diagnostic,
  DiagnosticSeverity,
  type Location,
  Range,
} from "vscode-languageserver";
import { showFault } from "../engine/problems/fault.js";
import { showPosition } from "../engine/problems/place.js";
import { type Excerpt, excerptOf, type Problem } from "../engine/problems/problem.js";
import { NO_COLOURS } from "../engine/problems/show.js";
import { printable } from "../engine/problems/words.js";
import { showDiff } from "../engine/scenario/diff.js";
import type { TestResult } from "../engine/scenario/golden.js";
import type { Files } from "./files.js";
import type { Home } from "./home.js";

export const ACCEPT = "rulebook.acceptTranscript";

/** A diagnostic, with its file and its quick fix. */
export interface Mark {
  readonly uri: string;
  readonly diagnostic: Diagnostic;
  readonly fix?: CodeAction;
}

/** A place that is in no text file, such as a workbook's cell, is shown at the top of the open file. */
function locate(files: Files, home: Home, at: Excerpt, message: string): { location: Location; message: string } {
  const isText = home.reader.kindOf(at.file) === "file";
  const text = files.textOf(resolve(home.root, isText ? at.file : home.file));
  const range = isText
    ? Range.create(text.positionAt(at), text.positionAt(at, at.excerpt[1].length))
    : text.rangeOf(0, 0);
  return {
    location: { uri: text.uri, range },
    message: printable(isText ? message : `${showPosition(at)}: ${message}`),
  };
}

export function problemMark(files: Files, home: Home, problem: Problem): Mark {
  const { code, hint, fix, related } = problem;
  const { location, message } = locate(files, home, problem, hint ? `${problem.message}\n${hint}` : problem.message);
  const { uri, range } = location;
  const severity = problem.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
  const relatedInformation = related?.map((note) => locate(files, home, note, note.message));
  const diagnostic = { range, severity, code, source: "rulebook", message, relatedInformation };
  if (!fix || !home.reader.kindOf(problem.file)) return { uri, diagnostic };
  const text = files.textOf(resolve(home.root, problem.file));
  const change = {
    range: Range.create(text.positionAt(fix.from), text.positionAt(fix.to)),
    newText: text.withOwnLineEnds(fix.text),
  };
  const edit = { changes: { [uri]: [change] } };
  return {
    uri,
    diagnostic,
    fix: { title: printable(fix.label), kind: CodeActionKind.QuickFix, isPreferred: true, edit },
  };
}

export function failureMarks(files: Files, home: Home, { failures, update }: TestResult): Mark[] {
  return failures.map(({ at, message: head, detail, fault, transcript }) => {
    const { name = "", expected, actual = [] } = transcript ?? {};
    const parts = [
      head,
      detail,
      fault && showFault(fault, NO_COLOURS),
      transcript && showDiff(name, expected ?? [], actual, NO_COLOURS),
    ];
    const { location, message } = locate(files, home, excerptOf(at), parts.filter(Boolean).join("\n"));
    const { uri, range } = location;
    const title = "Accept the new transcript";
    return {
      uri,
      diagnostic: { range, severity: DiagnosticSeverity.Error, source: "rulebook test", message },
      fix: update && {
        title,
        kind: CodeActionKind.QuickFix,
        command: { title, command: ACCEPT, arguments: [uri, update.text] },
      },
    };
  });
}
