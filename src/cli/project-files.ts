/** What `rulebook new` writes around a game and its scenarios. */
import { shellWord } from "../node/host.js";

export const GIT_ATTRIBUTES = `# Golden transcripts keep their line ends on every system.
scenarios/**/*.txt text eol=lf
`;

function yamlUnder(folder: string): string[] {
  return [`${folder}/**/*.yaml`, `${folder}/**/*.yml`];
}

/** Tells VS Code which schema each file has. A pattern after `!` is left out. */
export function editorSettings(game: string, gameSchema: string): object {
  return {
    "yaml.schemas": {
      [`./${gameSchema}`]: [...yamlUnder(`content/${game}`), `!content/${game}/**/scenarios/**`],
      "./schemas/mod.schema.json": yamlUnder("scenarios/**/mods"),
      "./schemas/scenario.schema.json": [...yamlUnder("scenarios"), "!scenarios/**/mods/**"],
    },
    "[yaml]": { "editor.insertSpaces": true, "editor.tabSize": 2 },
  };
}

/** The workflow installs no package by name, because a registry's package of that name could be anyone's. */
export const WORKFLOW = `name: Rulebook
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Rulebook
        env:
          RULEBOOK_PACKAGE: \${{ vars.RULEBOOK_PACKAGE }}
        run: npm install --global --install-links "\${RULEBOOK_PACKAGE:?is not set. See README.md.}"
      - run: rulebook check --strict
      - run: rulebook test --strict
`;

export function readme(game: string, gameSchema: string): string {
  const [name, schema] = [game, gameSchema].map(shellWord);
  return `# A Rulebook project

The game is in \`content\`, and its tests are in \`scenarios\`: each \`.yaml\` there is played, and must say what the \`.txt\`
beside it holds.

    rulebook play ${name}
    rulebook check
    rulebook test
    rulebook workbench

After a change that you meant, \`rulebook test --update\` records what the game now says.

VS Code, Neovim and Helix can show mistakes as you type. \`docs/editors.md\` in Rulebook's package gives the set-up. If your
editor uses the JSON Schema instead, make that again after you add kinds or fields:

    rulebook schema ${name} --out ${schema}

If you rename the game's folder, change \`game:\` in each scenario, and the folder's name in \`.vscode/settings.json\`.

On GitHub, \`.github/workflows/rulebook.yml\` checks and tests every push. Set the repository's Actions variable
\`RULEBOOK_PACKAGE\` to where you got Rulebook: its git URL, or the path of a \`.tgz\` file that you keep here,
such as \`./vendor/rulebook.tgz\`. Begin the path with \`./\`, or npm takes it for a repository on GitHub.

Rulebook's package is \`rulebook-games\`. The npm package \`rulebook\` is somebody else's, so do not put \`npx\` before
these commands.
`;
}
