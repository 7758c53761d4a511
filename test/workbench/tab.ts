/**
 * Runs a workbench's state in this process, with no browser and nothing drawn. The storage is an object, and each
 * worker is a `Service` behind a message channel. One tab is open at a time.
 */
import { setMaxListeners } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expose } from "comlink";
import { expect, onTestFinished, vi } from "vitest";
import { zipEntries } from "../../src/workbench/project/zip-entries.js";
import { dismiss, messages } from "../../src/workbench/state/messages.js";
import { Projects } from "../../src/workbench/state/projects.js";
import { zipOriginOf } from "../../src/workbench/state/versions.js";
import { Service } from "../../src/workbench/worker/service.js";
import { folderWith } from "../helpers.js";
import { packIn } from "./project/helpers.js";

export const soon = (look) => expect.poll(look, { timeout: 30_000, interval: 10 });

/** The page that `rulebook workbench` writes for a new folder with these files. */
export async function pageOf(files, folder = folderWith(files)) {
  return { project: (await packIn(folder)).project, folder, path: `${folder}/workbench.html` };
}

/** A page that is written from the same folder as another, after one file there has changed. */
export async function correctedPage({ folder }, file, text) {
  writeFileSync(join(folder, file), text);
  return { ...(await pageOf({}, folder)), path: `${folder}/corrected.html` };
}

/** As in a browser, the items are its own properties. */
class FakeStorage {
  #isFull = false;

  setFull(isFull) {
    this.#isFull = isFull;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    if (this.#isFull) throw new DOMException("", "QuotaExceededError");
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

function FakeWorker() {
  const { port1, port2 } = new MessageChannel();
  expose(new Service(), port2);
  return Object.assign(port1, { terminate: () => port1.close() });
}

/** Node warns of a signal with more than ten listeners, and a browser does not. */
class QuietAbortController extends AbortController {
  constructor() {
    super();
    setMaxListeners(0, this.signal);
  }
}

class Tab {
  constructor(browser, page, sessionStorage) {
    Object.assign(this, { browser, page, sessionStorage });
    this.window = Object.assign(new EventTarget(), { localStorage: browser.localStorage, sessionStorage });
    const element = { getAttribute: () => JSON.stringify(page.project) };
    vi.stubGlobal("window", this.window);
    vi.stubGlobal("document", { getElementById: () => element });
    vi.stubGlobal("location", { pathname: page.path });
    vi.stubGlobal("Worker", FakeWorker);
    vi.stubGlobal("AbortController", QuietAbortController);
    messages.value = [];
    this.projects = new Projects();
  }

  get workspace() {
    return this.projects.workspace.value;
  }

  get edits() {
    return this.workspace.edits;
  }

  get session() {
    return this.workspace.session;
  }

  get told() {
    return messages.value.map(({ text }) => text).join("\n");
  }

  text(file) {
    return this.edits.files.value.get(file);
  }

  replace(file, old, text) {
    expect(this.text(file)).toContain(old);
    this.edits.apply([[file, this.text(file).replace(old, text)]]);
  }

  /** Waits until the worker has checked the files as they are, and has found their games. */
  settle() {
    const isDone = ({ checked, games }) => [checked, games].every((one) => one.value?.files === this.edits.files.value);
    return soon(() => isDone(this.session)).toBe(true);
  }

  async send(...lines) {
    await this.settle();
    for (const line of lines) await this.session.play((game) => game.send(line));
  }

  /** Waits until the log or a view has this line. */
  shows(line) {
    const linesOf = ({ log, table }) =>
      [...log, ...table.panels].flatMap(({ lines, text }) => lines ?? text?.split("\n"));
    const shown = (playing) => (playing ? linesOf(playing.view) : []);
    return soon(() => shown(this.session.playing.value)).toContain(line);
  }

  /** Presses a button of a message. */
  press(label) {
    const message = messages.value.find(({ actions = [] }) => actions.some(([name]) => name === label));
    dismiss(message);
    new Map(message.actions).get(label)();
  }

  async zip() {
    return (await this.session.ask((service) => service.zip(zipOriginOf(this.workspace.project)))).value;
  }

  async openZip(bytes) {
    const entries = await zipEntries(new Blob([bytes]));
    const { value } = await new Service().open("zip", entries, async (i) => ({ value: await entries[i].bytes() }));
    this.projects.open("well.zip", value);
  }

  /** Empties the storage, as another tab might. */
  clearStorage() {
    for (const key of Object.keys(this.browser.localStorage)) this.browser.localStorage.removeItem(key);
    this.window.dispatchEvent(Object.assign(new Event("storage"), { key: null }));
  }

  reload(page = this.page) {
    return this.browser.open(page, this.sessionStorage);
  }
}

export class FakeBrowser {
  localStorage = new FakeStorage();

  constructor() {
    onTestFinished(() => {
      this.closeTab();
      vi.unstubAllGlobals();
    });
  }

  /** The tab that was open is closed first. `sessionItems` are what the new tab's own storage starts with. */
  open(page, sessionItems = {}) {
    this.closeTab();
    this.tab = new Tab(this, page, Object.assign(new FakeStorage(), sessionItems));
    return this.tab;
  }

  closeTab() {
    this.tab?.projects.closing.abort();
  }
}

/** Opens the page of a project in a new browser. */
export async function tabOn(files) {
  return new FakeBrowser().open(await pageOf(files));
}
