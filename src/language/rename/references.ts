/** Finds every use of the name at a place, in a game's files, mods, sheets and scenarios. Offsets are as in assist.ts. */
import { placeOf } from "../../engine/problems/source-text.js";
import { indexAt } from "../name-info.js";
import { type AssistRequest, unlessUnreadable } from "../open-file.js";
import { type GameFiles, gameFilesOf, openFiles } from "./game-files.js";
import { isDefined, type Mention, mentionAt, mentionsOf, type Site, sitesOf } from "./mentions.js";

export interface Reference {
  readonly file: string;
  readonly from: number;
  readonly to: number;
  readonly isDefinition: boolean;
}

/** The name at the cursor, and where to look for its uses. */
export interface Target {
  readonly mention: Mention;
  readonly files: GameFiles;
  readonly sites: readonly Site[];
}

/** Finds the name at an offset, or the one that ends just there, if the game defines it. */
export function targetAt(request: AssistRequest, offset: number): Target | undefined {
  const files = gameFilesOf(request);
  const sites = openFiles(request.reader, files).flatMap(sitesOf);
  const path = request.reader.resolve(".", request.file);
  for (const at of [offset, offset - 1]) {
    const site = sites.find(({ written }) => written.source.file === path && written.start <= at && at < written.end);
    const mention = site && mentionAt(site, indexAt(site.written, at));
    if (mention && isDefined(mention.term)) return { mention, files, sites };
  }
  return undefined;
}

export function usesOf({ mention, sites }: Target): Mention[] {
  return mentionsOf(sites, mention.term.name).filter(({ namespace }) => namespace === mention.namespace);
}

function referenceOf(mention: Mention): Reference {
  const { source, start, end } = placeOf(mention);
  const defined = mention.term.definition && placeOf(mention.term.definition);
  const isDefinition = defined?.source.file === source.file && defined.start === start;
  return { file: source.file, from: start, to: end, isDefinition };
}

/** A workbook's cells are left out, as an editor cannot show them. */
export function referencesAt(request: AssistRequest, offset: number): Reference[] {
  const uses = unlessUnreadable(() => {
    const target = targetAt(request, offset);
    return target && usesOf(target);
  });
  return (uses ?? []).filter(({ written }) => !written.source.rowStarts).map(referenceOf);
}
