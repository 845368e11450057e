/** The solution: laid tile by tile, with joins that can be called right or wrong. */

import { h } from "../core/dom.js";
import { focusSoon } from "../core/focus.js";
import { Query } from "../core/query.js";
import { transient } from "../core/redraw.js";
import { call } from "../core/server.js";
import { sentence } from "../core/words.js";
import { button, downloads, row, stepper } from "../parts/controls.js";
import { help, linkButton, panel, workbench } from "../parts/layout.js";
import { errorNotice, jobStatus, notice } from "../parts/notices.js";
import { board, picture } from "../parts/picture.js";
import { causesOfNoLayout, doubtsAbout } from "./causes.js";
import { factChips, rulesPanel } from "./rules.js";
import { lackOfTiles, work } from "./work.js";

/**
 * @typedef {{first: [string, number], second: [string, number]}} Join
 * @typedef {{status: string, reason: string, words: string, right: Join[], svg?: string,
 *   text: string, layout: import("./work.js").Layout | null}} Solution
 */

/** @type {Query<Solution>} */
const solution = new Query("job", "dragon.solve");
/** @type {Query<{svg: string, tile: string | null}>} */
const laying = new Query("call", "dragon.step");
/** A join is picked in one solution, and means nothing in the next. */
const chosen = transient({
  join: /** @type {Join | null} */ (null),
  solution: /** @type {Solution | null} */ (null),
});

/** @type {Record<number, string>} */
export const TURNS = {
  0: "as typed",
  90: "a quarter turn clockwise",
  180: "upside down",
  270: "a quarter turn counterclockwise",
};

export function solveScreen() {
  const { draft, step } = work.state;
  const lack = lackOfTiles();
  if (lack || !draft) return lack;
  const found = solution.ask({ draft }).current;
  const laid = found?.layout?.placements ?? [];
  const at = Math.min(step ?? laid.length, laid.length);
  laying.ask(step !== null && at > 0 ? { draft, laid, first: at } : null);
  const svg = solution.progress?.svg ?? laying.value?.svg ?? solution.value?.svg;
  const hasNone = found?.status === "impossible";
  const problem = solution.error?.isInput ? solution.error : null;
  const hasBoard = !hasNone && !solution.error;
  const join = found && found === chosen.solution ? chosen.join : null;
  // The picture on show has a layer of unseen shapes for clicks, which a file should not have.
  const plainPicture = async () => (await call("dragon.lay", { draft, laid })).svg;
  return workbench({
    lead: panel(
      "Solution",
      jobStatus(solution, "Solving", found && verdict(found)),
      laid.length > 0 && layingControls(laid, at),
    ),
    stage: [
      hasBoard && board(svg && picture(svg, joinTargets(join)), !found && !solution.progress?.svg),
      hasNone && causesOfNoLayout(draft),
      problem &&
        panel(
          "Nothing to solve yet",
          help("Mend the tiles, or their size and rules."),
          row(linkButton("Proofread the tiles", "dragon/tiles")),
        ),
    ],
    rest: [
      (hasBoard || factChips(draft)) &&
        panel(
          hasBoard ? "Does it match your tiles?" : "What you have said",
          hasBoard && (join ? judging(join) : help(JUDGING_HELP)),
          errorNotice(work.errorAt("join")),
          factChips(draft),
          found?.status === "solved" && doubtsAbout(draft, laid),
        ),
      panel(
        "Keep it",
        downloads([
          ["Tile set", "my.tiles", found?.text],
          ["Layout", "layout.json", found?.layout],
          ["Picture", "layout.svg", found?.layout && plainPicture],
        ]),
      ),
      rulesPanel(draft, problem),
    ],
  });
}

const JUDGING_HELP =
  "Click where two tiles meet to call that join right or wrong. It solves again.";

/** @param {Solution} found */
function verdict({ status, reason, words, layout }) {
  if (status === "solved") return notice("good", "Solved.", `${words}, checked by the referee.`);
  if (status === "impossible") return notice("bad", "Impossible.", sentence(reason));
  const best = layout ? " This is the fullest legal layout that was found." : "";
  return notice("warn", "Not solved yet.", sentence(reason), best);
}

/** @param {import("./work.js").Placement[]} laid @param {number} at */
function layingControls(laid, at) {
  if (work.state.step === null) {
    return row(button("Lay it tile by tile", () => work.look({ step: 1 }), { class: "primary" }));
  }
  const { tile, x, y, rotation } = laid[at - 1];
  const keep = () =>
    work.act("join", async () => {
      work.edit(await call("dragon.keep", { draft: work.state.draft, laid: laid.slice(0, at) }));
    });
  return h(
    "div.stack",
    {},
    stepper("tile", at, 1, laid.length, (step) => work.look({ step })),
    nextTile(laying.value?.tile, `Lay ${tile} at column ${x}, row ${y}, ${TURNS[rotation]}.`),
    row(
      button("Keep these in place", keep, { title: "Solving again will not move them" }),
      button("Show it all", () => work.look({ step: null })),
    ),
  );
}

/** @param {string | null | undefined} svg @param {string} words */
export function nextTile(svg, words) {
  return h("div.next-tile", {}, svg && picture(svg), h("p", { role: "status" }, words));
}

/** @param {Join | null} join @returns {import("../parts/picture.js").Targets} */
function joinTargets(join) {
  /** @param {DOMStringMap} data @returns {Join} */
  const joinOf = (data) => ({
    first: [data.tile ?? "", Number(data.edge) - 1],
    second: [data.meetsTile ?? "", Number(data.meetsEdge) - 1],
  });
  const picked = bothWays(join ? [join] : []);
  const right = bothWays(solution.value?.right ?? []);
  return {
    selector: "[data-join]",
    name: (data) => `Join of ${inWords(joinOf(data))}`,
    pick: (data) => {
      Object.assign(chosen, { join: joinOf(data), solution: solution.current });
      if (solution.current) focusSoon("button.yes");
    },
    mark: (data) => {
      const words = inWords(joinOf(data));
      if (picked.has(words)) return "chosen";
      return right.has(words) ? "right" : "";
    },
  };
}

/** @param {Join} join */
function judging(join) {
  /** @param {boolean | null} isRight */
  const say = (isRight) => () => {
    chosen.join = null;
    focusSoon(".board [tabindex='0']", { preventScroll: true });
    work.act("join", async () => {
      work.edit(await call("dragon.judge", { draft: work.state.draft, join, isRight }));
    });
  };
  return h(
    "div.stack",
    {},
    h("p", {}, `The join of ${inWords(join)} is:`),
    row(
      button("Right", say(true), { class: "yes" }),
      button("Wrong", say(false), { class: "no" }),
      button("Not sure", say(null)),
    ),
  );
}

/** @param {Join} join */
function inWords({ first, second }) {
  return [first, second].map(([tile, edge]) => `${tile} edge ${edge + 1}`).join(" and ");
}

/** Each join in words, from either side. @param {Join[]} joins */
function bothWays(joins) {
  const turned = joins.map(({ first, second }) => ({ first: second, second: first }));
  return new Set([...joins, ...turned].map(inWords));
}
