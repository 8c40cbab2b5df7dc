// The box beside each slider. It is a plain input, since one that keeps its own copy of the value
// can fall behind a quick run of them.

import { send } from "./server.mjs";

function makeInput(holder, key) {
  const input = Object.assign(document.createElement("input"), {
    ariaLabel: holder.dataset.label,
    autocomplete: "off",
    inputMode: "decimal",
  });
  input.addEventListener("input", () => (input.dataset.isEdited = "yes"));
  const commit = () => {
    if (input.dataset.isEdited) send(`type:${key}`, input.value);
    delete input.dataset.isEdited;
  };
  input.addEventListener("blur", commit);
  input.addEventListener("keydown", (event) => event.key === "Enter" && commit());
  return holder.appendChild(input);
}

export function showNumber(knob, text = "") {
  const holder = knob.querySelector(".number");
  const input = holder.firstChild ?? makeInput(holder, knob.dataset.knob);
  if (!input.dataset.isEdited && input.value !== text) input.value = text;
}
