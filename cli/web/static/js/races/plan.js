/** The best plan for a deck, turn by turn. */

import { h } from "../core/dom.js";
import { Query } from "../core/query.js";
import { call } from "../core/server.js";
import { capitalized, counted, sentence } from "../core/words.js";
import {
  button,
  checkbox,
  downloads,
  row,
  selectField,
  stepper,
  textField,
} from "../parts/controls.js";
import { help, panel, workbench } from "../parts/layout.js";
import { errorNotice, jobStatus, notice } from "../parts/notices.js";
import { board, picture } from "../parts/picture.js";
import { coursePicker, work } from "./work.js";

/**
 * @typedef {{turn: number, hand: string, play: string, left: number, right: number, brake: number,
 *   speed: number, bonus: boolean, dents: number, notes: string}} Turn
 * @typedef {{summary: string, rows: Turn[], svg: string, record: string}} Plan
 * @typedef {{status: string, reason: string, bound: number | null, plan: Plan | null}} Planned
 */

/** @type {Query<Planned>} */
const planned = new Query("job", "race.plan");
/** @type {Query<{svg: string}>} */
const stepped = new Query("call", "race.step");

export function planScreen() {
  const { step, ...trial } = work.state;
  const found = planned.ask(trial).current;
  const plan = found?.plan;
  const turns = Math.min(step ?? Infinity, plan?.rows.length ?? 0);
  stepped.ask(plan && step !== null ? { record: plan.record, turns } : null);
  const svg = planned.progress?.svg ?? stepped.value?.svg ?? planned.value?.plan?.svg;
  const isAboutDeck = planned.error?.field === "deck";
  const status = isAboutDeck
    ? help("The deck below needs mending first.")
    : jobStatus(planned, "Planning", found && verdict(found));
  return workbench({
    lead: panel("Best plan", status, plan && turnControls(plan, turns)),
    stage: [
      (svg || planned.isRunning) && board(svg && picture(svg), !found && !planned.progress?.svg),
      plan && turnsTable(plan, step),
    ],
    rest: [
      deckPanel(isAboutDeck ? planned.error : work.errorAt("deck")),
      panel(
        "Keep it",
        downloads([
          ["Record", "race.json", plan?.record],
          ["Picture", "race.svg", plan?.svg],
        ]),
      ),
    ],
  });
}

/** @param {Planned} found */
function verdict({ status, reason, bound, plan }) {
  if (status === "impossible") return notice("bad", "Impossible.", sentence(reason));
  if (plan && status === "optimal") return notice("good", "Proved best.", sentence(plan.summary));
  const floor = bound ? ` No plan takes fewer than ${counted(bound, "turn")}.` : "";
  if (!plan) return notice("warn", "No plan yet.", sentence(reason) + floor);
  return notice(
    "warn",
    "The best so far.",
    `${sentence(plan.summary)} ${sentence(reason)}${floor}`,
  );
}

/** @param {Plan} plan @param {number} at */
function turnControls({ rows }, at) {
  if (work.state.step === null) {
    return row(button("Step through it", () => work.look({ step: 1 }), { class: "primary" }));
  }
  const turn = rows[at - 1];
  const figures = {
    "Left dog": turn.left,
    "Right dog": turn.right,
    Brake: turn.brake,
    Speed: turn.speed,
    Dents: turn.dents,
  };
  return h(
    "div.stack",
    {},
    stepper("turn", at, 1, rows.length, (step) => work.look({ step })),
    h(
      "div.row",
      { "aria-label": "Hand" },
      turn.hand.split(" ").map((value) => value && h("span.card", {}, value)),
    ),
    h("p", { role: "status" }, h("strong", {}, `Play ${turn.play}.`), " ", sentence(remarks(turn))),
    h(
      "dl.figures",
      {},
      Object.entries(figures).map(([name, value]) =>
        h("div", {}, h("dt", {}, name), h("dd", {}, value)),
      ),
    ),
    row(button("Show it all", () => work.look({ step: null }))),
  );
}

/** @param {Turn} turn */
function remarks({ bonus, notes }) {
  return [bonus && "takes the bonus", notes].filter(Boolean).join("; ");
}

/** @param {Plan} plan @param {number | null} step */
function turnsTable({ rows }, step) {
  const head = ["Turn", "Play", "Speed", "Dents", "Notes"].map((name) => h("th", {}, name));
  const body = rows.map((turn, index) =>
    h(
      "tr",
      {
        "aria-current": step === index + 1 ? "step" : null,
        onclick: () => work.look({ step: index + 1 }),
      },
      [turn.turn, turn.play, turn.speed, turn.dents, capitalized(remarks(turn))].map((cell) =>
        h("td", {}, cell),
      ),
    ),
  );
  return panel(
    "Turn by turn",
    h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}

/** @param {import("../core/server.js").Refusal | null} error */
function deckPanel(error) {
  const { deck, slot, place, maxDents, keepDogCards } = work.state;
  const numbers = ["1", "2", "3", "4", "5"].map((number) => [number]);
  const seed = () => Math.floor(Math.random() * 2 ** 31);
  const shuffle = () =>
    work.act("deck", async () => work.edit(await call("race.shuffle", { seed: seed() })));
  return panel(
    "Course and deck",
    help("A plan is for a lone sled whose deck is in a known order."),
    coursePicker(),
    textField("The 20 cards, top first", deck, (to) => work.edit({ deck: to })),
    errorNotice(error),
    row(button("Shuffle", shuffle)),
    row(
      selectField("Slot", String(slot ?? ""), [["", "The best"], ...numbers], (to) =>
        work.edit({ slot: Number(to) || null }),
      ),
      selectField("Bonus spaces", String(place), numbers, (to) => work.edit({ place: Number(to) })),
      selectField("Most dents", String(maxDents), [["0"], ...numbers], (to) =>
        work.edit({ maxDents: Number(to) }),
      ),
    ),
    checkbox("The dogs keep their cards in a reshuffle", keepDogCards, (to) =>
      work.edit({ keepDogCards: to }),
    ),
  );
}
