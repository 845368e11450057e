/** A route's cards and conditions. */

import { catalog } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { upload } from "../core/files.js";
import { call, job } from "../core/server.js";
import { movedUp, toggled } from "../core/words.js";
import {
  button,
  checkbox,
  chip,
  downloads,
  entryForm,
  fileButton,
  iconButton,
  menuField,
  numberField,
  row,
  selectField,
} from "../parts/controls.js";
import { panel } from "../parts/layout.js";
import { errorNotice, noteList } from "../parts/notices.js";
import { work } from "./work.js";

const STATES = Object.entries(catalog.states).sort(([, a], [, b]) => a.localeCompare(b));

/** @param {import("./route.js").Card[]} cards */
export function cardsPanel(cards) {
  const { start, cards: lines } = work.state;
  const tickets = [["", "Choose…"], ...catalog.tickets.map((text) => [text])];
  return panel(
    "Your cards",
    selectField("Start in", start, [["", "Choose…"], ...STATES], (to) => work.edit({ start: to })),
    h("ul.items", {}, cards.map(cardItem)),
    entryForm("Add an attraction", "Add", (text, clear) => add("attraction", text, clear), {
      placeholder: "Yellowstone, or Zoo: OH",
      suggestions: catalog.attractions,
    }),
    errorNotice(work.errorAt("attraction")),
    row(
      menuField("Add a ticket", "", tickets, (text) => add("ticket", text)),
      entryForm("Or type one", "Add", (text, clear) => add("ticket", text, clear), {
        placeholder: "plane to HI",
      }),
    ),
    errorNotice(work.errorAt("ticket")),
    noteList(work.notes),
    row(
      fileButton("Open", open, { "aria-label": "Open a deck or a record" }),
      downloads([["Deck", "my.deck", lines.map((line) => `${line}\n`).join("")]]),
      button("Clear", () => work.edit(work.blank)),
    ),
    errorNotice(work.errorAt("file")),
  );
}

/** @param {import("../core/server.js").Refusal | null} error what is wrong with a number */
export function conditionsPanel(error) {
  const { avoid, end, returns, inOrder, fourCorners, need, within } = work.state;
  const chips = [
    ...avoid.map((state) =>
      chip(`Avoid ${catalog.states[state]}`, () => work.edit({ avoid: toggled(avoid, state) })),
    ),
    ...end.map((state) =>
      chip(`End in ${catalog.states[state]}`, () => work.edit({ end: toggled(end, state) })),
    ),
  ];
  return panel(
    "Conditions",
    chips.length > 0 && row(chips),
    checkbox("Return to the start", returns, (to) => work.edit({ returns: to })),
    checkbox("See the attractions in this order", inOrder, (to) => work.edit({ inOrder: to })),
    checkbox("The Four Corners touch", fourCorners, (to) => work.edit({ fourCorners: to })),
    row(
      numberField("Attractions to see", need, (to) => work.edit({ need: to }), {
        placeholder: "all",
      }),
      numberField("Turns at most", within, (to) => work.edit({ within: to }), {
        placeholder: "any",
      }),
    ),
    errorNotice(error),
  );
}

/** @param {import("./route.js").Card} card @param {number} index */
function cardItem({ name, text, states }, index) {
  const { cards } = work.state;
  return h(
    "li.item",
    {},
    h("span", {}, name, name !== text && h("small", {}, states.join(", ") || text)),
    iconButton(
      "↑",
      `Move ${name} up`,
      () => work.edit({ cards: movedUp(cards, index) }),
      !index || index >= cards.length,
    ),
    iconButton("×", `Remove ${name}`, () => work.edit({ cards: cards.toSpliced(index, 1) })),
  );
}

/** @param {string} kind @param {string} text @param {() => void} [clear] */
function add(kind, text, clear) {
  work.act(kind, async () => {
    const { cards, notes } = await call("trip.card", { kind, text });
    work.edit({ cards: [...work.state.cards, ...cards] });
    work.notes = notes;
    clear?.();
  });
}

/** @param {File[]} files */
function open([file]) {
  work.act("file", async () => {
    const { notes, ...route } = await job("trip.open", await upload(file));
    work.edit(route);
    work.notes = notes;
  });
}
