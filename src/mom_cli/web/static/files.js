// Files in and out of the page.

import { complain } from "./state.js";

/** @typedef {import("./state.js").EncodedFile} EncodedFile */

/**
 * @param {File} file
 * @param {string} [name]
 * @returns {Promise<EncodedFile | null>}
 */
export function encoded(file, name = file.name) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: String(reader.result).split(",").pop() ?? "" });
    reader.onerror = () => {
      complain(`${name} could not be read.`);
      resolve(null);
    };
    if (file.size) reader.readAsDataURL(file);
    else resolve({ name, data: "" });
  });
}

/**
 * The byte-order mark says what the encoding is, so that it is not guessed.
 * @param {string} text
 * @param {string} name
 */
export function encodedText(text, name) {
  return encoded(new File(["\ufeff", text], name));
}

/** @param {Promise<EncodedFile | null>[]} reading */
async function thoseThatWereRead(reading) {
  return (await Promise.all(reading)).filter((file) => file !== null);
}

/**
 * A dropped folder gives its files, each with its path.
 * @param {DataTransfer} transfer
 * @returns {Promise<EncodedFile[]>}
 */
export async function dropped(transfer) {
  const files = [...transfer.files];
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) {
    return thoseThatWereRead(files.map((file) => encoded(file)));
  }
  return (await Promise.all(entries.map(filesAt))).flat();
}

/**
 * @param {any} entry
 * @returns {Promise<EncodedFile[]>}
 */
async function filesAt(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return thoseThatWereRead([encoded(file, entry.fullPath.slice(1))]);
  }
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come in batches, and an empty one is the last.
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesAt))).flat());
  }
}

/**
 * Opens the browser's own dialog.
 * @param {(files: EncodedFile[]) => void} take
 * @param {boolean} [multiple]
 */
export function choose(take, multiple = false) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.onchange = async () => {
    take(await thoseThatWereRead([...(input.files ?? [])].map((file) => encoded(file))));
  };
  input.click();
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { download: name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
