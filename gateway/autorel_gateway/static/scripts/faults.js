// Why an option breaks a rule, in the picture's own terms.

import { held, subject, wanted } from "./prediction.js";
import { listed } from "./verdict.js";

const STARTS_WITH_A_VOWEL_SOUND = /^([aeiou]|hour|L$)/;

const withArticle = (shape) => `${STARTS_WITH_A_VOWEL_SOUND.test(shape) ? "an" : "a"} ${shape}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** What the option has against what is wanted or, where words do not tell the two apart, the rule itself. */
export function fault(reading, rule, index) {
  const cell = reading.cellOf(index);
  const [needs, has] = [wanted(reading, rule), held(reading, rule, cell)];
  const [missing, extra] = [needs.filter((each) => !has.includes(each)), has.filter((each) => !needs.includes(each))];
  if (!needs.length || !(missing.length || extra.length)) return rule.text;
  const figures = capitalised(rule.category);
  const replaced = needs.length === 1 && missing.length && extra.length;
  if (rule.trait === "shape" && !(replaced && reading.objectsIn(cell, rule.objects).length > 1)) {
    return contrast(figures, replaced, missing.map(withArticle), extra.map(withArticle));
  }
  const growth = rule.trait === "size" && replaced && has.length === 1 && parseFloat(needs[0]) - parseFloat(has[0]);
  if (growth) return `${figures} should be ${growth > 0 ? "larger" : "smaller"}.`;
  const painted = replaced && ["colour", "shade"].includes(rule.trait);
  return contrast(painted ? figures : subject(rule), replaced, missing, extra);
}

function contrast(bearer, replaced, missing, extra) {
  if (replaced) return `${bearer} should be ${missing[0]}, not ${listed(extra)}.`;
  const faults = [
    missing.length && `should include ${listed(missing)}`,
    extra.length && `should not include ${listed(extra)}`,
  ];
  return `${bearer} ${faults.filter(Boolean).join(", and ")}.`;
}
