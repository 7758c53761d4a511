/** These tests drive the real server, as an editor does. */
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { startEditor } from "../../scripts/lsp-client.js";
import { cli, folderWith, HEAD, read } from "../helpers.js";

const GAME = "content/mine/game.yaml";
const MOD = "content/mine/mods/rich.yaml";
const SCENARIO = "scenarios/dig.yaml";
const RULES = `${HEAD}kinds:
  Tool:
    table: tools
    fields: { power: int }
  Spade:
    extends: Tool
    sets: { power: 3 }
data: { tools: tools.csv }
state:
  gold: 5
actions:
  dig:
    do: [gold += 1]
    say: "{gold} gold, with {sum(t.power for t in tools)} power."
`;
const PROJECT = {
  [GAME]: RULES,
  "content/mine/tools.csv": "name,kind,power\nPick,Tool,2\nOld,Spade,\n",
  [MOD]: "rules:\n  rich: gold > 9\nendings:\n  won: { if: rich, say: Rich. }\n",
  [SCENARIO]: "game: mine\nsteps:\n  - dig\n",
  "scenarios/dig.txt": "> dig\n6 gold, with 5 power.\n",
};

async function editorOn(files = {}) {
  const folder = folderWith({ ...PROJECT, ...files });
  const editor = await startEditor(folder);
  onTestFinished(() => void editor.server.kill());
  return { ...editor, folder, write: (file, text) => writeFileSync(join(folder, file), text) };
}

const documentOf = (text) => TextDocument.create("", "yaml", 0, text);
const after = (text, words) => ({ position: documentOf(text).positionAt(text.indexOf(words) + words.length) });
const applied = (text, edits) => TextDocument.applyEdits(documentOf(text), edits);

test("places are right after a BOM, CRLF, an emoji and decomposed accents", async () => {
  const editor = await editorOn();
  const text =
    '\ufeffviews: { look: { say: "😀 e\u0301e\u0301 {golf}" } }\r\nstate:\r\n  cafe\u0301: 1\r\nendings:\r\n  won: { say: 😀e\u0301, if: gold > cafe\u0301 }\r\n';
  const shown = (range) => documentOf(text).getText(range);
  editor.open(MOD, text);
  const [{ range, code, message }] = await editor.marks(MOD, 1);
  expect(shown(range)).toBe("golf");
  editor.write(MOD, text);
  const [problem] = JSON.parse((await cli("check --json", { cwd: editor.folder })).stdout).problems;
  expect([code, message]).toEqual([problem.code, `${problem.message}\n${problem.hint}`]);

  const items = await editor.ask("completion", MOD, after(text, "{gol"));
  expect(shown(items.find(({ label }) => label === "gold").textEdit.range)).toBe("gol");
  const hover = await editor.ask("hover", MOD, after(text, "if: g"));
  expect([shown(hover.range), hover.contents.value.split("\n")[0]]).toEqual(["gold", "gold: int"]);
  const definition = await editor.ask("definition", MOD, after(text, "if: g"));
  expect([definition.uri, documentOf(RULES).getText(definition.range)]).toEqual([editor.uri(GAME), "gold"]);
  const { data } = await editor.ask("semanticTokens/full", MOD);
  expect(data.slice(0, 3)).toEqual([0, text.indexOf("{golf"), 1]);
  const outline = await editor.ask("documentSymbol", MOD);
  expect(outline.flatMap((one) => [one, ...one.children]).map((one) => shown(one.selectionRange))).toEqual(
    "views look state cafe\u0301 endings won".split(" "),
  );

  const [fix] = await editor.ask("codeAction", MOD, { range, context: { diagnostics: [] } });
  const [edit] = fix.edit.changes[editor.uri(MOD)];
  expect(applied(text, [edit])).toBe(text.replace("golf", "gold"));
  editor.change(MOD, edit.newText, edit.range);
  await editor.marks(MOD, 0);
  expect(editor.logged).toEqual([]);
});

test("unsaved text and changes on the disk mark every file that they affect", async () => {
  const editor = await editorOn();
  editor.open(GAME, RULES.replaceAll("gold", "coins").replace("dig:", "mine:"));
  expect((await editor.marks(MOD, 1))[0].code).toBe("unknown-name");
  expect((await editor.marks(SCENARIO, 1))[0].message).toContain("does not understand 'dig'");
  editor.change(GAME, RULES);
  await editor.marks(MOD, 0);
  await editor.marks(SCENARIO, 0);
  editor.write("content/mine/tools.csv", "\ufeffname,kind,power\r\nPick,Tool,lots\r\n");
  expect((await editor.marks("content/mine/tools.csv", 1))[0].range.start).toEqual({ line: 1, character: 10 });
  rmSync(join(editor.folder, "content/mine/tools.csv"));
  expect((await editor.marks(GAME, 1))[0].code).toBe("file-missing");
  editor.close(GAME);
  await editor.marks(GAME, 0);
  expect(editor.logged).toEqual([]);
});

