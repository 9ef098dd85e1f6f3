// Reading a page, and changing parts of it while the rest stays as it was written.
/** @import {Nodes, Root} from "mdast" */
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { fromMarkdown } from "mdast-util-from-markdown";
import { toString } from "mdast-util-to-string";

import { root } from "./course.js";

/**
 * @typedef {{path: string, title: string, text: string, tree: Root}} Page
 * @typedef {{from: number, to: number}} Span
 * @typedef {Span & {text: string}} Edit
 * @typedef {Span & {title: string, body: number}} Section From its heading to the next; `body` is between.
 */

/** @param {string} path @returns {Page} */
export function readPage(path, text = readFileSync(join(root, path), "utf8")) {
  const tree = fromMarkdown(text);
  const heading = tree.children.find((node) => node.type === "heading");
  return { path, title: heading ? toString(heading) : path, text, tree };
}

/** @param {Nodes} node @returns {Span} */
export const spanOf = ({ position }) => ({ from: position?.start.offset ?? 0, to: position?.end.offset ?? 0 });

/** @param {Nodes} node @returns {Nodes[]} It and all that is inside it, in the order of the text. */
export const nodesOf = (node) => [node, ...("children" in node ? node.children.flatMap(nodesOf) : [])];

/** @param {Page} page @returns {Section[]} One for each ## heading. */
export function sectionsOf({ tree, text }) {
  const headings = tree.children.filter((node) => node.type === "heading" && node.depth === 2);
  return headings.map((heading, at) => ({
    title: toString(heading),
    from: spanOf(heading).from,
    body: spanOf(heading).to,
    to: headings[at + 1] ? spanOf(headings[at + 1]).from : text.length,
  }));
}

/** @param {number} at @param {string} block @returns {Edit} */
export const insertion = (at, block) => ({ from: at, to: at, text: `\n\n${block}\n\n` });

/** Insertions at one place keep their order. @param {string} text @param {Edit[]} edits @returns {string} */
export function edited(text, edits) {
  let result = "";
  let done = 0;
  for (const edit of [...edits].sort((one, other) => one.from - other.from || one.to - other.to)) {
    result += text.slice(done, edit.from) + edit.text;
    done = Math.max(done, edit.to);
  }
  return result + text.slice(done);
}

/** So that it is only text, in Markdown and in HTML. @param {string} words @returns {string} */
export const escaped = (words) => words.replace(/[&<>"[\]\\*_`|]/g, (mark) => `&#${mark.charCodeAt(0)};`);
