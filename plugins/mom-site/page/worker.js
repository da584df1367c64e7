// Runs Python off the page's own thread, so that typing never waits for it.

import { loadPyodide } from "./pyodide/pyodide.mjs";

async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} is missing`);
  return response.arrayBuffer();
}

async function start() {
  const indexURL = new URL("pyodide/", import.meta.url).href;
  // Pyodide waits for ever if its own download fails, so that is tried here first.
  const needed = ["packages.zip", "pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip"];
  const [packages] = await Promise.all(needed.map(download));
  postMessage({ step: "Starting Python (step 2 of 3)" });
  const pyodide = await loadPyodide({ indexURL });
  postMessage({ step: "Loading the rules (step 3 of 3)" });
  pyodide.unpackArchive(packages, "zip", { extractDir: "/mom" });
  pyodide.runPython("import sys; sys.path.append('/mom')");
  const { answer } = pyodide.pyimport("in_browser");
  answer("options", "{}");
  postMessage({ isReady: true });
  return answer;
}

const started = start();
started.catch(() => postMessage({ hasFailed: true }));

self.onmessage = async ({ data: { id, name, values } }) => {
  const answer = await started;
  try {
    postMessage({ id, result: JSON.parse(answer(name, JSON.stringify(values))) });
  } catch {
    postMessage({
      id,
      result: { error: "mom could not do that here. Try the installed program." },
    });
  }
};
