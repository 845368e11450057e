/** The frame that all screens share. */

import { h } from "../core/dom.js";

/** @typedef {import("../core/dom.js").Child} Child */

/**
 * A picture with panels beside it. At phone width `lead` comes before the picture, the rest after.
 * @param {{lead: Child, stage: Child, rest?: Child}} parts
 */
export function workbench({ lead, stage, rest }) {
  return h(
    "div.workbench",
    {},
    h("div.lead", {}, lead),
    h("div.stage", {}, stage),
    h("div.rest", {}, rest),
  );
}

/** @param {string} title @param {Child[]} children */
export function panel(title, ...children) {
  return h("section.panel", {}, h("h2", {}, title), ...children);
}

/** A panel that opens on demand. @param {string} title @param {Child[]} children */
export function folded(title, ...children) {
  const body = h("div.body", {}, ...children);
  return h("details.panel", { key: title }, h("summary", {}, title), body);
}

/** @param {Child[]} children */
export function help(...children) {
  return h("p.help", {}, ...children);
}

/** @param {string} label @param {string} route */
export function linkButton(label, route, kind = "") {
  return h("a.button", { href: `#/${route}`, class: kind }, label);
}

/** @param {string} route */
export function go(route) {
  location.hash = `#/${route}`;
}
