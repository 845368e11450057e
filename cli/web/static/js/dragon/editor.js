/** The sheet of tiles, on which edges are set and likely typos are marked. */

import { h } from "../core/dom.js";
import { focusSoon } from "../core/focus.js";
import { counted } from "../core/words.js";
import { button, downloads, row } from "../parts/controls.js";
import { help, linkButton, panel, workbench } from "../parts/layout.js";
import { errorNotice, noteList, notice } from "../parts/notices.js";
import { ARROWS, nearest, picture } from "../parts/picture.js";
import { change, here, marked, moveTo, moveToFirstEmpty, press } from "./cursor.js";
import { edgePanel, keysPanel, tilePanel } from "./palette.js";
import { rulesPanel } from "./rules.js";
import { noTiles, setSetting, shown, work } from "./work.js";

/** @typedef {import("./work.js").Shown} Shown @typedef {import("./work.js").Draft} Draft */

let isArriving = true;
addEventListener("hashchange", () => {
  isArriving = true;
});

export function editorScreen() {
  const { draft } = work.state;
  if (!draft) return noTiles();
  // Typing goes on where it left off, with no click first.
  if (isArriving && moveToFirstEmpty()) focusSoon(".sheet", { preventScroll: true });
  isArriving = false;
  const set = shown.ask(draft).value;
  const add = () => {
    change("add", here());
    moveTo({ tile: draft.tiles.length, edge: 0 });
  };
  return workbench({
    lead: summaryPanel(draft, set),
    stage: [set && sheet(draft, set), row(button("Add a tile", add))],
    rest: [edgePanel(draft), tilePanel(draft, set), keysPanel(), rulesPanel(draft, set?.problem)],
  });
}

/** @param {Draft} draft @param {Shown | null} set */
function summaryPanel(draft, set) {
  const size = set?.size && !set.untyped ? ` on ${set.size.join(" × ")}` : "";
  const warnings = set?.remarks.filter((remark) => remark.is_warning) ?? [];
  return panel(
    counted(draft.tiles.length, "tile") + size,
    errorNotice(shown.error ?? set?.problem, setSetting),
    noteList(work.notes),
    warnings.length > 0 && notice("warn", "Likely typos", warnings.map(warning)),
    set?.untyped
      ? help(`${counted(set.untyped, "edge")} to go. Pick or type the color of the marked one.`)
      : row(
          linkButton("Solve", "dragon/solve", "primary"),
          linkButton("Just a hint", "dragon/hint"),
        ),
    downloads([["Tile set", "my.tiles", shown.current?.text]]),
  );
}

/** @param {import("./work.js").Remark} remark */
function warning({ text, tile: name, connection, settings }) {
  const tile = work.state.draft?.tiles.findIndex((each) => each.name === name) ?? -1;
  const show = () => {
    moveTo({ tile, edge: connection ?? 0 });
    document.querySelector(`.tile:nth-child(${tile + 1})`)?.scrollIntoView({ block: "center" });
  };
  return h(
    "p",
    {},
    `${text} `,
    tile >= 0 && button("Show", show, { class: "link" }),
    settings.map(([key, value]) =>
      button(`Use ${key}: ${value}`, () => setSetting(key, value), { class: "link" }),
    ),
  );
}

/** @param {Draft} draft @param {Shown} set */
function sheet(draft, set) {
  const props = {
    class: draft.tiles[0].edges.length === 6 ? "dominoes" : "squares",
    tabindex: 0,
    role: "application",
    "aria-label": "Tiles. Type a color for each edge; the arrow keys move.",
    onkeydown,
  };
  return h(
    "div.sheet",
    props,
    set.tiles.map((tile, index) => tileCard(tile, index, set)),
  );
}

/** @param {Shown["tiles"][number]} tile @param {number} index @param {Shown} set */
function tileCard(tile, index, set) {
  const typos = set.remarks.filter((remark) => remark.is_warning && remark.tile === tile.name);
  /** @param {DOMStringMap} data */
  const mark = (data) => {
    const edge = Number(data.edge) - 1;
    if (here().tile === index && here().edge === edge) return "chosen";
    if (typos.some((remark) => remark.connection === edge)) return "doubted";
    return marked().tile === index && marked().edge === edge ? "recent" : "";
  };
  const drawing = picture(tile.svg, {
    selector: "[data-edge]",
    name: (data) => `Tile ${tile.name}, edge ${data.edge}`,
    pick: (data) => moveTo({ tile: index, edge: Number(data.edge) - 1 }),
    mark,
    isMouseOnly: true,
  });
  const title = typos.map((remark) => remark.text).join(" ");
  return h(
    "div.tile",
    { class: here().tile === index && "current" },
    drawing,
    marked().tile === index && edgeNumbers(),
    tile.segments && h("small", {}, tile.segments),
    title && h("span.badge", { title }, "Typo?"),
  );
}

/** The buttons that join edges name them by number. */
function edgeNumbers() {
  const numbers = work.state.draft?.tiles[0].edges.map((_, edge) => h("b", {}, edge + 1));
  return h("div.numbers", { "aria-hidden": "true" }, numbers);
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function onkeydown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const cards = [...event.currentTarget.children];
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const to = cards[here().tile] && nearest(cards[here().tile], cards, ARROWS[event.key]);
    if (to) moveTo({ tile: cards.indexOf(to), edge: here().edge });
  } else if (!press(event.key)) return;
  event.preventDefault();
  cards[here().tile]?.scrollIntoView({ block: "nearest" });
}
