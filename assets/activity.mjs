// The note on what is being computed.

import { events } from "./server.mjs";

const SILENCE = "The server is not answering. Trying again…";
const REFUSALS = {
  403: "The server started again with a new token. Ask for its new link.",
  503: "The server is full. Trying again…",
};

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
  events.addEventListener("lost", ({ detail }) => showActivity(REFUSALS[detail] ?? SILENCE));
}
