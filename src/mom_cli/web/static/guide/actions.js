// Opening, checking and downloading a guide.

import { ask, oneAtATime } from "../asking.js";
import { bytesOf, download, encodedText } from "../files.js";
import { count, forgetTyped, typed } from "../parts.js";
import { hasStudy } from "../python.js";
import { addressOf, complain, goTo, redraw, state, tell } from "../state.js";
import { newId, recall, recallLarge, remember, rememberLarge } from "../storage.js";
import { addCalls } from "../study/intake.js";
import { shelve, storedGuide, unshelve } from "./shelf.js";

/** @typedef {import("../state.js").EncodedFile} EncodedFile */
/** @typedef {import("../state.js").Guide} Guide */

const EXAMPLE = `# Planning the rota

- How do you usually plan the rota?
- Would you use an app that helps you swap shifts?
- How much would you pay for a booking tool?
- Tell me about the last time a shift went uncovered.
- Don't you think spreadsheets are a pain?
`;

/** Shows the guide that the address names, as it is stored now. */
export function followRoute() {
  const guide = storedGuide(state.route[1] ?? recall("latest") ?? "");
  if (guide?.id !== state.guide?.id) {
    state.checked = null;
    state.showsSkipped = Boolean(guide?.rows.every((row) => row.kind !== "question"));
  }
  state.guide = guide;
  if (guide) {
    remember("latest", guide.id);
    state.route = ["guide", guide.id];
    history.replaceState(null, "", addressOf(...state.route));
  }
  redraw();
  check();
}

/** @param {Guide | null} guide */
export function packsOf(guide) {
  return guide?.packs ?? (state.packs ?? []).filter((pack) => pack.on).map((pack) => pack.name);
}

/** @param {Guide} guide */
async function contentsOf(guide) {
  const file = guide.isDraft ? null : await recallLarge(`file.${guide.id}`);
  // If the browser has lost the file, the rows still make a guide.
  return { rows: guide.rows, file: file ?? null };
}

export const check = oneAtATime(async () => {
  const guide = state.guide;
  if (!guide || !state.packs) return;
  const settings = { packs: packsOf(guide), about: guide.about ?? "" };
  const checked = await ask("check_guide", { ...(await contentsOf(guide)), ...settings });
  if (state.guide?.id !== guide.id) return;
  state.checked = checked && { ...checked, rows: guide.rows };
  redraw();
});

/** Checks what is in the box for pasting, before it has become a guide. */
export const preview = oneAtATime(async () => {
  const text = typed("pasted")?.trim();
  state.preview = null;
  if (text && state.packs && !state.guide) {
    const rows = (await readText(text))?.rows ?? [];
    const checked = await ask("check_guide", { rows, file: null, packs: packsOf(null) });
    state.preview = checked && { ...checked, rows };
  }
  redraw();
});

/**
 * @param {string} text
 * @param {string} [name]
 */
export async function readText(text, name = "pasted.txt") {
  return ask("open_guide", { file: await encodedText(text, name), as_draft: true });
}

/**
 * @param {string} name
 * @param {import("../state.js").Row[]} rows
 * @param {string | null} [about]
 */
function startDraft(name, rows, about = null) {
  const id = newId();
  shelve({ id, name, rows, about });
  goTo("guide", id);
}

export async function openPasted() {
  const text = typed("pasted")?.trim();
  if (!text) return complain("Paste or type your questions first.");
  const opened = await readText(text);
  if (!opened || typed("pasted") === null) return;
  startDraft("My questions", opened.rows);
  forgetTyped("pasted");
  state.preview = null;
}

export async function openExample() {
  const opened = await readText(EXAMPLE, "example.md");
  if (opened) startDraft("Example", opened.rows, "plan the rota");
}

export async function startFromNothing() {
  const about = typed("new-about")?.trim() ?? "";
  const assumptions = (typed("new-assumptions") ?? "").split("\n");
  const made = await ask("new_guide", { about, who: typed("new-who") ?? "", assumptions });
  if (!made) return;
  startDraft("Interview guide", made.rows, about);
  for (const id of ["new-about", "new-who", "new-assumptions"]) forgetTyped(id);
}

/** @param {EncodedFile[]} files */
export async function openGuides(files) {
  /** @type {EncodedFile[]} */
  const calls = [];
  for (const file of files) {
    const opened = await ask("open_guide", { file });
    if (opened?.is_call && hasStudy) calls.push(file);
    else if (opened) await showOpened(file, opened);
  }
  if (!calls.length) return;
  function addThem() {
    goTo("calls");
    addCalls(calls);
  }
  const what =
    calls.length === 1 ? `${calls[0].name} is a call` : `${calls.length} files are calls`;
  tell(`${what}, and no guide.`, { offer: { label: "Add to the calls", run: addThem } });
}

/**
 * A file that was opened before comes back with its changes.
 * @param {EncodedFile} file
 * @param {any} opened
 */
export async function showOpened(file, opened) {
  const { id, rows, unread } = opened;
  const earlier = state.guide;
  if (storedGuide(id)) {
    tell(`${file.name} was open before, and has the changes that you made then.`);
  } else {
    const isDraft = opened.is_draft;
    if (!isDraft) await rememberLarge(`file.${id}`, { name: file.name, data: file.data });
    const origin = `mom cannot edit ${file.name} itself, so you download a new guide with its text.`;
    shelve({ id, name: file.name, rows, unread, isDraft, origin: isDraft ? origin : "" });
    if (earlier) tell(`Opened ${file.name}. ${earlier.name} is still under “Your guides”.`);
  }
  goTo("guide", id);
}

/** @param {Guide} guide */
export async function removeGuide(guide) {
  if (!confirm(`Remove ${guide.name}, and your changes to it, from this browser?`)) return;
  await unshelve(guide.id);
  goTo("guide", "new");
}

/**
 * @param {Guide} guide
 * @param {string} [suffix] For a draft.
 */
export async function downloadGuide(guide, suffix = ".md") {
  const saved = await ask("save_guide", { ...(await contentsOf(guide)), suffix });
  if (!saved) return;
  download(`${guide.name.replace(/\.\w+$/, "")} (checked)${saved.suffix}`, bytesOf(saved.data));
  if (saved.left_out) {
    complain(`The download lacks ${count(saved.left_out, "change")}. The list marks each in red.`);
  }
}

/** @param {Guide} guide */
function whatIsLeftOut(guide) {
  const notes = guide.rows.filter((row) => row.kind === "skipped").length;
  const keeps = guide.rows.filter((row) => row.keep).length;
  const parts = [notes && count(notes, "skipped passage"), keeps && count(keeps, "keep")];
  return `It leaves out ${[...parts.filter(Boolean), "the formatting"].join(", ")} and mom's remarks.`;
}

/** @param {Guide} guide */
export async function copyGuide(guide) {
  const lines = guide.rows.filter((row) => row.kind !== "skipped").map((row) => row.text);
  try {
    await navigator.clipboard.writeText(lines.join("\n"));
    tell(`Copied the headings and the questions. ${whatIsLeftOut(guide)}`);
  } catch {
    complain("This browser does not let the page copy. Download the guide instead.");
  }
}

/** @param {Guide} guide */
export function printGuide(guide) {
  tell(`The printout has the headings and the questions. ${whatIsLeftOut(guide)}`);
  setTimeout(print);
}
