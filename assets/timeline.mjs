// The bar under the picture: the objective's curve, which is also the scrubber, and a sentence.

import { colourOf, contextOf } from "./paint.mjs";
import { events, isCurrent, send } from "./server.mjs";

const INSET = 6; // half of the scrubber's thumb

const byId = (id) => document.getElementById(id);

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// The curve is faint past the step on show.
function paintCurve({ curve, place, last, value }) {
  const canvas = byId("curve");
  const context = contextOf(canvas);
  const { clientWidth, clientHeight } = canvas;
  context.clearRect(0, 0, clientWidth, clientHeight);
  if (!curve.length) return;
  const [low, high] = [Math.min(...curve, value), Math.max(...curve, value)];
  const at = (share, height) => [
    INSET + (clientWidth - 2 * INSET) * share,
    4 + (clientHeight - 8) * (high > low ? (high - height) / (high - low) : 0.5),
  ];
  const here = at(last ? place / last : 1, value);
  context.strokeStyle = context.fillStyle = colourOf("--accent");
  Object.assign(context, { lineWidth: 1.5, lineJoin: "round" });
  for (const [globalAlpha, right] of [[0.3, clientWidth], [1, here[0]]]) {
    context.save();
    Object.assign(context, { globalAlpha }).beginPath();
    context.rect(0, 0, right, clientHeight);
    context.clip();
    context.beginPath();
    curve.forEach((height, index) => context.lineTo(...at(index / (curve.length - 1 || 1), height)));
    context.stroke();
    context.restore();
  }
  context.fillRect(here[0] - 0.5, 0, 1, clientHeight);
  context.beginPath();
  context.arc(...here, 3.5, 0, 2 * Math.PI);
  context.fill();
}

export function attachTimeline() {
  const scrubber = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Timeline", max: 0 });
  byId("scrubber").append(scrubber);
  scrubber.addEventListener("input", () => send("scrub", scrubber.valueAsNumber));
  let shown = null;
  events.addEventListener("moved", () => shown && requestAnimationFrame(() => paintCurve(shown)));
  events.addEventListener("status", ({ detail: status }) => {
    const { state, place, last, figure, sentence } = (shown = status.timeline);
    byId("transport").dataset.state = state;
    byId("play").title = byId("play").ariaLabel = state === "moving" ? "Pause" : "Play";
    byId("step").disabled = state === "settled";
    byId("step-back").disabled = place <= 0;
    if (isCurrent(status)) Object.assign(scrubber, { max: last, value: place, ariaValueText: sentence });
    setText("step-text", sentence);
    setText("objective-text", figure.replace(" -", " −"));
    byId("step-text").title = sentence;
    paintCurve(shown);
  });
}
