/** Buttons and fields. */

import { h } from "../core/dom.js";
import { download } from "../core/files.js";

/** @typedef {import("../core/dom.js").Child} Child @typedef {import("../core/dom.js").Props} Props */

/** A larger number would reach the server as a float. */
const LARGEST_NUMBER = 1e9;

/** @type {WeakMap<Element, string>} What the text in each line to send is about. */
const topics = new WeakMap();

/** @param {Child} label @param {() => unknown} onclick @param {Props} props */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** A button that shows only a sign. @param {string} sign @param {string} name @param {() => unknown} onclick */
export function iconButton(sign, name, onclick, disabled = false) {
  return button(sign, onclick, { class: "icon", "aria-label": name, title: name, disabled });
}

/** @param {Child} label @param {(files: File[]) => unknown} onFiles @param {Props} props */
export function fileButton(label, onFiles, { class: kind, ...props } = {}) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const files = [...(target.files ?? [])];
    target.value = "";
    if (files.length) onFiles(files);
  };
  const input = h("input.unseen", { type: "file", onchange, ...props });
  return h("label.button", { class: kind }, label, input);
}

/** @param {[label: string, name: string, content: string | object | null | undefined][]} files */
export function downloads(files) {
  const buttons = files.map(([label, name, content]) =>
    button(label, () => content && download(name, content), {
      class: "download",
      "aria-label": `Download ${label.toLowerCase()}`,
      disabled: !content,
    }),
  );
  return row(buttons);
}

/** @param {string} label @param {string} value @param {(value: string) => unknown} onChange @param {Props} props */
export function textField(label, value, onChange, props = {}) {
  const input = h("input", {
    type: "text",
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    onchange: (event) => onChange(event.target.value.trim()),
    ...props,
  });
  return h("label.field", {}, h("span", {}, label), input);
}

/** @param {string} label @param {number | null} value @param {(value: number | null) => unknown} onChange @param {Props} props */
export function numberField(label, value, onChange, props = {}) {
  /** @param {string} text */
  const onText = (text) => {
    const number = Math.max(-LARGEST_NUMBER, Math.min(Math.round(Number(text)), LARGEST_NUMBER));
    onChange(text === "" ? null : number);
  };
  return textField(label, String(value ?? ""), onText, { type: "number", min: 1, ...props });
}

/** @param {string} label @param {string} value @param {string[][]} options each a value and its text @param {(value: string) => unknown} onChange @param {Props} props */
export function selectField(label, value, options, onChange, props = {}) {
  const select = h(
    "select",
    { value, "aria-label": label, onchange: (event) => onChange(event.target.value), ...props },
    options.map(([each, text]) => h("option", { value: each }, text ?? each)),
  );
  return h("label.field", {}, h("span", {}, label), select);
}

/**
 * A list whose choice does something. A key opens it, and does not take the next option unseen.
 * @type {typeof selectField}
 */
export function menuField(label, value, options, onChange, props = {}) {
  /** @param {KeyboardEvent & {target: HTMLSelectElement}} event */
  const onkeydown = (event) => {
    const isChoosing = /^(Arrow\w+|Page\w+|Home|End|\S)$/.test(event.key);
    if (!isChoosing || event.ctrlKey || event.metaKey || !event.target.showPicker) return;
    event.preventDefault();
    event.target.showPicker();
  };
  return selectField(label, value, options, onChange, { onkeydown, ...props });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function checkbox(label, checked, onChange) {
  const input = h("input", {
    type: "checkbox",
    checked,
    onchange: (event) => onChange(event.target.checked),
  });
  return h("label.check", {}, input, label);
}

/**
 * A line to type and send. It is emptied by `clear`, so that a refused text can be mended.
 * @param {string} label
 * @param {string} verb
 * @param {(text: string, clear: () => void) => unknown} onEnter
 * @param {{placeholder?: string, suggestions?: string[], topic?: string}} options another `topic` empties it too
 */
export function entryForm(
  label,
  verb,
  onEnter,
  { placeholder, suggestions = [], topic = "" } = {},
) {
  const list = `list-${label.replace(/\W/g, "-")}`;
  /** @param {Event & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (event.target.elements[0]);
    const text = input.value;
    const clear = () => {
      if (input.value === text) input.value = "";
    };
    if (text.trim()) onEnter(text.trim(), clear);
  };
  /** @param {HTMLInputElement} input */
  const manage = (input) => {
    if ((topics.get(input) ?? topic) !== topic) input.value = "";
    topics.set(input, topic);
  };
  return h(
    "form.entry",
    { onsubmit, key: label },
    textField(label, "", () => {}, { placeholder, list: suggestions.length > 0 && list, manage }),
    h("button", { type: "submit" }, verb),
    h(
      "datalist",
      { id: list },
      suggestions.map((value) => h("option", { value })),
    ),
  );
}

/** One of a few. @template {string} T @param {string} label @param {T} value @param {[T, string][]} options @param {(value: T) => unknown} onChange */
export function segmented(label, value, options, onChange) {
  return h(
    "div.segmented",
    { role: "group", "aria-label": label },
    options.map(([each, text]) =>
      button(text, () => onChange(each), { "aria-pressed": each === value }),
    ),
  );
}

/** @param {string} text @param {() => unknown} onRemove */
export function chip(text, onRemove) {
  return h("span.chip", {}, text, iconButton("×", `Remove ${text}`, onRemove));
}

/** @param {string} noun @param {number} at @param {number} least @param {number} most @param {(at: number) => unknown} go */
export function stepper(noun, at, least, most, go) {
  /** @param {number} to */
  const within = (to) => go(Math.min(most, Math.max(least, to)));
  return h(
    "div.stepper",
    {},
    iconButton("⇤", `First ${noun}`, () => go(least)),
    iconButton("←", `Previous ${noun}`, () => within(at - 1)),
    h("input", {
      type: "range",
      min: least,
      max: most,
      value: String(at),
      "aria-label": noun,
      oninput: (event) => go(Number(event.target.value)),
    }),
    iconButton("→", `Next ${noun}`, () => within(at + 1)),
    h("output", {}, `${at} / ${most}`),
  );
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div.row", {}, ...children);
}
