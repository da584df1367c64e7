// Each change is made to the guide as it is stored now, and names its row by id. So two tabs
// never undo each other's work, and a repeated click never reaches another row.

import { focusAfterRedraw, redraw, state } from "../state.js";
import { newId } from "../storage.js";
import { check, readText } from "./actions.js";
import { store, storedGuide } from "./shelf.js";

/** @typedef {import("../state.js").Guide} Guide */
/** @typedef {import("../state.js").Row} Row */

const MILLISECONDS_OF_A_PAUSE = 150;
let pause = 0;

/** @param {(guide: Guide) => void} change */
export function changeGuide(change) {
  if (!state.guide) return;
  const guide = storedGuide(state.guide.id) ?? state.guide;
  change(guide);
  store(guide);
  state.guide = guide;
  redraw();
  clearTimeout(pause);
  pause = setTimeout(check, guide.typingIn ? MILLISECONDS_OF_A_PAUSE : 0);
}

/**
 * A run of typing in one row is one step to undo.
 * @param {(rows: Row[]) => Row[]} change
 * @param {string | null} [typingIn]
 */
function changeRows(change, typingIn = null) {
  changeGuide((guide) => {
    if (!typingIn || typingIn !== guide.typingIn) guide.past.push(guide.rows);
    guide.typingIn = typingIn;
    guide.rows = change(guide.rows);
  });
}

/**
 * @param {string} id
 * @param {Partial<Row>} fields
 * @param {boolean} [isTyped]
 */
export function changeRow(id, fields, isTyped = false) {
  const changed = (/** @type {Row} */ row) => (row.id === id ? { ...row, ...fields } : row);
  changeRows((rows) => rows.map(changed), isTyped ? id : null);
  if (!isTyped) focusAfterRedraw(id);
}

/**
 * @param {string | null} neighbourId With null, they go at the end.
 * @param {string[]} texts
 * @param {"before" | "after"} [side]
 * @param {string} [kind]
 */
export function addQuestions(neighbourId, texts, side = "after", kind = "question") {
  const added = texts.map((text) => ({ id: newId(), kind, text }));
  changeRows((rows) => {
    const index = rows.findIndex((row) => row.id === neighbourId);
    const at = index < 0 ? rows.length : index + Number(side === "after");
    return [...rows.slice(0, at), ...added, ...rows.slice(at)];
  });
  focusAfterRedraw(added[added.length - 1].id);
}

/**
 * Python takes off the numbers and the bullets. If it cannot be asked, they stay.
 * @param {Row} row
 * @param {string} pasted
 * @param {boolean} replacesRow
 */
export async function addPastedLines(row, pasted, replacesRow) {
  /** @type {Row[] | undefined} */
  const read = (await readText(pasted))?.rows;
  const lines = read?.map((line) => line.text) ?? pasted.split("\n").filter((line) => line.trim());
  if (replacesRow) changeRow(row.id, { text: lines.shift() ?? "" });
  if (lines.length) addQuestions(row.id, lines);
}

/** @param {Row} row */
function isShown(row) {
  return row.kind !== "skipped" || state.showsSkipped;
}

/** @param {string} id */
export function removeRow(id) {
  const shown = (state.guide?.rows ?? []).filter(isShown);
  const index = shown.findIndex((row) => row.id === id);
  changeRows((rows) => rows.filter((row) => row.id !== id));
  focusAfterRedraw((shown[index + 1] ?? shown[index - 1])?.id ?? "add");
}

/**
 * @param {string} id
 * @param {1 | -1} step
 */
export function moveRow(id, step) {
  changeRows((rows) => {
    const from = rows.findIndex((row) => row.id === id);
    let to = from + step;
    while (rows[to] && !isShown(rows[to])) to += step;
    if (from < 0 || !rows[to]) return rows;
    const others = rows.filter((row) => row.id !== id);
    return [...others.slice(0, to), rows[from], ...others.slice(to)];
  });
  focusAfterRedraw(`${id} ${step}`);
}

export function undo() {
  changeGuide((guide) => {
    guide.rows = guide.past.pop() ?? guide.rows;
    guide.typingIn = null;
  });
}
