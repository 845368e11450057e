/** A photo with its tiles outlined, whose corners can be dragged or moved by key. */

import { h } from "../core/dom.js";
import { ARROWS } from "../parts/picture.js";
import { applyOutline, between, choose, chosenTile, hand } from "./photo-reading.js";

/**
 * @typedef {import("./work.js").Point} Point
 * @typedef {import("./photo-reading.js").Reading} Reading
 * @typedef {import("./photo-reading.js").SeenTile} SeenTile
 */

/** For each edge, the side that it is on and how far along. @type {Record<number, number[][]>} */
const EDGE_PLACES = {
  4: [0, 1, 2, 3].map((side) => [side, 0.5]),
  6: [
    [0, 0.25],
    [0, 0.75],
    [1, 0.5],
    [2, 0.25],
    [2, 0.75],
    [3, 0.5],
  ],
};

/** @param {Reading} seen @param {number} photo */
export function photoCanvas(seen, photo) {
  const { size, image } = seen.photos[photo];
  const [width, height] = size;
  const unit = Math.max(width, height) / 100;
  const chosen = chosenTile();
  const outline = [hand.outline, chosen].find((each) => each?.photo === photo)?.corners ?? [];
  const tiles = seen.tiles.filter((tile) => tile.photo === photo);
  /** @param {MouseEvent} event */
  const addCorner = (event) => {
    if (!hand.isAdding || outline.length === 4) return;
    hand.outline = { photo, corners: [...outline, pointOf(event)] };
    if (outline.length === 3) applyOutline();
  };
  return h(
    "svg.photo",
    {
      viewBox: `0 0 ${width} ${height}`,
      class: hand.isAdding && "adding",
      role: "group",
      "aria-label": `Photo ${photo + 1}`,
      "font-size": 2.2 * unit,
      onclick: addCorner,
    },
    h("image", { href: image, width, height }),
    h(
      "g",
      {},
      tiles.map((tile) => tileShape(tile, seen, tile === chosen, unit)),
    ),
    h("polygon.outline", { points: outline.join(" ") }),
    outline.map((_, index) => handle(photo, outline, index, unit)),
  );
}

/** @param {SeenTile} tile @param {Reading} seen @param {boolean} isChosen @param {number} unit */
function tileShape(tile, seen, isChosen, unit) {
  const { name, corners, center, edges } = tile;
  const isDoubted = seen.doubts.some((doubt) => doubt.edges.some(([each]) => each === name));
  /** @param {number} edge @param {number} inward how far from the edge to the center */
  const spot = (edge, inward) => {
    const [side, share] = EDGE_PLACES[edges.length][edge];
    const [x, y] = between(between(corners[side], corners[(side + 1) % 4], share), center, inward);
    return { x, y };
  };
  const labels = edges.map((label, edge) => [
    seen.groups.length > 0 && h("text.label", spot(edge, 0.2), label),
    isChosen && h("text.label.number", spot(edge, -outward(spot(edge, 0), center, unit)), edge + 1),
  ]);
  // The pointer on a number points away from whoever lays the tile.
  const rotation = seen.layout?.placements.find((at) => at.tile === name)?.rotation ?? 0;
  const upper = (4 - rotation / 90) % 4;
  const top = between(corners[upper], corners[(upper + 1) % 4], 0.5);
  const angle = (Math.atan2(top[1] - center[1], top[0] - center[0]) * 180) / Math.PI;
  return h(
    "g.seen",
    { class: `${isDoubted ? "doubted" : ""} ${isChosen ? "chosen" : ""}` },
    h("polygon", {
      points: corners.join(" "),
      role: "button",
      "aria-label": `Tile ${name}${isDoubted ? ", in doubt" : ""}`,
      onclick: () => hand.isAdding || choose(tile),
    }),
    h("polygon.pointer", {
      points: "0,-1.5 3.2,0 0,1.5",
      transform: `translate(${center}) rotate(${angle}) scale(${unit})`,
    }),
    h("circle", { cx: center[0], cy: center[1], r: 1.7 * unit }),
    h("text", { x: center[0], y: center[1] }, name + (isDoubted ? "?" : "")),
    labels,
  );
}

/** The share of the way from the center that clears an edge. @param {{x: number, y: number}} edge @param {Point} center @param {number} unit */
function outward({ x, y }, [centerX, centerY], unit) {
  return (1.6 * unit) / Math.max(unit, Math.hypot(x - centerX, y - centerY));
}

/** @param {number} photo @param {Point[]} corners @param {number} index @param {number} unit */
function handle(photo, corners, index, unit) {
  const [x, y] = corners[index];
  /** @param {Point} point */
  const moveTo = (point) => {
    hand.outline = { photo, corners: corners.with(index, point) };
  };
  return h("circle.handle", {
    id: `corner-${index}`,
    cx: x,
    cy: y,
    r: 1.1 * unit,
    tabindex: 0,
    role: "button",
    "aria-label": `Corner ${index + 1}: the arrow keys move it, and Enter applies that`,
    onclick: (event) => event.stopPropagation(),
    onpointerdown: (event) => event.target.setPointerCapture(event.pointerId),
    onpointermove: (event) => {
      if (event.target.hasPointerCapture(event.pointerId)) moveTo(pointOf(event));
    },
    onpointerup: () => {
      if (!hand.isAdding) applyOutline();
    },
    onkeydown: (event) => {
      const step = event.shiftKey ? 2 * unit : unit / 4;
      const [right, down] = ARROWS[event.key] ?? [];
      if (event.key in ARROWS) moveTo([x + right * step, y + down * step]);
      else if (event.key === "Enter" && corners.length === 4) applyOutline();
      else return;
      event.preventDefault();
    },
  });
}

/** Where a pointer is, in the photo's own pixels. @param {MouseEvent} event @returns {Point} */
function pointOf(event) {
  const svg = /** @type {SVGElement} */ (event.target).closest("svg");
  const point = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = point.matrixTransform(svg?.getScreenCTM()?.inverse());
  return [Math.round(x), Math.round(y)];
}
