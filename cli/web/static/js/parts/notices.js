/** Verdicts, errors and progress. Each kind has its own sign, so none is told by color alone. */

import { h } from "../core/dom.js";
import { connection } from "../core/server.js";
import { sentence } from "../core/words.js";
import { button, row } from "./controls.js";

/** @typedef {import("../core/dom.js").Child} Child @typedef {import("../core/query.js").Query<any>} AnyQuery */

/** @param {"good" | "warn" | "bad" | "info"} tone @param {string} title @param {Child[]} children */
export function notice(tone, title, ...children) {
  return h(
    "div.notice",
    { class: tone, role: tone === "bad" ? "alert" : "status" },
    h("div", {}, title && h("strong", {}, title), title && " ", ...children),
  );
}

/**
 * @param {{message: string, settings?: [string, string][]} | null | undefined} error
 * @param {(key: string, value: string) => unknown} [settle] applies a setting that the error offers
 */
export function errorNotice(error, settle) {
  if (!error) return null;
  const offers = (settle ? (error.settings ?? []) : []).map(([key, value]) =>
    button(`Use ${key}: ${value}`, () => settle?.(key, value)),
  );
  return notice("bad", "", sentence(error.message), offers.length > 0 && row(offers));
}

/** @param {string[]} notes */
export function noteList(notes, tone = /** @type {"info" | "warn"} */ ("info")) {
  return notes.length > 0 && notice(tone, "", ...notes.map((note) => h("p", {}, sentence(note))));
}

/**
 * How a job stands: its progress with a way to stop it, its failure, or else its verdict.
 * @param {AnyQuery} query @param {string} doing @param {Child} verdict
 */
export function jobStatus(query, doing, verdict) {
  const again = row(button("Try again", () => query.askAgain()));
  if (query.error) {
    return h("div.status", {}, errorNotice(query.error), !query.error.isInput && again);
  }
  if (!query.isRunning) return h("div.status", {}, verdict, query.wasStopped && again);
  const waiting = connection.warming && "the first run compiles the solver, which takes a moment";
  const detail = query.wasStopped ? "stopping" : (query.progress?.message ?? waiting);
  return h(
    "div.status",
    {},
    h(
      "div.notice.busy",
      { role: "status" },
      h("div", {}, h("strong", {}, `${doing}…`), " ", sentence(detail)),
      button("Stop", () => query.stop?.(), { disabled: !query.stop || query.wasStopped }),
    ),
  );
}
