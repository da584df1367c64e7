// Takes over the script that the first page stored. What that page wrote is left as it is.

import { recall, recallLarge, remember } from "../storage.js";
import { shelve } from "./shelf.js";

/** @param {{items: any[]}} draft */
function rowsOf(draft) {
  return draft.items.map((item, index) => ({ ...item, id: `r${index}` }));
}

export async function adoptFirstPagesScript() {
  if (recall("adopted")) return;
  const [draft, past, pasted, half] = await Promise.all(
    ["draft", "past", "pasted", "half"].map(recallLarge),
  );
  if (draft?.items.length || past?.length) {
    const id = "first-page";
    const { name, packs } = draft;
    shelve({ id, name, packs, rows: rowsOf(draft), past: (past ?? []).map(rowsOf) });
    remember("latest", id);
  }
  if (pasted) remember("typed.pasted", pasted);
  if (half === "calls") remember("half", half);
  if (draft || pasted || half) remember("adopted", true);
}
