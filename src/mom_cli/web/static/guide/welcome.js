// The first screen: paste questions, open a file, or start from nothing.

import { h } from "../dom.js";
import { choose } from "../files.js";
import { button, field } from "../parts.js";
import { hasStudy } from "../python.js";
import { state } from "../state.js";
import { openExample, openGuides, openPasted, preview, startFromNothing } from "./actions.js";
import { markedText } from "./row.js";
import { tally } from "./tally.js";

const MILLISECONDS_OF_A_PAUSE = 400;
let pause = 0;

function previewAfterAPause() {
  clearTimeout(pause);
  pause = setTimeout(preview, MILLISECONDS_OF_A_PAUSE);
}

function previewView() {
  const flagged = Object.values(state.preview.verdicts).filter((verdict) => verdict.pieces.length);
  return h(
    "div",
    { id: "preview", "aria-live": "polite" },
    h("b", {}, tally(state.preview, state.preview.rows, [])),
    h(
      "ul",
      {},
      flagged.map((verdict) => h("li", { class: verdict.state }, markedText(verdict))),
    ),
  );
}

function fromNothing() {
  function onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    startFromNothing();
  }
  const who = field("input", "new-who", { placeholder: "ward managers" });
  const about = field("input", "new-about", { placeholder: "plan the rota", required: true });
  const assumptions = field("textarea", "new-assumptions", {
    rows: 3,
    placeholder: "Nurses swap shifts by text",
  });
  return h(
    "details.card",
    {},
    h("summary", {}, "No questions yet? Start a guide from nothing"),
    h(
      "form.stack",
      { onsubmit },
      h("label", {}, "Who will you talk to?", who),
      h("label", {}, "What do they do that you want to learn about?", about),
      h("label", {}, "What do you assume? Write one on each line.", assumptions),
      h("p", {}, h("button", {}, "Write my guide")),
    ),
  );
}

export function welcomeView() {
  const box = field("textarea", "pasted", {
    rows: 7,
    "aria-label": "Your questions",
    placeholder: "One question on each line",
    oninput: previewAfterAPause,
  });
  return h(
    "div",
    { id: "welcome" },
    h("h2", {}, "Ask questions that get the truth"),
    h(
      "p",
      {},
      "“Would you use this?” gets a polite yes. A question passes the Mom Test if it asks what ",
      "people really did, so that even your mom could not flatter you. See which of yours pass.",
    ),
    box,
    h(
      "p.row",
      { key: "buttons" },
      button("Check my questions", openPasted, { class: "main" }),
      button("Choose a file", () => choose(openGuides)),
      button("Try an example", openExample),
    ),
    state.preview && previewView(),
    h(
      "p.soft",
      { key: "promise" },
      `Or drop a Word file, ${hasStudy ? "a PDF" : "Markdown"} or a spreadsheet here. `,
      "Nothing leaves this computer, and your own file is never changed.",
    ),
    fromNothing(),
  );
}
