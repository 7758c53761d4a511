import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { EditorText } from "../../src/lsp/editor-text.js";

test("places are right in two files that were joined, each with its byte order mark", () => {
  const written = "\ufeffone,two\r\n\ufeffe\u0301,three\r\n\ufeff😀,four\r\nfive";
  const text = new EditorText("", written);
  for (const word of ["one", "two", "three", "four", "five"]) {
    const from = text.source.text.indexOf(word);
    const range = text.rangeOf(from, from + word.length);
    expect(TextDocument.create("", "csv", 0, written).getText(range)).toBe(word);
    expect(text.offsetAt(range.start)).toBe(from);
  }
});
