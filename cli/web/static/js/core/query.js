/** An answer that follows the state: when its request changes, it is asked for again. */

import { redraw } from "./redraw.js";
import { call, job, Refusal } from "./server.js";

/** @template T */
export class Query {
  /** @type {T | null} The last answer, which stays on show while the next is worked out. */
  value = null;
  /** @type {Refusal | null} */
  error = null;
  /** @type {import("./server.js").Progress | null} */
  progress = null;
  /** @type {(() => void) | null} Ends a running job with its best so far. */
  stop = null;
  isRunning = false;
  wasStopped = false;
  #key = "null";
  #asking = new AbortController();

  /** @param {"call" | "job"} kind @param {string} name */
  constructor(kind, name) {
    this.kind = kind;
    this.name = name;
  }

  /** The answer, if it is the one for the present request. */
  get current() {
    return this.isRunning || this.error ? null : this.value;
  }

  /** @param {object | null} request null when there is nothing to ask */
  ask(request) {
    const key = JSON.stringify(request);
    if (key !== this.#key) {
      this.#key = key;
      this.#asking.abort();
      this.#asking = new AbortController();
      this.error = this.progress = this.stop = null;
      this.wasStopped = false;
      this.isRunning = request !== null;
      if (request) this.#run(request, this.#asking.signal);
      else this.value = null;
    }
    return this;
  }

  askAgain() {
    this.#key = "";
    redraw();
  }

  /** @param {object} request @param {AbortSignal} signal */
  async #run(request, signal) {
    /** @param {Partial<Query<T>>} changes */
    const note = (changes) => {
      if (signal.aborted) return;
      Object.assign(this, changes);
      redraw();
    };
    /** @param {() => void} stopJob */
    const onStart = (stopJob) => {
      const stop = () => {
        stopJob();
        note({ wasStopped: true });
      };
      note({ stop });
    };
    /** @param {import("./server.js").Progress} latest */
    const onProgress = ({ message, svg }) =>
      note({ progress: { message, svg: svg ?? this.progress?.svg } });
    try {
      const value = await (this.kind === "call"
        ? call(this.name, request, signal)
        : job(this.name, request, { signal, onStart, onProgress }));
      note({ value });
    } catch (error) {
      note({ error: Refusal.from(error) });
    }
    note({ isRunning: false, progress: null, stop: null });
  }
}
