// Asks the solver about a picture, and ties what the reply speaks of to places on that picture.

import { solve } from "./api.js";
import { tiles, within } from "./boxes.js";

/** A reply with its boxes. Cells are numbered from 1 in reading order, and the options continue that count. */
class Reading {
  constructor(reply, cells, options) {
    Object.assign(this, { reply, cells, options, boxes: [...cells, ...options] });
    this.objects = new Map(reply.hierarchy.objects.map((object) => [object.id, object]));
    const cited = new Set(reply.rules.flatMap((rule) => rule.objects));
    /** The ids of the whole figures, and of those parts that a rule is about. */
    this.shown = reply.hierarchy.objects.filter(({ id, view }) => view === "figures" || cited.has(id)).map(({ id }) => id);
    this.blank = cells[reply.hierarchy.blank - 1];
  }

  /** What the user calls an option: its printed label, or else its position. */
  name(index) {
    return this.reply.options[index - 1].label ?? String(index);
  }

  /** What an option says, or null if it is a drawing. */
  wordsOf(index) {
    return this.reply.hierarchy.options[index - 1].text;
  }

  cellOf(index) {
    return this.cells.length + index;
  }

  /** Those of the objects with these ids that lie in a cell. */
  objectsIn(cell, ids) {
    return ids.map((id) => this.objects.get(id)).filter((object) => object.cell === cell);
  }

  boxOf(id) {
    const { cell, box } = this.objects.get(id);
    return within(this.boxes[cell - 1], box);
  }

  /** What the observer measured of an object, or undefined if it is a part and not a figure. */
  figureOf({ cell, box, view }) {
    const { cells, options } = this.reply.observation;
    const figures = view === "figures" ? [...cells, ...options][cell - 1].figures : [];
    return figures.find((figure) => String(figure.box) === String(box));
  }
}

export async function readSheet(picture) {
  const reply = await solve([["image", picture.file]]);
  const { cells, options } = reply.observation;
  return new Reading(reply, boxesOf(cells), boxesOf(options));
}

/** Each region is a box and, if the user gave one, the grid of [rows, columns] into which to cut it evenly. */
export async function readMarked(picture, matrix, options) {
  const [ofMatrix, ofOptions] = await Promise.all([cropped(picture, matrix), cropped(picture, options)]);
  const fields = ofOptions.files.map((file) => ["options", file]);
  if (matrix.grid) {
    const known = ofMatrix.files.slice(0, -1).map((file) => ["cells", file]);
    fields.push(...known, ["rows", matrix.grid[0]], ["cols", matrix.grid[1]]);
  } else {
    fields.push(["matrix", ofMatrix.files[0]]);
  }
  const reply = await solve(fields);
  return new Reading(reply, ofMatrix.place(reply.observation.cells), ofOptions.place(reply.observation.options));
}

/** A region's files, and a function that finds on the picture the panels that the observer made of them. */
async function cropped(picture, { box, grid }) {
  const boxes = grid ? tiles(box, grid) : [box];
  const crops = await Promise.all(boxes.map((each) => picture.crop(each)));
  return {
    files: crops.map((crop) => crop.file),
    place: (panels) => (grid ? boxes : boxesOf(panels).map(crops[0].back)),
  };
}

const boxesOf = (panels) => panels.map((panel) => panel.box);
