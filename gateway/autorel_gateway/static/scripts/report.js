// A reading on the bench: a headline over two views that share the picture.

import { segments } from "./controls.js";
import { fill, html } from "./dom.js";
import { Explanation } from "./explanation.js";
import { Inspection } from "./inspection.js";

export function report(bench, reading, headline, chosen) {
  const board = bench.board();
  const explanation = new Explanation(reading, board, chosen);
  const views = [explanation, new Inspection(reading, board)];
  const body = html("div", {});
  const open = (place) => {
    board.trace([], []);
    views[place].show();
    fill(body, views[place].element);
  };
  const tabs = segments("View", ["Explanation", "What it saw"], open);
  board.offer(reading, (index) => {
    tabs.querySelector("input").click();
    explanation.choose(index);
  });
  // Without an answer the layout may have been misread, which only the whole picture shows.
  if (reading.reply.answer) board.zoomTo(reading);
  open(0);
  bench.say(headline, tabs, body);
}
