/** What the user entered on one screen, with its undo history. Every change is saved. */

import { redraw } from "./redraw.js";
import { Refusal, send } from "./server.js";

const FORMAT = "tabletop.page/1";
const MOST_UNDOS = 100;
const MOST_CHARACTERS = 900_000;

/** @template {object} T */
export class Work {
  /** @type {T[]} */
  past = [];
  /** @type {T[]} */
  future = [];
  /** @type {Refusal | null} Why the last action failed; its `field` says where to show it. */
  error = null;
  /** @type {Refusal | null} */
  saveError = null;
  /** @type {string[]} What the reader of the last file or entry assumed. */
  notes = [];
  actionsWaiting = 0;
  #savedAt = 0;
  #actions = Promise.resolve();
  #saves = Promise.resolve();

  /** @param {string} name @param {T} blank */
  constructor(name, blank) {
    this.name = name;
    this.blank = blank;
    this.state = blank;
  }

  /** An edit, which can be undone. @param {Partial<T>} changes */
  edit(changes) {
    const state = { ...this.state, ...changes };
    this.error = null;
    if (JSON.stringify(state) !== JSON.stringify(this.state)) {
      this.past = [...this.past, this.state].slice(-MOST_UNDOS);
      this.future = [];
      this.notes = [];
    }
    this.#become(state);
  }

  /** A change of view, such as a step, which is saved but not undone. @param {Partial<T>} changes */
  look(changes) {
    this.#become({ ...this.state, ...changes });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * Run an action that needs the server, after those before it, so that fast typing loses nothing.
   * @param {string} field where to show its failure
   * @param {() => Promise<unknown>} action
   */
  act(field, action) {
    this.actionsWaiting += 1;
    redraw();
    this.#actions = this.#actions.then(async () => {
      try {
        await action();
      } catch (error) {
        this.error = Object.assign(Refusal.from(error), { field });
      }
      this.actionsWaiting -= 1;
      redraw();
    });
  }

  /** @param {string} field */
  errorAt(field) {
    return this.error?.field === field ? this.error : null;
  }

  /**
   * Take up the newest copy. The server's outlives a change of port; the browser's has what was
   * entered while the server was away.
   */
  async load() {
    const served = await send(`work/${this.name}`)
      .then((response) => response.json())
      .catch(() => null);
    for (const copy of [served, this.#browserCopy()]) {
      if (copy?.format !== FORMAT || copy.savedAt <= this.#savedAt) continue;
      this.#savedAt = copy.savedAt;
      this.state = { ...this.blank, ...copy.state };
      this.past = copy.past;
      this.future = copy.future;
    }
    if (this.#savedAt > (served?.savedAt ?? 0)) this.#save();
    redraw();
  }

  /** @param {T[]} from @param {T[]} to */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.error = null;
    this.notes = [];
    this.#become(state);
  }

  /** @param {T} state */
  #become(state) {
    this.state = state;
    this.#savedAt = Math.max(Date.now(), this.#savedAt + 1);
    this.#save();
    redraw();
  }

  #save() {
    const savedAt = this.#savedAt;
    const body = this.#text();
    try {
      localStorage.setItem(`tabletop.${this.name}`, body);
    } catch {
      // The browser's storage is full or switched off; the server still gets its copy.
    }
    this.#saves = this.#saves.then(async () => {
      if (savedAt !== this.#savedAt) return;
      const request = send(`work/${this.name}`, { method: "PUT", body });
      this.saveError = await request.then(() => null, Refusal.from);
      redraw();
    });
  }

  /** The state, with as much of the nearest history as fits. */
  #text() {
    for (let kept = MOST_UNDOS; ; kept = Math.floor(kept / 2)) {
      const [past, future] = [this.past, this.future].map((all) => (kept ? all.slice(-kept) : []));
      const { state } = this;
      const text = JSON.stringify({ format: FORMAT, savedAt: this.#savedAt, state, past, future });
      if (text.length <= MOST_CHARACTERS || !kept) return text;
    }
  }

  #browserCopy() {
    try {
      return JSON.parse(localStorage.getItem(`tabletop.${this.name}`) ?? "null");
    } catch {
      return null;
    }
  }
}
