// Pan and zoom by pointer, wheel and keys. Until the person moves it, the server fits the view.

import { announce } from "./server.mjs";

const STEADY_AFTER = 150; // milliseconds without movement
const MOVABLE = ["network", "overview", "matrix"];

export const camera = {
  own: null, // { x, y, scale } once the person has moved it
  drawn: null, // the view of the last picture
  turn: { across: 0, down: 0 }, // of a layout in three dimensions
  isHeld: false, // while the pointer has a node
  movedAt: 0,
  get view() {
    return this.own ?? this.drawn;
  },
  get isSteady() {
    return performance.now() - this.movedAt > STEADY_AFTER;
  },
};

export function moveCamera(view) {
  if (!MOVABLE.includes(document.body.dataset.view)) return;
  camera.own = view;
  camera.movedAt = performance.now();
  announce("moved");
}

function pan(across, down) {
  if (!camera.view) return;
  const { x, y, scale } = camera.view;
  moveCamera({ x: x - across / scale, y: y + down / scale, scale });
}

function turn(across, down) {
  camera.turn = { across: camera.turn.across + across / 150, down: camera.turn.down + down / 150 };
  pan(0, 0); // so that the view does not swell and shrink as the layout turns
}

const drag = ({ shiftKey }) => (document.body.dataset.turning === "true" && !shiftKey ? turn : pan);

// Zooms about a point, given in pixels from the middle.
function zoom(factor, across = 0, down = 0) {
  if (!camera.view) return;
  const { x, y, scale } = camera.view;
  const next = Math.min(Math.max(scale * factor, 1), 1e7);
  const shift = 1 / scale - 1 / next;
  moveCamera({ x: x + across * shift, y: y - down * shift, scale: next });
}

const ACTIONS = {
  in: () => zoom(1.6),
  out: () => zoom(1 / 1.6),
  fit: () => moveCamera(null),
};
const KEYS = {
  "+": ACTIONS.in,
  "=": ACTIONS.in,
  "-": ACTIONS.out,
  0: ACTIONS.fit,
  ArrowLeft: (event) => drag(event)(60, 0),
  ArrowRight: (event) => drag(event)(-60, 0),
  ArrowUp: (event) => drag(event)(0, 60),
  ArrowDown: (event) => drag(event)(0, -60),
};

export function attachCamera(canvas) {
  const pointers = new Map();
  const place = ({ offsetX, offsetY }) => [
    offsetX - canvas.clientWidth / 2,
    offsetY - canvas.clientHeight / 2,
  ];
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from || camera.isHeld) return;
    const to = place(event);
    const other = [...pointers.values()].find((each) => each !== from);
    const gap = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    if (other) zoom(gap(to) / gap(from), ...other);
    else drag(event)(to[0] - from[0], to[1] - from[1]);
    pointers.set(event.pointerId, to);
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("dblclick", ACTIONS.fit);
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), ...place(event));
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    KEYS[event.key](event);
  });
  document.addEventListener("click", ({ target }) =>
    ACTIONS[target.closest("button[data-view]")?.dataset.view]?.(),
  );
}
