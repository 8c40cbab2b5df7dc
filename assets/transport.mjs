// The bar under the picture, and the note on what is being computed.

import { colourOf, contextOf } from "./paint.mjs";
import { events } from "./server.mjs";

const byId = (id) => document.getElementById(id);

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function showActivity(text, canCancel) {
  byId("activity").classList.toggle("is-shown", Boolean(text));
  byId("activity").classList.toggle("can-cancel", Boolean(canCancel));
  if (text) setText("activity-text", text);
}

function paintEnergy(energies) {
  const canvas = byId("energy");
  const context = contextOf(canvas);
  const { clientWidth, clientHeight } = canvas;
  context.clearRect(0, 0, clientWidth, clientHeight);
  if (!energies.length) return;
  const [low, high] = [Math.min(...energies), Math.max(...energies)];
  const points = energies.map((energy, index) => [
    3 + ((clientWidth - 6) * index) / Math.max(energies.length - 1, 100),
    3 + ((clientHeight - 6) * (high - energy)) / (high - low || 1),
  ]);
  context.strokeStyle = context.fillStyle = colourOf("--accent");
  Object.assign(context, { lineWidth: 1.5, lineJoin: "round" });
  context.beginPath();
  points.forEach((point) => context.lineTo(...point));
  context.stroke();
  context.beginPath();
  context.arc(...points.at(-1), 2.5, 0, 2 * Math.PI);
  context.fill();
}

function showLayout({ state, iteration, sentence, energies }) {
  if (byId("transport").dataset.state !== state) {
    byId("transport").dataset.state = state;
    byId("play").title = byId("play").ariaLabel = state === "moving" ? "Pause" : "Play";
    byId("step").disabled = state === "settled";
  }
  const paused = state === "paused" ? `Paused at iteration ${iteration}. ` : "";
  setText("layout-text", sentence ? paused + sentence : "");
  setText("energy-text", energies.length ? `Energy ${energies.at(-1).toFixed(3).replace("-", "−")}` : "");
  paintEnergy(energies);
}

export function attachTransport() {
  events.addEventListener("status", ({ detail }) => {
    if (!document.body.dataset.uploading) showActivity(detail.activity, detail.canCancel);
    showLayout(detail.layout);
  });
  events.addEventListener("lost", () => showActivity("The server is not answering. Trying again…"));
}
