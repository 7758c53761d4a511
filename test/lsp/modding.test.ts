/** These tests do a modder's work in a shipped game, through the real server. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { startEditor } from "../../scripts/lsp-client.js";
import { folderWith, read } from "../helpers.js";

const GAME = "content/deck-builder";
const EFFECTS = `${GAME}/effects.csv`;

async function editorOn(files = {}) {
  const folder = folderWith(files);
  cpSync(GAME, join(folder, GAME), { recursive: true });
  const editor = await startEditor(folder);
  onTestFinished(() => void editor.server.kill());
  return editor;
}

const documentOf = (text) => TextDocument.create("", "csv", 0, text);
const after = (text, words) => ({ position: documentOf(text).positionAt(text.indexOf(words) + words.length) });

test("a sheet's cells and headings have hovers and definitions", async () => {
  const editor = await editorOn();
  const text = read(EFFECTS);
  editor.open(EFFECTS, text);
  const hover = async (words) => (await editor.ask("hover", EFFECTS, after(text, words))).contents.value;
  expect(await hover("Spice Cart")).toBe("Spice Cart: Card\nrow of cards");
  expect(await hover("Rocket,bu")).toBe("burn: Verb\nword of Verb");
  expect(await hover("Amo")).toBe("amount: int\nfield of Effect");
  const { uri, range } = await editor.ask("definition", EFFECTS, after(text, "Rock"));
  expect(uri).toBe(editor.uri(`${GAME}/cards.csv`));
  expect(documentOf(read(GAME, "cards.csv")).getText(range)).toBe("Rocket");
});

test("a row that is being typed in a sheet is completed, except for its own name", async () => {
  const cards = `${GAME}/cards.csv`;
  const editor = await editorOn();
  editor.open(cards, `${read(cards)}"Salt, fine",1,1,0\nRo`);
  editor.open(EFFECTS, "");
  for (const [typed, label, result] of [
    ["", "Rocket", "Rocket"],
    ["Spice C", "Spice Cart", "Spice Cart"],
    ["Rocket,", "burn", "Rocket,burn"],
    ["Rocket, im", "impress", "Rocket, impress"],
    ["Sa", "Salt, fine", '"Salt, fine"'],
  ]) {
    const text = read(EFFECTS) + typed;
    editor.change(EFFECTS, text);
    const { textEdit } = (await editor.ask("completion", EFFECTS, after(text, text))).find(
      (one) => one.label === label,
    );
    expect(TextDocument.applyEdits(documentOf(text), [textEdit])).toBe(read(EFFECTS) + result);
  }
  const text = `${read(cards)}Ro,1,1,0`;
  editor.change(cards, text);
  expect(await editor.ask("completion", cards, after(text, `${read(cards)}Ro`))).toEqual([]);
});

test("a slip in the path of a mod has a quick fix", async () => {
  const editor = await editorOn({ "mods/cheap.yaml": "state: { coins: 3 }" });
  const file = "scenarios/try.yaml";
  editor.open(file, "game: deck-builder\nmods: [../mods/chep.yaml, ../none/x.yaml]\nsteps: [pass]\n");
  await expect.poll(() => editor.published.has(editor.uri(file)), { timeout: 20_000 }).toBe(true);
  const range = { start: { line: 1, character: 0 }, end: { line: 1, character: 0 } };
  const [fix] = await editor.ask("codeAction", file, { range, context: { diagnostics: [] } });
  expect(fix.edit.changes[editor.uri(file)][0].newText).toBe("../mods/cheap.yaml");
  const context = { diagnostics: [], only: ["source.organizeImports"] };
  expect(await editor.ask("codeAction", file, { range, context })).toEqual([]);
});

test("another program's YAML is left alone, even if it has a mod's keys", async () => {
  const others = { "alerts.yaml": "rules:\n  - alert: down\n", "page.yml": "title: Home\nlayout: post\n" };
  const editor = await editorOn({ ...others, "ours.yaml": "rules: { rich: coins > 9 }" });
  for (const file of Object.keys(others)) expect(await editor.ask("documentSymbol", file)).toBe(null);
  expect(await editor.ask("documentSymbol", "ours.yaml")).toHaveLength(1);
});

test("a refused rename points to the definition of the name that is taken", async () => {
  const editor = await editorOn();
  const file = `${GAME}/actions.yaml`;
  const renaming = editor.ask("rename", file, { ...after(read(file), "card.st"), newName: "cost" });
  await expect(renaming).rejects.toThrow(`'cost' is already a field of Card (${GAME}/cards.yaml:`);
});
