// The guides that this browser holds. Opening one never replaces another.

import { keysStartingWith, recall, remember, rememberLarge } from "../storage.js";

/** @typedef {import("../state.js").Guide} Guide */

const MOST_STEPS_BACK = 50;
// A browser gives a page about five million characters in all.
const MOST_CHARACTERS_OF_HISTORY = 400_000;

/**
 * @param {string} id
 * @returns {Guide | null}
 */
export function storedGuide(id) {
  return recall(`guide.${id}`);
}

/** @returns {Guide[]} */
export function everyGuide() {
  return keysStartingWith("guide.").sort().map(recall).filter(Boolean);
}

/** @param {Guide} guide */
export function store(guide) {
  const stepsThatFit = Math.floor(MOST_CHARACTERS_OF_HISTORY / JSON.stringify(guide.rows).length);
  const steps = Math.max(Math.min(stepsThatFit, MOST_STEPS_BACK), 1);
  remember(`guide.${guide.id}`, { ...guide, past: guide.past.slice(-steps) });
}

/**
 * Two guides of one name are told apart by a number.
 * @param {Pick<Guide, "id" | "name" | "rows"> & Partial<Guide>} fields
 */
export function shelve(fields) {
  const taken = everyGuide().map((guide) => guide.name);
  let name = fields.name;
  for (let number = 2; taken.includes(name); number++) {
    name = fields.name.replace(/(\.\w+)?$/, ` (${number})$1`);
  }
  store({ isDraft: true, past: [], packs: null, about: null, unread: [], ...fields, name });
}

/** @param {string} id */
export async function unshelve(id) {
  remember(`guide.${id}`, null);
  await rememberLarge(`file.${id}`, null);
}
