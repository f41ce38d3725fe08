// Draws figures from their measured traits.

import { rect, svg } from "./dom.js";
import OUTLINES from "./outlines.js";

/** The side of the drawing, and the spacing of its patterns. */
const SIDE = 100;
const SPACING = 6.5;
const THINNEST_LINE = 1.2;
/** The directions of each fill's lines, in degrees clockwise from level. */
const HATCHES = {
  "horizontal lines": [0],
  "vertical lines": [90],
  "rising lines": [-45],
  "falling lines": [45],
  grid: [0, 90],
  "cross-hatched": [45, 135],
};
const DASHES = { dashed: "5 3", dotted: "1.5 2.5" };

let patterns = 0;

/** An SVG drawing, or null if a figure has a shape with no name. */
export function sketch(figures) {
  if (!figures?.every((figure) => figure.shape[0].value in OUTLINES)) return null;
  const attributes = {
    class: "sketch",
    viewBox: `0 0 ${SIDE} ${SIDE}`,
    role: "img",
    "aria-label": "The predicted cell",
  };
  return svg("svg", attributes, figures.map(drawn));
}

function drawn(figure) {
  const [points, colour, fill] = [corners(figure), `rgb(${figure.colour})`, figure.fill[0].value];
  const motif = motifOf(fill, colour);
  const id = `pattern-${++patterns}`;
  const tile = { id, width: SPACING, height: SPACING, patternUnits: "userSpaceOnUse" };
  return [
    motif && svg("pattern", { ...tile, patternTransform: `rotate(${HATCHES[fill]?.[0] ?? 0})` }, motif),
    svg("polygon", {
      points,
      fill: motif ? `url(#${id})` : colour,
      stroke: `rgb(${figure.line_colour})`,
      "stroke-width": Math.max(THINNEST_LINE, SIDE * figure.line_width),
      "stroke-dasharray": DASHES[figure.line[0].value] ?? "none",
      "stroke-linejoin": "round",
    }),
  ];
}

/** What one tile of a patterned fill holds, or null for a plain fill. */
function motifOf(fill, colour) {
  const paper = rect([0, 0, SPACING, SPACING], { fill: "white" });
  if (fill === "dotted")
    return [paper, svg("circle", { cx: SPACING / 2, cy: SPACING / 2, r: SPACING / 4, fill: colour })];
  const bars = [
    [0, 0, SPACING, SPACING / 4],
    [0, 0, SPACING / 4, SPACING],
  ];
  return fill in HATCHES ? [paper, HATCHES[fill].map((_, place) => rect(bars[place], { fill: colour }))] : null;
}

function corners({ shape, x, y, size, pose }) {
  const placing = new DOMMatrix()
    .scale(SIDE)
    .translate(x, y)
    .rotate(pose.rotation)
    .scale(size / 2);
  const points = OUTLINES[shape[0].value].map(([a, b]) => placing.transformPoint({ x: pose.mirrored ? -a : a, y: b }));
  return points.map((point) => `${point.x},${point.y}`).join(" ");
}
