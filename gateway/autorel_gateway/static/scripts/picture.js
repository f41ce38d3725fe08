// A picture file that this browser can show.

import { preview } from "./api.js";

/** Larger crops would only be reduced by the observer. */
const LONGEST_CROP = 2000;

export class Picture {
  #image;

  /** A file that the browser cannot decode, or would give another size, is exchanged for the observer's PNG of it. */
  static open(file) {
    const previewed = async () => Picture.#decoded(await preview(file));
    return /svg|pdf|tiff/.test(file.type) ? previewed() : Picture.#decoded(file).catch(previewed);
  }

  static async #decoded(file) {
    const picture = new Picture(file);
    await picture.#image.decode().catch((error) => {
      picture.close();
      throw error;
    });
    return picture;
  }

  constructor(file) {
    this.file = file;
    this.url = URL.createObjectURL(file);
    this.#image = Object.assign(new Image(), { src: this.url });
  }

  get width() {
    return this.#image.naturalWidth;
  }

  get height() {
    return this.#image.naturalHeight;
  }

  get box() {
    return [0, 0, this.width, this.height];
  }

  /** A part as a PNG file, and a function that takes a box in that file back to this picture. */
  async crop(box) {
    const [x, y, width, height] = box.map(Math.round);
    const scale = Math.min(1, LONGEST_CROP / Math.max(width, height));
    const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(this.#image, x, y, width, height, 0, 0, canvas.width, canvas.height);
    const back = ([left, top, across, down]) => [x + left / scale, y + top / scale, across / scale, down / scale];
    return { file: await canvas.convertToBlob(), back };
  }

  close() {
    URL.revokeObjectURL(this.url);
  }
}
