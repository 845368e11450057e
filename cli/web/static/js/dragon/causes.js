/** The library's diagnosis in words, with a button for each way to put the set right. */

import { h } from "../core/dom.js";
import { Query } from "../core/query.js";
import { call } from "../core/server.js";
import { button, row } from "../parts/controls.js";
import { help, linkButton, panel } from "../parts/layout.js";
import { errorNotice, jobStatus, notice } from "../parts/notices.js";
import { setSetting, work } from "./work.js";

/**
 * @typedef {{tile: string, edge: number, was: string, now: string}} Change
 * @typedef {{kind: string, size?: number[], settings?: Record<string, string>, repairs?: Change[][]}} Cause
 * @typedef {import("./work.js").Draft} Draft
 */

/** @type {Query<{causes: Cause[]}>} */
const diagnosis = new Query("job", "dragon.causes");

/** @type {Record<string, (size: string) => string>} */
const WORDS = {
  given: () =>
    "A tile that is kept in place may be misplaced, or clash with a join that you judged.",
  joins: () => "A join that you called right or wrong may be mistaken: the tiles fit without them.",
  "missing-tile": (size) => `A tile may be missing: one more would fill ${size}.`,
  "extra-tile": (size) => `One tile may be extra: the others would fill ${size}.`,
  size: () => "The size may give the rows first.",
  "edge-order": () => "The file may list each tile's sides in another order.",
  typo: () => "An edge may be mistyped. Check these on the real tiles:",
  loose: () => "This is one of many layouts. A photo, knobs or joins single out the real one.",
};

/** @param {Draft} draft */
export function causesOfNoLayout(draft) {
  const causes = diagnosis.ask({ draft }).current?.causes;
  return panel(
    "What may be wrong",
    help("If the real tiles do fit, these are the likely causes, likeliest first."),
    jobStatus(diagnosis, "Looking for the cause", causes && h("ol.causes", {}, causes.map(item))),
    errorNotice(work.errorAt("repair")),
    row(linkButton("Proofread the tiles", "dragon/tiles")),
  );
}

/** Why the real tiles may not go this way. @param {Draft} draft @param {object[]} laid */
export function doubtsAbout(draft, laid) {
  const causes = diagnosis.ask({ draft, laid }).current?.causes ?? [];
  return causes.map((cause) => notice("info", "", inWords(cause)));
}

/** @param {Cause} cause */
function inWords({ kind, size, repairs }) {
  if (kind === "typo" && !repairs) return "An edge may be mistyped.";
  return WORDS[kind]?.(size?.join(" × ") ?? "") ?? kind;
}

/** @param {Cause} cause */
function item(cause) {
  const settings = Object.entries(cause.settings ?? {});
  const stated = settings.map(([key, value]) => `${key}: ${value}`).join(", ");
  const apply = () => {
    for (const [key, value] of settings) setSetting(key, value);
  };
  const offer =
    cause.kind === "edge-order"
      ? help(`Add the line “${stated}” to the file, and open it again.`)
      : stated && row(button(`Use ${stated}`, apply));
  return h("li", {}, h("p", {}, inWords(cause)), offer, cause.repairs?.map(repairRow));
}

/** @param {Change[]} changes */
function repairRow(changes) {
  const words = changes.map(
    ({ tile, edge, was, now }) => `Tile ${tile}, edge ${edge}: ${now} in place of ${was}`,
  );
  const apply = async () => {
    let { draft } = work.state;
    for (const { tile, edge, now } of changes) {
      ({ draft } = await call("tiles.edit", {
        draft,
        kind: "label",
        tile,
        edge: edge - 1,
        text: now,
      }));
    }
    work.edit({ draft });
  };
  const fix = button("Change it", () => work.act("repair", apply));
  return h("div.item", {}, h("span", {}, words.join("; ")), fix);
}
