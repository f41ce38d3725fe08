// Pieces of the panel that several views share.

import { Problem } from "./api.js";
import { html } from "./dom.js";

let groups = 0;

/** A headline and what goes with it. `tone` is good, bad, doubt, busy or plain. */
export const banner = (tone, headline, ...details) =>
  html(
    "div",
    { class: `banner ${tone}` },
    html("h2", {}, headline),
    details.map((detail) => (typeof detail === "string" ? html("p", {}, detail) : detail)),
  );

export function failure(error) {
  if (error instanceof Problem) return banner("bad", error.title, error.message);
  reportError(error);
  return banner("bad", "The page hit a bug", "Reload it and try again.");
}

export const section = (title, ...content) => html("section", {}, html("h3", {}, title), content);

export const folded = (title, ...content) => html("details", {}, html("summary", {}, title), content);

/** A button that lights up boxes on the board while it is pointed at or has the focus. */
export function pointer(board, boxes, attributes, ...content) {
  const [on, off] = [() => board.light(boxes()), () => board.light([])];
  const listeners = { onmouseenter: on, onfocus: on, onclick: on, onmouseleave: off, onblur: off };
  return html("button", { ...attributes, ...listeners }, content);
}

/** A button for each option, in the order of their names. They do for the keyboard what clicking the picture does. */
export function choices(reading, choose) {
  const buttons = reading.reply.options.map(({ index }) => {
    const name = reading.name(index);
    return html("button", { value: index, "aria-label": `Option ${name}`, onclick: () => choose(index) }, name);
  });
  buttons.sort((a, b) => a.textContent.localeCompare(b.textContent, "en", { numeric: true }));
  return html("div", { class: "choices" }, buttons);
}

/** Radio buttons side by side, the first one chosen. */
export function segments(label, names, change) {
  const name = `segments-${++groups}`;
  const inputs = names.map((_, place) => html("input", { type: "radio", name, onchange: () => change(place) }));
  inputs[0].checked = true;
  const labels = inputs.map((input, place) => html("label", {}, input, names[place]));
  return html("div", { class: "segments", role: "radiogroup", "aria-label": label }, labels);
}
