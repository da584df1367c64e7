// After the calls: transcripts in, the study review out.
import { $, ask, button, element, recalled, remember, save } from "./common.js";

const study = await recalled("study", { calls: [], guide: null });
let latest = 0;

export function addCalls(calls, guide) {
  const isNew = call => !study.calls.some(old => old.name === call.name && old.data === call.data);
  study.calls.push(...calls.filter(isNew));
  study.guide = guide ?? study.guide;
  refresh();
}

function changing(change) {
  return event => {
    change(event);
    refresh();
  };
}

function row(name, problem, remove, ...more) {
  return element("li", { className: `card ${problem ? "error" : ""}` },
    problem ? element("b", {}, problem) : element("b", {}, name), ...more,
    button("Remove", changing(remove), { className: "quiet", ariaLabel: `Remove ${name}` }));
}

function chooser(call, found) {
  const options = found.speakers.map(name => element("option", { value: name, selected: name === found.interviewers[0] }, name));
  if (!found.interviewers.length) options.unshift(element("option", { value: "", selected: true }, "not known"));
  const onchange = changing(event => (call.interviewer = event.target.value));
  return element("label", {}, "Interviewer ", element("select", { onchange, ariaLabel: `Interviewer in ${call.name}` }, ...options));
}

async function refresh() {
  remember("study", study);
  const mine = ++latest;
  const result = await ask("review", study);
  if (mine !== latest) return;
  const rows = study.calls.map((call, at) => {
    const found = result?.calls[at];
    return row(call.name, found?.problem, () => study.calls.splice(study.calls.indexOf(call), 1), found?.speakers && chooser(call, found));
  });
  if (study.guide) rows.push(row(`Guide: ${study.guide.name}`, result?.guide_problem, () => (study.guide = null)));
  $("call-list").replaceChildren(...rows);
  $("review").hidden = $("send").hidden = !result?.page;
  if (!result?.page) return;
  URL.revokeObjectURL($("review").src);
  $("review").src = URL.createObjectURL(new Blob([result.page], { type: "text/html" }));
  $("send").onclick = () => save("review.html", result.page);
}

refresh();
