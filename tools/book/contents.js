// The order of the pages. The road follows their "Next:" lines, and the others are placed by what links to them.
/** @import {Page} from "./markdown.js" */
import { posix } from "node:path";

import { isExercise, nameInBook } from "./course.js";
import { linkedFrom } from "./links.js";
import { escaped } from "./markdown.js";
import { nextOf } from "./next.js";

/** @type {Record<string, string>} The page at which each part begins. The road goes from the first to the last. */
const parts = {
  "docs/getting.md": "Six steps",
  "step06_reactor/exercises/loop/README.md": "Your loop",
  "labs/runtime/exercise/README.md": "Your runtime",
  "labs/README.md": "Side roads",
};

/**
 * A stage goes under its exercise, and an exercise under a lesson of its own step or lab.
 * @param {Page} page @param {Page} parent @returns {boolean}
 */
function belongsUnder(page, parent) {
  const folder = posix.dirname(parent.path);
  if (!isExercise(page.path) || !page.path.startsWith(`${folder}/`)) return false;
  return page.path.endsWith("/README.md") ? linkedFrom(parent).includes(page.path) : parent.path === posix.join(page.path, "../README.md");
}

/** @param {{path: string, title: string}} page @returns {string} */
export const entryFor = ({ path, title }) => `[${escaped(title)}](<${nameInBook(path)}>)`;

/** @param {Map<string, Page>} pages @returns {string[]} */
function roadThrough(pages) {
  const road = ["docs/getting.md"];
  for (let at = road[0]; at !== "labs/README.md"; road.push(at)) {
    const next = nextOf(/** @type {Page} */ (pages.get(at))) ?? "";
    if (!pages.has(next) || road.includes(next)) throw new Error(`${at} is on the road, so it needs a "Next:" that leads on`);
    at = next;
  }
  return road;
}

/** @param {Page[]} pages @returns {{summary: string, order: Page[]}} mdBook's SUMMARY.md, with every one of the pages in it. */
export function contentsOf(pages) {
  const unplaced = new Map(pages.map((page) => [page.path, page]));
  const [front, labs] = ["README.md", "labs/README.md"].map((path) => /** @type {Page} */ (unplaced.get(path)));
  const road = roadThrough(unplaced);
  const lines = ["# Contents\n", entryFor(front)];
  const order = [front];
  unplaced.delete(front.path);

  /**
   * Lists each page that is wanted, with those that belong under it.
   * @param {string[]} first Those that it leaves out come last. @param {(page: Page) => boolean} isWanted
   */
  function place(first, isWanted, indent = "") {
    for (const path of [...first, ...unplaced.keys()]) {
      const page = unplaced.get(path);
      if (!page || !isWanted(page)) continue;
      unplaced.delete(path);
      order.push(page);
      if (parts[path]) lines.push(`\n# ${parts[path]}\n`);
      lines.push(`${indent}- ${entryFor(page)}`);
      place([...road, ...linkedFrom(page)], (other) => !parts[other.path] && belongsUnder(other, page), `${indent}  `);
    }
  }

  place(road, ({ path }) => road.includes(path));
  const sideRoads = linkedFrom(labs).filter((path) => path.startsWith("step"));
  place(linkedFrom(labs), ({ path }) => (path.startsWith("labs/") || sideRoads.includes(path)) && !isExercise(path));
  lines.push("\n# Reference\n");
  // The front page ends with a table of these, so it is the last link to each that counts.
  place(linkedFrom(front).filter((path, at, all) => at === all.lastIndexOf(path)), () => true);
  return { summary: lines.join("\n"), order };
}
