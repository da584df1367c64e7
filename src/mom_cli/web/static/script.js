// Before the call: the script, edited in place.
import { $, ask, button, complain, element, encoded, recalled, remember, save } from "./common.js";

const EXAMPLE = `# Planning the rota

- How do you usually plan the rota?
- Would you use an app that helps you swap shifts?
- How much would you pay for a booking tool?
- Tell me about the last time a shift went uncovered.
- Don't you think spreadsheets are a pain?
`;
const GOALS = {
  "guide-no-past-event": "Asks about a specific past event",
  "guide-no-attempts": "Asks what they have tried",
  "guide-no-cost": "Asks what it costs them",
  "guide-no-next-step": "Asks for a next step",
  "guide-pitches-first": "Puts their life before your idea",
};
const PACKS = {
  extended: "Subtler mistakes",
  medical: "Wording for patients",
  usability: "Usability tests",
  screener: "Recruiting screeners",
  strict: "Everything, strictly",
};
const STATES = { error: "Rewrite", warning: "Your call", kept: "Kept" };

const { packs } = (await ask("options")) ?? { packs: [] };
const blank = { name: "script", items: [], packs: packs.filter(each => each.on).map(each => each.name) };
let draft = await recalled("draft", blank);
const past = await recalled("past", []);
let showsSkipped = false, typingIn = null, latest = 0, pause;

export async function open(file) {
  const read = await ask("read", { file });
  if (read) show(file.name, read);
}

export function show(name, read) {
  if (!read.items.length) return complain(`${name}: there is no text in this.`);
  read.notices.forEach(each => complain(`${name}: ${each}`));
  showsSkipped = !read.items.some(each => each.kind === "question");
  change(() => (draft = { ...draft, name: name.replace(/\.\w+$/, ""), items: read.items }));
}

function checkpoint() {
  past.push(structuredClone(draft));
  past.splice(0, past.length - 50);
  remember("past", past);
  $("undo").disabled = false;
}

// `focus` is the row, and the control in it, that the keyboard should be left on.
function change(edit, at, control = "textarea") {
  checkpoint();
  typingIn = null;
  edit();
  draw();
  $("items").children[at]?.querySelector(control)?.focus();
}

function insert(at, text) {
  change(() => draft.items.splice(at, 0, { kind: "question", text }), at);
}

function move(at, step, control) {
  let to = at + step;
  while (draft.items[to]?.kind === "skipped" && !showsSkipped) to += step;
  if (draft.items[to]) change(() => draft.items.splice(to, 0, ...draft.items.splice(at, 1)), to, control);
}

function row(item, at) {
  const backdrop = element("div", { ariaHidden: "true" }, item.text);
  const box = element("textarea", { value: item.text, rows: 1, ariaLabel: item.kind });
  box.oninput = () => {
    if (typingIn !== item) checkpoint();
    typingIn = item;
    item.keep = item.was = ""; // Both are for the words that were there.
    backdrop.textContent = item.text = box.value;
    remember("draft", draft);
    latest++;
    clearTimeout(pause);
    pause = setTimeout(recheck, 120);
  };
  box.onkeydown = event => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    insert(at + 1, "");
  };
  const quiet = (label, ariaLabel, act) => button(label, act, { className: `quiet ${ariaLabel.split(" ").pop()}`, ariaLabel, title: ariaLabel });
  const moves = element("div", { className: "moves" },
    quiet("↑", "Move up", () => move(at, -1, ".up")),
    quiet("↓", "Move down", () => move(at, 1, ".down")),
    quiet("✕", "Remove", () => change(() => draft.items.splice(at, 1), Math.max(at - 1, 0))));
  const verdict = element("div", { className: "verdict" });
  if (item.kind === "skipped") {
    verdict.append(element("span", { className: "soft" }, `Skipped: ${item.why} `), button("Bring back", () => change(() => (item.kind = "question"), at)));
  }
  const className = `item ${item.kind} ${item.kind === "heading" ? "" : "card"}`;
  return element("li", { className, hidden: item.kind === "skipped" && !showsSkipped }, element("div", { className: "field" }, backdrop, box), moves, verdict);
}

function askWhy(item, at, place) {
  const input = element("input", { type: "text", required: true, ariaLabel: "Why keep it?", placeholder: "Why keep it?" });
  const onsubmit = event => {
    event.preventDefault();
    if (input.value.trim()) change(() => Object.assign(item, { keep: input.value, rules: "" }), at);
  };
  place.replaceChildren(element("form", { onsubmit, className: "row" }, input, element("button", {}, "Keep")));
  input.focus();
}

// A stock suggestion names no subject, so the old words stay in view until the user has put theirs back.
function take(verdict, item) {
  Object.assign(item, { text: verdict.reworded, was: verdict.is_stock ? item.text : "" });
}

