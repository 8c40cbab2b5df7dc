// Presenter mode: the page enlarged, with few controls, and keys for the rest.

import { isInAddress, markAddress } from "./address.mjs";
import { screen } from "./paint.mjs";
import { announce, send } from "./server.mjs";

const [WIDTH, HEIGHT] = [984, 553]; // of the page before it is enlarged to fill the window

const isPresenting = () => document.body.dataset.presenting === "true";
const click = (selector) => document.querySelector(selector)?.click();

function enlarge() {
  screen.scale = isPresenting() ? Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT)) : 1;
  document.body.style.setProperty("--scale", screen.scale);
  announce("moved");
}

function present(isOn) {
  document.body.dataset.presenting = isOn;
  markAddress("present", isOn);
  document.activeElement.blur();
  if (!isOn && document.fullscreenElement) document.exitFullscreen();
  enlarge();
}

const next = () => click("#lesson [rel=next]");
const back = () => click("#lesson [rel=prev]");
const KEYS = {
  ArrowRight: next,
  PageDown: next,
  ArrowLeft: back,
  PageUp: back,
  " ": () => send("pause"),
  ".": () => send("step", 1),
  ",": () => send("step", -1),
  r: () => send("restart"),
  t: () => send("timeline", document.body.dataset.timeline === "method" ? "layout" : "method"),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  Escape: () => (document.querySelector("#selection > *") ? send("spotlight", null) : present(false)),
};

// Arrows and Space stay with a control that was reached by keyboard, and has a use for them.
let isByKeyboard = false;
function isTaken({ key, target }) {
  if (target.closest("[role=dialog]")) return true;
  if (key.startsWith("Page")) return false;
  if (target.matches("input:not([type=radio], [type=range])")) return true;
  return isByKeyboard && target !== document.body && (key.startsWith("Arrow") || key === " ");
}

function onKey(event) {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  isByKeyboard ||= event.key === "Tab";
  if (!isPresenting() || !action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isByKeyboard) document.activeElement.blur();
  action();
}

export function attachPresenter() {
  present(isInAddress("present"));
  addEventListener("resize", enlarge);
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", () => (isByKeyboard = false), true);
  document.addEventListener("click", ({ target }) => target.closest("[data-presents]") && present(!isPresenting()));
}
