/** A small virtual DOM. Strings only ever become text nodes, so users' text stays text. */

/**
 * Attributes, and: `onEVENT` handlers; `value` and `checked`; `key`, whose change makes a new
 * element; and `manage`, which fills the element itself after each update.
 * @typedef {{[handler: `on${string}`]: ((event: any) => unknown) | undefined} & Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: (VNode | string)[]}} VNode
 * @typedef {VNode | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "g", "image", "polygon", "polyline", "circle", "text"]);

/** @type {WeakMap<Node, VNode>} */
const described = new WeakMap();

/**
 * Describe an element, such as `h("p.note", {}, "Hello")`.
 * @param {string} selector a tag with any classes
 * @param {Props} props
 * @param {Children} children
 * @returns {VNode}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children: flatten(children) };
}

/**
 * Make an element's children match their description, keeping the nodes that still fit.
 * @param {Element} parent
 * @param {(VNode | string)[]} children
 */
export function render(parent, children) {
  children.forEach((child, index) => {
    let node = parent.childNodes[index];
    if (!node || !fits(node, child)) {
      const made = create(child);
      if (node) parent.replaceChild(made, node);
      else parent.append(made);
      node = made;
    }
    if (typeof child !== "string") update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * An absent child stays as empty text, so that its siblings keep their places.
 * @param {Children} children
 * @returns {(VNode | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    return typeof child === "number" ? String(child) : child || "";
  });
}

/** @param {Node} node @param {VNode | string} child */
function fits(node, child) {
  if (typeof child === "string") return node.nodeType === Node.TEXT_NODE;
  const old = described.get(node);
  const isAlike = old?.tag === child.tag && old.props.key === child.props.key;
  return isAlike && !old.props.manage === !child.props.manage;
}

/** @param {VNode | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  const { tag } = child;
  return SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {Element} element @param {VNode} wanted */
function update(element, wanted) {
  const old = described.get(element)?.props ?? {};
  const { props } = wanted;
  described.set(element, wanted);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (["key", "manage", "value", "checked"].includes(name) || value === old[name]) continue;
    if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (name.startsWith("aria-") && value === false) element.setAttribute(name, "false");
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  if (props.manage) props.manage(element);
  else render(element, wanted.children);
  if ("checked" in props) Reflect.set(element, "checked", props.checked);
  // What is being typed is left alone until the value behind it changes.
  if (props.value !== old.value || (wanted.tag === "select" && "value" in props)) {
    Reflect.set(element, "value", props.value ?? "");
  }
}
