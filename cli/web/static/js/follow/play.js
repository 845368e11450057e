/** A game in progress: the open question, the advice, and the board that takes clicks. */

import { catalog } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { focusSoon } from "../core/focus.js";
import { capitalized, sentence, toggled } from "../core/words.js";
import { button, downloads, entryForm, row } from "../parts/controls.js";
import { help, panel, workbench } from "../parts/layout.js";
import { errorNotice, jobStatus, notice } from "../parts/notices.js";
import { board, picture } from "../parts/picture.js";
import { answers } from "./answers.js";

/** @typedef {import("./table.js").Table} Table @typedef {import("./table.js").Question} Question */

/** With a plane in hand every state is on offer, and marking them all would say nothing. */
const MOST_STATES_MARKED = 30;

/** @param {Table} table */
export function playScreen(table) {
  const { work, noun } = table;
  const { text } = work.state;
  const scene = table.scene.ask({ text }).value;
  const question = scene?.question;
  const advice = table.advice.ask(table.scene.current?.question?.kind === "move" ? { text } : null);
  const svg = advice.current?.svg ?? scene?.svg;
  const leave = () => {
    table.scene.ask(null);
    work.edit({ text: "", tray: [] });
  };
  const typed =
    question &&
    entryForm(
      "Or type it",
      "Enter",
      (entry, clear) =>
        table.enter([...work.state.tray, entry].join(question.count ? "; " : " "), clear),
      {
        placeholder: question.example,
        topic: text,
      },
    );
  const asking = panel(
    question?.text ?? (scene ? `The ${noun} is over` : "Your game"),
    scene?.events.length ? h("p.events", { role: "status" }, scene.events.join(" ")) : null,
    scene?.ending && notice("info", "", sentence(scene.ending)),
    question?.kind === "move" && jobStatus(advice, "Weighing your moves", suggestions(table)),
    scene && question && h("div.stack", {}, answers(table, scene, question)),
    typed,
    errorNotice(work.errorAt("entry") ?? table.scene.error),
  );
  return workbench({
    lead: h("div.asking", { "aria-busy": table.scene.isRunning }, asking),
    stage: board(svg && picture(svg, question ? spaces(table, question) : undefined)),
    rest: panel(
      `This ${noun}`,
      row(
        button("Take back the last entry", () => table.enter(null), { disabled: !scene?.entries }),
        button(`New ${noun}`, leave),
      ),
      downloads([
        ["Game", `${table.game}-followed.json`, text],
        ["Position", `${table.game}.position`, table.scene.current?.position],
      ]),
    ),
  });
}

/** @param {Table} table */
function suggestions(table) {
  const options = table.advice.current?.suggestions.map(
    ({ entry, text, outlook, why, safer }, index) =>
      button(
        [
          h(
            "strong",
            {},
            h("b.rank", {}, index + 1, h("span.unseen", {}, ".")),
            " ",
            capitalized(text),
          ),
          h(
            "span",
            {},
            sentence(safer ? `the safer choice: ${outlook}` : outlook),
            " ",
            sentence(why),
          ),
        ],
        () => table.enter(entry),
        { class: index ? "option" : "option best" },
      ),
  );
  return [
    help("The advice, best first. Click the one that you play."),
    h("div.options", {}, options),
    table.game === "snow-tails" &&
      help("Each has its numbered line on the track. F is a step forward; L and R are drifts."),
  ];
}

/** @param {Table} table @param {Question} question @returns {import("../parts/picture.js").Targets} */
function spaces(table, question) {
  const offered = table.offered(question);
  const ends = new Set(offered.map((choice) => choice.ends));
  // A rival's sled may be on a space that our links do not lead to.
  const isOpen = question.kind === "rival" && table.game === "snow-tails";
  const felled = question.kind === "felled" ? table.work.state.tray : null;
  /** @param {DOMStringMap} data */
  const idOf = (data) => data.state ?? data.space ?? "";
  return {
    selector: "[data-state], [data-space]",
    name: (data) =>
      isOpen || ends.has(idOf(data)) ? (catalog.states[idOf(data)] ?? `Space ${idOf(data)}`) : null,
    mark: (data) => {
      if (idOf(data) === table.picks.space || felled?.includes(idOf(data))) return "chosen";
      return ends.has(idOf(data)) && (data.space || ends.size <= MOST_STATES_MARKED)
        ? "offered"
        : "";
    },
    pick: (data) => {
      const there = offered.filter((choice) => choice.ends === idOf(data));
      if (felled) table.work.edit({ tray: toggled(felled, idOf(data)) });
      else if (there.length > 1) {
        table.picks.space = table.picks.space === idOf(data) ? "" : idOf(data);
        if (table.picks.space) focusSoon(".choices button");
      } else table.enter(there[0]?.entry ?? idOf(data));
    },
  };
}
