// Marking the matrix and the options by hand, by dragging or with the arrow keys.

import { around, clipped, grown, tiles, within } from "./boxes.js";
import { banner } from "./controls.js";
import { fill, html, rect, svg } from "./dom.js";

/** One press of an arrow key, and the smallest box, as shares of the picture's longer side. */
const STEP = 0.01;
const SMALLEST = 0.03;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `margin` goes around cells that were found, in cells, and holds their labels. Without any, the box is `start`. */
const REGIONS = [
  { name: "Matrix", margin: 0.1, start: [0.05, 0.03, 0.9, 0.57], grids: ["2 × 2", "2 × 3", "3 × 3", "4 × 4", "5 × 5"] },
  {
    name: "Options",
    margin: 0.3,
    start: [0.05, 0.63, 0.9, 0.34],
    grids: ["1 × 3", "1 × 4", "1 × 5", "1 × 6", "1 × 8", "2 × 2", "2 × 3", "2 × 4", "3 × 2", "4 × 2"],
  },
];

/** One of the two boxes, with its controls. */
class Region {
  grid = null;

  constructor({ name, margin, start, grids }, picture, found) {
    this.picture = picture;
    this.name = name;
    this.box = found?.length
      ? clipped(grown(around(found), margin * found[0][2]), picture)
      : within(picture.box, start);
    const attributes = {
      class: `region ${name.toLowerCase()}`,
      tabindex: 0,
      role: "application",
      "aria-label": `${name} box`,
    };
    this.outline = svg("g", { ...attributes, onkeydown: (event) => this.#nudge(event) });
    this.radio = html("input", { type: "radio", name: "region" });
    const choices = [
      html("option", { value: "" }, "Find the cells"),
      grids.map((grid) => html("option", { value: grid }, `Cut into ${grid}`)),
    ];
    const select = html(
      "select",
      { "aria-label": `${name} grid`, onchange: ({ target }) => this.#cut(target.value) },
      choices,
    );
    this.controls = html(
      "div",
      { class: `region-controls ${name.toLowerCase()}` },
      html("label", {}, this.radio, name),
      select,
    );
    this.#draw();
  }

  get #longest() {
    return Math.max(this.picture.width, this.picture.height);
  }

  /** Takes a new box unless it is too small, as after a mere click, and says whether it did. */
  place(box) {
    const inside = clipped(box, this.picture);
    if (Math.min(inside[2], inside[3]) < SMALLEST * this.#longest) return false;
    this.box = inside;
    this.#draw();
    return true;
  }

  #cut(grid) {
    this.grid = grid ? grid.split("×").map(Number) : null;
    this.#draw();
  }

  #nudge(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const step = ARROWS[event.key].map((sign) => sign * STEP * this.#longest);
    const change = event.shiftKey ? [0, 0, ...step] : [...step, 0, 0];
    this.place(this.box.map((value, place) => value + change[place]));
  }

  #draw() {
    const size = this.#longest / 45;
    const label = svg("text", { x: this.box[0] + size / 3, y: this.box[1] + size, "font-size": size }, this.name);
    fill(
      this.outline,
      tiles(this.box, this.grid ?? [1, 1]).map((box) => rect(box, {})),
      label,
    );
  }
}

export class Marking {
  /** The boxes start around what `reading` found, if there is one. `submit` gets the two regions. */
  constructor(picture, reading, submit, cancel) {
    const regions = REGIONS.map((each, place) => new Region(each, picture, [reading?.cells, reading?.options][place]));
    regions[0].radio.checked = true;
    this.canvas = svg(
      "svg",
      { class: "board marking", viewBox: picture.box.join(" "), onpointerdown: (event) => drag(event, regions) },
      svg("image", { href: picture.url, width: picture.width, height: picture.height }),
      regions.map((region) => region.outline),
    );
    this.intro = banner("plain", "Mark the puzzle", "Drag a box around the matrix, then one around all the options.");
    this.controls = [
      regions.map((region) => region.controls),
      html(
        "p",
        { class: "quiet" },
        "If frameless cells or a ruled table are still not found, fit the box tightly and have it cut into rows × columns. The blank is then the last cell.",
      ),
      html(
        "p",
        { class: "quiet" },
        "By keyboard: tab to a box, move it with the arrow keys, and resize it with Shift and the arrow keys.",
      ),
      html(
        "div",
        { class: "toolbar" },
        html("button", { class: "primary", onclick: () => submit(...regions) }, "Solve"),
        html("button", { onclick: cancel }, "Cancel"),
      ),
    ];
  }
}

/** Draws the chosen region's box from where the pointer went down, then goes on to the options. */
function drag(down, regions) {
  const canvas = down.currentTarget;
  const region = regions.find((each) => each.radio.checked);
  const spot = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
    return [x, y, 0, 0];
  };
  const start = spot(down);
  let drawn = false;
  down.preventDefault();
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (move) => {
    drawn = region.place(around([start, spot(move)])) || drawn;
  };
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = null;
    if (drawn) regions.at(-1).radio.checked = true;
  };
}
