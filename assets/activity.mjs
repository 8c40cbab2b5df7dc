// The note on what is being computed.

import { events } from "./server.mjs";

export function showActivity(text, canCancel) {
  const [note, words] = ["activity", "activity-text"].map((id) => document.getElementById(id));
  note.classList.toggle("is-shown", Boolean(text));
  note.classList.toggle("can-cancel", Boolean(canCancel));
  if (text && words.textContent !== text) words.textContent = text;
}

export function attachActivity() {
  events.addEventListener("status", ({ detail }) => {
    if (!document.body.dataset.uploading) showActivity(detail.activity, detail.canCancel);
  });
  events.addEventListener("lost", () => showActivity("The server is not answering. Trying again…"));
}
