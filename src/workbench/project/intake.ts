/** Chooses the files in a zip or a folder that make up a project, and gives them their paths in the page. */

import { gameOfScenario, linksIn, withLinks } from "../../engine/content/links.js";
import { LIMITS, megabytes } from "../../engine/problems/limits.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { byCodePoint, grouped } from "../../engine/problems/words.js";
import { isYaml } from "../../engine/project/files.js";
import { isSaveText, SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { gameFoldersOf } from "../../engine/project/project.js";
import { decodeText, NOT_TEXT } from "../../engine/project/source.js";
import { scenariosUnder } from "../../engine/scenario/find-scenarios.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { escapesTop, foldersOf, hasProjectType, isHidden, type LeftOut, OTHER_TYPE, TakenPaths } from "./project.js";
import { overLimit } from "./text.js";

export interface Opened {
  readonly files: Map<string, string>;
  readonly leftOut: readonly LeftOut[];
}

interface Entry {
  readonly path: string;
  readonly size: number;
  readonly isLink?: boolean;
}

const MOST_BYTES = LIMITS.saveBytes;
const MOST_FILES = 20_000;

/** Only saves and golden files may be larger than a game's file. */
function limitFor(path: string): number {
  const mayBeLong = path.split("/").includes(SCENARIOS_FOLDER) && /\.(ya?ml|txt)$/i.test(path);
  return mayBeLong ? LIMITS.saveBytes : LIMITS.fileBytes;
}

function whyLeftOut(path: string, { size, isLink }: Entry): string | undefined {
  if (escapesTop(path)) return "its path leads out of the project";
  if (isLink) return "it is a link, and not a file";
  if (!hasProjectType(path)) return OTHER_TYPE;
  return size > limitFor(path) ? overLimit(limitFor(path)) : undefined;
}

/** The outer folders that only wrap a project, such as `my-game-main/`, with a slash after each. */
function wrapperOf(paths: readonly string[]): string {
  let wrapper = "";
  for (const folder of foldersOf(paths[0] ?? "")) {
    const isLayout = ["content", SCENARIOS_FOLDER].includes(folder.slice(wrapper.length));
    if (isLayout || !paths.every((path) => path.startsWith(`${folder}/`))) break;
    wrapper = `${folder}/`;
  }
  return wrapper;
}

/** Drops the wrapper from each path. A scenario that named its game by that folder is given a path instead. */
function unwrapped(wrapped: ReadonlyMap<string, string>, wrapper: string): Map<string, string> {
  const files = new Map([...wrapped].map(([path, text]) => [path.slice(wrapper.length), text]));
  const [before, after] = [wrapped, files].map((some) => memoryFiles(new Map(some)).reader);
  for (const file of wrapper ? scenariosUnder(after, [SCENARIOS_FOLDER]) : []) {
    const [game, text = ""] = [gameOfScenario(before, wrapper + file), files.get(file)];
    if (!game || gameOfScenario(after, file)) continue;
    const path = before.relative(before.resolve(wrapper + file, ".."), game);
    files.set(file, withLinks(text, [[linksIn(after, file, "scenario")[0], path]]));
  }
  return files;
}

/**
 * This chooses by paths and sizes alone, before any file is read. The caller reads what is `wanted`, hands it to
 * `take`, and then calls `finish`.
 */
export class Intake<T extends Entry> {
  readonly wanted: Array<{ readonly path: string; readonly entry: T }> = [];
  private readonly texts = new Map<string, string>();
  private readonly leftOut: LeftOut[] = [];

  /** Throws a UsageError if there is too much. */
  constructor(
    private readonly what: "zip" | "folder",
    entries: readonly T[],
  ) {
    const tidy = (path: string): string =>
      path
        .normalize("NFC")
        .replace(/[\\/]+/g, "/")
        .replace(/(?<=^|\/)\.\//g, "");
    const files = entries
      .map((entry) => ({ path: tidy(entry.path), entry }))
      .filter(({ path }) => !/(^|\/)$/.test(path) && (escapesTop(path) || !isHidden(path)));
    if (files.length > MOST_FILES)
      throw new UsageError(
        `this ${what} holds ${grouped(files.length)} files, over the limit of ${grouped(MOST_FILES)}.`,
      );
    const taken = new TakenPaths();
    for (const { path, entry } of files.sort((a, b) => byCodePoint(a.path, b.path))) {
      const reason = whyLeftOut(path, entry) ?? taken.clash(path);
      if (reason) this.leaveOut(path, reason);
      else {
        taken.add(path);
        this.wanted.push({ path, entry });
      }
    }
    if (this.wanted.reduce((sum, { entry }) => sum + entry.size, 0) > MOST_BYTES)
      throw new UsageError(`the files in this ${what} are together over the limit of ${megabytes(MOST_BYTES)}.`);
  }

  leaveOut(path: string, reason: string): void {
    this.leftOut.push({ path, reason });
  }

  take(path: string, bytes: Uint8Array): void {
    const text = decodeText(bytes);
    if (text === undefined) this.leaveOut(path, NOT_TEXT.message);
    else if (isYaml(path) && bytes.length > LIMITS.fileBytes && !isSaveText(text))
      this.leaveOut(path, overLimit(LIMITS.fileBytes));
    else this.texts.set(path, text);
  }

  /** Throws a UsageError if there is no game. */
  finish(): Opened {
    const wrapper = wrapperOf([...this.texts.keys()]);
    const files = unwrapped(this.texts, wrapper);
    const leftOut = this.leftOut.map(({ path, reason }) => ({
      path: path.startsWith(wrapper) ? path.slice(wrapper.length) : path,
      reason,
    }));
    if (gameFoldersOf(memoryFiles(files).reader).length > 0) return { files, leftOut };
    const lost = this.leftOut.find(({ path }) => /(^|\/)game\.yaml$/.test(path));
    const why = lost
      ? `${lost.path} was left out: ${lost.reason}`
      : "A game is a folder that holds game.yaml, at the top or under content/";
    throw new UsageError(`there is no game in this ${this.what}. ${why}.`);
  }
}
