// Themes and assumptions, and the search that finds evidence for them.

import { h } from "../dom.js";
import { button, lineForm, openForm, typed } from "../parts.js";
import { complain, redraw, state } from "../state.js";
import { remember } from "../storage.js";
import { decide, find } from "./actions.js";
import { quoteLink } from "./summary.js";

const THEME_TO_ADD_TO = "theme to add to";

/** @param {any} study */
export function topicsView(study) {
  async function search(/** @type {string} */ words) {
    await find({ words });
    // The words stay in the box, to be refined.
    return false;
  }
  return [
    h(
      "datalist",
      { id: "themes" },
      study.themes.map((/** @type {string} */ value) => h("option", { value })),
    ),
    lineForm("search", { label: "Search the answers", action: "Search" }, search),
    state.found && foundView(),
    h("h3", {}, "Themes"),
    h(
      "p.soft",
      {},
      "A theme is your name for a problem that recurs. To merge two, give one the other's name.",
    ),
    listView("theme", study.themes, "Wastes food"),
    h("h3", {}, "Assumptions"),
    h("p.soft", {}, "To tie a sentence to one, click it in its call."),
    listView("assumption", study.assumptions, "They plan the rota on paper"),
  ];
}

function foundView() {
  const found = state.found;
  async function add(/** @type {string} */ sentence) {
    const theme = typed(THEME_TO_ADD_TO)?.trim();
    if (!theme) return complain("First name the theme to add it to.");
    if (await decide("mark", { sentence, themes: [theme] }))
      found.added.add(`${sentence} ${theme}`);
    redraw();
  }
  const results = found.quotes.map((/** @type {any} */ quote) => {
    const isAdded = found.added.has(`${quote.id} ${typed(THEME_TO_ADD_TO)?.trim()}`);
    return h(
      "li.row",
      { key: quote.id },
      h("span.grows", {}, quoteLink(quote), " ", h("span.where", {}, quote.person)),
      button(isAdded ? "Added" : "Add", () => add(quote.id), {
        key: "add",
        "aria-pressed": isAdded,
      }),
    );
  });
  const theme = h("input", {
    list: "themes",
    value: typed(THEME_TO_ADD_TO) ?? "",
    placeholder: "A theme, old or new",
    oninput: (/** @type {any} */ event) => {
      remember(`typed.${THEME_TO_ADD_TO}`, event.target.value);
      redraw();
    },
  });
  const nothing = "No answer has those words. Try the words that a customer would use.";
  return h(
    "div.card",
    { id: "found", tabindex: -1 },
    results.length ? h("label", {}, "Add to the theme ", theme) : nothing,
    h("ul", {}, results),
    found.more > 0 && h("p.soft", {}, `${found.more} more fit less well.`),
  );
}

/**
 * @param {"theme" | "assumption"} topic
 * @param {string[]} names
 * @param {string} example
 */
function listView(topic, names, example) {
  const adding = { label: `A new ${topic}, such as “${example}”`, action: `Add the ${topic}` };
  return h(
    "div",
    { id: `${topic} list` },
    h(
      "ul",
      {},
      names.map((name) => topicView(topic, name)),
    ),
    lineForm(`new ${topic}`, adding, (name) => decide("add_topic", { topic, name })),
  );
}

/**
 * @param {"theme" | "assumption"} topic
 * @param {string} name
 */
function topicView(topic, name) {
  const formId = `rename ${topic} ${name}`;
  const renaming = { label: "Its new name", action: "Rename", value: name, list: `${topic}s` };
  const rename = (/** @type {string} */ newName) =>
    decide("rename_topic", { topic, name, new_name: newName });
  function findMore() {
    remember(`typed.${THEME_TO_ADD_TO}`, name);
    find({ like: name });
  }
  const controls = [
    h("span.grows", {}, name),
    topic === "theme" && button("Find more", findMore, { class: "quiet" }),
    button("Rename", () => openForm(formId), { class: "quiet" }),
    button("Remove", () => decide("remove_topic", { topic, name }), { class: "quiet" }),
  ];
  if (topic === "assumption" && state.study.in_guide.includes(name)) {
    const origin = h("span.soft", {}, "From your guide, so change it there.");
    return h("li.card.row", { key: name, "aria-label": name }, controls[0], origin);
  }
  const content = state.openForm === formId ? lineForm(formId, renaming, rename) : controls;
  return h("li.card.row", { key: name, "aria-label": name }, content);
}
