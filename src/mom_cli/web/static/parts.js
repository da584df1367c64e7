// The controls that both halves of the page use.

import { h } from "./dom.js";
import { focusAfterRedraw, redraw, state } from "./state.js";
import { recall, remember } from "./storage.js";

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, any>} [props]
 */
export function button(label, onclick, props = {}) {
  return h(
    "button",
    { type: "button", key: label, onclick: () => void onclick(), ...props },
    label,
  );
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * What has been typed in a field and not yet sent. It outlasts a reload and a stopped server.
 * @param {string} id
 * @returns {string | null}
 */
export function typed(id) {
  return recall(`typed.${id}`);
}

/** @param {string} id */
export function forgetTyped(id) {
  remember(`typed.${id}`, null);
  redraw();
}

/**
 * @param {string} tag
 * @param {string} id
 * @param {Record<string, any>} props Its `value` shows until something is typed.
 */
export function field(tag, id, { value = "", oninput = () => {}, ...props }) {
  return h(tag, {
    ...props,
    id,
    value: typed(id) ?? value,
    oninput: (/** @type {any} */ event) => {
      remember(`typed.${id}`, event.target.value);
      oninput();
    },
  });
}

/**
 * A form of one line. What was typed stays unless `send` says that it worked.
 * @param {string} id
 * @param {{label: string, action: string, value?: string, list?: string}} wording
 * @param {(text: string) => unknown} send
 */
export function lineForm(id, { label, action, value = "", list }, send) {
  async function onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    const text = (typed(id) ?? value).trim();
    if (!text || !(await send(text))) return;
    if (state.openForm === id) state.openForm = null;
    forgetTyped(id);
  }
  const input = field("input", id, { "aria-label": label, placeholder: label, value, list });
  return h("form.row", { key: id, onsubmit }, input, h("button", {}, action));
}

/** @param {string} id */
export function openForm(id) {
  state.openForm = id;
  focusAfterRedraw(id);
}

/**
 * @param {string} label
 * @param {string} href
 * @param {boolean} isCurrent
 */
export function tab(label, href, isCurrent) {
  return h("a.tab", { href, "aria-current": isCurrent ? "page" : null }, label);
}
