/** The page's entry: it loads the saved work, and draws the screen that the address names. */

import { h, render } from "./core/dom.js";
import { placeFocus } from "./core/focus.js";
import { drawWith, redraw } from "./core/redraw.js";
import { connection, watchWarming } from "./core/server.js";
import { sentence } from "./core/words.js";
import { GAMES } from "./games.js";
import { homeScreen } from "./home.js";
import { button, row } from "./parts/controls.js";
import { notice } from "./parts/notices.js";

/** @typedef {import("./games.js").Game} Game @typedef {import("./games.js").Screen} Screen */

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const works = new Set(GAMES.flatMap((game) => game.screens.map((screen) => screen.work)));

function place() {
  const route = location.hash.slice(2);
  const game = GAMES.find((each) => each.screens.some((screen) => screen.route === route));
  return { game, screen: game?.screens.find((screen) => screen.route === route) };
}

function draw() {
  const { game, screen } = place();
  document.title = game && screen ? `${screen.name} · ${game.name} · Tabletop` : "Tabletop";
  document.body.dataset.game = game?.id ?? "";
  const hadFocus = page.contains(document.activeElement);
  const content = game && screen ? gameScreen(game, screen) : homeScreen();
  const isBusy = Boolean(screen?.work.actionsWaiting);
  const main = h("main", { key: screen?.route, "aria-busy": isBusy }, trouble(screen), content);
  render(page, [masthead(game), main]);
  placeFocus(page, hadFocus);
}

/** @param {Game | undefined} current */
function masthead(current) {
  const mark = h("img", { src: "static/images/mark.svg", alt: "" });
  const links = GAMES.map((game) =>
    h("a", { href: `#/${game.id}`, "aria-current": game === current ? "true" : null }, game.name),
  );
  return h(
    "header.masthead",
    {},
    h("a.brand", { href: "#/", "aria-label": "Tabletop" }, mark, h("span", {}, "Tabletop")),
    h("nav", { "aria-label": "Games" }, links),
    connection.warming && h("span.warming", {}, `Warming up the ${connection.warming}`),
  );
}

/** @param {Screen | undefined} screen */
function trouble(screen) {
  if (connection.isLost) {
    const advice = "Run “tabletop ui” again, and open its new address. Your work is saved.";
    return notice("bad", "The server has stopped or restarted.", advice);
  }
  const error = screen?.work.saveError;
  return error && notice("warn", "This is saved only in the browser.", sentence(error.message));
}

/** @param {Game} game @param {Screen} screen */
function gameScreen(game, screen) {
  const { work } = screen;
  const tabs = game.screens.map((each) =>
    h("a", { href: `#/${each.route}`, "aria-current": each === screen ? "page" : null }, each.name),
  );
  const bar = h(
    "div.titlebar",
    {},
    h("h1", { tabindex: -1 }, game.name),
    h("nav.tabs", { "aria-label": game.name }, tabs),
    row(
      button("Undo", () => work.undo(), { class: "undo", disabled: !work.past.length }),
      button("Redo", () => work.redo(), { class: "redo", disabled: !work.future.length }),
    ),
  );
  try {
    return [bar, screen.draw()];
  } catch (error) {
    reportError(error);
    const afresh = row(button("Start afresh", () => work.edit(work.blank)));
    return [bar, notice("bad", "This work cannot be shown.", String(error), afresh)];
  }
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.key.toLowerCase();
  const { target } = event;
  const isTyping = target instanceof HTMLInputElement && target.type === "text" && target.value;
  const work = place().screen?.work;
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping || !work) return;
  event.preventDefault();
  work.act("", async () => (key === "y" || event.shiftKey ? work.redo() : work.undo()));
}

function loadAll() {
  return Promise.all([...works].map((work) => work.load()));
}

await loadAll();
drawWith(draw);
redraw();
watchWarming();
addEventListener("keydown", undoByKey);
addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
});
// Another tab may have gone on with the same work.
addEventListener("focus", loadAll);
