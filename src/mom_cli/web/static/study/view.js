// After the calls: what is around each screen of the study.

import { h } from "../dom.js";
import { choose } from "../files.js";
import { button, count, tab } from "../parts.js";
import { hasStudy } from "../python.js";
import { addressOf, state } from "../state.js";
import { decide, setUpModel } from "./actions.js";
import { callView } from "./call.js";
import { callsView } from "./calls.js";
import { addCalls, moveEarlierCalls } from "./intake.js";
import { openSuggestions, queueView } from "./queue.js";
import { shareView } from "./share.js";
import { summaryView } from "./summary.js";
import { topicsView } from "./topics.js";

/** @type {Record<string, (study: any) => any>} */
const SCREENS = {
  queue: queueView,
  topics: topicsView,
  list: callsView,
  share: shareView,
  call: callView,
  quote: callView,
};

export function studyView() {
  return h("section", { id: "study" }, contents());
}

function contents() {
  if (!hasStudy) return needsTheProgram();
  if (state.needsKey) {
    const text = "To work on your calls, open the whole address that mom printed when it started.";
    return h("p.card.error", {}, text);
  }
  const study = state.study;
  if (!study) return h("p", {}, "Opening the study…");
  const hasFiles = study.calls.length + study.others.length > 0;
  const screen = SCREENS[state.route[1]] ?? summaryView;
  const problems = [study.problem, ...study.problems].filter(Boolean);
  return [
    toolsView(study),
    h("p.soft", { key: "folder" }, whereItIs(study)),
    progressView(),
    problems.map((line) => h("p.card.error", { key: line }, line)),
    state.earlierCalls && earlierCallsView(),
    study.model === "not set up" && modelView(),
    hasFiles ? [tabsView(study), h("div", { key: state.route[1] }, screen(study))] : emptyView(),
  ];
}

function needsTheProgram() {
  return [
    h("h2", {}, "Reviewing calls needs the installed program"),
    h("p", {}, "It keeps your calls in a folder, and listens to them on your own computer."),
    h("p", {}, "With Python 3.11 or later, download mom's source and run this in its folder:"),
    h("pre.card", {}, "pip install '.[listen]'\nmom web"),
  ];
}

/** @param {any} study */
function whereItIs(study) {
  return `Your calls and all that you decide ${study.exists ? "are" : "will be"} kept in ${study.folder}`;
}

/** @param {any} study */
function toolsView(study) {
  async function undo() {
    await decide("undo");
    state.passed.clear();
  }
  const title = study.calls.length
    ? `What ${study.title} taught you`
    : "What did the calls teach you?";
  return h(
    "div.row.tools",
    { key: "tools" },
    h("h2.grows", {}, title),
    button("Undo", undo, { disabled: !study.undo, title: study.undo && `Undo: ${study.undo}` }),
    button("Add calls", () => choose(addCalls, true), { class: "main" }),
  );
}

function progressView() {
  const [done, total] = state.progress ?? [0, 0];
  const unsent = state.unsent.length;
  return h(
    "p.row",
    { key: "progress", role: "status" },
    unsent > 0 && `${count(unsent, "file")} waiting to be saved. `,
    total > 0 && [`Reading ${done + 1} of ${total}`, h("progress", { max: total, value: done })],
  );
}

function earlierCallsView() {
  const { calls, guide } = state.earlierCalls;
  const names = [...calls, guide].filter(Boolean).map((file) => file.name);
  return h(
    "div.card.advice",
    { key: "earlier" },
    h("p", {}, `This browser still holds your earlier files: ${names.join(", ")}.`),
    button("Put them in this study", moveEarlierCalls),
  );
}

function modelView() {
  const label = state.isSettingUp ? "Downloading…" : "Set up the model (91 MB)";
  return h(
    "div.card.advice.row",
    { key: "model" },
    h(
      "span.grows",
      {},
      "Without its model, mom misses most objections and finds no problems. ",
      "It is downloaded once, and your calls stay on this computer.",
    ),
    button(label, setUpModel, { key: "set up", disabled: state.isSettingUp }),
  );
}

/** @param {any} study */
function tabsView(study) {
  const screen = state.route[1] ?? "";
  const isInACall = ["list", "call", "quote"].includes(screen);
  const others = study.others.length ? `, ${study.others.length} not counted` : "";
  return h(
    "nav.tabs",
    { "aria-label": "The study" },
    tab("Summary", addressOf("calls"), !(screen in SCREENS)),
    tab(
      `To confirm (${openSuggestions().length})`,
      addressOf("calls", "queue"),
      screen === "queue",
    ),
    tab("Themes and assumptions", addressOf("calls", "topics"), screen === "topics"),
    tab(`Calls (${study.calls.length}${others})`, addressOf("calls", "list"), isInACall),
    tab("Share", addressOf("calls", "share"), screen === "share"),
  );
}

function emptyView() {
  const text = "Drop your transcripts or notes here, or a whole folder of them.";
  return !state.progress && h("p.card.empty", { key: "empty" }, text);
}
