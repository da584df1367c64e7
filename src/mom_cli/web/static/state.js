// All that the page shows comes from this one state. Whatever changes it then calls `redraw`.

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {string} kind "question", or what else the line is: "heading", "skipped" and so on.
 * @property {string} text
 * @property {number | null} [source] Which question of the user's file it started as.
 * @property {string} [keep]
 * @property {string} [rules]
 * @property {string} [why]
 * @property {string} [was]
 *
 * @typedef {object} Guide
 * @property {string} id
 * @property {string} name
 * @property {boolean} isDraft It has no file of the user's behind it.
 * @property {Row[]} rows
 * @property {Row[][]} past
 * @property {string[] | null} packs With null, those that are on by default.
 * @property {string | null} about It is null until the page has asked.
 * @property {string[]} unread
 * @property {string} [origin] Why its download is no copy of the file that was opened.
 * @property {string | null} [typingIn] The id of the row that the latest change was typed in.
 *
 * @typedef {{name: string, data: string}} EncodedFile
 * @typedef {{label: string, run: () => void}} Offer
 * @typedef {{text: string, isError: boolean, offer?: Offer, at: number}} Notice
 */

export const state = {
  /** @type {string[]} The parts of the address after "#/". */
  route: [],
  /** @type {Notice[]} */
  notices: [],
  /** @type {string | null} Why Python cannot be reached. */
  outage: null,
  /** @type {string | null} What Python is doing while it starts. */
  starting: null,
  isDragging: false,

  /** @type {{name: string, description: string, on: boolean}[] | null} */
  packs: null,
  /** @type {Guide | null} */
  guide: null,
  /** @type {any} What `check_guide` last said of it. */
  checked: null,
  /** @type {any} The same for the text in the box for pasting. */
  preview: null,
  showsSkipped: false,
  /** @type {string | null} The one small form that is open, such as that for a keep's reason. */
  openForm: null,

  /** @type {any} */
  study: null,
  /** @type {[number, number] | null} How many of how many files are read. */
  progress: null,
  needsKey: false,
  /** @type {any} The call that is open. */
  transcript: null,
  /** @type {any} */
  found: null,
  /** @type {any} */
  shared: null,
  /** @type {Map<string, "skipped" | "answered">} What has become of suggestions in the queue. */
  passed: new Map(),
  /** @type {{key: string, file: EncodedFile}[]} Dropped files that are not in the folder yet. */
  unsent: [],
  /** @type {any} The calls that the first page kept in this browser. */
  earlierCalls: null,
  isSettingUp: false,
};

/** @type {() => void} */
let drawPage = () => {};
let isDue = false;

/** @param {() => void} draw */
export function drawWith(draw) {
  drawPage = draw;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    drawPage();
  });
}

/**
 * @param {string} id
 * @param {ScrollLogicalPosition} [block]
 */
export function focusAfterRedraw(id, block = "nearest") {
  redraw();
  queueMicrotask(() => {
    const element = document.getElementById(id);
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block });
  });
}

const MILLISECONDS_TO_READ = 9000;

/**
 * An error stays until it is dismissed or the user moves on. An offer stays until it is answered.
 * @param {string} text
 * @param {{isError?: boolean, offer?: Offer}} [options]
 */
export function tell(text, { isError = false, offer } = {}) {
  const notice = { text, isError, offer, at: Date.now() };
  state.notices = [...state.notices.filter((other) => other.text !== text), notice];
  if (!isError && !offer) setTimeout(() => dismiss(notice), MILLISECONDS_TO_READ);
  redraw();
}

/** @param {string} text */
export function complain(text) {
  tell(text, { isError: true });
}

export function dismissOldErrors() {
  const isFresh = (/** @type {Notice} */ notice) => Date.now() - notice.at < MILLISECONDS_TO_READ;
  state.notices = state.notices.filter((notice) => notice.offer || isFresh(notice));
}

/** @param {Notice} notice */
export function dismiss(notice) {
  state.notices = state.notices.filter((other) => other !== notice);
  redraw();
}

/** @param {string[]} parts */
export function addressOf(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** @param {string[]} parts */
export function goTo(...parts) {
  location.hash = addressOf(...parts);
}
