/** The three games and their screens. */

import { editorScreen } from "./dragon/editor.js";
import { hintScreen } from "./dragon/hint.js";
import { photoScreen } from "./dragon/photo.js";
import { solveScreen } from "./dragon/solve.js";
import { startScreen } from "./dragon/start.js";
import { work as dragon } from "./dragon/work.js";
import { hand, race } from "./follow/tables.js";
import { courseScreen } from "./races/course.js";
import { planScreen } from "./races/plan.js";
import { work as course } from "./races/work.js";
import { routeScreen } from "./trips/route.js";
import { work as route } from "./trips/work.js";

/**
 * @typedef {{route: string, name: string, pitch?: string, work: import("./core/work.js").Work<any>,
 *   draw: () => import("./core/dom.js").Child}} Screen a `pitch` offers it on the first page
 * @typedef {{id: string, name: string, box: string, blurb: string, screens: Screen[]}} Game
 * @type {Game[]}
 */
export const GAMES = [
  {
    id: "dragon",
    name: "Dragon King",
    box: "Snap, and square puzzles",
    blurb: "Photograph or type in your tiles. Then lay them one by one, or take just a hint.",
    screens: [
      { route: "dragon", name: "Start", pitch: "Solve my tiles", work: dragon, draw: startScreen },
      { route: "dragon/photo", name: "Photo", work: dragon, draw: photoScreen },
      { route: "dragon/tiles", name: "Tiles", work: dragon, draw: editorScreen },
      { route: "dragon/solve", name: "Solve", work: dragon, draw: solveScreen },
      { route: "dragon/hint", name: "Hint", work: dragon, draw: hintScreen },
    ],
  },
  {
    id: "trips",
    name: "Trips",
    box: "SnapShots Across America",
    blurb: "Click the places that you want to see, and get the trip with the fewest turns.",
    screens: [
      { route: "trips", name: "Route", pitch: "Plan a trip", work: route, draw: routeScreen },
      { route: "trips/table", name: "At the table", pitch: "Follow a hand", ...hand },
    ],
  },
  {
    id: "races",
    name: "Races",
    box: "Snow Tails",
    blurb: "Build a course and watch the perfect run, or get advice in the middle of a race.",
    screens: [
      { route: "races", name: "Course", pitch: "Pick a course", work: course, draw: courseScreen },
      { route: "races/plan", name: "Best plan", work: course, draw: planScreen },
      { route: "races/table", name: "At the table", pitch: "Follow a race", ...race },
    ],
  },
];
