// The study lives in its folder. The page asks for each change, and draws what comes back.

import { ask, oneAtATime, tryToAsk } from "../asking.js";
import { hasStudy } from "../python.js";
import { complain, focusAfterRedraw, redraw, state } from "../state.js";

/** Requests go one after another, so that an older view never replaces a newer one. */
let line = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} request
 */
function inTurn(request) {
  const result = line.then(request);
  line = result.then(
    () => {},
    () => {},
  );
  return result;
}

/** @param {any} view */
async function show(view) {
  const hasMoved = String(state.progress) !== String(view.progress);
  state.progress = view.progress;
  state.study = view.study ?? state.study;
  if (view.study) await loadScreen();
  if (view.study || hasMoved) redraw();
}

export const refresh = oneAtATime(() =>
  inTurn(async () => {
    const view = await ask("study/view", { since: state.study?.version });
    if (view) await show(view);
  }),
);

/**
 * Whether it was saved.
 * @param {string} action
 * @param {object} [values]
 */
export function decide(action, values = {}) {
  return inTurn(async () => {
    const view = await ask(`study/${action}`, values);
    if (view) await show(view);
    else if (state.outage || state.needsKey) complain("That change was not saved.");
    // A control that the user has switched goes back to what the study says.
    redraw();
    return Boolean(view);
  });
}

/** Fetches what only the screen that is showing needs. */
async function loadScreen() {
  const [half, screen, call, sentence] = state.route;
  if (half !== "calls") return;
  if (screen === "call" || screen === "quote") {
    state.transcript = await tryToAsk("study/transcript", { call });
  } else if (screen === "share" && state.study?.calls.length) {
    state.shared = await ask("study/share");
  }
  return screen === "quote" ? call : sentence;
}

export async function followRoute() {
  if (!hasStudy) return;
  const [, screen, call] = state.route;
  const isSameCall = screen === "call" && state.transcript?.key === call;
  if (!isSameCall) state.transcript = null;
  state.shared = null;
  await refresh();
  const sentence = await inTurn(loadScreen);
  redraw();
  if (sentence) focusAfterRedraw(sentence, isSameCall ? "nearest" : "center");
}

/** @param {{words?: string, like?: string}} what */
export async function find(what) {
  const found = await ask("study/find", what);
  if (found) state.found = { ...found, ...what, added: new Set() };
  focusAfterRedraw("found");
}

export async function setUpModel() {
  state.isSettingUp = true;
  redraw();
  await ask("study/set_up_model");
  state.isSettingUp = false;
  await refresh();
  redraw();
}
