// The page is described afresh after every change. Only what differs is touched, so the focus,
// the caret and the scroll position stay. Text goes in as text, and is never read as HTML.

/** @typedef {{tag: string, props: Record<string, any>, children: Described[]}} Tag */
/** @typedef {Tag | string} Described */

/** @type {WeakMap<Node, Tag>} */
const descriptions = new WeakMap();

/**
 * Describes an element. A `key` among the props tells it from its siblings.
 * @param {string} selector A tag and its classes, such as "p.soft".
 * @param {Record<string, any>} props
 * @param {any[]} children Those that are false, null or undefined are left out.
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ");
  const present = children.flat(Infinity).filter((child) => child || child === 0);
  return {
    tag,
    props: { ...props, class: className || null },
    children: present.map((child) => (typeof child === "object" ? child : String(child))),
  };
}

/**
 * @param {HTMLElement} root
 * @param {any[]} children
 */
export function draw(root, children) {
  const around = [];
  for (let at = document.activeElement; at && at !== root; at = at.parentElement) around.push(at);
  patchChildren(root, h("main", {}, children).children);
  // If the focused element has gone, the keyboard goes on from the nearest one around it.
  const nearest = around.find((element) => root.contains(element));
  if (nearest instanceof HTMLElement && document.activeElement === document.body) {
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }
}

/** @param {Described | undefined} described */
function identityOf(described) {
  if (typeof described !== "object") return "text";
  return `${described.tag} ${described.props.key ?? described.props.id ?? ""}`;
}

/**
 * @param {Element} parent
 * @param {Described[]} children
 */
function patchChildren(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const node of parent.childNodes) {
    const isOurs = node instanceof Text || descriptions.has(node);
    const identity = isOurs ? identityOf(descriptions.get(node)) : "foreign";
    if (!unused.has(identity)) unused.set(identity, []);
    unused.get(identity)?.push(node);
  }
  const nodes = children.map((child) => patched(unused.get(identityOf(child))?.shift(), child));
  for (const node of [...unused.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {ChildNode | undefined} node
 * @param {Described} described
 * @returns {ChildNode}
 */
function patched(node, described) {
  if (typeof described === "string") {
    const text = node ?? new Text();
    if (text.nodeValue !== described) text.nodeValue = described;
    return text;
  }
  const element = node instanceof Element ? node : document.createElement(described.tag);
  const before = descriptions.get(element)?.props ?? {};
  descriptions.set(element, described);
  // A menu's value can be set only once it has its options.
  patchChildren(element, described.children);
  for (const name of new Set([...Object.keys(before), ...Object.keys(described.props)])) {
    setProp(element, name, described.props[name], before[name]);
  }
  return element;
}

/**
 * @param {any} element
 * @param {string} name
 * @param {any} value
 * @param {any} before
 */
function setProp(element, name, value, before) {
  if (name.startsWith("on")) {
    element[name] = value ?? null;
  } else if (name === "checked" || (name === "value" && element.tagName !== "OPTION")) {
    if (element[name] !== value) element[name] = value;
  } else if (name !== "key" && value !== before) {
    const isAbsent = value === undefined || value === null;
    const isOff = value === false && !name.startsWith("aria-");
    if (isAbsent || isOff) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}
