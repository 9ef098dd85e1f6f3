// A page's links and pictures, made to lead to their places inside the book.
/** @import {Edit, Page} from "./markdown.js" */
import { existsSync } from "node:fs";
import { join, posix } from "node:path";

import { addressFrom, isPrivate, root } from "./course.js";
import { figureFor } from "./figures.js";
import { nodesOf, spanOf } from "./markdown.js";

/** @param {Page} page Its links, definitions of links, and pictures, that name a file of the course. */
export function referencesOf({ path, tree }) {
  return nodesOf(tree).flatMap((node) => {
    if (!("url" in node) || /^([a-z]+:|#|$)/.test(node.url)) return [];
    const [file, fragment] = node.url.split("#");
    const target = posix.join(posix.dirname(path), decodeURI(file)).replace(/\/$/, "");
    return [{ node, target, fragment: fragment ? `#${fragment}` : "" }];
  });
}

/** @param {Page} page @returns {string[]} */
export const linkedFrom = (page) => referencesOf(page).map(({ target }) => target);

/**
 * @param {Page} page @param {(path: string) => string} publish Puts a file in the book, and says where.
 * @param {(path: string) => string} fragmentFor For a link that has none.
 * @returns {Edit[]}
 */
export function redirectLinks(page, publish, fragmentFor = () => "") {
  return referencesOf(page).map(({ node, target, fragment }) => {
    if (isPrivate(target)) throw new Error(`${page.path} links to ${target}, which is never published`);
    if (!existsSync(join(root, target))) throw new Error(`${page.path} links to ${target}, which does not exist`);
    const address = addressFrom(page.path, publish(target));
    if (node.type === "image") return { ...spanOf(node), text: figureFor(target, address, node.alt ?? "") };
    const from = page.text.lastIndexOf(node.url, spanOf(node).to - node.url.length);
    return { from, to: from + node.url.length, text: address + (fragment || fragmentFor(target)) };
  });
}
