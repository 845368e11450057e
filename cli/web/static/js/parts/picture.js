/** The library's SVG pictures, with shapes that take clicks and keys. */

import { h } from "../core/dom.js";
import { redraw, transient } from "../core/redraw.js";
import { button } from "./controls.js";

/**
 * @typedef {object} Targets
 * @property {string} selector
 * @property {(data: DOMStringMap) => string | null} name null for a shape that is not on offer
 * @property {(data: DOMStringMap) => unknown} pick
 * @property {(data: DOMStringMap) => string} [mark] its CSS classes
 * @property {boolean} [isMouseOnly] for a picture whose owner handles the keys
 *
 * @typedef {object} Shape what is known of an element, since asking the element is slow
 * @property {SVGElement} element
 * @property {DOMStringMap} data
 * @property {string} identity the same in the next picture
 * @property {Record<string, string | null>} attributes
 *
 * @typedef {object} Shown
 * @property {string} markup
 * @property {string} selector
 * @property {Shape[]} shapes
 * @property {string} stop the identity of the shape that Tab leads to
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const LABEL_REACH = 20;

const zoom = transient({ route: "" });

/** @type {WeakMap<Element, Shown>} */
const shown = new WeakMap();
/** @type {Element | null} A click is lost if its shape is replaced while the button is down. */
let pressed = null;

/** @param {string} markup @param {Targets} [targets] */
export function picture(markup, targets) {
  return h("div.picture", {
    manage: (/** @type {HTMLElement} */ frame) => fill(frame, markup, targets),
    onpointerdown: (event) => targets && hold(event.currentTarget),
    onclick: (event) => {
      const shape = event.target.closest(".target") ?? labelledNear(event);
      if (!shape) return;
      remember(event.currentTarget, shape);
      targets?.pick(shape.dataset);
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
  if (frame === pressed) return;
  const hadFocus = frame.contains(document.activeElement);
  const { shapes, stop } = show(frame, markup, targets?.selector ?? "");
  const names = shapes.map(({ data }) => targets?.name(data) ?? null);
  const offered = targets?.isMouseOnly ? [] : shapes.filter((_, index) => names[index]);
  // The whole picture is one stop for Tab; the arrow keys move within it.
  const tabStop = offered.find((shape) => shape.identity === stop) ?? offered[0];
  shapes.forEach((shape, index) => {
    const [name, mark] = [names[index], targets?.mark?.(shape.data) ?? ""];
    set(shape, "class", name ? `target ${mark}` : mark);
    set(shape, "role", name ? "button" : "none");
    set(shape, "aria-label", name);
    set(shape, "tabindex", name && tabStop ? (shape === tabStop ? "0" : "-1") : null);
  });
  if (hadFocus && !frame.contains(document.activeElement)) {
    tabStop?.element.focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} frame @param {string} markup @param {string} selector */
function show(frame, markup, selector) {
  const before = shown.get(frame);
  if (before?.markup === markup && before.selector === selector) return before;
  const svg = parsed(markup);
  svg.setAttribute("role", selector ? "group" : "img");
  const shapes = (selector ? shapesIn(svg, selector) : []).map((element) => {
    const data = { ...element.dataset };
    return { element, data, identity: JSON.stringify(data), attributes: {} };
  });
  const now = { markup, selector, shapes, stop: before?.stop ?? "" };
  frame.replaceChildren(svg);
  shown.set(frame, now);
  return now;
}

/**
 * Setting an attribute to the value that it has would still have the picture painted again.
 * @param {Shape} shape @param {string} name @param {string | null} value
 */
function set({ element, attributes }, name, value) {
  if ((attributes[name] ?? null) === value) return;
  attributes[name] = value;
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/** Leave a picture as it is until the pointer is lifted. @param {Element} frame */
function hold(frame) {
  pressed = frame;
  const listening = new AbortController();
  const release = () => {
    listening.abort();
    // The click comes after this event.
    setTimeout(() => {
      pressed = null;
      redraw();
    });
  };
  for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(end, release, { signal: listening.signal });
  }
}

/** The smallest states have their codes out at sea, and a click there means the state. @param {MouseEvent} event */
function labelledNear({ currentTarget, clientX, clientY }) {
  const frame = /** @type {Element} */ (currentTarget);
  const states = shapesIn(frame, ".target[data-state]");
  const near = shapesIn(frame, "text").flatMap((label) => {
    const shape = states.find((each) => each.dataset.state === label.textContent);
    if (!shape) return [];
    const [x, y] = centerOf(label);
    const distance = Math.hypot(x - clientX, y - clientY);
    return distance <= LABEL_REACH ? [{ shape, distance }] : [];
  });
  return near.sort((a, b) => a.distance - b.distance).at(0)?.shape;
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
    to.focus();
    remember(frame, to);
    redraw();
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

/** @param {HTMLElement} frame @param {SVGElement} element */
function remember(frame, element) {
  const now = shown.get(frame);
  if (now) now.stop = now.shapes.find((shape) => shape.element === element)?.identity ?? "";
}

/** @param {Element} frame @param {string} selector */
function shapesIn(frame, selector) {
  return /** @type {SVGElement[]} */ ([...frame.querySelectorAll(selector)]);
}
