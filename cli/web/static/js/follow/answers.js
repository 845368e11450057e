/** The ways to answer a question by clicking: cards to name, a move to put together, or a list. */

import { h } from "../core/dom.js";
import { call } from "../core/server.js";
import { capitalized, counted, toggled } from "../core/words.js";
import { button, chip, entryForm, row, textField } from "../parts/controls.js";
import { help } from "../parts/layout.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("./table.js").Question} Question
 * @typedef {import("./table.js").Scene} Scene
 */

const SHORT_LIST = 12;
const TARGETS = { left: "Left dog", right: "Right dog", brake: "Brake" };

/** @param {Table} table @param {Scene} scene @param {Question} question */
export function answers(table, scene, question) {
  if (question.count > 0) return cardPicker(table, question);
  if (question.kind === "felled") return saplingPicker(table);
  const { space, uses } = table.picks;
  const offered = table.offered(question);
  const isNarrowed = uses.length > 0 || (question.kind !== "move" && offered.length <= SHORT_LIST);
  const listed = offered.filter(({ ends }) => (space ? ends === space : isNarrowed || !ends));
  const buttons = listed.map(({ text, entry }) =>
    button(capitalized(text), () => table.enter(entry)),
  );
  const where = table.game === "snow-tails" ? "space on the track" : "state on the map";
  const prompt =
    question.kind === "move"
      ? `For another move, click your cards, or the ${where} where it ends.`
      : offered.some(({ ends }) => ends) && `Click the ${where}.`;
  return [
    prompt && help(prompt),
    question.kind === "move" && handButtons(table, scene),
    h("div.row.choices", {}, buttons),
    uses.length > 0 && !listed.length && help("No legal move uses all of these."),
  ];
}

/** @param {Table} table @param {Scene} scene */
function handButtons({ picks, game }, { hand }) {
  const isRace = game === "snow-tails";
  /** @param {string} use @param {string[]} among */
  const toggle = (use, among) => Object.assign(picks, { uses: toggled(among, use), space: "" });
  const cards = hand.map(({ name, text }) => {
    // The cards of one move in a race are all equal, so a value takes the place of another.
    const kept = picks.uses.filter((use) => !isRace || use === name || use in TARGETS);
    return button(
      [name, text && text !== name && h("small", {}, text.replace("attraction ", ""))],
      () => toggle(name, kept),
      {
        class: isRace ? "card" : "card wide",
        "aria-pressed": picks.uses.includes(name),
      },
    );
  });
  const targets = Object.entries(TARGETS).map(([use, label]) =>
    button(label, () => toggle(use, picks.uses), { "aria-pressed": picks.uses.includes(use) }),
  );
  return h(
    "div.stack",
    {},
    h("div.row", { role: "group", "aria-label": "Your hand" }, cards),
    isRace && row(targets),
  );
}

/** Saplings are clicked on the track, and entered together. @param {Table} table */
function saplingPicker(table) {
  const { tray } = table.work.state;
  const label = tray.length ? `${counted(tray.length, "sapling")} fell` : "None fell";
  const enter = () => table.enter(tray.join(" ") || "none");
  return [
    help("On the track, click each one that fell."),
    row(button(label, enter, { class: "primary" })),
  ];
}

/** @param {Table} table @param {Question} question */
function cardPicker(table, { count, choices }) {
  const { work, picks } = table;
  const { tray } = work.state;
  const isRace = table.game === "snow-tails";
  /** @param {string} name */
  const pick = (name) => {
    picks.search = "";
    table.answer(() => table.takeCards([name]));
  };
  /** @param {string} text @param {() => void} clear */
  const addUnlisted = (text, clear) =>
    table.answer(async () => {
      await table.takeCards((await call("trip.card", { kind: "any", text })).cards);
      clear();
    });
  const blocks = choices
    .filter(({ isBlock }) => isBlock)
    .map(({ text, entry }) => button(capitalized(text), () => table.enter(entry)));
  const cards = choices
    .filter(
      ({ text, isBlock }) => !isBlock && text.toLowerCase().includes(picks.search.toLowerCase()),
    )
    .map(({ text, entry }) => button(text, () => pick(String(entry)), { class: isRace && "card" }));
  const search = textField("Find a card", picks.search, () => {}, {
    type: "search",
    oninput: (event) => Object.assign(picks, { search: event.target.value }),
  });
  return [
    h("div.row.choices", {}, blocks),
    !isRace && search,
    h("div.row", { class: !isRace && "deck", role: "group", "aria-label": "Cards" }, cards),
    row(
      h("span.help", { role: "status" }, `${tray.length} of ${count} picked`),
      tray.map((name, index) => chip(name, () => work.edit({ tray: tray.toSpliced(index, 1) }))),
    ),
    !isRace &&
      entryForm("A card that is not listed", "Add", addUnlisted, {
        placeholder: "Alcatraz: CA",
        topic: work.state.text,
      }),
  ];
}