test("it serves mods, sheets and scenarios anywhere, saved or not, and leaves other YAML alone", async () => {
  const others = { ".github/workflows/ci.yml": "actions: [", "compose.yaml": "services: [", "docs/site.yml": "nav: 1" };
  const editor = await editorOn({ ...others, "more/big.yaml": "data: { tools: big.csv }", "more/big.csv": "name\n" });
  const ours = {
    "house/rules.yaml": "invariants: { sane: golf > 0 }",
    "content/mine/mods/new/one.yaml": "invariants: { sane: golf > 0 }",
    "more/big.csv": "name,kind,power\nAxe,Tool,lots\n",
    "notes/try.yaml": "game: mine\nsteps: [dug]",
    "alone/game.yaml": `${RULES.replace("tools.csv", "{}")}invariants: { sane: golf > 0 }`,
  };
  for (const [file, text] of Object.entries({ ...others, ...ours })) editor.open(file, text);
  for (const file of Object.keys(ours)) expect((await editor.marks(file, 1))[0].message).toMatch(/golf|lots|dug/);
  for (const file of Object.keys(others)) {
    expect(await editor.ask("documentSymbol", file)).toBe(null);
    expect(editor.published.has(editor.uri(file))).toBe(false);
  }
});

test("a folder that is no project is not searched in depth, except for its scenarios", async () => {
  const naming = (mod) => `game: pig\nmods: [../${mod}]\nsteps: []\n`;
  const editor = await startEditor(
    folderWith({ "far/a.yaml": naming("a.yaml"), "scenarios/b.yaml": naming("b.yaml") }),
  );
  onTestFinished(() => void editor.server.kill());
  for (const file of ["a.yaml", "b.yaml"]) editor.open(file, "nav: 1");
  expect(await editor.ask("documentSymbol", "a.yaml")).toBe(null);
  expect(await editor.ask("documentSymbol", "b.yaml")).toHaveLength(1);
});

test("a save marks a failing scenario at its step, and an action accepts what was shown", async () => {
  const editor = await editorOn({ [GAME]: RULES.replace("+= 1", "+= 2") });
  editor.open(GAME);
  editor.save(GAME);
  const [{ range, message }] = await editor.marks(SCENARIO, 1);
  expect(range.start).toEqual({ line: 2, character: 4 });
  expect(message).toContain("-6 gold, with 5 power.\n+7 gold, with 5 power.");
  const [{ command }] = await editor.ask("codeAction", SCENARIO, { range, context: { diagnostics: [] } });
  await editor.connection.sendRequest("workspace/executeCommand", {
    ...command,
    arguments: [editor.uri(SCENARIO), "other"],
  });
  expect(read(editor.folder, "scenarios/dig.txt")).toContain("6 gold");
  await editor.connection.sendRequest("workspace/executeCommand", command);
  expect(read(editor.folder, "scenarios/dig.txt")).toContain("7 gold");
  await editor.marks(SCENARIO, 0);
});

test("references, rename and inlay hints reach open and closed files, however those were saved", async () => {
  const mod = "\ufeffendings:\r\n  won: { say: 😀e\u0301, if: gold > 9 }\r\n";
  const editor = await editorOn({ [MOD]: mod });
  const sheet = "content/mine/tools.csv";
  editor.open(GAME);
  const at = after(RULES, "  gol");
  expect(await editor.ask("references", GAME, { ...at, context: { includeDeclaration: false } })).toHaveLength(3);
  expect((await editor.ask("prepareRename", GAME, at)).placeholder).toBe("gold");
  const { changes } = await editor.ask("rename", GAME, { ...at, newName: "coins" });
  expect(applied(mod.slice(1), changes[editor.uri(MOD)])).toBe(mod.slice(1).replace("gold", "coins"));
  expect(applied(RULES, changes[editor.uri(GAME)])).toBe(RULES.replace(/gold(?!,)/g, "coins"));
  await expect(editor.ask("rename", GAME, { ...at, newName: "for" })).rejects.toThrow("is a keyword");
  const range = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
  expect(await editor.ask("inlayHint", sheet, { range })).toMatchObject([
    { label: "power: 3", position: { line: 2, character: 10 } },
  ]);
});

