// How the page reaches Python when there is no server: it runs in a worker of this browser.

import { redraw, state } from "./state.js";

export const hasStudy = false;

const TOO_OLD = "This browser is too old for mom. Try a recent Chrome, Edge, Firefox or Safari.";
const NOT_LOADED =
  "mom could not be loaded, so nothing is being checked. It will try again. Your work is safe.";
const MILLISECONDS_BEFORE_ANOTHER_TRY = 5000;

/** @type {Promise<Worker> | null} */
let starting = null;
/** @type {Map<number, (result: any) => void>} */
const waiting = new Map();
let lastId = 0;

/** @param {string | null} step */
function show(step) {
  state.starting = step;
  redraw();
}

/** A worker that is made from a blob is held to the page's content security policy. */
function newWorker() {
  const source = `import ${JSON.stringify(new URL("worker.js", import.meta.url).href)};`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Worker(address, { type: "module" });
}

/** @returns {Promise<Worker>} */
function start() {
  return new Promise((resolve, reject) => {
    const worker = newWorker();
    function fail() {
      worker.terminate();
      show(null);
      reject(new Error(NOT_LOADED));
      setTimeout(() => {
        starting = null;
      }, MILLISECONDS_BEFORE_ANOTHER_TRY);
    }
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.hasFailed) fail();
      if (data.step) show(data.step);
      if (data.isReady) {
        show(null);
        resolve(worker);
        keepForOffline();
      }
      waiting.get(data.id)?.(data.result);
      waiting.delete(data.id);
    };
    show("Downloading mom. You can type meanwhile (step 1 of 3)");
  });
}

/** A browser may refuse, as in a private window. The page then works only online. */
function keepForOffline() {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/**
 * It throws if Python cannot be reached, with a message for the user.
 * @param {string} name
 * @param {object} values
 * @returns {Promise<any>}
 */
export async function callPython(name, values) {
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") throw new Error(TOO_OLD);
  starting ??= start();
  const worker = await starting;
  const id = ++lastId;
  worker.postMessage({ id, name, values });
  return new Promise((resolve) => waiting.set(id, resolve));
}
