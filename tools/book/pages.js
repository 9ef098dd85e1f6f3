// Turns the course's pages into the Markdown that mdBook is given.
/** @import {Edit, Page} from "./markdown.js" */
import { posix } from "node:path";

import { foldAnswers, withoutAnswers } from "./answers.js";
import { offerArchive } from "./archive.js";
import { changePageOf, changes, offerChanges, showChange } from "./changes.js";
import { contentsOf, entryFor } from "./contents.js";
import { addressFrom, isExercise, isSpoiler, nameInBook, pagePaths } from "./course.js";
import { isPicture } from "./figures.js";
import { redirectLinks } from "./links.js";
import { edited, escaped, insertion, readPage, spanOf } from "./markdown.js";
import { markExercises, offerArrows, wayBack } from "./next.js";
import { offerReplay, replays } from "./replays.js";
import { showSource, sourcePageOf } from "./source.js";

/** @typedef {Map<string, string>} Volume The text of each file, SUMMARY.md among them. */

/** An exercise's page and its hints lead to each other. @param {Page} page @param {Map<string, Page>} pages @returns {Edit[]} */
function offerHints({ path, text }, pages) {
  const { dir, base } = posix.parse(path);
  const other = pages.get(posix.join(dir, isSpoiler(path) ? ".." : "spoilers", base));
  if (!other) return [];
  const words = isSpoiler(path) ? `Back to ${escaped(other.title)}` : "Hints and a solution, one at a time";
  return [insertion(text.length, `> [${words}](${addressFrom(path, other.path)})`)];
}

/** @param {Page} page @returns {Edit[]} */
function nameFolder({ path, tree }) {
  if (!isExercise(path) || isSpoiler(path)) return [];
  return [insertion(spanOf(tree.children[0]).to, `This exercise's folder is \`${posix.dirname(path)}\`.`)];
}

/** @returns {{chapters: Volume, annex: Volume, searchable: Volume, pictures: Set<string>}} */
export function preparePages() {
  const pages = new Map(pagePaths().map((path) => [path, readPage(path)]));
  const lost = Object.keys({ ...changes, ...replays }).find((path) => !pages.has(path));
  if (lost) throw new Error(`tools/book has a replay or a diff for ${lost}, which is no page`);
  const { summary, order } = contentsOf([...pages.values()].filter(({ path }) => !isSpoiler(path)));
  const [chapters, annex, searchable, pictures] = [new Map(), new Map(), new Map(), new Set()];

  /** @param {string} path @returns {string} */
  function publish(path) {
    if (isPicture(path)) pictures.add(path);
    if (isPicture(path) || pages.has(path)) return path;
    annex.set(sourcePageOf(path), showSource(path, publish));
    return sourcePageOf(path);
  }

  for (const page of pages.values()) {
    const edits = [
      offerArchive(page), nameFolder(page), offerReplay(page), foldAnswers(page), markExercises(page, order),
      redirectLinks(page, publish, wayBack(page, order)), offerChanges(page), offerHints(page, pages), offerArrows(page, order),
    ];
    const name = nameInBook(page.path);
    (isSpoiler(page.path) ? annex : chapters).set(name, edited(page.text, edits.flat()));
    if (!isSpoiler(page.path)) searchable.set(name, withoutAnswers(page));
    for (const step of changes[page.path] ?? []) annex.set(changePageOf(step), showChange(step, page));
  }

  chapters.set("SUMMARY.md", summary);
  searchable.set("SUMMARY.md", summary);
  const entries = [...annex].map(([path, text]) => entryFor(readPage(path, text.split("\n", 1)[0])));
  annex.set("SUMMARY.md", entries.join("\n"));
  return { chapters, annex, searchable, pictures };
}
