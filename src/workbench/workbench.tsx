/** The script of the whole workbench. */
import { render } from "preact";
import { App } from "./app.js";
import { tellOfErrors } from "./state/messages.js";
import { Projects } from "./state/projects.js";

tellOfErrors();
render(<App projects={new Projects()} />, document.getElementById("app") ?? document.body);
