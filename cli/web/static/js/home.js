/** The first screen. */

import { h } from "./core/dom.js";
import { GAMES } from "./games.js";
import { row } from "./parts/controls.js";
import { linkButton } from "./parts/layout.js";

export function homeScreen() {
  return [
    h(
      "div.hero",
      {},
      h("h1", { tabindex: -1 }, "Which box is on your table?"),
      h(
        "p",
        {},
        "Pick your game. What you enter is saved as you go, and every edit can be undone.",
      ),
    ),
    h("div.cards", {}, GAMES.map(gameCard)),
  ];
}

/** @param {import("./games.js").Game} game */
function gameCard(game) {
  const offers = game.screens.map(
    ({ pitch, route }, index) => pitch && linkButton(pitch, route, index ? "" : "primary"),
  );
  return h(
    "section.panel.game",
    { "data-game": game.id },
    h("img", { src: `static/images/${game.id}.svg`, alt: "" }),
    h("p.eyebrow", {}, game.box),
    h("h2", {}, game.name),
    h("p", {}, game.blurb),
    row(offers),
  );
}
