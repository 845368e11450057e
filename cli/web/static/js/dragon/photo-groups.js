/** The half-pictures of head-and-tail squares, to be merged and paired. */

import { h } from "../core/dom.js";
import { focusSoon } from "../core/focus.js";
import { button, menuField } from "../parts/controls.js";
import { help, panel } from "../parts/layout.js";
import { chooseNamed, correct } from "./photo-reading.js";

/** @typedef {import("./photo-reading.js").Group} Group */

/** @param {Group[]} groups */
export function groupsPanel(groups) {
  return panel(
    "Half-pictures",
    help(
      "Each row should show one half. Click a stray one to give its edge another label. The letters may change with each correction.",
    ),
    groups.map(groupRow),
  );
}

/** @param {Group} group @param {number} index @param {Group[]} groups */
function groupRow({ label, mate, edges }, index, groups) {
  const labels = groups.map((group) => [group.label]);
  const mates = labels.some(([each]) => each === mate) ? labels : [[mate, "nothing"], ...labels];
  const others = [["", "no other"], ...labels.filter(([each]) => each !== label)];
  const images = edges.map(({ tile, edge, image }) =>
    button(h("img", { src: image, alt: `Tile ${tile}, edge ${edge + 1}` }), () => {
      chooseNamed(tile);
      focusSoon(`#edge-${edge}`);
    }),
  );
  return h(
    "div.group",
    {},
    h("strong", {}, label),
    h("div.halves", {}, images),
    menuField(
      `${label} pairs with`,
      mate,
      mates,
      (other) => correct({ kind: "pair", label, other }),
      { id: `pair-${index}` },
    ),
    menuField(
      `${label} is the same as`,
      "",
      others,
      (other) => correct({ kind: "merge", label, other }),
      { id: `merge-${index}` },
    ),
  );
}
