// What the rules say of the blank: in words, and as figures to draw.

/** For each trait that can be drawn: its name among an object's traits, and the fields of a figure that carry it. */
const DRAWN = {
  shape: ["shape", ["shape"]],
  size: ["size", ["size"]],
  colour: ["colour", ["colour", "line_colour"]],
  shade: ["colour", ["colour"]],
  fill: ["fill", ["fill"]],
  rotation: ["rotation", ["pose"]],
  position: ["position", ["x", "y"]],
};
const COUNT = "count";
/** How the traits start that are counts over a whole drawing. */
const FACT = "number of ";
/** A bare level of a scale, or a name that only a number tells from another, such as "grey 2". */
const NUMBERED = /\d$/;

/** What a rule is about, such as "The shape of the outer figure". */
export function subject({ trait, category }) {
  if (trait === COUNT) return `The number of ${category.replace(/^the /, "")}`;
  return `The ${trait} ${trait.startsWith(FACT) ? "in" : "of"} ${category}`;
}

/** The values that a rule wants in the blank, or none if they are not ones that a person could check. */
export function wanted({ reply }, rule) {
  const values = reply.prediction[reply.rules.indexOf(rule)].values;
  if (rule.trait === COUNT || rule.trait.startsWith(FACT)) return values;
  return rule.trait in DRAWN && !values.some((value) => NUMBERED.test(value)) ? values : [];
}

/** The values that a cell has for a rule's trait. */
export function held(reading, rule, cell) {
  const objects = reading.objectsIn(cell, rule.objects);
  if (rule.trait === COUNT) return [objects.length];
  const name = DRAWN[rule.trait]?.[0] ?? rule.trait.replace(FACT, "");
  return [...new Set(objects.map((object) => object.traits[name]).filter((value) => value !== undefined))];
}

/**
 * The figures of the blank, back to front, or null where a rule's trait cannot be drawn.
 *
 * It starts from the best option, or with no options from the blank's neighbour, and mends each rule that is broken.
 */
export function predictedFigures(reading) {
  const { rules, options, hierarchy } = reading.reply;
  const [best] = options.toSorted((a, b) => b.score - a.score);
  const start = best ? reading.cellOf(best.index) : hierarchy.blank - 1 || 2;
  const figures = new Map();
  for (const object of reading.objectsIn(start, [...reading.objects.keys()])) {
    const figure = reading.figureOf(object);
    if (figure) figures.set(object.id, { ...figure });
  }
  const broken = rules.filter((rule) => !best || best.breaks.includes(rule.id));
  const aboutFigures = rules.some((rule) => rule.objects.some((id) => figures.has(id)));
  const drawable = aboutFigures && broken.every((rule) => mend(reading, rule, figures, start));
  return drawable ? [...figures.values()].sort((a, b) => b.size - a.size) : null;
}

/** Changes the figures so that they keep the rule, and says whether that could be done. */
function mend(reading, rule, figures, start) {
  const own = rule.objects.filter((id) => figures.has(id));
  const models = modelsFor(reading, rule);
  if (rule.trait === COUNT && String(wanted(reading, rule)) === String(held(reading, rule, start))) return true;
  if (!models.length || !models.every((model) => reading.figureOf(model))) return false;
  if (rule.trait in DRAWN && rule.trait !== "position" && wanted(reading, rule).length === 1 && own.length) {
    const model = reading.figureOf(models[0]);
    for (const id of own) for (const field of DRAWN[rule.trait][1]) figures.get(id)[field] = model[field];
    return true;
  }
  // The rule says which objects there are. That must not undo another rule about the same objects.
  const rivals = reading.reply.rules.filter((other) => other !== rule && other.category === rule.category);
  for (const id of own) figures.delete(id);
  for (const model of models) figures.set(model.id, { ...reading.figureOf(model) });
  const keeps = (other) =>
    models.every(({ cell }) => String(held(reading, other, cell)) === String(wanted(reading, other)));
  return rivals.every(keeps);
}

/** Objects elsewhere in the picture that show what the rule wants: those of an option that keeps it, if there is one. */
function modelsFor(reading, rule) {
  const keeper = reading.reply.options.find((option) => !option.breaks.includes(rule.id));
  if (keeper) return reading.objectsIn(reading.cellOf(keeper.index), rule.objects);
  const objects = rule.objects.map((id) => reading.objects.get(id));
  const models = wanted(reading, rule).map((value) =>
    objects.find((each) => each.traits[DRAWN[rule.trait]?.[0]] === value),
  );
  return models.every(Boolean) ? models : [];
}
