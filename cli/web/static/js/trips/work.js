/** What is entered for a route. Its fields are those of the request that solves it. */

import { Work } from "../core/work.js";

export const work = new Work("route", {
  start: "",
  /** Each a line of a deck file. */
  cards: /** @type {string[]} */ ([]),
  avoid: /** @type {string[]} */ ([]),
  end: /** @type {string[]} */ ([]),
  returns: false,
  inOrder: false,
  fourCorners: false,
  need: /** @type {number | null} */ (null),
  within: /** @type {number | null} */ (null),
});
