/** Small helpers for sentences and lists. */

/** @param {number} amount @param {string} noun */
export function counted(amount, noun) {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** One of the library's causes as a sentence. It may begin with a file's name, which stays. @param {string} text */
export function sentence(text) {
  if (!text) return "";
  const begun = /^\S*[._]\w/.test(text) ? text : capitalized(text);
  return /[.?!]$/.test(text) ? begun : `${begun}.`;
}

/** @template T @param {T[]} list @param {T} item */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}

/** @template T @param {T[]} list @param {number} index an item that trades places with the one before */
export function movedUp(list, index) {
  return list.toSpliced(index - 1, 2, list[index], list[index - 1]);
}
