// The findings. Python says what they are, in the same words as every other report.

import { h } from "../dom.js";
import { button, field, forgetTyped, typed } from "../parts.js";
import { addressOf, redraw } from "../state.js";
import { recall, remember } from "../storage.js";
import { decide } from "./actions.js";
import { otherFilesView } from "./calls.js";

/** @param {any} study */
export function summaryView(study) {
  if (!study.calls.length) return otherFilesView(study);
  const byPhrases = "Its phrases miss most objections. The add-on mom-listen hears far more.";
  const uncounted = study.others.filter((/** @type {any} */ file) => file.state === "no call");
  return [
    takeawayView(study),
    h(
      "p.soft",
      { key: "suggested" },
      "What is “suggested” is mom's guess, until you confirm it. ",
      study.model === "not installed" && byPhrases,
    ),
    uncounted.length > 0 &&
      h(
        "p.card.warning",
        { key: "uncounted" },
        `Not taken for a call: ${uncounted.map((/** @type {any} */ file) => file.name).join(", ")}. `,
        h("a", { href: addressOf("calls", "list") }, "See why"),
      ),
    study.sections.map((/** @type {any} */ section) => sectionView(section, true)),
  ];
}

/** @param {any} study */
function takeawayView(study) {
  const id = `takeaway of ${study.folder}`;
  // Python needs the text that the typing started from, to notice somebody else's change.
  const startedFrom = `was.${id}`;
  function oninput() {
    if (recall(startedFrom) === null) remember(startedFrom, study.takeaway);
    redraw();
  }
  async function save() {
    const text = typed(id);
    if (text === null) return;
    const isSaved = await decide("set_takeaway", { text, was: recall(startedFrom) ?? "" });
    if (!isSaved) return;
    remember(startedFrom, typed(id) === text ? null : text.trim());
    if (typed(id) === text) forgetTyped(id);
  }
  const placeholder = "What do you conclude? It leads every report.";
  const props = { rows: 2, value: study.takeaway, placeholder, oninput, onchange: save };
  return h(
    "div.stack",
    { key: "takeaway" },
    h("label", {}, h("b", {}, "Your takeaway"), field("textarea", id, props)),
    typed(id) !== null &&
      h("p.row", {}, h("span.unplaced", {}, "Not saved yet."), button("Save the takeaway", save)),
  );
}

/**
 * @param {any} section
 * @param {boolean} isLinked Whether a quote leads into its call.
 */
export function sectionView(section, isLinked) {
  const lines = section.lines.map((/** @type {any} */ line) => lineView(line, isLinked));
  const rest = lines.splice(section.shown ?? lines.length);
  return h(
    "section.card.finding",
    { key: `${section.title} ${section.tally ? "counted" : ""}` },
    h("h2", {}, section.title, section.tally && h("span.soft", {}, section.tally)),
    section.note && h("p.soft", {}, section.note),
    h("ul", {}, lines),
    rest.length > 0 &&
      h("details", {}, h("summary.soft", {}, `${rest.length} more`), h("ul", {}, rest)),
  );
}

/**
 * @param {any} line
 * @param {boolean} isLinked
 * @returns {import("../dom.js").Tag}
 */
function lineView(line, isLinked) {
  const words = [
    line.text && `${line.text} `,
    line.tally && [h("b.tally", {}, line.tally), " "],
    line.quote && [isLinked ? quoteLink(line.quote) : line.quote.said, " "],
    h("span.where", {}, [line.aside, line.source].filter(Boolean).join(" · ")),
  ];
  const inside = line.inside.map((/** @type {any} */ inner) => lineView(inner, isLinked));
  const content = inside.length
    ? h("details", {}, h("summary", {}, words), h("ul", {}, inside))
    : words;
  return h("li", { key: `${line.text} ${line.quote?.id}`, class: line.tone }, content);
}

/** @param {{id: string, said: string}} quote */
export function quoteLink(quote) {
  return h("a.quote", { href: addressOf("calls", "quote", quote.id) }, quote.said);
}
