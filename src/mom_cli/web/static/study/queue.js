// The suggestions that matter most, one at a time.

import { h } from "../dom.js";
import { button, count } from "../parts.js";
import { redraw, state } from "../state.js";
import { decide } from "./actions.js";
import { quoteLink } from "./summary.js";

/** @typedef {"yes" | "no" | "skip"} Answer */

/** @type {Record<string, Answer>} */
const ANSWER_OF_KEY = { y: "yes", n: "no", s: "skip" };
/** @type {string | null} It stays in front, even if newly read calls bring others. */
let showing = null;

/** @param {any} suggestion */
function keyOf(suggestion) {
  return `${suggestion.quote.id} ${suggestion.question}`;
}

/** @returns {any[]} */
export function openSuggestions() {
  return state.study.queue.filter((/** @type {any} */ item) => !state.passed.has(keyOf(item)));
}

function current() {
  const open = openSuggestions();
  const suggestion = open.find((item) => keyOf(item) === showing) ?? open[0];
  showing = suggestion ? keyOf(suggestion) : null;
  return suggestion;
}

/**
 * The next one shows at once. If the answer cannot be saved, this one comes back.
 * @param {Answer} answer
 */
async function give(answer) {
  const suggestion = current();
  if (!suggestion) return;
  const key = keyOf(suggestion);
  state.passed.set(key, answer === "skip" ? "skipped" : "answered");
  redraw();
  if (answer === "skip") return;
  await decide("mark", { sentence: suggestion.quote.id, ...suggestion[answer] });
  state.passed.delete(key);
  redraw();
}

/** @param {KeyboardEvent} event */
export function answerByKey(event) {
  const isShowing = state.route.join("/") === "calls/queue" && state.study;
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  const answer = ANSWER_OF_KEY[event.key.toLowerCase()];
  if (isShowing && !isTyping && isPlain && answer) give(answer);
}

function finishedView() {
  const skipped = [...state.passed.values()].filter((fate) => fate === "skipped").length;
  function showSkipped() {
    state.passed.clear();
    redraw();
  }
  return h(
    "div.card",
    { id: "queue" },
    h("p", {}, "Nothing more to confirm. mom may have missed things, so do read the calls too."),
    skipped > 0 && button(`Go back to ${count(skipped, "skipped suggestion")}`, showSkipped),
  );
}

export function queueView() {
  const suggestion = current();
  if (!suggestion) return finishedView();
  const { quote, question } = suggestion;
  return h(
    "div.card",
    { id: "queue" },
    h(
      "div",
      { "aria-live": "polite" },
      h("h3", {}, question),
      h(
        "p.soft",
        {},
        quote.question ? `${quote.person} was asked: “${quote.question}”` : quote.person,
      ),
      h("p.said", {}, quoteLink(quote)),
    ),
    h(
      "p.row",
      {},
      button("Yes (Y)", () => give("yes"), { class: "main" }),
      button("No (N)", () => give("no")),
      button("Skip (S)", () => give("skip")),
      h("span.soft", {}, `${openSuggestions().length} to go`),
    ),
  );
}
