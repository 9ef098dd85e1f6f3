// What comes after a page. The pages' own "Next:" lines are the one list of that, from which both the
// road's contents and the arrows are made.
/** @import {Edit, Page} from "./markdown.js" */
import { addressFrom, isExercise } from "./course.js";
import { linkedFrom, referencesOf } from "./links.js";
import { escaped, insertion, nodesOf, spanOf } from "./markdown.js";

/** @param {Page} page @returns {string | undefined} The first link after its last "Next:". */
export function nextOf(page) {
  const words = nodesOf(page.tree).findLast((node) => node.type === "text" && node.value.includes("Next:"));
  return words && referencesOf(page).find(({ node }) => spanOf(node).from >= spanOf(words).to)?.target;
}

/** The lesson to which a small exercise sends its reader back. @param {Page} page @param {Page[]} pages */
function lessonOf(page, pages) {
  if (!isExercise(page.path) || nextOf(page)) return undefined;
  const isLesson = (/** @type {Page} */ other) => !isExercise(other.path) && linkedFrom(other).includes(page.path);
  return pages.find((other) => linkedFrom(page).includes(other.path) && isLesson(other));
}

/** @param {string} exercise @returns {string} The id of the place at which its lesson was left. */
const anchorOf = (exercise) => exercise.replace("/README.md", "").replaceAll("/", "-");

/** @param {Page} page @param {Page[]} chapters @returns {(target: string) => string} The fragment for its links. */
export function wayBack(page, chapters) {
  const lesson = lessonOf(page, chapters);
  return (target) => (target === lesson?.path ? `#${anchorOf(page.path)}` : "");
}

/** @param {Page} lesson @param {Page[]} chapters @returns {Edit[]} */
export function markExercises(lesson, chapters) {
  return chapters.filter((page) => lessonOf(page, [lesson])).flatMap(({ path }) => {
    const [{ from }] = referencesOf(lesson).filter(({ target }) => target === path).map(({ node }) => spanOf(node));
    return { from, to: from, text: `<a class="way-back" id="${anchorOf(path)}"></a>` };
  });
}

/** @param {Page} page @param {Page[]} chapters In the order of the contents. @returns {Edit[]} */
export function offerArrows(page, chapters) {
  const at = chapters.indexOf(page);
  if (at < 0) return [];
  const lesson = lessonOf(page, chapters);
  const isOnTheWay = (/** @type {Page} */ other) => !lessonOf(other, chapters);
  const next = lesson ?? chapters.find(({ path }) => path === nextOf(page)) ?? chapters.slice(at + 1).find(isOnTheWay);
  const previous = chapters.slice(0, at).findLast(isOnTheWay);
  /** @param {"prev" | "next"} way @param {string} words @param {Page | undefined} to */
  function arrow(way, words, to) {
    if (!to) return "";
    const address = addressFrom(page.path, to.path).replace(/md$/, "html") + wayBack(page, chapters)(to.path);
    return `<a rel="${way}" href="${address}"><small>${words}</small> ${escaped(to.title)}</a>`;
  }
  const arrows = lesson ? arrow("next", "Back to the lesson →", next) : arrow("prev", "← Previous", previous) + arrow("next", "Next →", next);
  return [insertion(page.text.length, `<nav class="arrows" aria-label="Pages">${arrows}</nav>`)];
}
