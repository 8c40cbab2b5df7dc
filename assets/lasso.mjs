// Drawing round some nodes selects them: with the lasso button down, or with Ctrl or ⌘ held.

import { camera } from "./camera.mjs";
import { colourOf, contextOf, pictureAt } from "./paint.mjs";
import { send } from "./server.mjs";

export function attachLasso(canvas) {
  const [button, overlay] = ["lasso", "lasso-path"].map((id) => document.getElementById(id));
  let path = null;

  function draw() {
    const context = contextOf(overlay);
    context.clearRect(0, 0, overlay.clientWidth, overlay.clientHeight);
    context.beginPath();
    path?.forEach((point) => context.lineTo(...point));
    context.closePath();
    context.strokeStyle = context.fillStyle = colourOf("--accent");
    context.stroke();
    context.globalAlpha = 0.1;
    context.fill();
    context.globalAlpha = 1;
  }

  button.addEventListener("click", () => (button.ariaPressed = button.ariaPressed !== "true"));
  canvas.addEventListener("pointerdown", (event) => {
    const isAsked = button.ariaPressed === "true" || event.ctrlKey || event.metaKey;
    if (event.button || !isAsked || document.body.dataset.view !== "network") return;
    event.stopImmediatePropagation();
    canvas.setPointerCapture(event.pointerId);
    path = [[event.offsetX, event.offsetY]];
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!path) return;
    event.stopImmediatePropagation();
    path.push([event.offsetX, event.offsetY]);
    draw();
  });
  canvas.addEventListener("lostpointercapture", () => {
    if (!path) return;
    if (path.length > 2) send("lasso", path.map((point) => pictureAt(canvas, camera, ...point)));
    [path, button.ariaPressed] = [null, false];
    draw();
  });
}
