// Starts the page's scripts once Dash has drawn it.

import { attachCamera } from "./camera.mjs";
import { attachControls } from "./controls.mjs";
import { showFrames } from "./frames.mjs";
import { attachHover } from "./hover.mjs";
import { attachTransport } from "./transport.mjs";
import { attachUpload } from "./upload.mjs";

document.documentElement.lang = "en";

const waiting = setInterval(() => {
  const canvas = document.getElementById("picture");
  if (!canvas) return;
  clearInterval(waiting);
  attachCamera(canvas);
  attachControls();
  attachHover(canvas);
  attachTransport();
  attachUpload();
  showFrames(canvas);
}, 10);