function mark(line, item, at, verdict) {
  const shown = JSON.stringify([verdict, item.was]);
  if (line.shown === shown && verdict.state === "clean") return;
  line.className = `item question card ${verdict.state}`;
  line.hidden = false;
  if (verdict.pieces.map(([text]) => text).join("") === item.text.trimEnd()) {
    line.querySelector(".field > div").replaceChildren(...verdict.pieces.map(([text, hit]) => (hit ? element("mark", { className: "flagged" }, text) : text)));
  }
  if (line.shown === shown) return; // Leaves a half-typed reason, and the focus, where they are.
  line.shown = shown;
  const actions = element("p", { className: "row" });
  if (verdict.suggestion) {
    actions.append(button(`Try: ${verdict.suggestion}`, () => change(() => take(verdict, item), at), { className: "try" }));
  }
  if (item.keep && !item.rules) actions.append(button("Stop keeping it", () => change(() => (item.keep = ""), at), { className: "quiet" }));
  else if (verdict.state !== "kept") actions.append(button("Keep as it is", () => askWhy(item, at, actions), { className: "quiet" }));
  const reasons = [...verdict.reasons, verdict.unread && "In a file, this line is not taken for a question."].filter(Boolean);
  const reminder = item.was ? [element("p", { className: "soft" }, `Now put in what it was about. It was: ${item.was}`)] : [];
  line.querySelector(".verdict").replaceChildren(...(verdict.state === "clean" ? reminder : [
    element("p", { className: "soft" }, element("span", { className: "tag" }, STATES[verdict.state]), " ", reasons.join(" ")), actions]));
}

function advise(result) {
  if (result.read < 5) return [element("li", { className: "soft" }, "With five questions or more, you will see what the guide lacks.")];
  return Object.entries(GOALS).map(([rule, goal]) => {
    const lack = result.advice.find(each => each.rule === rule);
    const at = rule === "guide-pitches-first" ? draft.items.findIndex(each => each.kind === "question") : draft.items.length;
    const tick = element("span", { className: `tag ${lack ? "" : "fact"}`, role: "img", ariaLabel: lack ? "Not yet" : "Done" }, lack ? "○" : "✓");
    return element("li", { title: lack?.explanation ?? "" }, tick, ` ${goal}`, lack && button(`Add: ${lack.suggestion}`, () => insert(at, lack.suggestion), { className: "try" }));
  });
}

async function recheck() {
  const mine = ++latest;
  if ($("editor").hidden) return;
  const result = await ask("check", { items: draft.items, packs: draft.packs });
  if (mine !== latest) return;
  if (!result) return ($("tally").textContent = "Not checked");
  result.verdicts.forEach((verdict, at) => verdict && mark($("items").children[at], draft.items[at], at, verdict));
  const asked = result.verdicts.filter(each => each?.pieces.length);
  const flagged = asked.filter(each => ["error", "warning"].includes(each.state)).length;
  const questions = `${asked.length} question${asked.length === 1 ? "" : "s"}`;
  $("tally").textContent = flagged ? `${flagged} of ${questions} to look at` : asked.length ? `${result.doubts ? "" : "✓ "}${questions}, none flagged` : "No questions were found";
  if (result.doubts) $("tally").append(element("span", { className: "soft" }, " · Something skipped would be flagged too."));
  $("advice").replaceChildren(...advise(result));
}

function draw() {
  remember("draft", draft);
  const skipped = draft.items.filter(each => each.kind === "skipped").length;
  $("editor").hidden = !($("welcome").hidden = draft.items.length + past.length > 0);
  $("undo").disabled = !past.length;
  $("skipped").hidden = !skipped;
  $("skipped").textContent = `${showsSkipped ? "Hide" : "Show"} ${skipped} skipped`;
  $("items").replaceChildren(...draft.items.map(row));
  for (const each of $("packs").querySelectorAll("input")) each.checked = draft.packs.includes(each.value);
  recheck();
}

async function download(suffix) {
  const result = await ask("download", { items: draft.items, suffix });
  if (result) save(`${draft.name} (checked).${suffix}`, Uint8Array.from(atob(result.data), each => each.charCodeAt(0)));
}

const openText = async (text, name) => open(await encoded(new File(["\ufeff", text], name)));

for (const pack of packs) {
  const onchange = () => change(() => (draft.packs = [...$("packs").querySelectorAll(":checked")].map(each => each.value)));
  const input = element("input", { type: "checkbox", role: "switch", value: pack.name, onchange });
  $("packs").append(element("label", { title: pack.description }, input, ` ${PACKS[pack.name] ?? pack.name}`));
}
$("pasted").value = await recalled("pasted", "");
$("pasted").oninput = () => remember("pasted", $("pasted").value);
$("check").onclick = () => openText($("pasted").value, "script.txt");
$("example").onclick = () => openText(EXAMPLE, "example.md");
$("add").onclick = () => insert(draft.items.length, "");
$("skipped").onclick = () => draw((showsSkipped = !showsSkipped));
$("undo").onclick = () => {
  [draft, typingIn] = [past.pop(), null];
  remember("past", past);
  draw();
};
$("copy").onclick = async () => {
  await navigator.clipboard.writeText(draft.items.filter(each => each.kind !== "skipped").map(each => each.text).join("\n"));
  $("copy").textContent = "Copied";
  setTimeout(() => ($("copy").textContent = "Copy"), 1500);
};
$("print").onclick = () => print();
$("word").onclick = () => download("docx");
$("markdown").onclick = () => download("md");
draw();
