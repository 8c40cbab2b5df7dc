// Paints the last picture under the present camera, which may have moved since it was made.

import { paintOutlines, paintTexts } from "./lettering.mjs";

export const colourOf = (name) => getComputedStyle(document.body).getPropertyValue(name);

// Presenter mode enlarges the page by `scale`.
export const screen = {
  scale: 1,
  get ratio() {
    return Math.min(devicePixelRatio * this.scale, 2);
  },
};

// Sizes a canvas to the screen's pixels, and returns a context that measures in CSS pixels.
export function contextOf(canvas, options) {
  const { ratio } = screen;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * ratio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", options);
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  return context;
}

// A pixel (x, y) of the picture falls at (left + zoom * x, top + zoom * y) on the canvas.
export function placement(canvas, made, view) {
  const zoom = view.scale / made.scale;
  return {
    zoom,
    left: canvas.clientWidth / 2 + (made.x - view.x) * view.scale - (zoom * made.width) / 2,
    top: canvas.clientHeight / 2 - (made.y - view.y) * view.scale - (zoom * made.height) / 2,
  };
}

// The pixel of the last picture that lies under a point of the canvas.
export function pictureAt(canvas, camera, x, y) {
  const { zoom, left, top } = placement(canvas, camera.drawn, camera.view);
  return [(x - left) / zoom, (y - top) / zoom];
}

// With an `opacity` below 1, what lies under the canvas shows faintly through its paper.
export function paint(canvas, picture, view, opacity = 1) {
  const context = contextOf(canvas, { alpha: opacity < 1 });
  const paper = colourOf("--paper");
  if (opacity < 1) context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  Object.assign(context, { fillStyle: paper, globalAlpha: opacity });
  context.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  context.globalAlpha = 1;
  if (!picture) return;
  const { zoom, left, top } = placement(canvas, picture.view, view);
  const at = (values, index) => [left + zoom * values[index], top + zoom * values[index + 1]];
  if (picture.image) {
    context.drawImage(picture.image, left, top, zoom * picture.view.width, zoom * picture.view.height);
  }
  for (const [corners, fillStyle, globalAlpha] of picture.patches) {
    Object.assign(context, { fillStyle, globalAlpha }).beginPath();
    corners.forEach((corner) => context.lineTo(...at(corner, 0)));
    context.fill();
  }
  if (picture.runs) paintHulls(context, picture, at);
  if (picture.runs) paintLines(context, picture, at, paper);
  if (picture.circles) paintCircles(context, picture, at, paper);
  paintOutlines(context, picture, at);
  paintTexts(context, picture, at, colourOf("--text"), paper);
}

function paintHulls(context, { hulls, hullColours }, at) {
  const stride = hulls.length / hullColours.length;
  hullColours.forEach((colour, hull) => {
    context.beginPath();
    for (let corner = 0; corner < stride; corner += 2) context.lineTo(...at(hulls, hull * stride + corner));
    context.closePath();
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 1 });
    context.globalAlpha = 0.2 / Math.sqrt(hullColours.length + 1);
    context.fill();
    context.globalAlpha = 0.5;
    context.stroke();
  });
}

function paintLines(context, { runs, lines, hubs }, at, paper) {
  let index = 0;
  for (const [colour, width, opacity, count] of runs) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    for (const end = index + 4 * count; index < end; index += 4) {
      context.beginPath();
      context.moveTo(...at(lines, index));
      context.lineTo(...at(lines, index + 2));
      context.stroke();
    }
  }
  Object.assign(context, { strokeStyle: colourOf("--muted"), fillStyle: paper, lineWidth: 1 });
  context.globalAlpha = 1;
  for (let hub = 0; hub < hubs.length; hub += 2) {
    const [x, y] = at(hubs, hub);
    context.fillRect(x - 2, y - 2, 4, 4);
    context.strokeRect(x - 2, y - 2, 4, 4);
  }
}

function paintCircles(context, { circles, colours, pies }, at, paper) {
  const stride = (3 * pies.length) / circles.length;
  Object.assign(context, { strokeStyle: paper, lineWidth: 1 });
  for (let node = 0; 3 * node < circles.length; node++) {
    const [x, y, radius] = [...at(circles, 3 * node), circles[3 * node + 2]];
    context.fillStyle = `rgb(${colours.subarray(3 * node, 3 * node + 3)})`;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    let angle = -Math.PI / 2;
    for (let slice = node * stride; slice < (node + 1) * stride; slice += 4) {
      context.fillStyle = `rgb(${pies.subarray(slice + 1, slice + 4)})`;
      const wedge = new Path2D();
      wedge.moveTo(x, y);
      wedge.arc(x, y, radius, angle, (angle += 2 * Math.PI * pies[slice]));
      context.fill(wedge);
    }
    if (radius > 2.5) context.stroke();
  }
}
