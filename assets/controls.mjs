// Passes what the person does to the workspace, and shows the workspace's values in the controls.

import { showNumber } from "./numbers.mjs";
import { events, isCurrent, send, tab } from "./server.mjs";

const setProps = (id, props) => window.dash_clientside.set_props(id, props);
const idOf = (name) => JSON.stringify({ intent: name });

const LATE = ["results", "model", "table", "below"];
const shown = {}; // each input's value, as far as is known
const versions = {};
let [latest, touched] = [null, null];

const isShown = (name, value) => name in shown && String(shown[name]) === String(value);

function showValues(status) {
  for (const [name, value] of Object.entries(status.values)) {
    const element = document.getElementById(idOf(name));
    if (!element || isShown(name, value) || !isCurrent(status)) continue;
    shown[name] = value;
    setProps({ intent: name }, { value });
  }
  for (const knob of document.querySelectorAll("[data-knob]")) {
    knob.classList.toggle("is-learnt", status.learnt.includes(knob.dataset.knob));
    const text = status.values[`type:${knob.dataset.knob}`];
    knob.classList.toggle("is-unknown", text === undefined);
    showNumber(knob, text);
  }
  for (const knob of document.querySelectorAll("#left .knob")) {
    knob.classList.toggle("is-featured", status.featured.includes(knob.id.replace("knob-", "")));
  }
  for (const id of ["undo", "redo"]) document.getElementById(id).disabled = !status.facts[id];
  const { view, matrix, method, timeline } = status.values;
  Object.assign(document.body.dataset, { view, matrix, method, timeline, ...status.facts });
}

function redraw(part) {
  if (versions[part] === latest.parts[part]) return;
  versions[part] = latest.parts[part];
  setProps(`${part}-version`, { data: { tab, version: versions[part] } });
}

// Runs a task after a delay, once however often it is asked for meanwhile.
function deferred(task, delay) {
  let timer = 0;
  return () => {
    timer ||= setTimeout(() => {
      timer = 0;
      task();
    }, delay);
  };
}

// Dash's redrawing shares a thread with the picture, which should change first.
const showValuesSoon = deferred(() => showValues(latest), 70);
const redrawResultsSoon = deferred(() => LATE.forEach(redraw), 160);

function onStatus({ detail: status }) {
  if (latest?.born === status.born && latest.version > status.version) return;
  latest = status;
  Object.keys(status.parts).forEach((part) => LATE.includes(part) || redraw(part));
  if (LATE.some((part) => versions[part] !== status.parts[part])) redrawResultsSoon();
  showValuesSoon();
}

// Dash reports values that were set from here, or drawn anew, just as it reports the person's.
function onValues() {
  for (const { id, value } of window.dash_clientside.callback_context.inputs_list[0]) {
    if (isShown(id.intent, value)) continue;
    shown[id.intent] = value;
    const isCleared = value === null && id.intent.startsWith("type:");
    if (id.intent === touched && (value != null || isCleared)) send(id.intent, value);
  }
  if (latest) showValuesSoon();
}

function noteTouch({ target }) {
  const input = target.closest?.('[id^=\'{"intent"\']');
  if (input) touched = JSON.parse(input.id.slice(0, input.id.indexOf("}") + 1)).intent;
}

window.dash_clientside ??= {};
window.dash_clientside.clusterlib = { onValues };

// The matches arrive after the typing, so none of them is marked until an arrow key is pressed.
function takeFirstMatch(input) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  if (!list?.querySelector("[data-combobox-selected]")) list?.querySelector("[role=option]")?.click();
}

export function attachControls() {
  events.addEventListener("status", onStatus);
  // A panel arrives with the values of the moment at which it was made.
  const panels = new MutationObserver(() => {
    for (const name in shown) if (name.includes(":") && name !== touched) delete shown[name];
    showValues(latest);
  });
  for (const panel of document.querySelectorAll("#left [id$=-controls]")) panels.observe(panel, { childList: true });
  for (const name of ["pointerdown", "keydown", "input", "click"]) {
    document.addEventListener(name, noteTouch, true);
  }
  document.addEventListener("change", ({ target }) => target.id === "cluster-name" && send("rename", target.value));
  const pickOut = (target) => {
    const row = target.closest?.(".of-clusters .ag-row");
    if (!row || row.getAttribute("row-id").startsWith("other")) return;
    touched = null;
    send("spotlight", parseInt(row.getAttribute("row-id")));
  };
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target.matches("input:not([readonly], [type=radio], [type=range])") || target.closest("[role=dialog]");
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key) && !isTyping) {
      event.preventDefault();
      touched = null;
      send(event.shiftKey || key === "y" ? "redo" : "undo");
    }
    if (key === "Enter" && target.closest(".search")) takeFirstMatch(target);
    if (key === "Enter" || key === " ") pickOut(target);
    if (key === "Escape" && !isTyping) send("spotlight", null);
  });
  document.addEventListener("click", ({ target }) => {
    pickOut(target);
    const button = target.closest("[data-intent]");
    if (!button) return;
    touched = null;
    send(button.dataset.intent, JSON.parse(button.dataset.value ?? "null"));
  });
}
