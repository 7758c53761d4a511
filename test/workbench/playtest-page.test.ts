import { join } from "node:path";
import { expect } from "vitest";
import { cli, folderWith, read } from "../helpers.js";
import { browserTest, PHONE, pageFor, soon } from "./browser.js";
import { WELL, WELL_PROJECT } from "./games.js";

const TUG = `format: 1
title: Tug
about: Pull the rope home.
enums: { Side: [Ann, Bob] }
state:
  length: { start: 3, min: 1, ask: How long? }
  pulls: 0
turn: "[s for s in Side][pulls % 2]"
score: pulls if it == 'Bob' else 0
actions:
  pull: { do: [pulls += 1], say: "{mover} pulls." }
endings:
  home: { if: pulls == length, winner: "'Ann' if pulls % 2 == 1 else 'Bob'" }
`;
const TUG_PROJECT = { "content/tug/game.yaml": TUG };

async function chooseFile(bench, button, file) {
  const [chooser] = await Promise.all([bench.page.waitForEvent("filechooser"), bench.press(button)]);
  await chooser.setFiles(file);
}

browserTest(
  "a playtester answers, picks a seat, sends the game, opens it again after play has moved in it, and wins",
  async (open) => {
    const bench = await open(await pageFor(TUG_PROJECT, ["--play-only"]));
    await bench.field("How long?").fill("far");
    await bench.shows(".start", "Give a whole number that is at least 1.");
    await bench.isAccessible();
    await bench.field("How long?").fill("6");
    await bench.field("Easy").check();
    await bench.field("Bob").check();
    await bench.keys.press("Tab");
    await bench.keys.press("Enter");
    await bench.shows(".log", "Ann pulls.");
    await bench.press("Menu");
    await bench.isAccessible("dialog");
    const [file] = await Promise.all([bench.page.waitForEvent("download"), bench.press("Send this game")]);
    const save = join(folderWith(), file.suggestedFilename());
    await file.saveAs(save);
    expect(await cli(["play", "--resume", save], { input: "pull\npull\n" })).toMatchObject({ status: 0 });

    await bench.press("Menu");
    await chooseFile(bench, "Open a saved game", {
      name: "a.yaml",
      mimeType: "text/plain",
      buffer: Buffer.from("a: ["),
    });
    await bench.shows(".messages", "a.yaml is not a saved game");
    await bench.press("Close", "Menu");
    await chooseFile(bench, "Open a saved game", save);
    await bench.shows(".log", "Bob pulls.");
    await bench.press("pull");
    await bench.shows(".ending", /You win\s+Bob \(you\)\s+6\s+Ann\s+0/);
    await bench.isAccessible();
    expect(await bench.text("#app")).not.toMatch(/seed|See all|yaml|Why\?/i);
    await bench.press("Menu", "Back to the game before");
    await soon(() => bench.text(".log")).toBe("Ann pulls.");
  },
  { ...PHONE, viewport: { width: 320, height: 568 }, colorScheme: "dark" },
);

browserTest("what a designer settles is not asked, by flags or under Download", async (open) => {
  const bench = await open(await pageFor(TUG_PROJECT));
  await bench.press("Download");
  await bench.page.getByText("Settle what").click();
  await bench.field("Opponent").selectOption("easy");
  await bench.field("The player's seat").selectOption("Bob");
  await bench.field("How long?").fill("1");
  const [file] = await Promise.all([bench.page.waitForEvent("download"), bench.press("Page to play")]);
  const downloaded = join(folderWith(), "play.html");
  await file.saveAs(downloaded);
  const written = await pageFor(TUG_PROJECT, "--play-only --against easy --as Bob --set length=1".split(" "));
  expect(read(downloaded) === read(written)).toBe(true);
  const friend = await open(downloaded);
  await friend.shows(".start", "Pull the rope home.");
  expect(await friend.page.locator(".start input").filter({ visible: true }).count()).toBe(0);
  await friend.press("Play");
  await friend.shows(".ending", "Ann wins");
});

browserTest("a designer steps through a save, asks why, keeps a part of it, and prints cards", async (open) => {
  const rows = Array.from({ length: 10 }, (_, i) => `Pail${i}: { size: ${i} }`).join(", ");
  const pails = `kinds: { Pail: { table: pails, fields: { size: int } } }
data: { pails: { ${rows} } }
layout:
  plain: { cards: "[p for p in pails][:1]", face: { title: "{card}" } }
  full: { cards: "[p for p in pails][:1]", face: { title: "{card}", corner: "{card.size}" } }
`;
  const files = { ...WELL_PROJECT, "content/well/game.yaml": WELL + pails };
  const cwd = folderWith(files);
  await cli("play well --mod deep --save save.yaml", { cwd, input: "draw\ndraw\n" });
  const bench = await open(await pageFor(files));
  await bench.press("Open");
  await bench.field("A save, such as a playtester sends").setInputFiles(join(cwd, "save.yaml"));
  await bench.shows(".log", "Water: 94.");
  await bench.press("Step back");
  await bench.shows(".stepper", "1 of 2");
  await bench.click(bench.page.locator(".command").last());
  await bench.shows(".why", /100.*97/);
  await bench.press("Keep as scenario");
  await bench.field("Name").fill("playtest");
  await bench.press("Keep");
  await bench.button("Test 2 passed").waitFor();

  await bench.press("Print cards");
  await bench.shows("dialog", /Pail0\s+0[\s\S]*10 cards of 63 by 88 mm, on 2 pages/);
  await bench.isAccessible("dialog");
  for (const format of ["A4", "Letter"])
    expect((await bench.page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
  await bench.page.emulateMedia({ media: "print" });
  const { width, height } = await bench.page.locator(".sheet .printed").first().boundingBox();
  expect([width, height].map((pixels) => Math.round((pixels / 96) * 25.4))).toEqual([63, 88]);
});
