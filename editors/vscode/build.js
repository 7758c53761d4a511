// Writes rulebook.vsix, after the main build. A .vsix is a zip of the extension's folder, with two files that describe it.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { bundledPackages, noticesOf } from "../../scripts/notices.js";

const [out = "rulebook.vsix"] = process.argv.slice(2);
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const manifest = { ...JSON.parse(readFileSync("editors/vscode/manifest.json", "utf8")), version };

const client = await build({
  entryPoints: ["editors/vscode/extension.js"],
  bundle: true,
  platform: "node",
  external: ["vscode"],
  minify: true,
  metafile: true,
  write: false,
});

// The server finds the shipped games beside `schemas`, as it does in the npm package.
const games = readdirSync("content", { recursive: true }).map((name) => `content/${name.replaceAll("\\", "/")}`);
const copied = ["dist/lsp.cjs", "dist/THIRD-PARTY-NOTICES.txt", "schemas/game.schema.json", ...games];
const files = [
  ["package.json", JSON.stringify(manifest, null, 2)],
  ["dist/extension.cjs", client.outputFiles[0].contents],
  ["dist/EXTENSION-NOTICES.txt", noticesOf(bundledPackages([client]), "extension.cjs holds code from these packages.")],
  ...copied.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path)]),
].map(([path, content]) => [`extension/${path}`, content]);

const XML = '<?xml version="1.0" encoding="utf-8"?>';
const description = `${XML}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/></Assets>
</PackageManifest>`;
const endings = new Set(["vsixmanifest", ...files.map(([path]) => path.split(".").at(-1))]);
const types = [...endings].map((ending) => `<Default Extension=".${ending}" ContentType="application/octet-stream"/>`);
files.push(
  ["extension.vsixmanifest", description],
  [
    "[Content_Types].xml",
    `${XML}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${types.join("")}</Types>`,
  ],
);

writeFileSync(out, zipSync(Object.fromEntries(files.map(([path, content]) => [path, Buffer.from(content)]))));
console.log(`wrote ${out}`);
