// The one line that says how a guide stands.

import { count } from "../parts.js";

/**
 * Only a guide of which every word has been checked earns the tick.
 * @param {any} checked
 * @param {import("../state.js").Row[]} rows
 * @param {string[]} unread
 */
export function tally(checked, rows, unread) {
  const asked = rows.filter((row) => row.kind === "question" && row.text.trim());
  const verdicts = asked.map((row) => checked.verdicts[row.id]);
  const flagged = verdicts.filter((verdict) => ["error", "warning"].includes(verdict?.state));
  const questions = count(asked.length, "question");
  if (flagged.length) return `${flagged.length} of ${questions} to look at`;
  if (!asked.length) return "No questions were found";
  if (asked.some((row, index) => verdicts[index]?.text !== row.text)) return "Checking…";
  if (unread.length) return `${questions} read, none flagged. Part of the file was not read.`;
  const hasDoubt = Object.keys(checked.verdicts).length > asked.length;
  if (hasDoubt) return `${questions}, none flagged. Something that is not counted would be.`;
  return `✓ ${questions}, none flagged`;
}
