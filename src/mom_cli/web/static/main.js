// Starts the page, and passes the browser's events to the half that is showing.

import { ask } from "./asking.js";
import { draw, h } from "./dom.js";
import { dropped } from "./files.js";
import { check, followRoute, openGuides, preview } from "./guide/actions.js";
import { adoptFirstPagesScript } from "./guide/first-page.js";
import { guideView } from "./guide/view.js";
import { button, tab } from "./parts.js";
import { hasStudy } from "./python.js";
import { addressOf, dismiss, dismissOldErrors, drawWith, redraw, state } from "./state.js";
import { forgetEverything, recall, remember } from "./storage.js";
import * as study from "./study/actions.js";
import { addCalls, resumeSending, takeGivenFiles } from "./study/intake.js";
import { answerByKey } from "./study/queue.js";
import { studyView } from "./study/view.js";

const MILLISECONDS_BETWEEN_LOOKS = 700;
const page = /** @type {HTMLElement} */ (document.getElementById("page"));

function isAfterTheCalls() {
  return state.route[0] === "calls";
}

function header() {
  const halves = [
    tab("Before the call", addressOf("guide"), !isAfterTheCalls()),
    tab("After the calls", addressOf("calls"), isAfterTheCalls()),
  ];
  return h("header", {}, h("h1", {}, "mom"), h("nav", { "aria-label": "Halves" }, halves));
}

/** @param {import("./state.js").Notice} notice */
function noticeView(notice) {
  const offer = notice.offer;
  function accept() {
    dismiss(notice);
    offer?.run();
  }
  return h(
    "div.card.row",
    { key: notice.text, class: notice.isError && "error" },
    h("span.grows", {}, notice.text),
    offer && button(offer.label, accept),
    button("Dismiss", () => dismiss(notice), { class: "quiet" }),
  );
}

async function clearEverything() {
  const question =
    "Remove your guides, and all else that mom keeps in this browser? No file is touched.";
  if (!confirm(question)) return;
  await forgetEverything();
  location.hash = addressOf("guide", "new");
  location.reload();
}

drawWith(() => {
  document.body.classList.toggle("dragging", state.isDragging);
  draw(page, [
    header(),
    isAfterTheCalls() ? studyView() : guideView(),
    !isAfterTheCalls() &&
      h("footer", {}, button("Clear this browser", clearEverything, { class: "quiet" })),
    h(
      "div",
      { id: "notices", role: "alert" },
      state.starting && h("div.card.row", { key: "starting" }, state.starting, h("progress")),
      state.outage && h("div.card.error", { key: "outage" }, state.outage),
      state.notices.map(noticeView),
    ),
  ]);
});

/** The address that mom prints ends in its key. That is stored, and taken out of the history. */
function readAddress() {
  const hash = location.hash.slice(1);
  const isKey = hash !== "" && !hash.startsWith("/");
  if (isKey) remember("key", hash);
  if (!hash.startsWith("/")) history.replaceState(null, "", addressOf(recall("half") ?? "guide"));
  try {
    state.route = location.hash.slice(2).split("/").map(decodeURIComponent);
  } catch {
    state.route = ["guide"];
  }
  remember("half", state.route[0]);
  dismissOldErrors();
  if (isAfterTheCalls()) study.followRoute();
  else followRoute();
  if (isKey && hasStudy) takeGivenFiles();
  redraw();
}

/** This is how the page learns that mom is back, and what another tab or a terminal has done. */
async function keepUpToDate() {
  const wasOut = state.outage;
  if (!state.packs || wasOut) {
    state.packs = (await ask("options"))?.packs ?? state.packs;
    if (!state.outage) await Promise.all([check(), preview()]);
  }
  if (hasStudy && !state.outage && !document.hidden) {
    await resumeSending();
    if (isAfterTheCalls()) await study.refresh();
  }
  setTimeout(keepUpToDate, MILLISECONDS_BETWEEN_LOOKS);
}

/** @param {boolean} isDragging */
function showDragging(isDragging) {
  if (state.isDragging !== isDragging) redraw();
  state.isDragging = isDragging;
}

/**
 * After the first click of a double click, another row's button may be under the pointer.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  if (event.detail < 2 || !button || button.matches(".repeats")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("hashchange", readAddress);
addEventListener("keydown", answerByKey);
addEventListener("storage", (event) => {
  if (event.key?.startsWith("mom.guide.") && !isAfterTheCalls()) followRoute();
});
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showDragging(true);
});
addEventListener("dragleave", () => showDragging(false));
addEventListener("drop", async (event) => {
  showDragging(false);
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const files = await dropped(event.dataTransfer);
  if (isAfterTheCalls() && hasStudy) addCalls(files);
  else openGuides(files);
});
addEventListener("mousedown", ignoreSecondClick, true);
addEventListener("click", ignoreSecondClick, true);

await adoptFirstPagesScript();
readAddress();
keepUpToDate();
