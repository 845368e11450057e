/** The library's SVG pictures, with shapes that take clicks and keys. */

import { h } from "../core/dom.js";
import { transient } from "../core/redraw.js";
import { button } from "./controls.js";

/**
 * @typedef {object} Targets
 * @property {string} selector
 * @property {(data: DOMStringMap) => string | null} name null for a shape that is not on offer
 * @property {(data: DOMStringMap) => unknown} pick
 * @property {(data: DOMStringMap) => string} [mark] its CSS classes
 * @property {boolean} [isMouseOnly] for a picture whose owner handles the keys
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const zoom = transient({ route: "" });

/** @type {WeakMap<Element, {markup: string, stop: string}>} `stop` is the shape that Tab leads to. */
const shown = new WeakMap();

/** @param {string} markup @param {Targets} [targets] */
export function picture(markup, targets) {
  return h("div.picture", {
    manage: (/** @type {HTMLElement} */ frame) => fill(frame, markup, targets),
    onclick: (event) => {
      const shape = event.target.closest(".target");
      if (shape) targets?.pick(shape.dataset);
    },
    onkeydown: (event) => targets && onKey(event, targets),
  });
}

/** A screen's main picture, which can be enlarged. @param {import("../core/dom.js").Child} content */
export function board(content, isStale = false) {
  const isZoomed = zoom.route === location.hash;
  const toggle = () => {
    zoom.route = isZoomed ? "" : location.hash;
  };
  return h(
    "figure.board",
    { class: `${isZoomed ? "zoomed" : ""} ${isStale ? "stale" : ""}` },
    h("div.scroller", {}, content || h("div.placeholder")),
    content && button(isZoomed ? "Fit" : "Zoom", toggle, { class: "zoom" }),
  );
}

/** @param {HTMLElement} frame @param {string} markup @param {Targets} [targets] */
function fill(frame, markup, targets) {
  const hadFocus = frame.contains(document.activeElement);
  const stop = shown.get(frame)?.stop ?? "";
  if (shown.get(frame)?.markup !== markup) frame.replaceChildren(parsed(markup));
  shown.set(frame, { markup, stop });
  set(frame.children[0], "role", targets ? "group" : "img");
  const offered = [];
  for (const shape of shapesIn(frame, targets?.selector ?? ".target")) {
    const name = targets?.name(shape.dataset);
    const mark = targets?.mark?.(shape.dataset) ?? "";
    set(shape, "class", name ? `target ${mark}` : mark);
    set(shape, "role", name ? "button" : "none");
    set(shape, "aria-label", name ?? "");
    if (name && !targets?.isMouseOnly) offered.push(shape);
    else shape.removeAttribute("tabindex");
  }
  // The whole picture is one stop for Tab; the arrow keys move within it.
  const tabStop = offered.find((shape) => identity(shape) === stop) ?? offered[0];
  for (const shape of offered) set(shape, "tabindex", shape === tabStop ? "0" : "-1");
  if (hadFocus && !frame.contains(document.activeElement)) tabStop?.focus({ preventScroll: true });
  frame.onpointerdown = (event) => remember(frame, /** @type {SVGElement} */ (event.target));
}

/**
 * Setting an attribute to the value that it has would still have the picture painted again.
 * @param {Element} element @param {string} name @param {string} value
 */
function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {string} markup */
function parsed(markup) {
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  const title = svg.querySelector(":scope > title");
  svg.setAttribute("aria-label", title?.textContent ?? "");
  title?.remove();
  return svg;
}

/** @param {KeyboardEvent} event @param {Targets} targets */
function onKey(event, targets) {
  const from = /** @type {SVGElement} */ (event.target);
  const frame = /** @type {HTMLElement} */ (event.currentTarget);
  if (event.key === "Enter" || event.key === " ") {
    remember(frame, from);
    targets.pick(from.dataset);
  } else if (event.key in ARROWS) {
    const to = nearest(from, shapesIn(frame, ".target"), ARROWS[event.key]) ?? from;
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
    remember(frame, to);
  } else return;
  event.preventDefault();
}

/**
 * The closest shape in a direction. A step sideways counts double.
 * @template {Element} T @param {Element} from @param {T[]} shapes @param {[number, number]} direction
 */
export function nearest(from, shapes, [right, down]) {
  const [x, y] = centerOf(from);
  const ahead = shapes.flatMap((shape) => {
    const [toX, toY] = centerOf(shape);
    const along = (toX - x) * right + (toY - y) * down;
    const aside = Math.abs((toX - x) * down - (toY - y) * right);
    return along > 1 ? [{ shape, cost: along + 2 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost).at(0)?.shape;
}

/** @param {Element} shape */
function centerOf(shape) {
  const box = shape.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** @param {HTMLElement} frame @param {SVGElement} shape */
function remember(frame, shape) {
  shown.set(frame, { markup: shown.get(frame)?.markup ?? "", stop: identity(shape) });
}

/** @param {SVGElement} shape */
function identity(shape) {
  return JSON.stringify({ ...shape.dataset });
}

/** @param {Element} frame @param {string} selector */
function shapesIn(frame, selector) {
  return /** @type {SVGElement[]} */ ([...frame.querySelectorAll(selector)]);
}
