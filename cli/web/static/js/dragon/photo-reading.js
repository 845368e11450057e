/** What was read in the photos, which tile is in hand, and how a correction is made. */

import { focusSoon } from "../core/focus.js";
import { Query } from "../core/query.js";
import { transient } from "../core/redraw.js";
import { work } from "./work.js";

/**
 * @typedef {import("./work.js").Point} Point
 * @typedef {{name: string, photo: number, corners: Point[], center: Point, edges: string[]}} SeenTile
 * @typedef {{label: string, mate: string, edges: {tile: string, edge: number, image: string}[]}} Group
 * @typedef {{status: string, reason: string, problem: string, confident: boolean,
 *   photos: {size: Point, image: string}[], tiles: SeenTile[], groups: Group[],
 *   doubts: {reason: string, edges: [string, number][]}[], draft: import("./work.js").Draft | null,
 *   text: string | null, layout: import("./work.js").Layout | null, picture: string | null}} Reading
 */

/** @type {Query<Reading>} */
export const reading = new Query("job", "photo.read");

export const hand = transient({
  /** Where the chosen tile lies. Its number may change with each correction. */
  place: /** @type {{photo: number, center: Point} | null} */ (null),
  /** Corners that are being moved or, for a new tile, clicked. */
  outline: /** @type {{photo: number, corners: Point[]} | null} */ (null),
  isAdding: false,
});

export function chosenTile() {
  const { place } = hand;
  /** @param {SeenTile} tile */
  const isThere = ({ photo, center, corners }) =>
    place?.photo === photo && distance(center, place.center) < distance(center, corners[0]) / 2;
  return reading.value?.tiles.find(isThere);
}

/** @param {SeenTile | undefined} tile */
export function choose(tile) {
  hand.place = tile ? { photo: tile.photo, center: tile.center } : null;
  hand.outline = null;
  hand.isAdding = false;
}

/** @param {string} name */
export function chooseNamed(name) {
  choose(reading.value?.tiles.find((tile) => tile.name === name));
}

/**
 * A correction is about what is on show, so none is taken while that is out of date.
 * @param {import("./work.js").Fix} fix
 * @param {string} control the id of the one from which the keyboard goes on afterward
 */
export function correct(fix, control = document.activeElement?.id ?? "") {
  if (reading.current) work.edit({ fixes: [...work.state.fixes, fix] });
  if (control) focusSoon(`#${control}`, { preventScroll: true });
  hand.outline = null;
  hand.isAdding = false;
}

/** Make the outline a new tile, or the chosen tile's new corners. */
export function applyOutline() {
  if (!hand.outline) return;
  const { photo, corners } = hand.outline;
  const center = chosenTile()?.center;
  correct(
    hand.isAdding ? { kind: "add", photo, corners } : { kind: "move", photo, center, corners },
  );
  hand.place = { photo, center: between(corners[0], corners[2], 0.5) };
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export function between([x, y], [toX, toY], share) {
  return [x + (toX - x) * share, y + (toY - y) * share];
}

/** @param {Point} one @param {Point} other */
function distance([x, y], [otherX, otherY]) {
  return Math.hypot(x - otherX, y - otherY);
}
