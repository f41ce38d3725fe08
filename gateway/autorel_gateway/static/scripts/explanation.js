// The rules, why each option fits or fails, and the predicted cell.

import { within } from "./boxes.js";
import { choices, folded, pointer, section } from "./controls.js";
import { fill, html } from "./dom.js";
import { fault } from "./faults.js";
import { predictedFigures, subject, wanted } from "./prediction.js";
import { sketch } from "./sketch.js";
import { leaders, listed } from "./verdict.js";

export class Explanation {
  #reading;
  #board;
  #figures;
  #chosen;
  #choices;
  #fate = html("div", { class: "fate", "aria-live": "polite" });

  /** `chosen` is the option to speak of first. */
  constructor(reading, board, chosen = reading.reply.answer?.index) {
    this.#reading = reading;
    this.#board = board;
    this.#figures = predictedFigures(reading);
    this.#choices = choices(reading, (index) => this.choose(index));
    const options = reading.options.length && section("Try an option", this.#choices, this.#fate);
    this.element = html("div", { class: "explanation" }, this.#rules(), options, this.#blank(), this.#revisions());
    this.#chosen = chosen;
  }

  /** Draws on the board what goes with the text. */
  show() {
    this.#try(this.#chosen);
  }

  /** Says how an option fares, where the user can see it. */
  choose(index) {
    this.#try(index);
    this.#fate.scrollIntoView({ block: "nearest" });
  }

  /** Puts an option in the blank. With none, or one of words, the blank shows the predicted cell. */
  #try(index) {
    const reading = this.#reading;
    this.#chosen = index;
    for (const button of this.#choices.children) {
      button.setAttribute("aria-pressed", Number(button.value) === index);
      button.className = this.#standing(Number(button.value))[0];
    }
    const marked = new Set([reading.reply.answer?.index, ...leaders(reading), index].filter(Boolean));
    this.#board.mark(
      [...marked].map((each) => {
        const [kind, caption] = this.#standing(each);
        return { box: reading.options[each - 1], kind, caption };
      }),
    );
    const drawn = index && !reading.wordsOf(index);
    this.#board.fillBlank(
      reading.blank,
      drawn ? this.#board.copyOf(reading.options[index - 1]) : sketch(this.#figures),
    );
    fill(
      this.#fate,
      index ? this.#fateOf(index) : html("p", { class: "quiet" }, "Choose one, here or on the picture."),
    );
  }

  /** An option's tone and caption. */
  #standing(index) {
    const { answer, options } = this.#reading.reply;
    if (index === answer?.index) return ["good", "Answer"];
    if (leaders(this.#reading).includes(index)) return ["doubt", "Possible"];
    return options[index - 1].breaks.length ? ["bad", "Fails"] : ["plain", "Tried"];
  }

  /** The rules that exclude an option come first, and the rest are folded away. */
  #rules() {
    const { rules, options } = this.#reading.reply;
    const deciding = rules.filter((rule) => options.some((option) => option.breaks.includes(rule.id)));
    const first = deciding.length ? deciding : rules;
    const rest = rules.filter((rule) => !first.includes(rule));
    const sentences = (some) => some.map((rule) => this.#pointer(rule, "rule", rule.text));
    const hint = html("p", { class: "quiet" }, "Point at a rule to see what it is about.");
    return (
      rules.length &&
      section("Rules", sentences(first), rest.length ? folded("Also true", sentences(rest)) : null, hint)
    );
  }

  #pointer(rule, kind, text) {
    const boxes = () => {
      const reading = this.#reading;
      const tried = this.#chosen ? reading.objectsIn(reading.cellOf(this.#chosen), rule.objects) : [];
      return [...rule.objects.map((id) => reading.boxOf(id)), ...tried.map(({ box }) => within(reading.blank, box))];
    };
    const number = html("span", { class: "rule-number" }, String(rule.id));
    return pointer(this.#board, boxes, { class: `sentence ${kind}` }, number, html("span", {}, text));
  }

  #fateOf(index) {
    const { rules, options, answer } = this.#reading.reply;
    const name = this.#reading.name(index);
    const words = this.#reading.wordsOf(index);
    if (words) {
      const why = index === answer?.index ? "and none of the drawn options fits" : "so the rules cannot be tried on it";
      return html("p", {}, `${name} says “${words}”, ${why}.`);
    }
    const broken = rules.filter((rule) => options[index - 1].breaks.includes(rule.id));
    if (broken.length) {
      const breach = `breaks rule${broken.length > 1 ? "s" : ""} ${listed(broken.map((rule) => rule.id))}.`;
      const sentence = index === answer?.index ? `${name} fits best, though it ${breach}` : `${name} ${breach}`;
      const faults = broken.map((rule) => this.#pointer(rule, "broken", fault(this.#reading, rule, index)));
      return [html("p", {}, sentence), faults];
    }
    if (!rules.length) return html("p", {}, `There is no rule to judge ${name} by.`);
    const outdone = answer && index !== answer.index;
    const better = outdone ? `, but ${this.#reading.name(answer.index)} fits the picture better` : "";
    return html("p", {}, `${name} keeps every rule${better}.`);
  }

  #blank() {
    const reading = this.#reading;
    const told = reading.reply.rules.filter((rule) => wanted(reading, rule).length);
    const entries = told.map((rule) => [html("dt", {}, subject(rule)), html("dd", {}, listed(wanted(reading, rule)))]);
    const drawing = sketch(this.#figures);
    if (!drawing && !told.length) return null;
    return section("What the rules predict", html("div", { class: "prediction" }, drawing, html("dl", {}, entries)));
  }

  #revisions() {
    const sentence = ({ where, trait, read, taken }) =>
      html(
        "p",
        { class: "quiet" },
        `In ${where} the ${trait} looked like ${read}, but the rules hold if it is ${taken}.`,
      );
    const { revisions } = this.#reading.reply;
    return revisions.length && section("Read again", revisions.map(sentence));
  }
}
