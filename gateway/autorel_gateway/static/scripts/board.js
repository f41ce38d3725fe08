// The picture, with whatever is drawn over it. All boxes are in the picture's own pixels.

import { around, grown } from "./boxes.js";
import { fill, rect, svg } from "./dom.js";

// Lengths, as shares of a cell's width.
const MARGIN = 0.34;
const HALO = 0.025;
const TAG_HEIGHT = 0.19;
/** Keeps an option's own frame out of its copy in the blank. */
const FRAME = 0.035;

let boards = 0;

export class Board {
  #picture;
  #unit = 0;
  #layers = Object.fromEntries(["blank", "light", "seen", "marks", "targets"].map((name) => [name, svg("g", {})]));
  #maskId = `holes-${++boards}`;

  constructor(picture) {
    this.#picture = picture;
    const attributes = { class: "board", role: "img", "aria-label": "The puzzle", viewBox: picture.box.join(" ") };
    this.element = svg("svg", attributes, this.#image(), Object.values(this.#layers));
  }

  /** Makes the options clickable, and numbers those that have no printed label. */
  offer(reading, choose) {
    this.#unit = reading.blank[2];
    const targets = reading.options.map((box, place) => [
      !reading.reply.options[place].label && this.#tag(box, String(place + 1), "number"),
      rect(box, { class: "target", "data-option": place + 1, onclick: () => choose(place + 1) }),
    ]);
    fill(this.#layers.targets, targets);
  }

  /** Leaves out what surrounds the puzzle, such as the rest of a screenshot. */
  zoomTo(reading) {
    const view = grown(around(reading.boxes), MARGIN * reading.blank[2]);
    this.element.setAttribute("viewBox", view.join(" "));
  }

  /** Outlines options. Each mark has a box, a kind that styles it, and a caption. */
  mark(marks) {
    const outlined = ({ box, kind, caption }) => {
      const outline = grown(box, HALO * this.#unit);
      const ring = rect(outline, { class: "ring", rx: 0.1 * this.#unit });
      return svg("g", { class: `mark ${kind}` }, ring, this.#tag(outline, caption, "caption"));
    };
    fill(this.#layers.marks, marks.map(outlined));
  }

  /** Veils everything but these boxes. With none, the veil is lifted. */
  light(boxes) {
    const holes = (attributes) =>
      boxes.map((box) => rect(grown(box, HALO * this.#unit), { rx: 2 * HALO * this.#unit, ...attributes }));
    fill(
      this.#layers.light,
      boxes.length && [
        svg("mask", { id: this.#maskId }, rect(this.#picture.box, { fill: "white" }), holes({ fill: "black" })),
        rect(this.#picture.box, { class: "veil", mask: `url(#${this.#maskId})` }),
        holes({ class: "lit" }),
      ],
    );
  }

  /** Outlines what the observer found. */
  trace(cells, objects) {
    const outlines = (boxes, kind) => boxes.map((box) => rect(box, { class: kind }));
    fill(this.#layers.seen, outlines(cells, "seen-cell"), outlines(objects, "seen-object"));
  }

  /** A copy of an option, to go in the blank. */
  copyOf(box) {
    return svg("svg", { viewBox: grown(box, -FRAME * box[2]).join(" ") }, this.#image());
  }

  /** Shows an SVG drawing in the blank, or with null the blank as it is. */
  fillBlank(box, drawing) {
    const [x, y, width, height] = grown(box, -FRAME * box[2]);
    const paper = rect([x, y, width, height], { class: "paper" });
    const edge = rect(box, { class: "filled-in", rx: 0.1 * this.#unit });
    fill(this.#layers.blank, drawing && [paper, svg("svg", { x, y, width, height }, drawing), edge]);
  }

  #image() {
    return svg("image", { href: this.#picture.url, width: this.#picture.width, height: this.#picture.height });
  }

  /** A number sits inside the box's top left corner, and a caption across its top edge. */
  #tag([x, y, width], text, kind) {
    const height = TAG_HEIGHT * this.#unit;
    const length = height * (0.6 + 0.46 * text.length);
    const [left, top] = kind === "number" ? [x, y] : [x + (width - length) / 2, y - 0.7 * height];
    return svg(
      "g",
      { class: `tag ${kind}` },
      rect([left, top, length, height], { rx: height / 2 }),
      svg("text", { x: left + length / 2, y: top + height / 2, "font-size": 0.68 * height }, text),
    );
  }
}
