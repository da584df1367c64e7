// Gets files into the study's folder. Each waits in the browser's own store until mom has answered,
// so neither a reload nor a stopped server loses it.

import { ask, oneAtATime, tryToAsk } from "../asking.js";
import { showOpened } from "../guide/actions.js";
import { count } from "../parts.js";
import { complain, goTo, redraw, state, tell } from "../state.js";
import {
  largeKeysStartingWith,
  newId,
  recall,
  recallLarge,
  remember,
  rememberLarge,
} from "../storage.js";
import { decide, refresh } from "./actions.js";

/** @typedef {import("../state.js").EncodedFile} EncodedFile */

const leftFromEarlier = (async () => {
  for (const key of await largeKeysStartingWith("unsent.")) {
    const file = await recallLarge(key);
    if (file && !state.unsent.some((other) => other.key === key)) state.unsent.push({ key, file });
  }
  const earlier = await recallLarge("study");
  const hasFiles = earlier?.calls.length || earlier?.guide;
  if (hasFiles && !recall("moved-calls")) state.earlierCalls = earlier;
  redraw();
})();

/** @param {EncodedFile[]} files */
export async function addCalls(files) {
  const waiting = files.map((file, index) => ({
    key: `unsent.${Date.now()}.${String(index).padStart(5, "0")}.${newId()}`,
    file: { name: file.name, data: file.data },
  }));
  await Promise.all(waiting.map(({ key, file }) => rememberLarge(key, file)));
  state.unsent.push(...waiting);
  redraw();
  await resumeSending();
}

export const resumeSending = oneAtATime(async () => {
  await leftFromEarlier;
  if (!state.unsent.length) return;
  // Nothing is written before the page has been able to say where.
  if (!state.study) await refresh();
  if (!state.study || state.route[0] !== "calls") return;
  const saved = [];
  while (state.unsent.length) {
    const { key, file } = state.unsent[0];
    const result = await tryToAsk("study/add_file", file);
    if (!result) break;
    state.unsent.shift();
    await rememberLarge(key, null);
    if (result.error) complain(result.error);
    else if (!result.is_new) tell(`${file.name} is in the study already.`);
    else saved.push(result.name);
  }
  const what = saved.length === 1 ? saved[0] : count(saved.length, "file");
  if (saved.length) tell(`Saved ${what} in the study's folder.`);
  redraw();
  await refresh();
});

/** @param {EncodedFile} file */
export async function addGuide(file) {
  const saved = await ask("study/add_file", { name: file.name, data: file.data });
  return Boolean(saved) && decide("set_guide", { name: saved.name });
}

/** The first page kept calls in the browser. They stay there too, until all is cleared. */
export async function moveEarlierCalls() {
  const { calls, guide } = state.earlierCalls;
  for (const { name, data, interviewer } of calls) {
    const saved = await ask("study/add_file", { name, data });
    if (state.outage) return;
    if (saved && interviewer) await chooseInterviewer(saved.name, interviewer);
  }
  if (guide) await addGuide(guide);
  if (state.outage) return;
  remember("moved-calls", true);
  state.earlierCalls = null;
  await refresh();
  redraw();
}

/**
 * That page had one interviewer for a whole file, which may hold several calls.
 * @param {string} name
 * @param {string} interviewer
 */
async function chooseInterviewer(name, interviewer) {
  const choose = (/** @type {number} */ part) =>
    tryToAsk("study/mark_call", { name, part, interviewers: [interviewer] });
  for (let part = 1; ; part++) {
    const result = await choose(part);
    if (!result || result.error) return;
  }
}

/** What `mom web` was started with: a guide opens, and calls from elsewhere are offered. */
export async function takeGivenFiles() {
  const start = await ask("study/start");
  if (!start) return;
  /** @type {EncodedFile[]} */
  const calls = [];
  let hasGuide = false;
  for (const file of start.files) {
    const opened = await tryToAsk("open_guide", { file });
    if (opened?.rows && !opened.is_call && !hasGuide) {
      hasGuide = true;
      await showOpened(file, opened);
    } else if (opened?.error && start.files.length === 1) {
      complain(opened.error);
    } else if (!file.is_in_study) {
      calls.push(file);
    }
  }
  if (!hasGuide && (start.has_folder || calls.length)) goTo("calls");
  if (calls.length) {
    function addThem() {
      goTo("calls");
      addCalls(calls);
    }
    const folder = (await ask("study/view"))?.study.folder;
    const offer = { label: "Add to the calls", run: addThem };
    tell(`Copy ${count(calls.length, "file")} into the study at ${folder}?`, { offer });
  }
}
