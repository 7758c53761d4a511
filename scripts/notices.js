// Collects the licences of the packages that are bundled in dist/, as each licence must be shipped with its code.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Gives the folder of each package that went into these results of esbuild. */
export function bundledPackages(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
}

function licenceOf(folder) {
  const read = (pattern) =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .join("\n");
  const text =
    read(/^(licen[cs]e|copying|notice)/i) || /^#* ?licen[cs]e\b[\s\S]*copyright[\s\S]*/im.exec(read(/^readme/i))?.[0];
  if (!text) throw new Error(`${folder} is bundled, but its licence was not found.`);
  return text.trim();
}

export function noticesOf(folders, heading) {
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return `== ${name} ${version} (${license}) ==\n\n${licenceOf(folder)}\n`;
  });
  return [`${heading}\n`, ...notices].join("\n");
}
