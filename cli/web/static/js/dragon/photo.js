/** The photo screen: what was found, the picture that it makes, and the corrections. */

import { h } from "../core/dom.js";
import { counted, sentence } from "../core/words.js";
import { button, downloads, row, selectField, stepper, textField } from "../parts/controls.js";
import { folded, go, help, panel, workbench } from "../parts/layout.js";
import { jobStatus, notice } from "../parts/notices.js";
import { board } from "../parts/picture.js";
import { photoCanvas } from "./photo-canvas.js";
import { groupsPanel } from "./photo-groups.js";
import {
  applyOutline,
  choose,
  chooseNamed,
  chosenTile,
  correct,
  hand,
  reading,
} from "./photo-reading.js";
import { photoPanel } from "./start.js";
import { takeUp, work } from "./work.js";

/** @typedef {import("./photo-reading.js").Reading} Reading */

const KINDS = [
  ["", "Work it out"],
  ["picture", "Cut from one picture"],
  ["halves", "Heads and tails that repeat"],
];

export function photoScreen() {
  const { photos, photoSize, photoKind, fixes } = work.state;
  if (!photos.length) return [work.actionsWaiting > 0 && notice("info", "Opening…"), photoPanel()];
  const seen = reading.ask({ photos, size: photoSize, kind: photoKind || null, fixes }).value;
  const found = reading.current;
  if (reading.error && !seen && !reading.error.field) {
    return [jobStatus(reading, "", null), photoPanel()];
  }
  const takeBack = button("Take back that correction", () =>
    work.edit({ fixes: fixes.slice(0, -1) }),
  );
  /** @param {import("../core/dom.js").Child} content */
  const whenCurrent = (content) =>
    h("div.stack", { inert: !found, class: seen && !found && "stale" }, content);
  const bench = workbench({
    lead: panel(
      seen ? `${counted(seen.tiles.length, "tile")} found` : "Your photo",
      jobStatus(reading, "Reading the photo", found && verdict(found)),
      reading.error?.field === "fixes" && row(takeBack),
      reading.error?.field === "size" && help("The size is under “If it guesses wrong”."),
      seen?.picture && h("img.assembled", { src: seen.picture, alt: "The tiles put together" }),
    ),
    stage: whenCurrent([
      board(
        seen &&
          h(
            "div.stack",
            {},
            seen.photos.map((_, photo) => photoCanvas(seen, photo)),
          ),
      ),
    ]),
    rest: [
      seen && whenCurrent([hand.isAdding ? addingPanel(seen) : tilePanel(seen), keepPanel(seen)]),
      folded(
        "If it guesses wrong",
        textField("Size", photoSize, (to) => work.edit({ photoSize: to }), {
          placeholder: "such as 9x8",
        }),
        selectField("The tiles are", photoKind, KINDS, (to) => work.edit({ photoKind: to })),
      ),
    ],
  });
  return [bench, seen?.groups.length ? whenCurrent(groupsPanel(seen.groups)) : null];
}

/** @param {Reading} seen */
function verdict({ confident, layout, reason, problem, doubts }) {
  const items = doubts.map(({ reason: why, edges }) => {
    const show =
      edges.length > 0 && button("Show", () => chooseNamed(edges[0][0]), { class: "link" });
    return h("p", {}, `${sentence(why)} `, show);
  });
  return [
    confident
      ? notice("good", "Confident.", "The evidence singles out this picture.")
      : notice("warn", layout ? "Not certain." : "No picture yet.", sentence(problem || reason)),
    items.length > 0 && h("div.doubts", {}, notice("info", "Look at these", items)),
  ];
}

/** @param {Reading} seen */
function tilePanel({ tiles, layout }) {
  const tile = chosenTile();
  const order =
    "Take the tiles by number, each with its pointer away from you, and lay them row by row.";
  const add = () => {
    choose(undefined);
    hand.isAdding = true;
  };
  const place = tile && { photo: tile.photo, center: tile.center };
  const labels = tile?.edges.map((label, edge) =>
    textField(
      `Edge ${edge + 1}`,
      label,
      (to) => correct({ kind: "label", ...place, edge, label: to }, `edge-${edge}`),
      {
        id: `edge-${edge}`,
        key: `${tile.name} ${work.state.fixes.length}`,
      },
    ),
  );
  return panel(
    tile ? `Tile ${tile.name}` : "Lay or correct them",
    tiles.length > 0 &&
      stepper("tile", tile ? tiles.indexOf(tile) + 1 : 0, 0, tiles.length, (at) =>
        choose(tiles[at - 1]),
      ),
    help(
      tile
        ? "Drag a corner that is off, or fix a label."
        : `${layout ? order : ""} Click a tile to correct it.`,
    ),
    labels && h("div.labels", {}, labels),
    row(
      hand.outline && button("Apply the corners", applyOutline, { class: "primary" }),
      place && button("Remove this tile", () => correct({ kind: "remove", ...place })),
      button("Add a missed tile", add),
    ),
  );
}

/** @param {Reading} seen */
function addingPanel({ photos }) {
  const byKeys = photos.map(({ size: [width, height] }, photo) => {
    const [x, y, half] = [width / 2, height / 2, width / 20];
    /** @type {import("./work.js").Point[]} */
    const corners = [
      [x - half, y - half],
      [x + half, y - half],
      [x + half, y + half],
      [x - half, y + half],
    ];
    const label = `Start from a square${photos.length > 1 ? ` on photo ${photo + 1}` : ""}`;
    return button(label, () => Object.assign(hand, { outline: { photo, corners } }));
  });
  const isWhole = hand.outline?.corners.length === 4;
  return panel(
    "Add a tile",
    help("Click its four corners, going round it. Or start from a square, and move its corners."),
    row(
      isWhole ? button("Add it", applyOutline, { class: "primary" }) : byKeys,
      button("Cancel", () => choose(undefined)),
    ),
  );
}

/** @param {Reading} seen */
function keepPanel({ draft, text, layout, picture }) {
  const use = () => {
    if (draft) takeUp(draft);
    go("dragon/tiles");
  };
  return panel(
    "Keep it",
    downloads([
      ["Tile set", "photo.tiles", text],
      ["Layout", "layout.json", layout],
      ["Picture", "picture.jpg", picture],
    ]),
    help("To take hints or judge joins, go on with the tiles by their labels alone."),
    row(button("Use these tiles", use, { disabled: !draft })),
  );
}
