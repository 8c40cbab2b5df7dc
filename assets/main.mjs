// Starts the page's scripts once Dash has drawn it.

import { attachActivity } from "./activity.mjs";
import { attachAddress } from "./address.mjs";
import { attachCamera } from "./camera.mjs";
import { attachControls } from "./controls.mjs";
import { attachDialogs } from "./dialogs.mjs";
import { attachExports } from "./exports.mjs";
import { showFrames } from "./frames.mjs";
import { attachHover } from "./hover.mjs";
import { attachLasso } from "./lasso.mjs";
import { attachPresenter } from "./presenter.mjs";
import { attachTimeline } from "./timeline.mjs";
import { attachUpload } from "./upload.mjs";

document.documentElement.lang = "en";

const waiting = setInterval(() => {
  const canvas = document.getElementById("picture");
  if (!canvas) return;
  clearInterval(waiting);
  attachLasso(canvas); // first, since it takes the pointer from the others
  attachActivity();
  attachCamera(canvas);
  attachControls();
  attachDialogs();
  attachExports();
  attachHover(canvas);
  attachPresenter();
  attachTimeline();
  attachUpload();
  attachAddress().then(() => showFrames(canvas));
}, 10);
