// Before the call: a guide, edited in place.

import { h } from "../dom.js";
import { button, lineForm, openForm } from "../parts.js";
import { goTo, redraw, state } from "../state.js";
import { copyGuide, downloadGuide, packsOf, printGuide, removeGuide } from "./actions.js";
import { addQuestions, changeGuide, undo } from "./changes.js";
import { rowView } from "./row.js";
import { everyGuide } from "./shelf.js";
import { tally } from "./tally.js";
import { welcomeView } from "./welcome.js";

/** @typedef {import("../state.js").Guide} Guide */

const FEWEST_QUESTIONS_FOR_ADVICE = 5;
const GOALS = {
  "guide-no-past-event": "Asks about a specific past event",
  "guide-no-attempts": "Asks what they have tried",
  "guide-no-cost": "Asks what it costs them",
  "guide-no-next-step": "Asks for a next step",
  "guide-pitches-first": "Puts their life before your idea",
};
/** @type {Record<string, string>} */
const PACKS = {
  extended: "Subtler mistakes",
  medical: "Wording for patients",
  usability: "Usability tests",
  screener: "Recruiting screeners",
  strict: "Everything, strictly",
};

export function guideView() {
  const guide = state.guide;
  return h("section", { id: "guide" }, shelfView(), guide ? editorView(guide) : welcomeView());
}

function shelfView() {
  const guides = everyGuide();
  if (!guides.length) return null;
  const guide = state.guide;
  const menu = h(
    "select",
    {
      value: guide?.id ?? "new",
      onchange: (/** @type {any} */ e) => goTo("guide", e.target.value),
    },
    guides.map(({ id, name }) => h("option", { key: id, value: id }, name)),
    h("option", { key: "new", value: "new" }, "Another guide…"),
  );
  return h(
    "p.row.tools",
    { key: "shelf" },
    h("label", {}, "Your guides ", menu),
    guide && button("Open another", () => goTo("guide", "new"), { class: "quiet" }),
    guide && button("Remove this guide", () => removeGuide(guide), { class: "quiet" }),
  );
}

/** @param {Guide} guide */
function editorView(guide) {
  const skipped = guide.rows.filter((row) => row.kind === "skipped").length;
  function toggleSkipped() {
    state.showsSkipped = !state.showsSkipped;
    redraw();
  }
  const toggle = `${state.showsSkipped ? "Hide" : "Show"} ${skipped} skipped`;
  /** @type {string[]} */
  const notRemoved = state.checked?.not_removed ?? [];
  const list = h(
    "div",
    {},
    h(
      "ol",
      { id: "items" },
      guide.rows.map((row) => rowView(row, guide)),
    ),
    h(
      "p.row",
      {},
      button("Add a question", () => addQuestions(null, [""]), { id: "add" }),
      skipped > 0 && button(toggle, toggleSkipped, { key: "skipped" }),
    ),
  );
  return h(
    "div",
    { id: "editor" },
    toolsView(guide),
    h("p.soft.tools", { key: "download" }, whatTheDownloadIs(guide)),
    guide.unread.map((line) => h("p.card.error", { key: line }, `Not read: ${line}`)),
    notRemoved.map((line) => h("p.card.error", { key: line }, `Still in your file: ${line}`)),
    subjectView(guide),
    h("div.columns", { key: "columns" }, list, h("aside", {}, adviceView(guide), packsView(guide))),
  );
}

/** @param {Guide} guide */
function whatTheDownloadIs(guide) {
  if (guide.isDraft) return guide.origin;
  const isWord = /\.do[ct][xm]$/i.test(guide.name);
  return `The download is your own file, with your changes${isWord ? " tracked" : ""}. Reorder its questions there.`;
}

/** @param {Guide} guide */
function toolsView(guide) {
  let heading = "Checking…";
  if (state.checked) heading = tally(state.checked, guide.rows, guide.unread);
  if (state.outage) heading = "Not checked";
  const downloads = guide.isDraft
    ? [
        button("Download Word", () => downloadGuide(guide, ".docx"), { class: "main" }),
        button("Download Markdown", () => downloadGuide(guide, ".md")),
      ]
    : button("Download", () => downloadGuide(guide), { class: "main" });
  return h(
    "div.row.tools",
    { key: "tools" },
    h("h2.grows", { id: "tally", "aria-live": "polite" }, heading),
    button("Undo", undo, { disabled: !guide.past.length, class: "repeats" }),
    button("Copy", () => copyGuide(guide)),
    button("Print", () => printGuide(guide)),
    downloads,
  );
}

/** @param {Guide} guide */
function subjectView(guide) {
  const problem = state.checked?.subject_problem;
  function setSubject(/** @type {string} */ about) {
    state.openForm = null;
    changeGuide((stored) => Object.assign(stored, { about }));
    return true;
  }
  if (guide.about !== null && !problem && state.openForm !== "about") {
    const change = button(
      guide.about ? "Change" : "Say what it is about",
      () => openForm("about"),
      {
        class: "quiet",
      },
    );
    return h("p.soft.tools", { key: "about" }, guide.about && `About: ${guide.about} `, change);
  }
  const wording = { label: "plan the rota", action: "Use this", value: guide.about ?? "" };
  return h(
    "div.card.advice.tools",
    { key: "about" },
    h("label", { for: "about" }, "What do they do that you want to learn about?"),
    h("p.soft", {}, problem ?? "Suggestions will then name it."),
    h(
      "div.row",
      {},
      lineForm("about", wording, setSubject),
      button("Not now", () => setSubject(""), { class: "quiet" }),
    ),
  );
}

/** @param {Guide} guide */
function adviceView(guide) {
  const first = guide.rows.find((row) => row.kind === "question");
  const goals = Object.entries(GOALS).map(([rule, goal]) => {
    const lack = state.checked?.advice.find((/** @type {any} */ found) => found.rule === rule);
    const before = rule === "guide-pitches-first" && first ? first.id : null;
    const add = () => addQuestions(before, [lack.suggestion], "before");
    const tick = { role: "img", "aria-label": lack ? "Not yet" : "Done", class: !lack && "fact" };
    return h(
      "li",
      { key: rule, title: lack?.explanation },
      h("span.tag", tick, lack ? "○" : "✓"),
      ` ${goal}`,
      lack && button(`Add: ${lack.suggestion}`, add, { class: "try" }),
    );
  });
  const isAdvised = state.checked?.questions >= FEWEST_QUESTIONS_FOR_ADVICE;
  const tooShort = h("li.soft", {}, "With five questions or more, you will see what it lacks.");
  const list = h("ul", { id: "advice" }, isAdvised ? goals : tooShort);
  return h("div.card", {}, h("h3", {}, "A good guide"), list);
}

/** @param {Guide} guide */
function packsView(guide) {
  const switches = (state.packs ?? []).map(({ name, description }) => {
    const isOn = packsOf(guide).includes(name);
    function onchange() {
      changeGuide((stored) => {
        const others = packsOf(stored).filter((other) => other !== name);
        stored.packs = isOn ? others : [...others, name];
      });
    }
    const box = h("input", { type: "checkbox", role: "switch", checked: isOn, onchange });
    return h("label", { key: name, title: description }, box, ` ${PACKS[name] ?? name}`);
  });
  return h("fieldset.card.stack", {}, h("legend", {}, "Also check for"), switches);
}
