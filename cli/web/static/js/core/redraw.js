/** The page is a function of its state: whoever changes some state asks for a redraw. */

let draw = () => {};
let isAsked = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

export function redraw() {
  if (isAsked) return;
  isAsked = true;
  queueMicrotask(() => {
    isAsked = false;
    draw();
  });
}

/**
 * State that is not worth saving, such as a selection. Setting a field redraws the page.
 * @template {object} T
 * @param {T} initial
 * @returns {T}
 */
export function transient(initial) {
  return new Proxy(initial, {
    set(target, name, value) {
      redraw();
      return Reflect.set(target, name, value);
    },
  });
}
