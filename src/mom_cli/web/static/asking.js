// Asks Python, and keeps track of whether it can be reached.

import { callPython } from "./python.js";
import { complain, redraw, state } from "./state.js";

/**
 * The result, or null once the cause has been shown.
 * @param {string} name
 * @param {object} [values]
 * @returns {Promise<any>}
 */
export async function ask(name, values = {}) {
  const result = await tryToAsk(name, values);
  if (result?.error) complain(result.error);
  return result?.error ? null : result;
}

/**
 * The result, which may have an `error`. It is null if Python could not be asked.
 * @param {string} name
 * @param {object} values
 * @returns {Promise<any>}
 */
export async function tryToAsk(name, values) {
  const before = [state.outage, state.needsKey].join();
  let result = null;
  try {
    result = await callPython(name, values);
    state.outage = null;
    if (name.startsWith("study/")) state.needsKey = result.needsKey;
  } catch (error) {
    state.outage = error instanceof Error ? error.message : String(error);
  }
  if (before !== [state.outage, state.needsKey].join()) redraw();
  return result?.needsKey ? null : result;
}

/**
 * Makes a job run once at a time. If it is wanted while it runs, it runs once more afterwards.
 * @param {() => Promise<void>} job
 */
export function oneAtATime(job) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}
