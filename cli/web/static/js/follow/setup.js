/** Who is playing, and with what. */

import { h } from "../core/dom.js";
import { upload } from "../core/files.js";
import { call, job } from "../core/server.js";
import { counted } from "../core/words.js";
import {
  button,
  checkbox,
  chip,
  fileButton,
  iconButton,
  numberField,
  row,
  selectField,
  textField,
} from "../parts/controls.js";
import { help, linkButton, panel } from "../parts/layout.js";
import { errorNotice, noteList } from "../parts/notices.js";
import { coursePicker, work as courseWork } from "../races/work.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function setupScreen(table) {
  const { work, game, noun } = table;
  /** @param {File[]} files */
  const open = ([file]) =>
    work.act("file", async () => {
      work.edit({ ...(await job("follow.open", { game, file: await upload(file) })), tray: [] });
    });
  return h(
    "div.cards.two.ragged",
    {},
    panel(
      `Follow a ${noun}`,
      help("Enter your cards once. Each turn you get advice, and click what was played."),
      players(table),
      game === "snow-tails" ? raceOptions(table) : handOptions(table),
      errorNotice(work.errorAt("begin")),
      row(
        button(`Begin the ${noun}`, () => work.act("begin", () => begin(table)), {
          class: "primary",
        }),
      ),
    ),
    panel(
      "Or go on with one",
      help("A game saved here or by “tabletop game follow”, a position, or a record."),
      row(fileButton("Open a game", open)),
      errorNotice(work.errorAt("file")),
    ),
  );
}

/** @param {Table} table */
async function begin({ work, game }) {
  const { players, seat, deck, options: chosen } = work.state;
  const options = Object.entries(chosen)
    .filter(([, value]) => value !== null && value !== false)
    .map(([name, value]) => (value === true ? name : `${name}=${value}`));
  const material = game === "snow-tails" ? { course: courseWork.state.course } : { deck };
  work.edit({
    ...(await call("follow.new", { game, players, seat, options, ...material })),
    tray: [],
  });
}

/** @param {Table} table */
function players({ work }) {
  const { players: names, seat } = work.state;
  /** @param {number} index */
  const remove = (index) =>
    work.edit({
      players: names.toSpliced(index, 1),
      seat: index <= seat ? Math.max(0, seat - 1) : seat,
    });
  const add = () => {
    const taken = work.state.players;
    let number = taken.length + 1;
    while (taken.includes(`Player ${number}`)) number += 1;
    work.edit({ players: [...taken, `Player ${number}`] });
  };
  const fields = names.map((name, index) =>
    row(
      textField(`Player ${index + 1}`, name, (to) =>
        work.edit({ players: work.state.players.with(index, to) }),
      ),
      names.length > 1 && iconButton("×", `Remove player ${index + 1}`, () => remove(index)),
    ),
  );
  const seats = names.map((name, index) => [String(index), name]);
  return h(
    "div.stack",
    {},
    fields,
    row(
      names.length > 1 &&
        selectField("Which is you?", String(seat), seats, (to) => work.edit({ seat: Number(to) })),
      button("Add a player", add),
    ),
    names.length > 1 && help("List them in order of play."),
  );
}

/** @param {Table} table @param {string} label @param {string} name */
function option({ work }, label, name) {
  const { options } = work.state;
  return checkbox(label, Boolean(options[name]), (to) =>
    work.edit({ options: { ...options, [name]: to } }),
  );
}

/** @param {Table} table */
function raceOptions(table) {
  return [
    row(coursePicker(), linkButton("Build one", "races")),
    option(table, "The dogs keep their cards in a reshuffle", "keep-dog-cards"),
  ];
}

/** @param {Table} table */
function handOptions(table) {
  const { work } = table;
  const { options, deck } = work.state;
  /** @param {File[]} files */
  const open = ([file]) =>
    work.act("begin", async () => {
      const { cards, notes } = await job("trip.open", await upload(file));
      work.edit({ deck: cards });
      work.notes = notes;
    });
  /** @param {number | null} need */
  const setNeed = (need) => work.edit({ options: { ...options, need } });
  return [
    row(
      numberField("Attractions to win", Number(options.need) || null, setNeed, {
        placeholder: "7",
      }),
      fileButton("Open my deck", open),
    ),
    deck
      ? row(chip(`My deck of ${counted(deck.length, "card")}`, () => work.edit({ deck: null })))
      : help("The starter deck is this project's own. You can type in any card that it lacks."),
    noteList(work.notes),
    option(table, "The Four Corners touch", "four-corners"),
  ];
}
