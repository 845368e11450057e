/** A game that is followed at the table: its saved text, and what is picked but not yet entered. */

import { Query } from "../core/query.js";
import { transient } from "../core/redraw.js";
import { call } from "../core/server.js";
import { Work } from "../core/work.js";

/**
 * @typedef {{text: string, entry: string | object, ends: string | null, uses: string[],
 *   isBlock: boolean}} Choice
 * @typedef {{kind: string, text: string, example: string, count: number, choices: Choice[]}} Question
 * @typedef {{events: string[], ending: string, entries: number, question: Question | null,
 *   hand: {name: string, text: string}[], position: string | null, svg: string}} Scene
 * @typedef {{entry: object, text: string, outlook: string, why: string, safer: boolean}} Suggestion
 */

export class Table {
  /** @type {Query<Scene>} */
  scene = new Query("call", "follow.show");
  /** @type {Query<{suggestions: Suggestion[], svg: string}>} */
  advice = new Query("job", "follow.advise");
  #picks = { about: "", picks: noPicks() };

  /** @param {"snapshots" | "snow-tails"} game @param {"hand" | "race"} noun */
  constructor(game, noun) {
    this.game = game;
    this.noun = noun;
    this.work = new Work(noun, {
      text: "",
      players: ["You"],
      seat: 0,
      options: /** @type {Record<string, number | boolean | null>} */ ({}),
      deck: /** @type {string[] | null} */ (null),
      /** What is picked so far: the cards of a hand or a draw, or the saplings that fell. */
      tray: /** @type {string[]} */ ([]),
    });
  }

  /** What narrows down the open question's choices. Each question begins with none. */
  get picks() {
    const about = this.work.state.text;
    if (this.#picks.about !== about) this.#picks = { about, picks: noPicks() };
    return this.#picks.picks;
  }

  /** @param {string | object | null} entry null takes the last one back @param {() => void} [clear] */
  enter(entry, clear) {
    this.answer(async () => {
      await this.#send(entry);
      clear?.();
    });
  }

  /** @param {() => Promise<unknown>} action */
  answer(action) {
    // A second click on the same button must not answer the next question.
    if (!this.work.actionsWaiting && this.scene.current) this.work.act("entry", action);
  }

  /** @param {string | object | null} entry */
  async #send(entry) {
    const { text } = await call("follow.enter", { text: this.work.state.text, entry });
    this.work.edit({ text, tray: [] });
  }

  /** Add cards to those of a hand or a draw. The last of them enters them all. @param {string[]} names */
  async takeCards(names) {
    const tray = [...this.work.state.tray, ...names];
    if (tray.length < (this.scene.value?.question?.count ?? 0)) this.work.edit({ tray });
    else await this.#send(tray.join("; "));
  }

  /** The choices that use all that is picked; exactly that, if there are any such. @param {Question} question */
  offered({ choices }) {
    const { uses } = this.picks;
    const fitting = choices.filter((choice) => uses.every((use) => choice.uses.includes(use)));
    const exact = fitting.filter((choice) => choice.uses.length === uses.length);
    return uses.length && exact.length ? exact : fitting;
  }
}

function noPicks() {
  return transient({ uses: /** @type {string[]} */ ([]), space: "", search: "" });
}
