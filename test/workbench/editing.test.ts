import { readdirSync } from "node:fs";
import { expect } from "vitest";
import { cli, folderWith, HEAD, read } from "../helpers.js";
import { sized } from "../size.js";
import { browserTest, IS_THOROUGH, pageFor, soon } from "./browser.js";
import { WELL_PROJECT } from "./games.js";

/** The shipped game without its scenarios, which would be played again after each edit. */
const CHAMPIONS = Object.fromEntries(
  readdirSync("content/champions")
    .filter((name) => name !== "mods")
    .map((name) => [`content/champions/${name}`, read("content/champions", name)]),
);

/** Each wrong change to this game makes a difference, so the search for one ends at once. */
const TAP = `${HEAD}state: { used: false }
actions:
  pour:
    refuse:
      dry: { if: used, say: It is dry. }
    do: [used = true]
    say: Splash.
`;

browserTest("the tutorial, from a typo to a fair fee", async (open) => {
  const bench = await open(await pageFor(CHAMPIONS));
  const [, trolls] = /```yaml content\/champions\/mods\/trolls.yaml\n([^`]*)```/.exec(read("docs/tutorial.md"));
  await bench.addFile("Mod", "trolls", trolls);
  const cwd = folderWith({ "trolls.yaml": trolls });
  const [{ message, hint }] = (await cli("check champions --mod trolls.yaml --json", { cwd })).json().problems;
  await bench.shows(".problems", `${message}\n${hint}`);
  await bench.shows(".cm-lintRange-error", "'Fihgt'");
  await bench.shows(".in-play", "Playing the last rules that worked.");
  await bench.isAccessible();
  await bench.press("Change to 'Fight'");
  await bench.click(bench.spot("Grug"));
  for (const challenge of [6, 1]) await bench.click(bench.page.locator("[data-actions=meet]").nth(challenge - 1));
  await bench.shows(".log", "Challenge lost as no suitable champion available. Treasury: 695.");

  await bench.page.locator(".command", { hasText: "meet 1" }).click();
  await bench.shows(".why", "Grug.can_meet(challenge = 1) is false");
  await bench.isAccessible(".log");
  await bench.page.locator(".why").getByRole("button", { name: "game.yaml:15" }).first().click();
  await bench.shows(".cm-activeLine", "first(c for c in army if c.eligible(challenge))");

  await bench.press("Keep as scenario");
  await bench.field("Name").fill("troll");
  await bench.press("Keep", "trolls.yaml edited");
  await bench.replaceLine("fee: 250", "fee: 600");
  await bench.shows(".diverged", /hire Grug[\s\S]*for 600 gulden[\s\S]*It said:[\s\S]*for 250 gulden/);
  await bench.press("Test 1 failed");
  await bench.shows(".cm-merge-a .cm-changedLine", "Treasury: 750.");
  await bench.shows(".cm-merge-b .cm-changedLine", "Treasury: 400.");
  await bench.isAccessible(".side");
  await bench.press("Accept scenarios/champions/troll.yaml");
  await bench.shows(".verdict", "1 passed, 0 failed");

  if (!IS_THOROUGH) return;
  await bench.replaceLine("Grug:", "Grug: { kind: Troll, skill: 10, bridge: Old Bridge }");
  await bench.press("Balance", "Ask something else");
  await bench.field("Question").selectOption("sweep");
  await bench.field("Bot").selectOption("search");
  for (const [label, value] of Object.entries({ Number: "Troll.fee", Values: "400..800:400", Games: "1" }))
    await bench.field(label).fill(value);
  await bench.page.locator(".balance").getByLabel("Moves").fill("20");
  await bench.press("Simulate");
  await bench.shows(".report table", /400\s+3,860[\s\S]*800\s+3,660/);
  await bench.press("Vary one more");
  await bench.field("Values 2").fill("1000,2000");
  await bench.field("Number 2").fill("treasury");
  await bench.field("Bot").selectOption("random");
  await bench.page.locator(".balance summary", { hasText: "More" }).click();
  await bench.page.getByLabel("Keep a row for each game").check();
  await bench.page.getByLabel("After each move").fill("treasury");
  await bench.press("Simulate");
  await bench.shows(".report", /4 combinations of Troll.fee and treasury[\s\S]*treasury, move by move/);
  await bench.shows(".report button", "Download the games as CSV");
  await bench.isAccessible(".side");
});

browserTest(
  "formulas are coloured, names complete, and a name shows its value and leads to its definition",
  async (open) => {
    const bench = await open(await pageFor(WELL_PROJECT));
    await bench.press("draw");
    await bench.shows(".token-number", "3");
    const water = bench.page.locator(".cm-line", { hasText: "water -= 3" }).locator(".token-name");
    await water.hover();
    await bench.shows(".name-card", /water: int[\s\S]*Now: 7/);
    await water.click({ modifiers: ["Control"] });
    await bench.shows(".cm-activeLine", "water: 10");

    await bench.replaceLine("title: Well", `title: ${"Tiếng Việt".normalize("NFD")}`);
    await bench.goToEndOf("dry: water <= 0");
    await bench.keys.type(" or buc");
    await bench.shows(".cm-tooltip-autocomplete", "buckets");
    await bench.isAccessible(".edit");
    await bench.page.getByRole("option", { name: "buckets" }).click();
    await bench.keys.type(" > 0");
    await soon(() => bench.text(".group [aria-disabled=false]")).toBe("Rest");

    await bench.keys.type("\nleft:\nvalue: water");
    await bench.shows(".cm-tooltip-autocomplete", "water");
    // The list takes no key in its first moment.
    await bench.clock.fastForward(200);
    await bench.keys.type("\ntype: int ");
    await bench.shows(".editor", "  left:\n    value: water\n    type: int");
  },
  { hasClock: true },
);

browserTest("the keyboard alone plays, mends a slip, and leaves the editor", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  const focused = () => bench.page.evaluate("document.activeElement.textContent");
  await bench.button("draw").waitFor();
  await bench.keys.press("Alt+3");
  await soon(focused).toBe("draw");
  for (const level of [7, 4, 1, -2]) {
    await bench.keys.press("Enter");
    await bench.shows(".board", `Level ${level}`);
  }
  // A button that is refused keeps its place and the focus.
  await bench.keys.press("Enter");
  await bench.shows(".prompt", "It is dry.");
  await bench.keys.press("Alt+2");
  await bench.page.locator(".editor .cm-focused").waitFor();
  await bench.keys.press("Control+End");
  await bench.keys.insertText("score: buckts\n");
  await bench.shows(".cm-lintRange-error", "buckts");
  await bench.keys.press("F8");
  await bench.keys.press("Control+.");
  await bench.shows(".editor", "score: buckets");
  await bench.keys.press("Escape");
  await bench.keys.press("Escape");
  await bench.keys.press("Tab");
  expect(await bench.page.evaluate("document.activeElement.closest('.editor')")).toBe(null);
});

browserTest("files are added, renamed and deleted, and mods switched", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.press("Delete");
  await bench.shows(".play .callout", "This project has no game.");
  await bench.isAccessible(".files");
  await bench.press("Restore content/well/game.yaml");
  await bench.field("Play with the mod deep").check();
  await bench.shows(".board", "Level 100");
  await bench.press("deep.yaml", "Rename");
  await bench.field("Path").fill("content/well/game.yaml");
  await soon(() => bench.page.getByRole("dialog").getByRole("button", { name: "Rename" }).isDisabled()).toBe(true);
  await bench.isAccessible("dialog");
  await bench.field("Path").fill("content/well/mods/deeper.yaml");
  await bench.keys.press("Enter");
  await bench.shows(".in-play", "with deeper");
  await bench.press("Delete");
  await bench.shows(".board", /Level 10$/m);
  await bench.page.locator(".messages").getByRole("button", { name: "Undo" }).click();
  await bench.shows(".board", "Level 100");

  await bench.press("New file");
  await bench.field("Name").fill("pails.csv");
  await bench.shows(".objection", "A mod is a .yaml file.");
  await bench.press("Cancel");
  for (const kind of ["Part of the game", "Scenario"]) await bench.addFile(kind, "more");
  await bench.press("Test 1 failed");
  await bench.shows(".failure", "there is no golden file");
  expect(await bench.text(".problems")).toBe("No problems");
  await bench.addFile("Game", "mine");
  await bench.press("Play", "walk");
  await bench.shows(".log", "You walk on.");
  await bench.press("Open");
  await bench.click(bench.page.getByRole("button", { name: /^Discard the edits/ }));
  await bench.shows(".board", /Level 10$/m);
});

browserTest(
  "unreached rules and surviving changes are in the margin, until scenarios are written for them",
  async (open) => {
    const bench = await open(
      await pageFor({
        "game.yaml": TAP,
        "scenarios/a.yaml": "game: ..\nsteps: [pour]\n",
        "scenarios/a.txt": "> pour\nSplash.\n",
      }),
    );
    const notes = (kind) =>
      bench.page.locator(`.editor .${kind}`).evaluateAll((all) => all.map(({ title }) => title).join("\n"));
    await soon(() => notes("unreached")).toMatch(/No scenario reaches .*dry/);
    await bench.press("Test 1 passed", "Try wrong changes");
    await soon(() => notes("survivor")).toMatch(/No scenario notices/);
    await bench.shows(".test", /changes\. They missed \d+/);
    await bench.isAccessible(".side");
    await bench.press("Write scenarios that catch them");
    await bench.shows(".test", "The new ones catch");
    await soon(async () => (await notes("unreached")) + (await notes("survivor"))).toBe("");
    await bench.shows(".verdict", /^([2-9]|\d\d) passed, 0 failed/);
    await bench.click(bench.page.locator(".messages").getByRole("button", { name: "Undo" }));
    await bench.shows(".test", /changes\. They missed \d+/);
  },
);

browserTest(
  "a simulation compares with the rules before the edits or with a mod, and can be cancelled",
  async (open) => {
    const bench = await open(await pageFor(WELL_PROJECT));
    await bench.replaceLine("water: 10", "water: 22");
    await bench.press("Balance", "Ask something else");
    await bench.field("Question").selectOption("edits");
    await bench.field("Games").fill("20");
    await bench.press("Simulate");
    await bench.shows(".report", /without and with your edits[\s\S]*buckets\s+4\s+8\s+\+4/);
    await bench.press("Compare with the rules as they are now", "Simulate");
    await bench.shows(".report", "No figure changed in any game.");
    await bench.field("Question").selectOption("mod");
    await bench.press("Simulate");
    await bench.shows(".report", /without and with deep[\s\S]*buckets\s+8\s+34/);
    expect(await bench.page.locator(".report svg").count()).toBeGreaterThan(0);
    await bench.page.getByRole("button", { name: /^Open in Play/ }).click();
    await bench.shows(".seed", "Seed 0:1");
    await bench.shows(".play .callout", "This is a sample game.");
    await bench.shows(".board", "Level -2");
    await bench.press("Go back to it");
    await bench.shows(".board", "Level 22");

    await bench.press("Balance");
    await bench.field("Games").fill("1000000000");
    await bench.press("Simulate");
    await soon(() => bench.page.locator("progress").evaluate(({ value }) => value)).toBeGreaterThan(0);
    await bench.press("Cancel");
    await bench.shows(".report", "Stopped early.");
  },
  { isSlow: true },
);

browserTest("Balance opens on the question of fairness, and says when its answers are stale", async (open) => {
  const bench = await open(await pageFor(WELL_PROJECT));
  await bench.press("Balance");
  await bench.field("Seconds").fill(sized("1", "2"));
  await bench.press("Is my game fair?");
  await bench.shows(".report", /Does every game end\?[\s\S]*rulebook simulate/);
  await bench.isAccessible(".side");
  await bench.replaceLine("water: 10", "water: 22");
  await bench.shows(".report", "The game has changed since this report.");
});
