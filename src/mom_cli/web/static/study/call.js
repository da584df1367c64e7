// One call. Any sentence can be clicked, and then marked.

import { h } from "../dom.js";
import { button, lineForm } from "../parts.js";
import { addressOf, focusAfterRedraw, state } from "../state.js";
import { decide } from "./actions.js";
import { callCard } from "./calls.js";

/** @type {Record<string, string>} */
const KINDS = {
  objection: "A no or a doubt about your idea",
  commitment: "They give time, money or an introduction",
  problem: "A difficulty of theirs",
  fact: "A specific past event",
  practice: "What they do or pay for now",
  request: "A feature that they wish for",
  compliment: "Praise of your idea",
  fluff: "A generic, future or hypothetical claim",
  none: "Nothing worth counting",
};

/** @param {any} study */
export function callView(study) {
  const transcript = state.transcript;
  const call = study.calls.find((/** @type {any} */ other) => other.key === transcript?.key);
  if (!call)
    return h("p", {}, transcript?.error && !state.progress ? transcript.error : "Opening…");
  const turns = transcript.turns.map((/** @type {any} */ turn) => turnView(turn, study));
  return [
    h("ul", {}, callCard(call)),
    h("p.soft", {}, "Click a sentence to mark it. A dashed line is only a suggestion."),
    h("ol.turns", {}, turns),
  ];
}

function selectedId() {
  const [, screen, call, sentence] = state.route;
  return screen === "quote" ? call : sentence;
}

/**
 * It replaces the address, so that Back leaves the call and does not retrace every click.
 * @param {string} id
 */
function toggle(id) {
  state.route = ["calls", "call", state.transcript.key, ...(id === selectedId() ? [] : [id])];
  history.replaceState(null, "", addressOf(...state.route));
  focusAfterRedraw(id);
}

/**
 * @param {any} turn
 * @param {any} study
 */
function turnView(turn, study) {
  const [first] = turn.sentences;
  const who = turn.speaker ?? { interviewer: "Interviewer" }[String(turn.role)] ?? "";
  const sentences = turn.sentences.map((/** @type {any} */ sentence) => [
    sentenceView(sentence),
    " ",
    sentence.id === selectedId() && markingView(sentence, study),
  ]);
  return h(
    "li",
    { key: first.id, class: turn.role },
    h("span.where", {}, [who, first.place].filter(Boolean).join(" · ")),
    h(
      "div",
      {},
      sentences,
      turn.fault && h("p.soft", {}, h("span.tag.error", {}, "Flagged"), ` ${turn.fault}`),
    ),
  );
}

/** @param {any} sentence */
function sentenceView(sentence) {
  const tags = [sentence.kind, sentence.problem && "problem"].filter(Boolean);
  const labels = new Set([...tags, ...sentence.ties.map((/** @type {any} */ tie) => tie.name)]);
  const classes = [
    sentence.kind && `signal ${sentence.kind}`,
    sentence.by !== "you" && "suggested",
  ];
  const props = {
    id: sentence.id,
    class: classes.filter(Boolean).join(" "),
    role: "button",
    tabindex: 0,
    "aria-expanded": sentence.id === selectedId(),
    onclick: (/** @type {MouseEvent} */ event) => {
      if (event.detail < 2) toggle(sentence.id);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle(sentence.id);
    },
  };
  const shown = labels.size > 0 && h("span.tag", {}, ` ${[...labels].join(" · ")}`);
  return h("span.sentence", props, sentence.text, shown);
}

/**
 * @param {any} sentence
 * @param {any} study
 */
function markingView(sentence, study) {
  const mark = (/** @type {object} */ what) => decide("mark", { sentence: sentence.id, ...what });
  const isAsked = sentence.role === "interviewer";
  const [other, label] = isAsked
    ? ["interviewee", "The interviewee says this"]
    : ["interviewer", "The interviewer says this"];
  return h(
    "div.card.marking",
    { id: "marking", role: "group", "aria-label": "Mark this sentence" },
    !isAsked && [kindsView(sentence, mark), tiesView(sentence, study, mark)],
    h(
      "p.row",
      { key: "last" },
      button(label, () => mark({ speaker: other }), { key: "speaker", class: "quiet" }),
      button("Take back my marks", () => decide("unmark", { sentence: sentence.id }), {
        class: "quiet",
      }),
      button("Undo", () => decide("undo"), { class: "quiet", disabled: !study.undo }),
      button("Close", () => toggle(sentence.id), { class: "quiet" }),
    ),
  );
}

/**
 * @param {any} sentence
 * @param {(what: object) => Promise<boolean>} mark
 */
function kindsView(sentence, mark) {
  const kinds = Object.entries(KINDS).map(([kind, title]) => {
    const isIt = sentence.kind === kind;
    const isConfirmed = isIt && sentence.by === "you";
    const props = { title, class: isIt && "suggested", "aria-pressed": isConfirmed };
    return button(kind, () => mark({ kind }), props);
  });
  const onchange = () => void mark({ problem: !sentence.problem });
  const box = h("input", { type: "checkbox", checked: sentence.problem, onchange });
  return h("p.row", { key: "kinds" }, kinds, h("label", {}, box, " names a problem of theirs"));
}

/**
 * @param {any} sentence
 * @param {any} study
 * @param {(what: object) => Promise<boolean>} mark
 */
function tiesView(sentence, study, mark) {
  /**
   * A second press takes it back. If it was also suggested, that is turned down with it.
   * @param {string} label
   * @param {string} relation
   * @param {string} name
   */
  function toggleTie(label, relation, name) {
    const isThis = (/** @type {any} */ tie) => tie.relation === relation && tie.name === name;
    const tie = sentence.ties.find(isThis);
    const isConfirmed = tie?.by === "you";
    const key = isConfirmed ? "rejects" : relation.replace("theme", "themes");
    const props = { class: tie && "suggested", "aria-pressed": isConfirmed };
    return button(label, () => mark({ [key]: [name] }), props);
  }
  const themes = study.themes.map((/** @type {string} */ name) => toggleTie(name, "theme", name));
  const newTheme = { label: "A new theme", action: "Add" };
  return [
    h(
      "div.row",
      { key: "themes" },
      themes,
      lineForm("theme for a sentence", newTheme, (name) => mark({ themes: [name] })),
    ),
    study.assumptions.map((/** @type {string} */ name) =>
      h(
        "p.row",
        { key: `assumption ${name}`, role: "group", "aria-label": name },
        toggleTie("Supports", "supports", name),
        toggleTie("Contradicts", "contradicts", name),
        h("span.grows", {}, name),
      ),
    ),
  ];
}
