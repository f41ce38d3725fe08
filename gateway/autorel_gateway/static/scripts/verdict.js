// The reply's status in plain words.

import { banner } from "./controls.js";

const SURE = 0.9;
const MISREAD = "If the cells or options were misread, mark them by hand.";

export const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

export function verdict(reading) {
  const { status, answer, confidence, rules, options } = reading.reply;
  if (answer) {
    // No reading of a picture is certain, so rounding never makes it 100%.
    const sureness = `Confidence ${Math.min(99, Math.round(100 * confidence))}%.`;
    const advice = confidence < SURE ? " Check the rules against the picture." : "";
    return banner(advice ? "doubt" : "good", `The answer is ${reading.name(answer.index)}`, sureness + advice);
  }
  if (!options.length) return banner("doubt", "No options were found", "If the picture has some, mark them by hand.");
  if (status === "ambiguous") {
    const names = listed(leaders(reading).map((index) => reading.name(index)));
    return banner("doubt", "Too close to call", `Options ${names} fit about equally well.`);
  }
  return banner("doubt", rules.length ? "No option fits the rules" : "No rule was found", MISREAD);
}

/** The options of an ambiguous puzzle that are in the running: the best two, and any that score as much. */
export function leaders({ reply: { status, options } }) {
  if (status !== "ambiguous") return [];
  const second = options.map((option) => option.score).sort((a, b) => b - a)[1];
  return options.filter((option) => option.score >= second).map((option) => option.index);
}
