// Arithmetic on boxes, which are [x, y, width, height].

export const grown = ([x, y, width, height], by) => [x - by, y - by, width + 2 * by, height + 2 * by];

/** A patch, given in shares of a box, in that box's own units. */
export const within = ([x, y, width, height], [left, top, across, down]) => [
  x + left * width,
  y + top * height,
  across * width,
  down * height,
];

export function around(boxes) {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  return [left, top, right - left, bottom - top];
}

/** The part of a box that lies on a picture. */
export function clipped([x, y, width, height], picture) {
  const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
  return [left, top, Math.min(x + width, picture.width) - left, Math.min(y + height, picture.height) - top];
}

/** A box cut evenly, in reading order. */
export const tiles = (box, [rows, cols]) =>
  Array.from({ length: rows * cols }, (_, place) =>
    within(box, [(place % cols) / cols, Math.floor(place / cols) / rows, 1 / cols, 1 / rows]),
  );
