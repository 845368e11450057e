/** The edge in hand in the tile editor, and the edits that apply to it. */

import { transient } from "../core/redraw.js";
import { call } from "../core/server.js";
import { setting, UNTYPED, work } from "./work.js";

/** @typedef {{tile: number, edge: number}} Spot */

const cursor = transient({
  at: { tile: 0, edge: 0 },
  /** The edge that was just given a color. Its knob, head or tail is typed after that. */
  justTyped: /** @type {Spot | null} */ (null),
  /** The edge in hand was just cleared, though the server may not have answered yet. */
  isCleared: false,
});

const tiles = () => work.state.draft?.tiles ?? [];
const sides = () => tiles()[0].edges.length;

/** Where the next color goes. */
export function here() {
  return within(cursor.at);
}

/** Where a knob, a head or a tail goes. */
export function marked() {
  return within(cursor.justTyped ?? cursor.at);
}

/** @param {Spot} spot */
export function moveTo(spot) {
  cursor.at = spot;
  cursor.justTyped = null;
  cursor.isCleared = false;
}

/** Go to the first edge that is still empty, or else the first of all. */
export function moveToFirstEmpty() {
  const tile = tiles().findIndex(({ edges }) => edges.includes(UNTYPED));
  moveTo(tile < 0 ? { tile: 0, edge: 0 } : { tile, edge: tiles()[tile].edges.indexOf(UNTYPED) });
  return tile >= 0;
}

/** Move along the edges in the order of typing. @param {number} edges */
export function moveBy(edges) {
  const { tile, edge } = here();
  const to = Math.max(0, Math.min(tile * sides() + edge + edges, tiles().length * sides() - 1));
  moveTo({ tile: Math.floor(to / sides()), edge: to % sides() });
}

/** @param {string} label */
export function typeLabel(label) {
  const spot = here();
  change("label", spot, { text: label });
  moveBy(1);
  cursor.justTyped = spot;
}

export function clearEdge() {
  moveTo(marked());
  change("label", here(), { text: "" });
  cursor.isCleared = true;
}

/** @param {string} kind @param {Spot} spot @param {{text?: string, otherEdge?: number}} details */
export function change(kind, spot, details = {}) {
  const request = { kind, tile: tiles()[spot.tile].name, edge: spot.edge, ...details };
  work.act(kind === "segments" ? "segments" : "edge", async () => {
    work.edit(await call("tiles.edit", { draft: work.state.draft, ...request }));
  });
}

/** Act on a key, and say whether it was one of the editor's. @param {string} key */
export function press(key) {
  const isJoin = sides() === 6 && /^[1-6]$/.test(key);
  if (key === "ArrowRight" || key === "ArrowLeft") moveBy(key === "ArrowRight" ? 1 : -1);
  else if (key === "Enter") moveTo({ tile: marked().tile + 1, edge: 0 });
  else if (key === "Backspace") rubOut();
  else if (key === "Delete") clearEdge();
  else if (key === "+" || key === "-") change("sign", marked(), { text: key });
  else if (key === "h" || key === "t") change(key === "h" ? "head" : "tail", marked());
  else if (isJoin) change("link", marked(), { otherEdge: Number(key) - 1 });
  else if (key === " " || key === ".") typeLabel(".");
  else if (!/^[\p{L}\d]$/u.test(key)) return false;
  else typeLabel(setting("match") === "case" ? key : key.toUpperCase());
  return true;
}

/** As in text, a second Backspace takes the edge before. */
function rubOut() {
  const { tile, edge } = here();
  const isEmpty = cursor.isCleared || tiles()[tile].edges[edge] === UNTYPED;
  if (isEmpty && !cursor.justTyped) moveBy(-1);
  clearEdge();
}

/** An undo or a removal may leave the cursor past the end. @param {Spot} spot */
function within({ tile, edge }) {
  return { tile: Math.min(tile, tiles().length - 1), edge: Math.min(edge, sides() - 1) };
}
