// What a reader must ask for: a prediction's answer, whatever is in <details>, a hint or a solution.
/** @import {Edit, Page, Section, Span} from "./markdown.js" */
import { isSpoiler } from "./course.js";
import { edited, escaped, insertion, nodesOf, sectionsOf, spanOf } from "./markdown.js";

/** @param {Page} page @returns {Section[]} The section after each prediction, and the race, which answers several. */
export function answersOf(page) {
  const sections = sectionsOf(page);
  return sections.filter(({ title }, at) => sections[at - 1]?.title === "Predict" || (page.path === "README.md" && title === "The race"));
}

/** @param {Page} page @returns {Edit[]} */
export function foldAnswers(page) {
  if (isSpoiler(page.path)) {
    return sectionsOf(page).flatMap(({ title, from, body, to }) => [
      { from, to: body, text: `<details>\n<summary>${escaped(title)}</summary>\n` },
      insertion(to, "</details>"),
    ]);
  }
  const words = page.path === "README.md" ? "This answers the lessons' predictions: show it anyway" : "I have made my prediction: show the answer";
  return answersOf(page).flatMap(({ body, to }) => [
    insertion(body, `<details class="answer">\n<summary>${words}</summary>`),
    insertion(to, "</details>"),
  ]);
}

/** @param {Page} page @returns {Span[]} */
function foldedByHand({ path, tree }) {
  /** @type {number[]} */
  const open = [];
  const spans = [];
  for (const node of nodesOf(tree)) {
    if (node.type !== "html") continue;
    for (const [tag] of node.value.matchAll(/<\/?details\b/g)) {
      if (tag === "<details") open.push(spanOf(node).from);
      else spans.push({ from: open.pop() ?? spanOf(node).from, to: spanOf(node).to });
    }
  }
  if (open.length > 0) throw new Error(`${path}: a <details> is never closed`);
  return spans;
}

/** What search may know of a page. @param {Page} page @returns {string} */
export function withoutAnswers(page) {
  const answers = answersOf(page).map(({ body, to }) => ({ from: body, to }));
  return edited(page.text, [...answers, ...foldedByHand(page)].map((span) => ({ ...span, text: "\n\n" })));
}
