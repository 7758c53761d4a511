/**
 * The language server. This thread speaks the protocol, and answers the questions that run none of a game's rules.
 * All other work is done by workers, so that no rule can block the editor.
 */

import { fileURLToPath } from "node:url";
import { createConnection, type ServerCapabilities, TextDocumentSyncKind } from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import { type Asked, askedOf, completions, definition, hover, LEGEND, outline, semanticTokens } from "./answers.js";
import { Diagnostics } from "./diagnostics.js";
import { Files, type OpenTexts } from "./files.js";
import { ACCEPT } from "./marks.js";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", "'", '"', "{"] },
  hoverProvider: true,
  definitionProvider: true,
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: LEGEND, full: true },
  codeActionProvider: { codeActionKinds: ["quickfix"] },
  executeCommandProvider: { commands: [ACCEPT] },
};

export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  process.on("uncaughtException", (error) => connection.console.error(error.stack ?? String(error)));
  const documents = new Map<string, TextDocument>();
  const texts = (): OpenTexts => new Map([...documents].map(([uri, document]) => [uri, document.getText()]));
  const diagnostics = new Diagnostics(connection, texts);
  /** It is kept between requests, because `src/language` caches its work for each reader. */
  let files: Files | undefined;

  function about<T>({ textDocument }: { textDocument: { uri: string } }, answer: (asked: Asked) => T): T | undefined {
    if (!files || files.hasChanged()) files = new Files(texts());
    const asked = askedOf(files, textDocument.uri);
    return asked && answer(asked);
  }

  connection.onInitialize(() => ({
    capabilities: CAPABILITIES,
    serverInfo: { name: "rulebook", version: manifest.version },
  }));
  connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
    if (!uri.startsWith("file:") || typeof text !== "string") return;
    // This throws for a malformed URI, before that can spoil the work on other files.
    fileURLToPath(uri);
    documents.set(uri, TextDocument.create(uri, languageId, version, text));
    files = undefined;
    diagnostics.opened(uri);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    const document = documents.get(uri);
    if (!document) return;
    TextDocument.update(document, contentChanges, version);
    files = undefined;
    diagnostics.edited(uri);
  });
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => documents.has(uri) && diagnostics.saved(uri));
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    if (!documents.delete(uri)) return;
    files = undefined;
    diagnostics.closed(uri);
  });

  connection.onCompletion((params) => about(params, (asked) => completions(asked, params.position)));
  connection.onHover((params) => about(params, (asked) => hover(asked, params.position)));
  connection.onDefinition((params) => about(params, (asked) => definition(asked, params.position)));
  connection.onDocumentSymbol((params) => about(params, outline));
  connection.languages.semanticTokens.on((params) => about(params, semanticTokens) ?? { data: [] });
  connection.onCodeAction((params) => diagnostics.fixesIn(params));
  connection.onExecuteCommand(({ arguments: [uri, shown] = [] }) => diagnostics.accept(uri, shown));
  connection.listen();
}
