// Paints the words and the outlines that go on top of a picture. The server has placed them.

export function paintOutlines(context, { outlines }, at) {
  for (const [corners, colour] of outlines) {
    const isEdge = corners.length === 2;
    Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 });
    context.setLineDash(isEdge ? [5, 4] : []);
    context.beginPath();
    corners.forEach((corner) => context.lineTo(...at(corner, 0)));
    if (!isEdge) context.closePath();
    context.stroke();
  }
  context.setLineDash([]);
}

export function paintTexts(context, { texts }, at, ink, paper) {
  const family = getComputedStyle(document.body).fontFamily;
  Object.assign(context, { font: `500 11px ${family}`, textBaseline: "middle", lineJoin: "round" });
  for (const { text, x, y, align, room, badge, is_bold: isBold } of texts) {
    context.save();
    if (isBold) context.font = `650 12px ${family}`;
    context.translate(...at([x, y + 0.5], 0));
    if (align === "down") context.rotate(Math.PI / 2);
    context.textAlign = align === "down" ? "left" : align;
    if (badge) {
      Object.assign(context, { fillStyle: paper, strokeStyle: badge, lineWidth: 1.5 });
      context.beginPath();
      context.roundRect(-room / 2 - 4.5, -8.5, room + 9, 16, 3.5);
      context.fill();
      context.stroke();
    } else if (room || align !== "center") {
      Object.assign(context, { strokeStyle: paper, lineWidth: 3 });
      context.strokeText(text, 0, 0, room ?? undefined);
    }
    context.fillStyle = ink;
    context.fillText(text, 0, 0, room ?? undefined);
    context.restore();
  }
}
