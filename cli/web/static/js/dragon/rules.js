/** A set's settings: its size and rules, and what is known of its joins. */

import { counted } from "../core/words.js";
import { checkbox, chip, row, selectField, textField } from "../parts/controls.js";
import { folded } from "../parts/layout.js";
import { errorNotice } from "../parts/notices.js";
import { editSettings, setSetting, setting } from "./work.js";

/** @type {Record<string, string>} */
const FACTS = { join: "Right", forbid: "Wrong", rim: "On the rim" };
const MATCHES = [
  ["", "As the labels suggest"],
  ["same", "Equal labels; a knob and a socket"],
  ["case", "A meets a"],
  ["halves", "1a meets 1b"],
  ["negated", "3 meets -3"],
];

/** @param {import("./work.js").Draft} draft @param {Parameters<typeof errorNotice>[0]} problem */
export function rulesPanel(draft, problem) {
  /** @param {string} label @param {string} key @param {string} placeholder */
  const text = (label, key, placeholder) =>
    textField(label, setting(key), (value) => setSetting(key, value), { placeholder });
  /** @param {string} label @param {string} key @param {string} value */
  const option = (label, key, value) =>
    checkbox(label, setting(key) === value, (isOn) => setSetting(key, isOn ? value : ""));
  return folded(
    "Size and rules",
    row(text("Size", "size", "such as 9x8"), text("The rim shows", "border", "anything")),
    errorNotice(problem, setSetting),
    selectField("Which edges meet", setting("match"), MATCHES, (to) => setSetting("match", to)),
    option("Every dragon has a head and a tail", "whole-dragons", "yes"),
    option("Tiles may not turn", "rotate", "no"),
    option("Some tiles may be left over", "spare", "yes"),
    factChips(draft),
  );
}

/** @param {import("./work.js").Draft} draft */
export function factChips(draft) {
  const chips = draft.settings.flatMap(([key, value], index) => {
    const remove = () => editSettings((all) => all.toSpliced(index, 1));
    return key in FACTS ? [chip(`${FACTS[key]}: ${value}`, remove)] : [];
  });
  const given = draft.settings.filter(([key]) => key === "given").length;
  if (given)
    chips.push(chip(`${counted(given, "tile")} kept in place`, () => setSetting("given", "")));
  return chips.length > 0 && row(chips);
}
