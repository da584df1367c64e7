// The study's files: who is who in each call, the guide, and what is not counted.

import { h } from "../dom.js";
import { choose } from "../files.js";
import { button, lineForm, openForm } from "../parts.js";
import { addressOf, state, tell } from "../state.js";
import { decide } from "./actions.js";
import { addGuide } from "./intake.js";

const VERDICTS = {
  "": "as mom suggests",
  no: "no",
  doubt: "doubt",
  polite: "polite",
  committed: "committed",
  "not-pitched": "not pitched",
};

/** @param {any} study */
export function callsView(study) {
  const chooseGuide = () => choose(([file]) => file && addGuide(file));
  return [
    h(
      "p.row",
      {},
      study.guide
        ? `Your guide is ${study.guide}.`
        : "With your guide, mom shows what was never asked.",
      button(study.guide ? "Use another guide" : "Add the guide", chooseGuide, { key: "guide" }),
      study.guide &&
        button("Stop using it", () => decide("set_guide", { name: null }), { class: "quiet" }),
    ),
    h("ul", { id: "calls" }, study.calls.map(callCard)),
    otherFilesView(study),
  ];
}

/** @param {any} call */
export function callCard(call) {
  const mark = (/** @type {object} */ what) =>
    decide("mark_call", { name: call.name, part: call.part, ...what });
  const formId = `name of ${call.key}`;
  const naming = { label: "Whose call is it?", action: "Save", value: call.named };
  const verdicts = h(
    "select",
    {
      value: call.verdict,
      onchange: (/** @type {any} */ event) => void mark({ verdict: event.target.value }),
    },
    Object.entries(VERDICTS).map(([value, label]) => h("option", { value }, label)),
  );
  const about = [call.person !== call.key && call.key, call.glance].filter(Boolean).join(" · ");
  return h(
    "li.card",
    { key: call.key, "aria-label": call.key },
    h(
      "div.row",
      {},
      h("a.grows", { href: addressOf("calls", "call", call.key) }, h("b", {}, call.person)),
      state.openForm === formId
        ? lineForm(formId, naming, (person) => mark({ person }))
        : button("Name the person", () => openForm(formId), { class: "quiet" }),
      call.named && button("Forget the name", () => mark({ person: "" }), { class: "quiet" }),
      button("Remove", () => mark({ left_out: true }), { class: "quiet" }),
    ),
    h("p.soft", {}, about && `${about} · `, call.opening),
    h(
      "div.row",
      { key: "who" },
      interviewersView(call, mark),
      h("label", {}, "Their reaction ", verdicts),
    ),
  );
}

/**
 * Each speaker has a box of their own, so choosing one never turns another into a customer.
 * @param {any} call
 * @param {(what: object) => Promise<boolean>} mark
 */
function interviewersView(call, mark) {
  if (!call.speakers.length) return null;
  const boxes = call.speakers.map((/** @type {string} */ speaker) => {
    const isChosen = call.interviewers.includes(speaker);
    const others = call.interviewers.filter((/** @type {string} */ name) => name !== speaker);
    function onchange() {
      const interviewers = isChosen ? others : [...others, speaker];
      const isEverybody = call.speakers.length > 1 && interviewers.length === call.speakers.length;
      if (!interviewers.length)
        return tell("Tick the right interviewer first, and then untick this one.");
      if (isEverybody)
        tell("Everybody is ticked, so this call has no answers until you untick somebody.");
      mark({ interviewers });
    }
    const box = h("input", { type: "checkbox", checked: isChosen, onchange });
    return h("label", { key: speaker }, box, ` ${speaker}`);
  });
  const backToGuess = () => mark({ interviewers: [] });
  return h(
    "span.row.grows",
    { role: "group", "aria-label": "Interviewers" },
    "Interviewers:",
    boxes,
    button("Back to mom's guess", backToGuess, { class: "quiet" }),
  );
}

/** @param {any} study */
export function otherFilesView(study) {
  if (!study.others.length) return null;
  return [h("h3", {}, "Not counted"), h("ul", { id: "others" }, study.others.map(otherFileView))];
}

/** @param {any} file */
function otherFileView({ name, part, why, state: fate, is_ours: isOurs }) {
  const shown = part ? `${name} #${part}` : name;
  const count = () => decide("mark_call", { name, part, left_out: false });
  return h(
    "li.card.row",
    { key: shown, class: fate === "unread" && "error", "aria-label": shown },
    h("span.grows", {}, h("b", {}, shown), ` ${why}`),
    fate === "set aside" && button("Put it back", count),
    fate === "no call" && [
      button("It is a call", count),
      button("It is the guide", () => decide("set_guide", { name })),
    ],
    fate !== "set aside" &&
      isOurs &&
      button("Remove", () => decide("remove_file", { name }), { class: "quiet" }),
  );
}
