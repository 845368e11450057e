/** Picking a course, or building one piece by piece. */

import { catalog } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { upload } from "../core/files.js";
import { Query } from "../core/query.js";
import { job } from "../core/server.js";
import { counted, movedUp } from "../core/words.js";
import { button, downloads, fileButton, iconButton, row, selectField } from "../parts/controls.js";
import { help, linkButton, panel, workbench } from "../parts/layout.js";
import { errorNotice, noteList } from "../parts/notices.js";
import { board, picture } from "../parts/picture.js";
import { coursePicker, titled, work } from "./work.js";

/** @type {Query<{svg: string, warnings: string[]}>} */
const drawn = new Query("call", "race.course");

const ENDS = ["start", "finish"];

export function courseScreen() {
  const { course } = work.state;
  const track = drawn.ask({ course }).value;
  const flags = [
    ["left", "On the left"],
    ["right", "On the right"],
  ];
  return workbench({
    lead: panel(
      "Pick a course",
      coursePicker(),
      help(catalog.trackNote),
      errorNotice(drawn.error),
      noteList(drawn.current?.warnings ?? [], "warn"),
      row(
        linkButton("Find the best plan", "races/plan", "primary"),
        linkButton("Race it at the table", "races/table"),
      ),
    ),
    stage: board(track && picture(track.svg), !drawn.current),
    rest: [
      builderPanel(),
      panel(
        "More",
        selectField("The flag", course.flag, flags, (flag) =>
          work.edit({ course: { ...course, flag } }),
        ),
        row(
          fileButton("Open a course or a record", open),
          downloads([["Course", "my.course", course]]),
        ),
        errorNotice(work.errorAt("file")),
      ),
    ],
  });
}

function builderPanel() {
  const { course: lines, pieces = {} } = work.state.course;
  const names = new Set([...catalog.pieces, ...Object.keys(pieces)]);
  const offers = [...names]
    .filter((name) => !ENDS.includes(name))
    .map((name) =>
      button(`+ ${titled(name)}`, () => setLines(lines.toSpliced(-1, 0, name)), {
        "aria-label": `Add ${titled(name)}`,
      }),
    );
  return panel(
    "Or build your own",
    help("A piece is added before the finish."),
    h("div.row.pieces", {}, offers),
    h("ol.items", { "aria-label": counted(lines.length, "piece") }, lines.map(pieceItem)),
    row(button("Start from nothing", () => setLines(ENDS))),
  );
}

/** @param {string} line @param {number} index @param {string[]} lines */
function pieceItem(line, index, lines) {
  const [name, ...extras] = line.split(" ");
  const isEnd = index === 0 || index === lines.length - 1;
  return h(
    "li.item",
    {},
    h("b", {}, index),
    h("span", {}, titled(name), h("small", {}, extras.join(" "))),
    !isEnd &&
      iconButton("↑", `Move piece ${index} up`, () => setLines(movedUp(lines, index)), index === 1),
    !isEnd && iconButton("×", `Remove piece ${index}`, () => setLines(lines.toSpliced(index, 1))),
  );
}

/** @param {string[]} lines */
function setLines(lines) {
  work.edit({ course: { ...work.state.course, course: lines }, step: null });
}

/** @param {File[]} files */
function open([file]) {
  work.act("file", async () =>
    work.edit({ ...(await job("race.open", await upload(file))), step: null }),
  );
}
