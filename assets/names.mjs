// Paints as many names as fit, the best connected first.

const CELL = 4;
const HEIGHT = 12;
const ALWAYS_TRIED = 10; // these may cover a node, though never another name
const [NODE, NAME] = [1, 2];

export function useLettering(context, ink, paper) {
  context.font = `500 11px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(context, { fillStyle: ink, strokeStyle: paper, lineWidth: 3, lineJoin: "round" });
  Object.assign(context, { textAlign: "left", textBaseline: "middle" });
}

export function paintNames(context, names, circles, ink, paper) {
  const { clientWidth, clientHeight } = context.canvas;
  const columns = Math.ceil(clientWidth / CELL) + 1;
  const taken = new Uint8Array(columns * (Math.ceil(clientHeight / CELL) + 1));
  const cellsOf = (left, top, width, height) => {
    const cells = [];
    if (left < 0 || top < 0 || left + width > clientWidth || top + height > clientHeight) return null;
    for (let row = Math.round(top / CELL); row < Math.round((top + height) / CELL); row++) {
      for (let at = Math.round(left / CELL); at < Math.round((left + width) / CELL); at++) {
        cells.push(row * columns + at);
      }
    }
    return cells;
  };
  for (const [x, y, radius] of circles) {
    cellsOf(x - radius, y - radius, 2 * radius, 2 * radius)?.forEach((cell) => (taken[cell] = NODE));
  }

  useLettering(context, ink, paper);
  names.forEach((name, node) => {
    if (!name) return;
    const [x, y, radius] = circles[node];
    const width = context.measureText(name).width;
    const sides = [
      [x + radius + 3, y - HEIGHT / 2],
      [x - radius - 3 - width, y - HEIGHT / 2],
      [x - width / 2, y - radius - 2 - HEIGHT],
      [x - width / 2, y + radius + 2],
    ];
    const freeOf = (kind) =>
      sides.find((side) => cellsOf(...side, width, HEIGHT)?.every((cell) => taken[cell] < kind));
    const side = freeOf(NODE) ?? (node < ALWAYS_TRIED && freeOf(NAME));
    if (!side) return;
    const [left, top] = side;
    const room = cellsOf(left - 4, top - 1, width + 8, HEIGHT + 2) ?? cellsOf(left, top, width, HEIGHT);
    room.forEach((cell) => (taken[cell] = NAME));
    context.strokeText(name, left, top + HEIGHT / 2 + 0.5);
    context.fillText(name, left, top + HEIGHT / 2 + 0.5);
  });
}
