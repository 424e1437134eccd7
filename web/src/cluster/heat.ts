// Draws the heat map. Its scale differs in lightness, so it reads without colour.

import type { NodeView } from "schedlab";
import { has, shareOf } from "./model";

export const RAMP = {
  light: ["#e9edf4", "#cddbf5", "#a3bdee", "#7399e2", "#4671cf", "#274a9f", "#152a63"],
  dark: ["#232936", "#263859", "#2e4e8c", "#3f6cc0", "#6792e6", "#9dbcf7", "#dbe7ff"],
};

/** A node with nothing left stands apart from one that is nearly full. */
export const FULL = { light: "#b4232c", dark: "#ff9494" };

export const cellSize = (nodes: number) => (nodes <= 300 ? 22 : nodes <= 1500 ? 11 : nodes <= 8000 ? 6 : 4);

interface Layout {
  resource: number;
  size: number;
  columns: number;
  dark: boolean;
}

export function paint(
  canvas: HTMLCanvasElement,
  nodes: NodeView[],
  { resource, size, columns, dark }: Layout,
) {
  const [width, height] = [columns * size, Math.ceil(nodes.length / columns) * size];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);

  const ramp = RAMP[dark ? "dark" : "light"];
  const side = size - 1;
  const marks = { weak: new Path2D(), strong: new Path2D() };
  nodes.forEach((node, i) => {
    const [x, y] = [(i % columns) * size, Math.floor(i / columns) * size];
    const level = Math.ceil(Math.max(shareOf(node, resource), 0) * (ramp.length - 1));
    pen.fillStyle = (shareOf(node, resource) < 1 ? ramp[level] : FULL[dark ? "dark" : "light"]) ?? "";
    pen.fillRect(x, y, side, side);
    if (!has(node, resource)) pen.clearRect(x + 1, y + 1, side - 2, side - 2);

    const mark = level < 4 ? marks.strong : marks.weak;
    if (node.cordoned || node.unreachable) {
      mark.moveTo(x, y + side);
      mark.lineTo(x + side, y);
    } else if (node.taints.length > 0) {
      mark.rect(x + side / 2 - 0.5, y + side / 2 - 0.5, size > 8 ? 1 : 0.2, size > 8 ? 1 : 0.2);
    }
    if (node.unreachable) {
      mark.moveTo(x, y);
      mark.lineTo(x + side, y + side);
    }
  });
  pen.strokeStyle = ramp.at(-1) ?? "";
  pen.stroke(marks.strong);
  pen.strokeStyle = ramp[0] ?? "";
  pen.stroke(marks.weak);
}
