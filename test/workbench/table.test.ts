import { expect } from "vitest";
import { HEAD } from "../helpers.js";
import { browserTest, PHONE, pageFor, soon } from "./browser.js";
import { FAIR, HUNCH } from "./games.js";

async function begin(open, game) {
  const bench = await open(await pageFor({ "game.yaml": game }, ["--play-only"]));
  await bench.press("Play");
  return bench;
}

browserTest(
  "cards, targets and lists are chosen by taps on a small phone",
  async (open) => {
    const bench = await begin(open, FAIR);
    await bench.spot("Ogre").click({ force: true });
    await bench.shows(".prompt", "Ogre is too dear.");
    await bench.isAccessible(".moves");
    await bench.click(bench.spot("Elf"));
    await bench.press("send");
    await bench.click(bench.spot("West"));
    await bench.shows(".log", "Elf goes West.");
    await bench.click(bench.spot("3").first());
    await bench.button("Confirm").waitFor();
    // A quick tap on the next card is no double tap.
    await bench
      .spot("3")
      .last()
      .click({ position: { x: 4, y: 30 } });
    await bench.shows(".prompt", "2 so far");
    await bench.isAccessible();
    await bench.press("Confirm");
    await bench.shows(".log", "Kept 3, 3.");
    expect(await bench.page.locator("#app").innerHTML()).not.toMatch(/8642|too dear/);
  },
  { ...PHONE, viewport: { width: 320, height: 568 }, colorScheme: "dark" },
);

browserTest("the keyboard moves within a board, and the focus outlives the card that had it", async (open) => {
  const bench = await begin(open, FAIR);
  const focused = () => bench.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent");
  await bench.spot("1, 2").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await bench.keys.press(key);
  await soon(focused).toBe("2, 1, red piece, changed");
  await bench.spot("Elf").focus();
  await bench.keys.press("Shift");
  await bench.keys.press("Enter");
  await soon(focused).toBe("send");
  await bench.keys.press("Escape");
  await bench.button("Cancel").waitFor({ state: "detached" });
  await bench.spot("West").focus();
  await bench.keys.press("Enter");
  await soon(focused).toMatch(/^Imp/);
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await bench.keys.press(key);
  await bench.shows(".log", "Elf goes West.");
  expect(await focused()).toMatch(/^Imp/);
  await bench.isAccessible();
});

browserTest("neither a piece's symbol nor Play again tells a seat's secret to another", async (open) => {
  const layout = `layout: { own: { cards: "[it]", face: { piece: "{'red' if it.code < 5000 else 'blue'}" } } }\n`;
  const bench = await open(await pageFor({ "game.yaml": HUNCH.replace("turns == 6", "turns == 2") + layout }));
  const signOf = (colour) => bench.spot(`Card, ${colour} piece`).locator("path").getAttribute("d");
  const first = await signOf("red");
  await bench.press("add 1", "Hide my secrets", "I am Bob");
  expect(await signOf("blue")).toBe(first);
  await bench.press("add 1", "Play again");
  await bench.shows(".turn", "The secrets are hidden.");
});

browserTest("hostile faces and colours stay text", async (open) => {
  const evil = "</b><img src=x onerror=console.log(1)>";
  const colour = "red;background:url(x.png)";
  const face = JSON.stringify({ title: evil, text: evil, corner: evil, icon: evil, colour: "{tint}", piece: "{tint}" });
  const bench = await begin(
    open,
    `${HEAD}state: { tint: "${colour}" }
actions: { wait: {} }
layout:
  row: { title: "${evil}", cards: "[1]", face: ${face} }
  board: { grid: "[[1]]", face: ${face} }
`,
  );
  await bench.shows(".play-card", evil);
  expect(await bench.page.locator("#app img, .table [style*=url]").count()).toBe(0);
});
