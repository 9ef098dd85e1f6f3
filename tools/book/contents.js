// The order of the pages. Only the road is listed here: the others are placed by what links to them.
/** @import {Page} from "./markdown.js" */
import { posix } from "node:path";

import { nameInBook } from "./course.js";
import { linkedFrom } from "./links.js";
import { escaped } from "./markdown.js";

/** @type {(...stages: number[]) => string[]} */
const runtime = (...stages) => stages.map((stage) => `labs/runtime/exercise/${stage}.md`);

const road = {
  "Six steps": [
    "step01_blocking/README.md",
    "step02_nonblocking/README.md",
    "step03_loop/README.md",
    "step04_callbacks/README.md",
    "step05_errors/README.md",
    "step06_reactor/README.md",
    "step06_reactor/timers.md",
  ],
  "Your loop": ["step06_reactor/exercises/loop/README.md", "step06_reactor/in_earnest.md", "step06_reactor/library.md"],
  "Your runtime": [
    "labs/runtime/exercise/README.md",
    "labs/coroutines/README.md",
    ...runtime(1, 2, 3),
    "labs/cancellation/README.md",
    ...runtime(4, 5, 6, 7, 8, 9),
  ],
};

/** @param {Page} page @returns {boolean} */
const isExercise = ({ path }) => /\/exercises?\//.test(path);

/**
 * A stage goes under its exercise, and an exercise under a lesson of its own step or lab.
 * @param {Page} page @param {Page} parent @returns {boolean}
 */
function belongsUnder(page, parent) {
  const folder = posix.dirname(parent.path);
  if (!isExercise(page) || !page.path.startsWith(`${folder}/`)) return false;
  return page.path.endsWith("/README.md") ? linkedFrom(parent).includes(page.path) : parent.path === posix.join(page.path, "../README.md");
}

/** @param {{path: string, title: string}} page @returns {string} */
export const entryFor = ({ path, title }) => `[${escaped(title)}](<${nameInBook(path)}>)`;

/** @param {Page[]} pages @returns {string} mdBook's SUMMARY.md, with every one of the pages in it. */
export function contentsOf(pages) {
  const unplaced = new Map(pages.map((page) => [page.path, page]));
  /** @param {string} path @returns {Page} */
  function take(path) {
    const page = unplaced.get(path);
    if (!page) throw new Error(`tools/book/contents.js names ${path}, which is no page`);
    unplaced.delete(path);
    return page;
  }
  /** @param {string[]} order Those that it leaves out come last. @param {(page: Page) => boolean} isWanted */
  function takeAll(order, isWanted) {
    const wanted = [...unplaced.values()].filter(isWanted).map(({ path }) => path);
    return [...new Set([...order.filter((path) => wanted.includes(path)), ...wanted])].map(take);
  }
  /** @param {Page[]} siblings @returns {string[]} */
  const linesFor = (siblings) => siblings.flatMap((page) => [
    `- ${entryFor(page)}`,
    ...linesFor(takeAll(linkedFrom(page), (other) => belongsUnder(other, page))).map((line) => `  ${line}`),
  ]);

  const [front, labs] = ["README.md", "labs/README.md"].map(take);
  const parts = Object.entries(road).map(([title, paths]) => ({ title, chapters: paths.map(take) }));
  const sideRoads = takeAll(linkedFrom(labs), (page) => page.path.startsWith("labs/") && !isExercise(page));
  parts.push({ title: "Side roads", chapters: [labs, ...sideRoads] });
  const lines = parts.flatMap(({ title, chapters }) => [`\n# ${title}\n`, ...linesFor(chapters)]);
  // The front page ends with a table of these, so it is the last link to each that counts.
  const reference = takeAll(linkedFrom(front).filter((path, at, all) => at === all.lastIndexOf(path)), () => true);
  return ["# Contents\n", entryFor(front), ...lines, "\n# Reference\n", ...linesFor(reference)].join("\n");
}
