// What both halves need: elements, the functions on the server, files in and out, and the stored work.

export const $ = id => document.getElementById(id);

// Children go in as text, so nothing of the user's is ever read as HTML.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, onclick, more = {}) => element("button", { onclick, ...more }, label);

export function complain(line) {
  if ([...$("problems").children].some(each => each.firstChild.data === line)) return;
  const card = element("p", { className: "card error" }, line, " ", button("Dismiss", () => card.remove(), { className: "quiet" }));
  $("problems").append(card);
}

let working = 0;

// The result, or null once the cause has been shown.
export async function ask(name, values = {}) {
  working++;
  const slow = setTimeout(() => ($("busy").hidden = false), 300);
  try {
    const result = await (await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(values) })).json();
    if (!result.error) return result;
    complain(result.error);
  } catch {
    complain("mom has stopped, so nothing is being checked. Your work is safe: start mom web again, and reload.");
  } finally {
    clearTimeout(slow);
    if (!--working) $("busy").hidden = true;
  }
  return null;
}

export function encoded(file) {
  return new Promise(resolve => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => resolve(complain(`${file.name}: this could not be read. If it is a folder, drop its files.`));
    reader.readAsDataURL(file);
  });
}

export function save(name, content) {
  const link = element("a", { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

const settled = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
const opening = indexedDB.open("mom");
opening.onupgradeneeded = () => opening.result.createObjectStore("work");
const database = await settled(opening).catch(() => null);
const shelf = mode => database.transaction("work", mode).objectStore("work");

export const recalled = async (key, otherwise) => (database && (await settled(shelf("readonly").get(key)))) ?? otherwise;

export async function remember(key, value) {
  try {
    const store = shelf("readwrite");
    const written = settled(store.put(value, key));
    store.transaction.commit();
    await written;
  } catch {
    complain("This browser cannot store your work, so download it before you reload.");
  }
}

export const forget = () => database && settled(shelf("readwrite").clear());
