// The course's files, named from its root, and which of them may be published.
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A learner's answers, and what tools have made. @param {string} path @returns {boolean} */
export const isPrivate = (path) => /^(\.\.|\.git|build|out)(\/|$)|(^|\/)(mine\.|node_modules(\/|$))/.test(path);

/** @param {string} path @returns {boolean} */
export const isSpoiler = (path) => path.split("/").includes("spoilers");

/** @param {string} path @returns {boolean} */
export const isExercise = (path) => /\/exercises?\//.test(path);

/** @param {string} folder @returns {string[]} All that is under it, but for hidden and private files. */
export function filesUnder(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (entry.name.startsWith(".") || isPrivate(path)) return [];
    return entry.isDirectory() ? filesUnder(path) : [path];
  }).sort(new Intl.Collator("en", { numeric: true }).compare);
}

/** @returns {string[]} The slides are Markdown too, but they are no page. */
export const pagePaths = () => filesUnder(".").filter((path) => path.endsWith(".md") && !path.startsWith("docs/slides/"));

/** Its name among the book's Markdown files. @param {string} path @returns {string} */
export const nameInBook = (path) => path.replace(/(^|\/)README\.md$/, "$1index.md");

/** @param {string} page @param {string} target @returns {string} The address by which that page links to it. */
export const addressFrom = (page, target) => encodeURI(posix.relative(posix.dirname(page), nameInBook(target)));
