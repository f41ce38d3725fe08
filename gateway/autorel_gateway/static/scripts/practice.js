// The view that sets a generated puzzle, and explains it after the user's try.

import { exercise, NO_PUZZLE, Problem } from "./api.js";
import { Bench } from "./bench.js";
import { banner, choices } from "./controls.js";
import { $, html } from "./dom.js";
import { Picture } from "./picture.js";
import { readSheet } from "./reading.js";
import { report } from "./report.js";

const DRAWS = 8;
const SEEDS = 2 ** 31;

const bench = new Bench($("practice-view"));
const tally = { right: 0, tried: 0 };

/** Sets a puzzle, unless one is already there. */
export function resumePractice() {
  if (!bench.picture) next();
}

function next() {
  if (bench.picture) bench.board(); // the last puzzle can no longer be answered
  bench.wait("Drawing a puzzle…", explainable($("difficulty").querySelector(":checked").value), ask);
}

/** A puzzle whose key the solver finds from the picture alone, so that its explanation leads to that key. */
async function explainable(difficulty) {
  for (let draw = 0; draw < DRAWS; draw++) {
    const { file, answer } = await exercise(Math.floor(Math.random() * SEEDS), difficulty);
    const picture = await Picture.open(file);
    const reading = await readSheet(picture).catch((error) => {
      if (error.title !== NO_PUZZLE) throw error;
    });
    if (reading?.reply.answer?.index === answer) return { picture, reading };
    picture.close();
  }
  throw new Problem("No puzzle yet", `The solver could explain none of ${DRAWS} puzzles. Ask for a new one.`);
}

function ask({ picture, reading }) {
  const choose = (index) => judge(reading, index);
  bench.hold(picture);
  const board = bench.board();
  board.offer(reading, choose);
  board.zoomTo(reading);
  bench.say(
    banner(
      "plain",
      "Which option completes the matrix?",
      "Choose one, here or on the picture. The explanation follows.",
    ),
    choices(reading, choose),
  );
}

function judge(reading, index) {
  const key = reading.reply.answer.index;
  tally.tried += 1;
  tally.right += index === key;
  const score = `${tally.right} of ${tally.tried} right so far.`;
  const onward = html("button", { class: "primary", onclick: next }, "Next puzzle");
  const [tone, opening] = index === key ? ["good", "Right"] : ["doubt", "Not quite"];
  report(bench, reading, banner(tone, `${opening}: the answer is ${reading.name(key)}`, score, onward), index);
}

$("next").addEventListener("click", next);
$("difficulty").addEventListener("change", next);
