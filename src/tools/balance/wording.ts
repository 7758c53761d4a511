/** An assessment for people: as text for a terminal, and as cards for `--html` and the workbench. */

import type { Palette } from "../../engine/problems/show.js";
import { grouped, printable } from "../../engine/problems/words.js";
import { wrapped } from "../common/wrap.js";
import type { Page } from "../simulate/wording/page-parts.js";
import { figure, percent, type TextTable } from "../simulate/wording/tables.js";
import type { Assessment, Chart, Question, Verdict } from "./report.js";

const QUESTIONS: Record<Question, string> = {
  skill: "Does skill matter?",
  seats: "Is a seat favoured?",
  ties: "Does the order of seats break ties?",
  length: "Does every game end?",
  rows: "Does one choice stand out?",
  comeback: "Can a seat that is behind come back?",
};
const ANSWERS = { yes: "Yes.", no: "No.", unsure: "Unsure." };
const TEXT_WIDTH = 98;
const MOST_POINTS = 12;

function headingOf({ question, action, answer }: Verdict): string {
  const asked = action === undefined ? QUESTIONS[question] : `Does one choice for '${action}' stand out?`;
  return `${asked} ${ANSWERS[answer]}`;
}

function summaryOf({ bot, isExact }: Assessment): string {
  if (isExact) return "The game is solved. Answers about perfect play are worked out, and the others are simulated.";
  return `The answers are for the bot ${bot}, unless they name another. People may play differently.`;
}

export function terminalReport(colours: Palette, assessment: Assessment): string {
  const { title, cautions, verdicts, fault } = assessment;
  const head = [
    colours.bold(printable(title)),
    printable(summaryOf(assessment)),
    ...cautions.map((text) => colours.yellow(printable(text))),
  ];
  const command = (text: string): string => colours.dim(`  ${printable(text)}`);
  const blocks = verdicts.map((one) => [
    colours.bold(printable(headingOf(one))),
    ...wrapped(printable(one.text), TEXT_WIDTH).map((line) => `  ${line}`),
    command(one.command),
  ]);
  const faulted = fault
    ? [[colours.bold("To meet the fault again"), command(fault.command), fault.scenario ?? ""]]
    : [];
  return [head, ...blocks, ...faulted].map((lines) => lines.join("\n").trimEnd()).join("\n\n");
}

function chartOf(page: Page, { label, isShare, even, points }: Chart): Node {
  const shown = points.slice(0, MOST_POINTS);
  const tickFormat = isShare ? (value: number) => percent(value, 1) : undefined;
  const names = shown.map(({ name }) => name);
  return page.dots(names, shown, { x: { label, tickFormat }, even });
}

function ladderTable({ ladder }: Assessment): TextTable {
  const rows = ladder.map(({ bot, against, games, wins, score }) => [
    bot,
    against ?? "",
    grouped(games),
    percent(wins / games, 1),
    figure(score),
  ]);
  return { head: ["Bot", "against", "games", "wins", "score"], rows };
}

/** Makes everything that comes after the report's title. */
export function assessmentParts(page: Page, assessment: Assessment): HTMLElement[] {
  const { cautions, verdicts, ladder, fault } = assessment;
  const command = (text: string): HTMLElement => page.element("p", page.element("code", text));
  const cards = verdicts.map((one) =>
    page.card(
      headingOf(one),
      page.element("div", one.text),
      ...(one.chart ? [chartOf(page, one.chart)] : []),
      command(one.command),
    ),
  );
  return [
    page.element("p", summaryOf(assessment)),
    ...cautions.map((text) => page.caution(text)),
    page.cards(
      ...(fault
        ? [page.wideCard("A rule faulted", page.element("div", fault.message ?? ""), command(fault.command))]
        : []),
      ...cards,
      ...(ladder.length > 0 ? [page.card("How the bots compare", page.table(ladderTable(assessment)))] : []),
    ),
  ];
}
