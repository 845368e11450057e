/** The buttons that set an edge, and the rest of a tile. */

import { h } from "../core/dom.js";
import { button, entryForm, row, textField } from "../parts/controls.js";
import { folded, help, panel } from "../parts/layout.js";
import { errorNotice } from "../parts/notices.js";
import { change, clearEdge, here, marked, press, typeLabel } from "./cursor.js";
import { UNTYPED, work } from "./work.js";

/** @typedef {import("./work.js").Draft} Draft */

/** @type {Record<string, string>} */
const COLORS = { R: "Red", Y: "Yellow", G: "Green", ".": "Blank" };
const MOST_LABELS = 24;
const KEYS = [
  ["r y g", "or any letter: the color, then on to the next edge"],
  ["Space", "a blank"],
  ["+ -", "a knob or a socket on the edge just typed"],
  ["h t", "a head or a tail there"],
  ["1 … 6", "on a domino, join its dragon to that edge"],
  ["← → ↑ ↓", "move; Enter goes to the next tile"],
  ["Backspace", "clear the edge, and then the one before"],
];

/** @param {Draft} draft */
export function edgePanel(draft) {
  const [next, last] = [here(), marked()];
  const tile = draft.tiles[last.tile];
  const segment = tile.segments.find(({ connections }) => connections.includes(last.edge));
  /** @param {string} label @param {unknown} isOn @param {string} kind */
  const toggle = (label, isOn, kind, details = {}) =>
    button(label, () => change(kind, marked(), details), { "aria-pressed": Boolean(isOn) });
  const links = tile.edges.map(
    (_, otherEdge) =>
      otherEdge !== last.edge &&
      toggle(String(otherEdge + 1), segment?.connections.includes(otherEdge), "link", {
        otherEdge,
      }),
  );
  const isElsewhere = last.tile !== next.tile || last.edge !== next.edge;
  const lastName = last.tile === next.tile ? "Edge" : `Tile ${tile.name}, edge`;
  return h(
    "section.panel.palette",
    { onkeydown },
    h(
      "header",
      {},
      h(
        "h2",
        { "aria-live": "polite" },
        `Tile ${draft.tiles[next.tile].name}, edge ${next.edge + 1}`,
      ),
      button("Clear", clearEdge, { class: "link" }),
    ),
    row(labelsOf(draft).map(swatch)),
    row(
      h("span.help", {}, isElsewhere ? `${lastName} ${last.edge + 1}:` : "It has a"),
      toggle("Knob", tile.edges[last.edge].endsWith("+"), "sign", { text: "+" }),
      toggle("Socket", tile.edges[last.edge].endsWith("-"), "sign", { text: "-" }),
      toggle("Head", segment?.heads, "head"),
      toggle("Tail", segment?.tails, "tail"),
    ),
    h(
      "div.row",
      { role: "group", "aria-label": "Joined to edge" },
      h("span.help", {}, "Joined to edge"),
      links,
    ),
    errorNotice(work.errorAt("edge")),
  );
}

/** Clicks and keys can be mixed. Space and Enter still press the button. @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || [" ", "Enter"].includes(event.key)) return;
  if (press(event.key)) event.preventDefault();
}

/** @param {Draft} draft @param {import("./work.js").Shown | null} set */
export function tilePanel(draft, set) {
  const { name } = draft.tiles[here().tile];
  const segments = set?.tiles.find((tile) => tile.name === name)?.segments ?? "";
  /** @param {string} text */
  const setSegments = (text) => change("segments", here(), { text });
  /** @param {string} text @param {() => void} clear */
  const setLabel = (text, clear) => {
    typeLabel(text);
    clear();
  };
  return panel(
    `More for tile ${name}`,
    entryForm("Another label", "Set", setLabel, { placeholder: "such as cat+" }),
    textField("Segments", segments, setSegments, { placeholder: "such as 16 3h 4t", key: name }),
    errorNotice(work.errorAt("segments")),
    row(
      button("Tiger", () => setSegments(segments === "tiger" ? "" : "tiger"), {
        "aria-pressed": segments === "tiger",
      }),
      button("Remove this tile", () => change("remove", here())),
    ),
  );
}

export function keysPanel() {
  const rows = KEYS.map(([keys, meaning]) => [
    h("dt", {}, h("kbd", {}, keys)),
    h("dd", {}, meaning),
  ]);
  const order = help("Edges are numbered clockwise from the top left. Click a tile, then type:");
  return folded("Keys", order, h("dl.keys", {}, rows));
}

/** Snap's colors, unless the set is one of squares with labels of its own. @param {Draft} draft */
function labelsOf(draft) {
  const edges = draft.tiles.flatMap((tile) => tile.edges).filter((label) => label !== UNTYPED);
  const own = edges
    .map((label) => label.replace(/(.)[+-]$/, "$1"))
    .filter((label) => !Object.hasOwn(COLORS, label));
  const hasColors = !own.length || edges.some((label) => /^[RYG][+-]?$/.test(label));
  const usual = hasColors ? Object.keys(COLORS) : ["."];
  return [...usual, ...new Set(own.sort())].slice(0, MOST_LABELS);
}

/** @param {string} label */
function swatch(label) {
  const name = Object.hasOwn(COLORS, label) ? COLORS[label] : null;
  return button(name ?? label, () => typeLabel(label), {
    class: name && `swatch ${name.toLowerCase()}`,
  });
}
