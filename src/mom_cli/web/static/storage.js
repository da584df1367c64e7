// What the browser keeps. Small values are written at once, so that a reload cannot come between a
// change and its saving. Files go in the database that the first page made.

import { complain } from "./state.js";

const PREFIX = "mom.";
const CANNOT_STORE = "This browser cannot store your work, so download it before you reload.";

/** @type {Map<string, any>} What could not be stored, which then lasts as long as the tab. */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  if (unstored.has(key)) return structuredClone(unstored.get(key));
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {any} value With null, the key is forgotten.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
    complain(CANNOT_STORE);
  }
}

/** @param {string} start */
export function keysStartingWith(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // A browser that blocks storage has only what this tab holds.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

/** @param {IDBRequest} request */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const opening = indexedDB.open("mom");
  opening.onupgradeneeded = () => opening.result.createObjectStore("work");
  return outcomeOf(opening);
}

const database = openDatabase().catch(() => null);

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  return (await database).transaction("work", mode).objectStore("work");
}

/** @param {string} key */
export async function recallLarge(key) {
  if (unstored.has(key) || !(await database)) return unstored.get(key);
  return outcomeOf((await store("readonly")).get(key));
}

/** @param {string} start */
export async function largeKeysStartingWith(start) {
  /** @type {string[]} */
  const keys = (await database) ? await outcomeOf((await store("readonly")).getAllKeys()) : [];
  return keys.filter((key) => key.startsWith(start));
}

/**
 * @param {string} key
 * @param {any} value With null, the key is forgotten.
 */
export async function rememberLarge(key, value) {
  try {
    const work = await store("readwrite");
    if (value === null) work.delete(key);
    else work.put(value, key);
    await new Promise((resolve, reject) => {
      work.transaction.oncomplete = resolve;
      work.transaction.onabort = reject;
    });
  } catch {
    unstored.set(key, value);
    complain(CANNOT_STORE);
  }
}

export async function forgetEverything() {
  for (const key of keysStartingWith("")) {
    if (key !== "key") remember(key, null);
  }
  for (const key of await largeKeysStartingWith("")) await rememberLarge(key, null);
}

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
