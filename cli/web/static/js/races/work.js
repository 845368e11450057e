/** What is entered for a course and its time trial. */

import { catalog } from "../core/catalog.js";
import { capitalized } from "../core/words.js";
import { Work } from "../core/work.js";
import { selectField } from "../parts/controls.js";

export const work = new Work("course", {
  course: catalog.courses.nutcracker,
  deck: "3 5 5 4 1 5 3 1 1 3 2 2 2 5 2 4 3 1 4 4",
  slot: /** @type {number | null} */ (null),
  place: 1,
  maxDents: 5,
  keepDogCards: false,
  /** How many turns of the plan are shown; null for all. */
  step: /** @type {number | null} */ (null),
});

/** Such as "U-turn left" for `u-turn-left`. @param {string} name */
export function titled(name) {
  return capitalized(name.replace(/(?<!\bu)-/g, " "));
}

export function coursePicker() {
  const names = Object.keys(catalog.courses);
  const own = JSON.stringify(work.state.course);
  const name = names.find((each) => JSON.stringify(catalog.courses[each]) === own) ?? "";
  const options = [...(name ? [] : [["", "My own"]]), ...names.map((each) => [each, titled(each)])];
  return selectField("Course", name, options, (to) =>
    work.edit({ course: catalog.courses[to], step: null }),
  );
}
