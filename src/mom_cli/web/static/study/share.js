// The page to send on, as it will read, and the full report for the team.

import { ask } from "../asking.js";
import { h } from "../dom.js";
import { download } from "../files.js";
import { button } from "../parts.js";
import { state } from "../state.js";
import { sectionView } from "./summary.js";

async function downloadReport() {
  const report = await ask("study/report");
  if (report) download("review.html", report.page);
}

/** @param {any} study */
export function shareView(study) {
  const shared = state.shared;
  if (!shared)
    return h("p", {}, study.calls.length ? "Preparing…" : "There is nothing to share yet.");
  /** @type {string[][]} */
  const replacements = [...shared.people, ...shared.replaced];
  return [
    h(
      "p",
      {},
      "The page to share has your takeaway, the counts and the quotes that you confirmed. ",
      "It has no transcript. Other names may remain, such as a colleague's, so read it first.",
    ),
    h(
      "p.row",
      {},
      button("Download the page to share", () => download("findings.html", shared.page), {
        class: "main",
      }),
      button("Download the full report, with names and transcripts", downloadReport),
    ),
    h(
      "details",
      {},
      h("summary", {}, "What was replaced"),
      h(
        "ul",
        {},
        replacements.map(([old, replacement]) => h("li", {}, `${old} → ${replacement}`)),
      ),
    ),
    h(
      "div",
      { id: "shared" },
      shared.sections.map((/** @type {any} */ section) => sectionView(section, false)),
    ),
  ];
}
