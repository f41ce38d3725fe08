// The view that solves the user's own picture.

import { NO_PUZZLE } from "./api.js";
import { Bench } from "./bench.js";
import { banner, failure } from "./controls.js";
import { $ } from "./dom.js";
import { Marking } from "./marking.js";
import { Picture } from "./picture.js";
import { readMarked, readSheet } from "./reading.js";
import { report } from "./report.js";
import { verdict } from "./verdict.js";

const bench = new Bench($("solving"));
let reading = null;
let marking = null;

/** Takes a file, or a promise of one. */
export function solveFile(file) {
  reset({ welcome: false });
  bench.focus();
  bench.wait("Opening the picture…", Promise.resolve(file).then(Picture.open), (picture) => {
    bench.hold(picture);
    $("mark").disabled = false;
    solveSheet();
  });
}

function reset({ welcome }) {
  reading = marking = null;
  bench.hold(null);
  bench.say();
  $("mark").disabled = true;
  $("welcome").hidden = !welcome;
  $("solving").hidden = welcome;
  scrollTo(0, 0);
}

function solveSheet() {
  bench.board();
  bench.wait("Solving…", readSheet(bench.picture), show, (error) => {
    if (error.title !== NO_PUZZLE) return bench.say(failure(error));
    mark(
      banner(
        "doubt",
        "No puzzle was found",
        "If there is one, drag a box around its matrix, then one around its options.",
      ),
    );
  });
}

function show(result) {
  reading = result;
  report(bench, reading, verdict(reading));
}

function mark(headline) {
  marking ??= new Marking(bench.picture, reading, solveMarked, () => (reading ? show(reading) : start()));
  bench.display(marking.canvas);
  bench.say(headline ?? marking.intro, marking.controls);
}

function solveMarked(matrix, options) {
  bench.wait("Solving…", readMarked(bench.picture, matrix, options), show, (error) => {
    const again = "Draw the boxes again, or say below how to cut them.";
    mark(error.title === NO_PUZZLE ? banner("bad", "The cells were not found", again) : failure(error));
  });
}

function start() {
  reset({ welcome: true });
  $("pick").focus();
}

$("pick").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", ({ target }) => {
  if (target.files.length) solveFile(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});
for (const button of $("examples").children) {
  button.addEventListener("click", () => solveFile(fetch(button.firstElementChild.src).then((reply) => reply.blob())));
}
$("another").addEventListener("click", start);
$("mark").addEventListener("click", () => mark());
