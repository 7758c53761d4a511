import type { VNode } from "preact";
import { Dialog } from "../parts/dialog.js";
import { partOfPage } from "../this-page.js";

const KEYS = [
  ["Ctrl Space", "Complete a key, a name or a word"],
  ["Ctrl I, or hover", "Show a name's type and its value now"],
  ["Ctrl B, F12, or Ctrl click", "Go to a name's definition"],
  ["F2", "Rename a name, in every file"],
  ["F8", "Go to the next problem"],
  ["Ctrl .", "Apply the fix on this line"],
  ["Ctrl F", "Find and replace"],
  ["Escape, then Tab", "Leave the editor"],
  ["Alt 1 to Alt 5", "Go to Files, Edit, Play, Test or Balance"],
];

export function HelpDialog({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog title="How this works" onClose={onClose}>
      <ol class="steps">
        <li>
          <b>Play</b> a few moves. Choose any of them to see why it went as it did.
        </li>
        <li>
          <b>Edit</b> a rule or a number. Your game is played again at once, and the first move that goes differently is
          marked.
        </li>
        <li>
          <b>Test</b> shows which scenarios noticed. Accept what you meant.
        </li>
        <li>
          <b>Balance</b> lets bots play, and tells whether the game is still fair.
        </li>
      </ol>
      <p class="hint">
        Edits are kept in this browser, and nothing is sent anywhere. Open lists every project that is stored here.
        Download a project to keep it for good.
      </p>
      <p class="hint">
        To learn the format, press Ctrl Space on an empty line, which lists the keys that may stand there with what each
        means, or hover over any key or name.
      </p>
      <h3>Keys</h3>
      <table class="keys">
        <tbody>
          {KEYS.map(([keys, effect]) => (
            <tr key={keys}>
              <th scope="row">{keys}</th>
              <td>{effect}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">On a Mac, ⌘ stands for Ctrl, except in Ctrl Space.</p>
      <details>
        <summary>Licences of the code in this page</summary>
        <pre>{partOfPage("licences")}</pre>
      </details>
    </Dialog>
  );
}
