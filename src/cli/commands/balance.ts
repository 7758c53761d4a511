import { disk } from "../../node/disk.js";
import { nodeHost } from "../../node/host.js";
import { writeWhole } from "../../node/write.js";
import { balance } from "../../tools/balance/balance.js";
import type { BALANCE_OPTIONS } from "../../tools/balance/options.js";
import { balanceReport } from "../../tools/balance/report.js";
import { gameWordsOf } from "../../tools/balance/trials.js";
import { assessmentParts, terminalReport } from "../../tools/balance/wording.js";
import { isSkewed } from "../../tools/simulate/wording/caveats.js";
import { htmlPage } from "../../tools/simulate/wording/html.js";
import { type Flags, loadNamed, modsAndSettingsOf } from "../game-flags.js";
import { colours, FAILED, OK, print, printJson, type Status, warnOf, warnOfFault } from "../output.js";
import { checkPageName } from "../page-name.js";
import { Progress } from "../progress.js";

export async function run(name: string, flags: Flags<typeof BALANCE_OPTIONS>): Promise<Status> {
  const { html } = flags;
  if (html !== undefined) checkPageName(html);
  const loaded = loadNamed(name, flags);
  const gameWords = gameWordsOf(loaded.spec, modsAndSettingsOf(flags).settings);
  const progress = new Progress(flags.seconds, "seconds");
  const onProgress = (done: number): void => progress.update(Math.floor(done));
  const request = { ...flags, gameWords, signal: progress.signal, onProgress };
  const { assessment, faults } = await balance(nodeHost, disk, loaded, request).finally(() => progress.stop());

  if (flags.json) printJson(balanceReport(assessment));
  else print(terminalReport(colours, assessment));
  warnOf(assessment.warnings);
  for (const fault of faults) warnOfFault(fault);
  if (html !== undefined)
    writeWhole(html, await htmlPage(assessment.title, (page) => assessmentParts(page, assessment)));
  return assessment.fault || isSkewed(assessment.warnings) ? FAILED : OK;
}
