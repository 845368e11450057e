/** One next tile, or the tiles to lift, for the table as it lies. */

import { h } from "../core/dom.js";
import { upload } from "../core/files.js";
import { Query } from "../core/query.js";
import { transient } from "../core/redraw.js";
import { job } from "../core/server.js";
import { counted, sentence } from "../core/words.js";
import {
  button,
  chip,
  downloads,
  fileButton,
  numberField,
  row,
  selectField,
} from "../parts/controls.js";
import { help, linkButton, panel, workbench } from "../parts/layout.js";
import { errorNotice, jobStatus, noteList, notice } from "../parts/notices.js";
import { board, picture } from "../parts/picture.js";
import { nextTile, TURNS } from "./solve.js";
import { lackOfTiles, work } from "./work.js";

/**
 * @typedef {{status: string, reason: string, bound: number | null, words?: string, svg?: string,
 *   tile?: string | null, remove?: string[], after?: import("./work.js").Placement[]}} Hint
 */

/** @type {Query<Hint>} */
const hint = new Query("job", "dragon.hint");
/** @type {Query<{svg: string, layout: object, faults: string[], free: [number, number]}>} */
const table = new Query("call", "dragon.lay");
/** @type {Query<{tile: string}>} */
const preview = new Query("call", "dragon.step");
/** A column or row that is not typed is that of the first free cell. */
const form = transient({
  tile: "",
  x: /** @type {number | null} */ (null),
  y: /** @type {number | null} */ (null),
  rotation: 0,
});
/** A hint is a spoiler, so it is given only for the table for which it was asked. */
const asked = transient({ about: "" });

export function hintScreen() {
  const { draft, laid } = work.state;
  const lack = lackOfTiles();
  if (lack || !draft) return lack;
  const about = JSON.stringify([draft, laid]);
  const isAsked = asked.about === about;
  const found = hint.ask(isAsked ? { draft, laid } : null).current;
  const svg = hint.progress?.svg ?? found?.svg ?? table.ask({ draft, laid }).value?.svg;
  const ask = button("Give me a hint", () => Object.assign(asked, { about }), { class: "primary" });
  return workbench({
    lead: panel(
      "A hint",
      isAsked
        ? jobStatus(hint, "Thinking", found && advice(found))
        : [help("It shows one next tile, or which to lift, and nothing more."), row(ask)],
    ),
    stage: board(svg && picture(svg)),
    rest: tablePanel(draft, laid),
  });
}

/** @param {Hint} found */
function advice({ status, reason, bound, words, tile, remove = [], after }) {
  if (!words || !after) {
    const why = status === "impossible" && row(linkButton("Look for the cause", "dragon/solve"));
    return [notice(why ? "bad" : "warn", "No hint.", sentence(reason)), why];
  }
  const done = row(
    button("I have done that", () => work.edit({ laid: after }), { class: "primary" }),
  );
  if (tile) return [nextTile(tile, words), done];
  if (!remove.length) return notice("good", words);
  const proof = remove.length === bound ? "Lifting fewer is not enough." : "Fewer may do.";
  return [notice("warn", words, `The rest then lead to a solution. ${proof}`), done];
}

/** @param {import("./work.js").Draft} draft @param {import("./work.js").Placement[]} laid */
function tablePanel(draft, laid) {
  const loose = draft.tiles
    .map(({ name }) => name)
    .filter((n) => !laid.some((at) => at.tile === n));
  const tile = loose.includes(form.tile) ? form.tile : loose[0];
  const [x, y] = table.ask({ draft, laid }).value?.free ?? [0, 0];
  const next = { tile, x: form.x ?? x, y: form.y ?? y, rotation: form.rotation };
  const alone = tile ? { draft, laid: [{ ...next, x: 0, y: 0 }], first: 1 } : null;
  const turned = preview.ask(alone).value?.tile;
  const lay = () => {
    work.edit({ laid: [...work.state.laid, next] });
    Object.assign(form, { x: null, y: null, rotation: 0 });
  };
  /** @param {string} label @param {"x" | "y"} axis */
  const cell = (label, axis) =>
    numberField(label, next[axis], (to) => Object.assign(form, { [axis]: to }), { min: 0 });
  /** @param {File[]} files */
  const open = ([file]) =>
    work.act("layout", async () => {
      const { placements } = await job("dragon.open", { draft, file: await upload(file) });
      work.edit({ laid: placements });
    });
  return panel(
    `${counted(laid.length, "tile")} on your table`,
    help("If you have begun, say where each tile's top left cell lies."),
    loose.length > 0 && [
      row(
        selectField(
          "Tile",
          tile,
          loose.map((name) => [name]),
          (to) => Object.assign(form, { tile: to }),
        ),
        cell("Column", "x"),
        cell("Row", "y"),
      ),
      row(
        selectField("Turned", String(form.rotation), Object.entries(TURNS), (to) =>
          Object.assign(form, { rotation: Number(to) }),
        ),
        button("Lay it", lay),
      ),
      h("div.loose-tile", {}, turned && !preview.error && picture(turned)),
    ],
    errorNotice(table.error ?? work.errorAt("layout")),
    noteList(table.current?.faults ?? [], "warn"),
    row(
      laid.map((at, index) => chip(at.tile, () => work.edit({ laid: laid.toSpliced(index, 1) }))),
    ),
    row(
      fileButton("Open a layout", open),
      button("Lift them all", () => work.edit({ laid: [] }), { disabled: !laid.length }),
    ),
    downloads([["Layout", "so-far.json", table.current?.layout]]),
  );
}
