/** The two games that can be followed, as screens. */

import { playScreen } from "./play.js";
import { setupScreen } from "./setup.js";
import { Table } from "./table.js";

/** @param {Table} table */
function screenOf(table) {
  const { work } = table;
  return { work, draw: () => (work.state.text ? playScreen(table) : setupScreen(table)) };
}

export const hand = screenOf(new Table("snapshots", "hand"));
export const race = screenOf(new Table("snow-tails", "race"));
