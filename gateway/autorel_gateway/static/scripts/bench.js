// A picture beside a panel, where one thing at a time is waited for.

import { Board } from "./board.js";
import { banner, failure } from "./controls.js";
import { $, fill } from "./dom.js";

export class Bench {
  #stage;
  #panel;
  #turn = 0;
  picture = null;

  constructor(element) {
    this.#stage = element.querySelector(".stage");
    this.#panel = element.querySelector(".panel");
  }

  /** Takes a picture in place of the last one, or none with null. */
  hold(picture) {
    this.picture?.close();
    this.picture = picture;
    this.display(picture && new Board(picture).element);
  }

  /** A new board of the picture, on display. */
  board() {
    const board = new Board(this.picture);
    this.display(board.element);
    return board;
  }

  display(element) {
    fill(this.#stage, element);
  }

  /** Replaces the panel, and gives up whatever was waited for. */
  say(...content) {
    this.#turn += 1;
    const hadFocus = this.#panel.contains(document.activeElement);
    fill(this.#panel, content);
    $("announcer").textContent = this.#panel.querySelector(".banner")?.innerText ?? "";
    if (hadFocus) this.focus();
  }

  focus() {
    this.#panel.focus({ preventScroll: true });
  }

  /** Passes on the promise's outcome, unless the user has moved on to something else by then. */
  async wait(message, promise, done, failed = (error) => this.say(failure(error))) {
    this.say(banner("busy", message));
    const turn = this.#turn;
    try {
      const result = await promise;
      if (turn === this.#turn) done(result);
    } catch (error) {
      if (turn === this.#turn) failed(error);
    }
  }
}
