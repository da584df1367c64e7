// One line of a guide, with its verdict.

import { h } from "../dom.js";
import { button, lineForm, openForm } from "../parts.js";
import { state } from "../state.js";
import { addPastedLines, addQuestions, changeRow, moveRow, removeRow } from "./changes.js";

/** @typedef {import("../state.js").Guide} Guide */
/** @typedef {import("../state.js").Row} Row */

/** @type {Record<string, string>} */
const STATES = { error: "Rewrite", warning: "Your call", kept: "Kept" };

/**
 * @param {Row} row
 * @param {Guide} guide
 */
export function rowView(row, guide) {
  const verdict = state.checked?.verdicts[row.id];
  const isCurrent = verdict?.text === row.text;
  const isQuestion = row.kind === "question";
  if (row.kind === "skipped" && !state.showsSkipped && !verdict) return null;
  // In the user's own file, only questions can be edited.
  const isEditable = isQuestion || guide.isDraft;
  const isHeading = row.kind === "heading" || row.kind === "title";
  const unplaced = state.checked?.unplaced[row.id];
  const marked = isCurrent ? markedText(verdict) : row.text;
  return h(
    "li.item",
    { key: row.id, class: [row.kind, isHeading || "card", isCurrent && verdict.state].join(" ") },
    isEditable
      ? h("div.field", {}, h("div", { "aria-hidden": true }, marked), textBox(row))
      : h("div", { key: "fixed", id: row.id, tabindex: -1 }, marked),
    isEditable && moves(row),
    h(
      "div.verdict",
      { key: "verdict" },
      unplaced && h("p.unplaced", {}, `This change cannot be made in your file: ${unplaced}.`),
      isQuestion ? onQuestion(row, verdict, isCurrent) : onOtherLine(row, verdict, guide),
    ),
  );
}

/** @param {any} verdict */
export function markedText(verdict) {
  /** @type {[string, boolean][]} */
  const pieces = verdict.pieces.length ? verdict.pieces : [[verdict.text, false]];
  return pieces.map(([text, isMatched]) => (isMatched ? h("mark.flagged", {}, text) : text));
}

/** @param {Row} row */
function textBox(row) {
  return h("textarea", {
    id: row.id,
    rows: 1,
    value: row.text,
    "aria-label": row.kind,
    oninput: (/** @type {any} */ event) => {
      changeRow(row.id, { text: event.target.value, was: "" }, true);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      addQuestions(row.id, [""], "after", row.kind === "assumption" ? row.kind : "question");
    },
    onpaste: (/** @type {any} */ event) => {
      const pasted = event.clipboardData.getData("text/plain").trim();
      if (!pasted.includes("\n")) return;
      event.preventDefault();
      const selected = event.target.selectionEnd - event.target.selectionStart;
      addPastedLines(row, pasted, selected >= row.text.trim().length);
    },
  });
}

/** @param {Row} row */
function moves(row) {
  // In the user's own file, a question has a number, notes or a table's row that could not follow it.
  const canMove = (row.source ?? null) === null;
  const named = (/** @type {string} */ name) => ({ "aria-label": name, title: name });
  const mover = (/** @type {1 | -1} */ step) => ({ class: "quiet", id: `${row.id} ${step}` });
  return h(
    "div.moves",
    { key: "moves" },
    canMove && button("↑", () => moveRow(row.id, -1), { ...mover(-1), ...named("Move up") }),
    canMove && button("↓", () => moveRow(row.id, 1), { ...mover(1), ...named("Move down") }),
    button("✕", () => removeRow(row.id), { class: "quiet", ...named("Remove") }),
  );
}

/**
 * While new words are being checked, the old remarks stay, so that the page does not jump.
 * @param {Row} row
 * @param {any} verdict
 * @param {boolean} isCurrent
 */
function onQuestion(row, verdict, isCurrent) {
  const was = row.was && h("p.soft", { key: "was" }, `It was: ${row.was}`);
  if (state.outage && !isCurrent) return h("p.soft", {}, "Not checked yet.");
  if (!verdict || (verdict.state === "clean" && !row.keep)) return was;
  const reasons = verdict.state === "kept" ? [] : verdict.reasons;
  const reason = row.keep || verdict.kept_because;
  const formId = `keep ${row.id}`;
  function keep(/** @type {string} */ because) {
    changeRow(row.id, { keep: because, rules: "" });
    return true;
  }
  const actions = [
    isCurrent && fixes(row, verdict),
    row.keep &&
      button("Stop keeping it", () => changeRow(row.id, { keep: "" }), { class: "quiet" }),
    reasons.length > 0 && button("Keep as it is", () => openForm(formId), { class: "quiet" }),
  ];
  return [
    reasons.length > 0 && remark(STATES[verdict.state], reasons.join(" ")),
    reason && remark(STATES.kept, reason),
    verdict.is_skipped &&
      h("p.soft", {}, "In the download, this line is not taken for a question."),
    state.openForm === formId
      ? lineForm(formId, { label: "Why keep it?", action: "Keep" }, keep)
      : h("p.row", { key: "actions" }, actions),
  ];
}

/**
 * @param {string} tag
 * @param {string} text
 */
function remark(tag, text) {
  return h("p.soft", { key: tag }, h("span.tag", {}, tag), ` ${text}`);
}

/**
 * @param {Row} row
 * @param {any} verdict
 */
function fixes(row, verdict) {
  const take = () => changeRow(row.id, { text: verdict.reworded, was: row.text });
  if (verdict.covered_by) {
    const label = `Cut it: “${verdict.covered_by}” covers it`;
    return button(label, verdict.reworded ? take : () => removeRow(row.id), { class: "try" });
  }
  return verdict.suggestion && button(`Try: ${verdict.suggestion}`, take, { class: "try" });
}

/**
 * A note, a heading or an example to avoid. It is never counted, and never reworded.
 * @param {Row} row
 * @param {any} verdict
 * @param {Guide} guide
 */
function onOtherLine(row, verdict, guide) {
  if (row.kind !== "skipped" && !verdict) return null;
  const ifAsked = verdict ? ` If you do ask it: ${verdict.reasons.join(" ")}` : "";
  const askIt = guide.isDraft
    ? () => changeRow(row.id, { kind: "question" })
    : () => addQuestions(row.id, [row.text]);
  return h(
    "p.soft",
    {},
    `Not counted as a question${row.why ? ` (${row.why})` : ""}.${ifAsked} `,
    button("Ask it", askIt),
  );
}
