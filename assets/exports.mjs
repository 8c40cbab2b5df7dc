// Asks for a file, and when it is ready saves it, or copies it if it is text to paste.

import { setDialog } from "./dialogs.mjs";
import { address, events, send } from "./server.mjs";

const byId = (id) => document.getElementById(id);
const isPasted = (name) => /\.(py|txt)$/.test(name);

async function copy(text) {
  byId("copied").textContent = text;
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  byId("copied-hint").textContent = isCopied ? "Copied to the clipboard." : "Select this and copy it.";
}

async function fetchFile(name) {
  const response = await fetch(address("download"), { method: "POST" });
  if (response.status !== 200) return;
  if (isPasted(name) && byId("copied")) return copy(await response.text());
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function attachExports() {
  let fetched = "";
  document.addEventListener("click", ({ target }) => {
    const file = target.closest("[data-export]")?.dataset.export;
    if (!file) return;
    const sheet = Object.fromEntries(["width", "height", "dpi"].map((name) => [name, byId(`sheet-${name}`)?.value ?? ""]));
    send("export", { file, sheet: { ...sheet, legend: byId("sheet-legend")?.checked ?? true } });
    if (!isPasted(file)) setDialog("export-dialog", false);
  });
  events.addEventListener("status", ({ detail: { born, download } }) => {
    if (!download || fetched === `${born} ${download.number}`) return;
    fetched = `${born} ${download.number}`;
    fetchFile(download.name);
  });
}
