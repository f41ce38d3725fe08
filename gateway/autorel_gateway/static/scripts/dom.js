// Builds elements. Strings become text nodes and are never parsed, so nothing in a reply can become markup.

const SVG = "http://www.w3.org/2000/svg";

export const $ = (id) => document.getElementById(id);

/** `attributes` may hold listeners, as `onclick`. Children that are false, null or empty are left out. */
export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

/** A box is [x, y, width, height]. */
export const rect = ([x, y, width, height], attributes) => svg("rect", { x, y, width, height, ...attributes });

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}
