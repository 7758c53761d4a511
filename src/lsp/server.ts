/**
 * The language server. This thread speaks the protocol, and answers the questions that run none of a game's rules.
 * All other work is done by workers, so that no rule can block the editor.
 */

import { fileURLToPath } from "node:url";
import type { Remote } from "comlink";
import {
  type CancellationToken,
  type Connection,
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  Message,
  type MessageStrategy,
  ResponseError,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import type { Refusal } from "../language/rename/rename.js";
import { type Asked, askedOf, completions, definition, hover, LEGEND, outline, semanticTokens } from "./answers.js";
import { Diagnostics } from "./diagnostics.js";
import { Files, haveChanged, type OpenTexts } from "./files.js";
import { ACCEPT } from "./marks.js";
import type { Service } from "./service.js";
import { Thread } from "./thread.js";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", "'", '"', "{"] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  inlayHintProvider: true,
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: LEGEND, full: true },
  codeActionProvider: { codeActionKinds: ["quickfix"] },
  executeCommandProvider: { commands: [ACCEPT] },
};

function unlessRefused<T extends object>(answer: T | Refusal | undefined): T | undefined {
  if (answer && "refusal" in answer) throw new ResponseError(LSPErrorCodes.RequestFailed, answer.refusal);
  return answer;
}

/** The protocol says that every request after `shutdown` is an error, but the library goes on answering them. */
function connect(): Connection {
  const refused = "rulebook/afterShutdown";
  let isShutDown = false;
  const messageStrategy: MessageStrategy = {
    handleMessage: (message, next) =>
      next(isShutDown && Message.isRequest(message) ? Object.assign(message, { method: refused }) : message),
  };
  const connection = createConnection(process.stdin, process.stdout, { messageStrategy });
  connection.onShutdown(() => {
    isShutDown = true;
  });
  connection.onRequest(refused, () => new ResponseError(ErrorCodes.InvalidRequest, "The server is shut down."));
  return connection;
}

export function serve(): void {
  const connection = connect();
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

  const helper = new Thread();
  let turn: Promise<unknown> = Promise.resolve();

  /** Questions wait their turn here, where one that is cancelled can still be dropped. */
  function inWorker<T>(
    token: CancellationToken,
    question: (service: Remote<Service>, texts: OpenTexts) => Promise<T>,
  ): Promise<T | undefined> {
    const asked = texts();
    const answering = turn.then(async () => {
      if (token.isCancellationRequested) return undefined;
      const listener = token.onCancellationRequested(() => helper.hurry());
      const answer = await helper.ask((service) => question(service, asked)).finally(() => listener.dispose());
      if (haveChanged(asked, texts()))
        throw new ResponseError(LSPErrorCodes.ContentModified, "A file was edited meanwhile.");
      return answer;
    });
    turn = answering.catch(() => {});
    return answering;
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
    diagnostics.edited(uri);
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
    diagnostics.closed();
  });

  connection.onCompletion((params) => about(params, (asked) => completions(asked, params.position)));
  connection.onHover((params) => about(params, (asked) => hover(asked, params.position)));
  connection.onDefinition((params) => about(params, (asked) => definition(asked, params.position)));
  connection.onDocumentSymbol((params) => about(params, outline));
  connection.languages.semanticTokens.on((params) => about(params, semanticTokens) ?? { data: [] });
  connection.onReferences(({ textDocument: { uri }, position, context }, token) =>
    inWorker(token, (service, open) => service.references(open, uri, position, context.includeDeclaration)),
  );
  connection.onPrepareRename(async ({ textDocument: { uri }, position }, token) =>
    unlessRefused(
      await inWorker<ReturnType<Service["renamable"]>>(token, (service, open) =>
        service.renamable(open, uri, position),
      ),
    ),
  );
  connection.onRenameRequest(async ({ textDocument: { uri }, position, newName }, token) =>
    unlessRefused(
      await inWorker<ReturnType<Service["rename"]>>(token, (service, open) =>
        service.rename(open, uri, position, newName),
      ),
    ),
  );
  connection.languages.inlayHint.on(({ textDocument: { uri }, range }, token) =>
    inWorker(token, (service, open) => service.inlayHints(open, uri, range)),
  );
  connection.onCodeAction((params) => diagnostics.fixesIn(params));
  connection.onExecuteCommand(({ arguments: [uri, shown] = [] }) => diagnostics.accept(uri, shown));
  connection.listen();
}
