/** The map on which a trip is clicked together, and its best itineraries. */

import { catalog } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { Query } from "../core/query.js";
import { transient } from "../core/redraw.js";
import { capitalized, counted, sentence, toggled } from "../core/words.js";
import { button, downloads, row, segmented } from "../parts/controls.js";
import { help, panel, workbench } from "../parts/layout.js";
import { errorNotice, jobStatus, notice } from "../parts/notices.js";
import { board, picture } from "../parts/picture.js";
import { cardsPanel, conditionsPanel } from "./cards.js";
import { work } from "./work.js";

/**
 * @typedef {{summary: string, turns: number, tickets: number, order: string[], steps: string[],
 *   warning: string, svg: string, record: string}} Itinerary
 * @typedef {{status: string, reason: string, bound: number | null, itineraries: Itinerary[], svg?: string}} Routes
 * @typedef {{name: string, text: string, states: string[]}} Card
 * @typedef {"start" | "visit" | "avoid" | "end"} Tool
 */

/** @type {Query<{cards: Card[], svg: string}>} */
const described = new Query("call", "trip.show");
/** @type {Query<Routes>} */
const routes = new Query("job", "trip.solve");
const view = transient({
  tool: /** @type {Tool} */ ("visit"),
  chosen: /** @type {Itinerary | null} */ (null),
});

/** @type {[Tool, string][]} */
const TOOLS = [
  ["start", "Start"],
  ["visit", "Attraction"],
  ["avoid", "Avoid"],
  ["end", "End"],
];

const tool = () => (work.state.start ? view.tool : "start");

export function routeScreen() {
  const { start, cards: lines, fourCorners } = work.state;
  const cards = described.ask({ cards: lines, fourCorners }).value?.cards ?? [];
  const isReady = Boolean(start) && lines.length > 0 && cards.some((card) => card.states.length);
  const found = routes.ask(isReady ? work.state : null).current;
  const all = routes.error ? [] : (routes.value?.itineraries ?? []);
  const itinerary = all.find((each) => each === view.chosen) ?? all.at(0);
  const planned = routes.progress?.svg ?? itinerary?.svg ?? found?.svg;
  const svg = planned ?? described.value?.svg;
  const mark = planned ? undefined : markOf(cards);
  const targets = { selector: "[data-state]", name: stateName, pick, mark };
  const numberError = routes.error?.field === "numbers" ? routes.error : null;
  const status = numberError
    ? help("A number under “Conditions” needs mending first.")
    : jobStatus(routes, "Planning", found && verdict(found));
  const prompt = start
    ? "Now click the states whose attractions you want to see."
    : "Click the state where you start.";
  return workbench({
    lead: panel(
      "Best trip",
      errorNotice(described.error),
      isReady ? status : notice("info", "", prompt),
    ),
    stage: [
      row(
        h("span.help", {}, "A click sets:"),
        segmented("A click sets", tool(), TOOLS, (to) => Object.assign(view, { tool: to })),
      ),
      board(svg && picture(svg, targets)),
      itinerary && itinerariesPanel(all, itinerary),
    ],
    rest: [cardsPanel(cards), conditionsPanel(numberError)],
  });
}

/** What was clicked, for the bare map that shows while there is no trip. @param {Card[]} cards */
function markOf(cards) {
  const { start, avoid, end } = work.state;
  const visit = cards.flatMap((card) => card.states);
  const marks = Object.entries({ start: [start], visit, avoid, end });
  return (/** @type {DOMStringMap} */ { state = "" }) =>
    marks.flatMap(([mark, states]) => (states.includes(state) ? [mark] : [])).join(" ");
}

/** @param {DOMStringMap} data */
function stateName({ state = "" }) {
  return catalog.states[state];
}

/** @param {DOMStringMap} data */
function pick({ state = "" }) {
  const { cards, avoid, end } = work.state;
  if (tool() === "start") {
    work.edit({ start: state });
    view.tool = "visit";
  } else if (tool() === "avoid") work.edit({ avoid: toggled(avoid, state) });
  else if (tool() === "end") work.edit({ end: toggled(end, state) });
  else work.edit({ cards: toggled(cards, `${catalog.states[state]}: attraction ${state}`) });
}

/** @param {Routes} found */
function verdict({ status, reason, bound, itineraries: [best] }) {
  if (status === "impossible") return notice("bad", "Impossible.", sentence(reason));
  if (!best) return notice("warn", "No trip yet.", sentence(reason));
  if (status === "optimal") return notice("good", "Proved best.", sentence(best.summary));
  const floor = bound ? ` No trip takes fewer than ${counted(bound, "turn")}.` : "";
  return notice(
    "warn",
    "The best so far.",
    `${sentence(best.summary)} ${sentence(reason)}${floor}`,
  );
}

/** @param {Itinerary[]} all @param {Itinerary} shown */
function itinerariesPanel(all, shown) {
  const options = all.map((each) =>
    button(
      [
        h("strong", {}, `${counted(each.turns, "turn")}, ${counted(each.tickets, "ticket")}`),
        h("span", {}, each.order.join(" → ")),
      ],
      () => Object.assign(view, { chosen: each }),
      { class: "option", "aria-pressed": each === shown },
    ),
  );
  const isCurrent = Boolean(routes.current);
  return h(
    "div.cards.two.ragged",
    { class: !isCurrent && "stale" },
    panel(
      "Turn by turn",
      h(
        "ol.steps",
        {},
        shown.steps.map((step) => h("li", {}, capitalized(step))),
      ),
      shown.warning && notice("warn", "", sentence(shown.warning)),
      downloads([
        ["Record", "trip.json", isCurrent ? shown.record : null],
        ["Map", "trip.svg", isCurrent ? shown.svg : null],
      ]),
    ),
    panel(
      "Alternatives",
      help(
        all.length > 1
          ? "The best trip for each order of the attractions."
          : "No other order was found.",
      ),
      h("div.options", {}, options),
    ),
  );
}
