// Asks for a frame, paints it, and asks again. At rest it holds no request open.

import { camera } from "./camera.mjs";
import { paint, screen } from "./paint.mjs";
import { announce, events, fetchPicture } from "./server.mjs";

const HEARTBEAT = 5000; // milliseconds between checks that the server is still there
const RETRY = 1500;

// A new subject is shown whole, wherever the camera was.
const subjectOf = ({ opened, values }) => [opened, values.view, values.matrix === "predicted"].join();

// A workspace file brings its own camera.
function takeSaved({ camera: own, turn: [across, down] }) {
  const isNew = Boolean(own) || across !== camera.turn.across || down !== camera.turn.down;
  if (own) camera.own = { x: own[0], y: own[1], scale: own[2] };
  camera.turn = { across, down };
  return isNew;
}

export async function showFrames(canvas) {
  let [status, picture, opened, painting] = [null, null, null, 0];
  let [isStale, isChanged, wake] = [true, false, () => {}];

  const repaint = () => {
    painting ||= requestAnimationFrame(() => {
      painting = 0;
      paint(canvas, picture, camera.view);
      canvas.parentElement.classList.toggle("has-picture", Boolean(picture));
      canvas.dataset.clusters = picture?.clusters ?? "";
      announce("painted", picture);
    });
  };
  const refresh = () => {
    isStale = true;
    canvas.ariaBusy = true;
    repaint();
    wake();
  };
  const rest = (milliseconds) =>
    new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  events.addEventListener("moved", refresh);
  events.addEventListener("changed", () => {
    isChanged = canvas.ariaBusy = true;
    wake();
  });
  document.addEventListener("visibilitychange", refresh);
  new ResizeObserver(refresh).observe(canvas);
  new MutationObserver(refresh).observe(document.documentElement, {
    attributeFilter: ["data-mantine-color-scheme"],
  });

  for (;;) {
    if (document.hidden) {
      await rest(HEARTBEAT);
      continue;
    }
    const asked = {
      width: canvas.clientWidth,
      height: canvas.clientHeight,
      ratio: screen.ratio,
      isDark: document.documentElement.dataset.mantineColorScheme === "dark",
      camera: camera.own,
      ...camera.turn,
      isSteady: camera.isSteady,
      hasPicture: Boolean(picture),
      born: status?.born,
      version: status?.version,
      mayWait: !isStale && camera.isSteady && (isChanged || status.isBusy),
    };
    isStale = isChanged = false;
    try {
      const frame = await fetchPicture("frame", asked);
      if (status && subjectOf(frame.status) !== subjectOf(status)) {
        isStale ||= Boolean(camera.own);
        camera.own = null;
      }
      if (frame.status.opened !== opened) isStale = takeSaved(frame.status.saved) || isStale;
      opened = frame.status.opened;
      status = frame.status;
      if (frame.picture || (picture && !status.hasLayout)) {
        picture?.image?.close();
        picture = frame.picture && { ...frame.picture, clusters: status.clusters, iteration: status.iteration };
        camera.drawn = picture?.view;
        repaint();
      }
      announce("status", status);
    } catch (error) {
      [isStale, status] = [true, null];
      announce("lost", error.cause);
      await rest(RETRY);
      continue;
    }
    canvas.ariaBusy = isStale || isChanged || status.isBusy;
    if (isStale || isChanged) continue;
    if (!status.isBusy) await rest(HEARTBEAT);
    else if (!camera.isSteady) await rest(16);
  }
}
