// The second view: what the observer saw, the categories, the atoms and the timings.

import { folded, pointer, section } from "./controls.js";
import { html } from "./dom.js";

export class Inspection {
  #reading;
  #board;

  constructor(reading, board) {
    this.#reading = reading;
    this.#board = board;
    this.element = html(
      "div",
      { class: "inspection" },
      this.#timings(),
      this.#categories(),
      this.#cells(),
      this.#atoms(),
    );
  }

  /** Draws on the board what goes with the text. */
  show() {
    const reading = this.#reading;
    this.#board.mark([]);
    this.#board.fillBlank(reading.blank, null);
    this.#board.trace(
      reading.boxes,
      reading.shown.map((id) => reading.boxOf(id)),
    );
  }

  #timings() {
    const timings = Object.entries(this.#reading.reply.timings_ms);
    const max = timings.reduce((sum, [, ms]) => sum + ms, 0);
    const row = ([stage, value]) => [
      html("span", {}, stage),
      html("progress", { value, max, "aria-hidden": true }),
      html("span", {}, `${value.toFixed(1)} ms`),
    ];
    return section("Time", html("div", { class: "timings" }, timings.map(row)));
  }

  #categories() {
    const { hierarchy, rules, reading } = this.#reading.reply;
    const categories = hierarchy.categories.filter(({ name }) => !reading || rules.some((rule) => rule.category === name));
    const chips = categories.map(({ name, objects }) => this.#pointer(objects, "chip", `${name} (${objects.length})`));
    return chips.length && section("Categories", html("div", { class: "chips" }, chips));
  }

  #cells() {
    const reading = this.#reading;
    const { rows, cols, blank, options } = reading.reply.hierarchy;
    const names = [
      ...reading.cells.map((_, place) => `Row ${Math.floor(place / cols) + 1}, column ${(place % cols) + 1}`),
      ...options.map(({ text }, place) => `Option ${reading.name(place + 1)}${text ? ` (“${text}”)` : ""}`),
    ];
    const cells = names.map((name, place) => place + 1 !== blank && this.#cell(name, place + 1));
    return section(`A ${rows} × ${cols} matrix and ${options.length} options`, cells);
  }

  #cell(name, cell) {
    const objects = this.#reading.objectsIn(cell, this.#reading.shown);
    const trait = ([key, value]) => html("span", {}, html("span", { class: "quiet" }, key), ` ${value}`);
    const rows = objects.map(({ id, traits }) =>
      this.#pointer([id], "sentence traits", Object.entries(traits).map(trait)),
    );
    return folded(`${name}: ${objects.length} object${objects.length === 1 ? "" : "s"}`, rows);
  }

  #atoms() {
    const atoms = html("pre", { tabindex: 0 }, this.#reading.reply.atoms);
    return section("Atoms", folded("The facts that the reasoner was given", atoms));
  }

  #pointer(ids, kind, content) {
    return pointer(this.#board, () => ids.map((id) => this.#reading.boxOf(id)), { class: kind }, content);
  }
}
