// How the page reaches Python when `mom web` serves it. The page with nothing to install has
// another file of this name.

import { recall } from "./storage.js";

export const hasStudy = true;

/**
 * It throws if Python cannot be reached, with a message for the user.
 * @param {string} name
 * @param {object} values
 * @returns {Promise<any>}
 */
export async function callPython(name, values) {
  try {
    const headers = { "Mom-Key": recall("key") ?? "" };
    const body = JSON.stringify(values);
    const response = await fetch(`api/${name}`, { method: "POST", headers, body });
    return { ...(await response.json()), needsKey: response.status === 403 };
  } catch {
    throw new Error("mom has stopped, so nothing is being checked. Start it again to go on.");
  }
}
