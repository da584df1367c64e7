import { addCalls } from "./calls.js";
import { $, ask, encoded, forget, recalled, remember } from "./common.js";
import { open, show as showScript } from "./script.js";

let half;

function turnTo(name) {
  remember("half", (half = name));
  for (const each of ["script", "calls"]) {
    $(each).hidden = each !== name;
    $(`to-${each}`).ariaCurrent = each === name;
  }
}

const all = async files => (await Promise.all([...files].map(encoded))).filter(Boolean);

// Each file goes to the half that it belongs in.
async function route(files) {
  const calls = [];
  let guide;
  for (const file of files) {
    const read = await ask("read", { file });
    if (read?.is_call) calls.push(file);
    else if (read && !guide) guide = { file, read };
    else if (read) calls.push(file);
  }
  if (guide && half === "script") showScript(guide.file.name, guide.read);
  if (calls.length || half === "calls") {
    turnTo("calls");
    addCalls(calls, guide?.file);
  }
}

function onPick(id, take) {
  $(id).onchange = async () => {
    const files = await all($(id).files);
    $(id).value = "";
    if (files.length) take(files);
  };
}

onPick("script-file", files => open(files[0]));
onPick("call-files", files => addCalls(files));
onPick("guide-file", files => addCalls([], files[0]));
for (const each of document.querySelectorAll("[data-pick]")) each.onclick = () => $(each.dataset.pick).click();
$("to-script").onclick = () => turnTo("script");
$("to-calls").onclick = () => turnTo("calls");
$("clear").onclick = async () => {
  if (!confirm("Clear your script and your calls from this browser? Your own files are not touched.")) return;
  await forget();
  location.reload();
};

addEventListener("dragover", event => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", async event => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  route(await all(event.dataTransfer.files));
});

turnTo(await recalled("half", "script"));
if (location.hash) {
  // Files named on the command line are opened once, so that a reload keeps the edits.
  const given = await ask("given", { key: location.hash.slice(1) });
  history.replaceState(null, "", "/");
  if (given?.files.length) {
    turnTo("script");
    route(given.files);
  }
}
