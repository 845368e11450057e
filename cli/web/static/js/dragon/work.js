/** What is entered for Dragon King. */

import { Query } from "../core/query.js";
import { Work } from "../core/work.js";
import { row } from "../parts/controls.js";
import { help, linkButton, panel } from "../parts/layout.js";

/**
 * @typedef {{connections: number[], heads: number, tails: number}} Segment
 * @typedef {{name: string, edges: string[], segments: Segment[], tiger: boolean}} Tile
 * @typedef {{tiles: Tile[], settings: [string, string][]}} Draft
 * @typedef {{tile: string, x: number, y: number, rotation: number}} Placement
 * @typedef {{width: number, height: number, placements: Placement[]}} Layout
 * @typedef {{text: string, is_warning: boolean, tile: string | null, connection: number | null,
 *   settings: [string, string][]}} Remark
 * @typedef {{tiles: {name: string, svg: string, segments: string}[], text: string, untyped: number,
 *   size: [number, number] | null, remarks: Remark[],
 *   problem: {message: string, settings: [string, string][]} | null}} Shown
 * @typedef {[number, number]} Point
 * @typedef {{kind: string, photo?: number, center?: Point, corners?: Point[], edge?: number,
 *   label?: string, other?: string}} Fix
 */

export const UNTYPED = "?";

export const work = new Work("dragon", {
  draft: /** @type {Draft | null} */ (null),
  /** The tiles on the table, for hints. */
  laid: /** @type {Placement[]} */ ([]),
  /** How many tiles of the solution are shown; null for all. */
  step: /** @type {number | null} */ (null),
  photos: /** @type {{digest: string, name: string}[]} */ ([]),
  photoSize: "",
  photoKind: "",
  fixes: /** @type {Fix[]} */ ([]),
});

/** @type {Query<Shown>} */
export const shown = new Query("call", "tiles.show");

/** Begin on another set. @param {Draft} draft */
export function takeUp(draft) {
  shown.ask(null);
  work.edit({ draft, laid: [], step: null });
}

/** @param {string} key */
export function setting(key) {
  return work.state.draft?.settings.find(([name]) => name === key)?.[1] ?? "";
}

/** @param {string} key @param {string} value empty for the default */
export function setSetting(key, value) {
  editSettings((all) => {
    const others = all.filter(([name]) => name !== key);
    return value ? [...others, [key, value]] : others;
  });
}

/** @param {(settings: [string, string][]) => [string, string][]} change */
export function editSettings(change) {
  const { draft } = work.state;
  if (draft) work.edit({ draft: { ...draft, settings: change(draft.settings) } });
}

/** What a screen that needs a whole set shows in its place; null when the set is whole. */
export function lackOfTiles() {
  const { draft } = work.state;
  if (!draft) return noTiles();
  if (!draft.tiles.some((tile) => tile.edges.includes(UNTYPED))) return null;
  const link = row(linkButton("Go on typing", "dragon/tiles", "primary"));
  return panel("Some edges are still empty", help("Every edge needs a color, or a blank."), link);
}

export function noTiles() {
  const [advice, label, route] = work.state.photos.length
    ? ["Check what was read in your photo, then use those tiles.", "See the photo", "dragon/photo"]
    : ["Start from a photo, a file, an example or empty tiles.", "Bring in tiles", "dragon"];
  return panel("No tiles yet", help(advice), row(linkButton(label, route, "primary")));
}
