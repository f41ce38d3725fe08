// The gateway's routes. Addresses are relative, so that the page works under a proxy's prefix.

import { askForKey, authorization } from "./key.js";

const UNAUTHORIZED = 401;

/** The title of the problem that says that a picture opens but holds no matrix. */
export const NO_PUZZLE = "No puzzle found";

/** A failure with a title and a remedy, as in the gateway's problem replies. */
export class Problem extends Error {
  constructor(title, detail) {
    super(detail);
    this.title = title;
  }
}

/** `fields` are pairs of a form field's name and its value. */
export function solve(fields) {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  return call("solve?include=observation,hierarchy,atoms", { method: "POST", body });
}

export async function preview(file) {
  return pngOf(await call("preview", { method: "POST", body: file }));
}

export async function exercise(seed, difficulty) {
  const reply = await call(`practice?seed=${seed}&difficulty=${difficulty}`);
  return { file: pngOf(reply), answer: reply.answer };
}

async function call(address, request) {
  const response = await fetch(address, { ...request, headers: authorization() }).catch(() => {
    throw new Problem("No connection", "The solver cannot be reached. Check that it is running, and try again.");
  });
  if (response.ok) return response.json();
  if (response.status === UNAUTHORIZED && (await askForKey())) return call(address, request);
  const problem = await response.json().catch(() => ({})); // a proxy's own errors are not JSON
  throw new Problem(
    problem.title ?? "No answer",
    problem.detail ?? `The server replied with status ${response.status}.`,
  );
}

const pngOf = ({ png }) => new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))], { type: "image/png" });
