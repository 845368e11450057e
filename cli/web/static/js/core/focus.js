/** Where the keyboard goes on from, when a redraw takes away or brings the control in use. */

/** @type {{selector: string, preventScroll: boolean} | null} */
let wanted = null;

/**
 * Focus a control at the first redraw that has it ready, unless the user goes elsewhere first.
 * @param {string} selector
 */
export function focusSoon(selector, { preventScroll = false } = {}) {
  wanted = { selector, preventScroll };
}

/** @param {HTMLElement} page @param {boolean} hadFocus before the redraw */
export function placeFocus(page, hadFocus) {
  /** @type {HTMLElement | null} */
  const control = wanted && page.querySelector(`:is(${wanted.selector}):not([inert] *)`);
  if (wanted && control) {
    control.focus({ preventScroll: wanted.preventScroll });
    wanted = null;
  } else if (hadFocus && !document.activeElement?.matches("#page :not([inert] *)")) {
    /** @type {HTMLElement | null} */
    const first = page.querySelector(".lead") ?? page.querySelector("h1");
    first?.setAttribute("tabindex", "-1");
    first?.focus({ preventScroll: true });
  }
}

function forget() {
  wanted = null;
}

for (const event of ["pointerdown", "keydown", "hashchange"]) {
  addEventListener(event, forget, { capture: true });
}
