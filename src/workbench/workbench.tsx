/** The script of the whole workbench. */
import { render } from "preact";
import { guardPresses } from "./parts/press-guard.js";
import { reportErrors } from "./state/messages.js";
import { Projects } from "./state/projects.js";

const WORKER_START_MS = 40;

reportErrors();
guardPresses();
const projects = new Projects();
// A worker starts only while the page is idle. This pause lets it load the game while the page sets up the editor.
setTimeout(async () => {
  const { App } = await import("./app.js");
  render(<App projects={projects} />, document.getElementById("app") ?? document.body);
}, WORKER_START_MS);
