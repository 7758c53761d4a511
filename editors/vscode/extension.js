// The VS Code extension. It starts the bundled language server on VS Code's own Node, so it needs no setting.
import { LanguageClient, TransportKind } from "vscode-languageclient/node.js";

let client;

export function activate(context) {
  const server = { module: context.asAbsolutePath("dist/lsp.cjs"), transport: TransportKind.stdio };
  // The server itself tells Rulebook's files from other YAML and CSV. A rename edits golden files too, so the
  // server must know their unsaved text.
  const documentSelector = [{ scheme: "file", pattern: "**/*.{yaml,yml,csv,tsv,txt}" }];
  client = new LanguageClient("rulebook", "Rulebook", server, { documentSelector });
  return client.start();
}

export function deactivate() {
  return client?.stop();
}
