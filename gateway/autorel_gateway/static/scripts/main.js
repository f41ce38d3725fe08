// Switches between the views, and takes pictures that are dropped or pasted anywhere on the page.

import { $ } from "./dom.js";
import { resumePractice } from "./practice.js";
import { solveFile } from "./solving.js";

function route() {
  const practising = location.hash === "#practice";
  $("practice-view").hidden = !practising;
  $("solve-view").hidden = practising;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === (practising ? "#practice" : "#solve") && "page");
  }
  if (practising) resumePractice();
}

function receive(event, { files }) {
  if (!files.length) return;
  event.preventDefault();
  location.hash = "#solve";
  route();
  solveFile(files[0]);
}

const showDropTarget = (shown) => document.body.classList.toggle("dropping", shown);

addEventListener("hashchange", route);
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  showDropTarget(true);
});
addEventListener("dragleave", () => showDropTarget(false));
addEventListener("drop", (event) => {
  showDropTarget(false);
  receive(event, event.dataTransfer);
});
route();
