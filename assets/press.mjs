// A press on what the card is about: a click picks it out, and a drag moves and pins a node.

import { camera, moveCamera } from "./camera.mjs";
import { send } from "./server.mjs";

const SLOP = 4; // pixels that a click may wander

export function attachPress(canvas, cardNow) {
  let [press, card, isDragging] = [null, null, false];
  const hasMoved = ({ x, y }) => Math.hypot(x - press.x, y - press.y) >= SLOP;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [press, card, isDragging] = [event, cardNow(), false];
    camera.isHeld = card?.node != null;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!camera.isHeld || !event.buttons || !(isDragging ||= hasMoved(event))) return;
    const { x, y, scale } = camera.view;
    moveCamera({ x, y, scale });
    const [across, down] = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
    send("drag", [card.node, x + across / scale, y - down / scale]);
  });
  canvas.addEventListener("click", (event) => {
    const isClick = press && !isDragging && !hasMoved(event) && card?.click;
    if (isClick) send(...(event.altKey && camera.isHeld ? ["unpin", card.node] : card.click));
    [press, camera.isHeld] = [null, false];
  });
}
