// Keeps the scene in the address bar, and goes where the address or a lesson's link says.

import { events, isCurrent, send } from "./server.mjs";

const OF_THE_PAGE = ["token", "present"]; // keys that are no part of a scene
const PAUSE = 200; // milliseconds between two writings, of which browsers allow only so many

const isOfThePage = (pair) => OF_THE_PAGE.includes(pair.split("=")[0]);
const pairsOf = (query) => query.replace(/^\?/, "").split("&").filter(Boolean);
const sceneOf = (query) => pairsOf(query).filter((pair) => !isOfThePage(pair)).join("&");

export const isInAddress = (key) => new URLSearchParams(location.search).has(key);

function addressWith(pairs) {
  return location.origin + location.pathname + (pairs.length ? `?${pairs.join("&")}` : "");
}

const addressOf = (scene) => addressWith([...pairsOf(scene), ...pairsOf(location.search).filter(isOfThePage)]);
const without = (key) => pairsOf(location.search).filter((pair) => pair.split("=")[0] !== key);

export function markAddress(key, isOn) {
  history.replaceState(null, "", addressWith(isOn ? [...without(key), key] : without(key)));
}

export function goTo(query) {
  history.pushState(null, "", addressOf(sceneOf(query)));
  send("link", sceneOf(query));
}

function showLink() {
  const [shown, link] = [document.getElementById("share-link"), addressWith(without("present"))];
  if (shown && shown.textContent !== link) shown.textContent = link;
}

async function copyLink() {
  const shown = document.getElementById("share-link");
  getSelection().selectAllChildren(shown);
  const isCopied = await navigator.clipboard?.writeText(shown.textContent).then(() => true, () => false);
  document.getElementById("share-hint").textContent = isCopied ? "Copied." : "It is selected: copy it.";
}

// Resolves once the server has the address that the page was opened with.
export function attachAddress() {
  let [latest, timer] = [null, 0];
  const write = () => {
    timer = 0;
    if (!isCurrent(latest)) timer = setTimeout(write, PAUSE);
    else if (latest.address !== null && addressOf(latest.address) !== location.href) {
      history.replaceState(null, "", addressOf(latest.address));
    }
    showLink();
  };
  events.addEventListener("status", ({ detail: status }) => {
    if (latest && latest.born !== status.born) send("recover", sceneOf(location.search));
    else if (latest?.version > status.version) return;
    latest = status;
    timer ||= setTimeout(write, PAUSE);
  });
  // The dialog's contents exist only while it is open, and it takes the focus as it opens.
  document.addEventListener("focusin", showLink);
  addEventListener("popstate", () => send("link", sceneOf(location.search)));
  document.addEventListener("click", (event) => {
    if (event.target.closest("#copy-link")) copyLink();
    const link = event.target.closest("a[data-scene]");
    if (!link) return;
    link.href = addressOf(sceneOf(link.search));
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(link.search);
  });
  return send("link", sceneOf(location.search));
}
