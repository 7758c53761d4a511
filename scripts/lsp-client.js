// A small editor for the tests and the benchmark, which talks to the real server over its standard input and output.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node.js";

/** Files are named by their paths from `folder`. Node runs `command` to start the server. */
export async function startEditor(folder, command = [resolve("dist/rulebook.cjs"), "lsp"]) {
  const server = spawn(process.execPath, [...command, "--stdio"]);
  const connection = createMessageConnection(server.stdout, server.stdin);
  const published = new Map();
  const events = new EventEmitter();
  const logged = [];
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
    published.set(uri, diagnostics);
    events.emit("published");
  });
  connection.onNotification("window/logMessage", ({ message }) => logged.push(message));
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
  const uri = (file) => pathToFileURL(join(folder, file)).href;
  let version = 0;
  const tell = (what, file, params, document) =>
    connection.sendNotification(`textDocument/${what}`, {
      textDocument: { uri: uri(file), version: ++version, ...document },
      ...params,
    });
  return {
    server,
    connection,
    published,
    logged,
    uri,
    open: (file, text = readFileSync(join(folder, file), "utf8")) =>
      tell("didOpen", file, {}, { languageId: "yaml", text }),
    change: (file, text, range) => tell("didChange", file, { contentChanges: [{ text, range }] }),
    save: (file) => tell("didSave", file),
    close: (file) => tell("didClose", file),
    ask: (what, file, params) =>
      connection.sendRequest(`textDocument/${what}`, { textDocument: { uri: uri(file) }, ...params }),
    /** Waits until a file has this many diagnostics, and gives them. */
    async marks(file, count) {
      while ((published.get(uri(file)) ?? []).length !== count) await once(events, "published");
      return published.get(uri(file));
    },
  };
}