test("a rename is dropped if a file is opened or closed with unsaved text meanwhile", async () => {
  const editor = await editorOn();
  editor.open(GAME);
  const renameWhile = async (meanwhile) => {
    const renaming = editor.ask("rename", GAME, { ...after(RULES, "  gol"), newName: "coins" });
    meanwhile();
    return renaming;
  };
  await expect(renameWhile(() => editor.open(MOD, `# New\n${PROJECT[MOD]}`))).rejects.toThrow("edited meanwhile");
  await expect(renameWhile(() => editor.close(MOD))).rejects.toThrow("edited meanwhile");
  expect((await renameWhile(() => editor.open(MOD))).changes).toHaveProperty([editor.uri(MOD)]);
});

test("a rename edits a golden file as the editor has it, and a sheet that is saved as UTF-16", async () => {
  const [sheet, golden] = ["content/mine/tools.csv", "scenarios/dig.txt"];
  const rows = "name,kind,power\r\n😀,Tool,2\r\nOld,Spade,\r\n";
  const editor = await editorOn({ [sheet]: Buffer.from(`\ufeff${rows}`, "utf16le"), [golden]: "" });
  const unsaved = PROJECT[golden].replaceAll("\n", "\r\n");
  editor.open(GAME);
  editor.open(golden, unsaved);
  const rename = async (words, newName) =>
    (await editor.ask("rename", GAME, { ...after(RULES, words), newName })).changes;
  expect(applied(unsaved, (await rename("  di", "delve"))[editor.uri(golden)])).toBe(unsaved.replace("dig", "delve"));
  expect(applied(rows, (await rename("{ pow", "force"))[editor.uri(sheet)])).toBe(rows.replace("power", "force"));
});

test("a failure is hidden while its scenario has unsaved text, even text that it was opened with", async () => {
  const editor = await editorOn({ [GAME]: RULES.replace("+= 1", "+= 2") });
  editor.open(GAME);
  editor.save(GAME);
  await editor.marks(SCENARIO, 1);
  editor.open(SCENARIO, `# New\n${PROJECT[SCENARIO]}`);
  await editor.marks(SCENARIO, 0);
  editor.close(SCENARIO);
  await editor.marks(SCENARIO, 1);
});

test("slow scenarios delay no answer, and the next save replaces their run", async () => {
  const slow = RULES.replace("+= 1", "+= sum(a * b % (gold + 2) for a in range(500) for b in range(500)) % 2");
  const editor = await editorOn({
    [GAME]: slow,
    "scenarios/long.yaml": `game: mine\nsteps:\n${"  - dig\n".repeat(9000)}`,
  });
  editor.open(GAME);
  editor.save(GAME);
  editor.change(GAME, `${slow}invariants: { sane: golf > 0 }`);
  await editor.marks(GAME, 1);
  expect(editor.published.has(editor.uri("scenarios/long.yaml"))).toBe(false);
  rmSync(join(editor.folder, "scenarios/long.yaml"));
  editor.write(GAME, RULES.replace("+= 1", "+= 9"));
  editor.save(GAME);
  expect((await editor.marks(SCENARIO, 1))[0].message).toContain("+14 gold");
});

test("no broken file or malformed request ends the server, and `exit` does", async () => {
  const editor = await editorOn();
  const { connection, server } = editor;
  for (const body of ["{oops", "null", "[]", '{"jsonrpc":"2.0","method":"textDocument/didChange"}'])
    server.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  await expect(connection.sendRequest("textDocument/hover", {})).rejects.toThrow();
  await expect(connection.sendRequest("no/such", {})).rejects.toThrow();
  await expect(connection.sendRequest("workspace/executeCommand", {})).rejects.toThrow();
  connection.sendNotification("textDocument/didOpen", { textDocument: { uri: "file:///a%2Fb.yaml", text: "" } });
  editor.open(MOD, 7);
  editor.open(GAME, "");
  for (const text of ["[".repeat(5000), "\0", "a: &a [*a]", "rules:\n\t- '"]) {
    editor.change(GAME, text);
    for (const what of ["completion", "hover", "documentSymbol", "semanticTokens/full"])
      await editor.ask(what, GAME, { position: { line: 99, character: -1 } });
  }
  editor.change(GAME, RULES);
  editor.open(MOD, "invariants: { sane: golf > 0 }");
  await editor.marks(MOD, 1);
  await connection.sendRequest("shutdown");
  await expect(editor.ask("documentSymbol", GAME)).rejects.toMatchObject({ code: -32600 });
  connection.sendNotification("exit");
  expect(await once(server, "exit")).toEqual([0, null]);
});
