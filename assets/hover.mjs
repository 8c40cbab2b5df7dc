// A card for the node under the pointer, with its edges lit, kept up to date while the picture moves.

import { camera } from "./camera.mjs";
import { paint, pictureAt, placement } from "./paint.mjs";
import { attachPress } from "./press.mjs";
import { events, fetchPicture } from "./server.mjs";

const INTERVAL = 50;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function attachHover(canvas) {
  const [card, ring, edges] = ["card", "ring", "edges"].map((part) => document.getElementById(`hover-${part}`));
  let [pointer, found, isAsking, isStale] = [null, null, false, false];

  function show(reply) {
    found = reply?.card;
    canvas.classList.toggle("is-on-node", found?.node != null);
    canvas.parentElement.classList.toggle("is-hovering", Boolean(found));
    if (!found) return;
    paint(edges, reply.picture, camera.view, reply.picture.circles ? 0.82 : 0);
    const { zoom, left, top } = placement(canvas, reply.picture.view, camera.view);
    const [x, y] = [left + zoom * found.at[0], top + zoom * found.at[1]];
    const facts = found.facts.flatMap(([name, value]) => [element("dt", name), element("dd", value)]);
    card.replaceChildren(element("strong", found.name), element("dl", ...facts));
    const beside = (place, size, room) => Math.max(4, place + 16 + size > room ? place - 16 - size : place + 16);
    card.style.translate = `${beside(x, card.offsetWidth, canvas.clientWidth)}px ${beside(y, card.offsetHeight, canvas.clientHeight)}px`;
    ring.style.translate = `${x}px ${y}px`;
  }

  async function ask() {
    isStale = true;
    if (isAsking) return;
    isAsking = true;
    while (isStale && pointer && camera.drawn) {
      isStale = false;
      const [x, y] = pictureAt(canvas, camera, pointer.x, pointer.y);
      const reply = await fetchPicture("pick", { x, y }).catch(() => null);
      show(pointer && reply);
      await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    }
    isAsking = false;
  }

  function point(event) {
    pointer = event.type === "pointerleave" || event.buttons ? null : { x: event.offsetX, y: event.offsetY };
    if (pointer) ask();
    else show(null);
  }
  for (const name of ["pointermove", "pointerup", "pointerleave"]) canvas.addEventListener(name, point);
  events.addEventListener("painted", ask);

  attachPress(canvas, () => found);
}
