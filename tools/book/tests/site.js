// Reading a book that has been built, without a browser.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { root } from "../course.js";

export const book = join(root, "build/book");

/** @param {string} folder @returns {string[]} Every file under it, named from there. */
export const filesOf = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesOf(join(folder, entry.name)).map((file) => `${entry.name}/${file}`) : [entry.name]);

/** @param {string[]} parts @returns {string} */
export const read = (...parts) => readFileSync(join(...parts), "utf8");

/** @param {string} folder @returns {string[]} The pages, in the order of the contents. */
export const chaptersOf = (folder) => [...read(folder, "toc.html").matchAll(/<a href="([^"]+)"/g)].map(([, page]) => page);

/**
 * Each reference that leads nowhere, works under only one path, or would load from another host.
 * @param {string} folder @returns {string[]}
 */
export function faultyReferences(folder) {
  const texts = new Map(filesOf(folder).filter((file) => /\.(html|css)$/.test(file)).map((file) => [join(folder, file), read(folder, file)]));
  /** @param {string} file @param {string | undefined} tag @param {string} address */
  function isSound(file, tag, address) {
    if (/^(https?:)?\/\//.test(address)) return tag === "a";
    if (address.startsWith("data:")) return true;
    const url = new URL(address, pathToFileURL(file));
    const target = fileURLToPath(url);
    if (!target.startsWith(`${folder}/`) || !existsSync(target)) return false;
    return !url.hash || texts.get(target)?.includes(` id="${decodeURIComponent(url.hash.slice(1))}"`);
  }
  return [...texts].flatMap(([file, text]) => {
    const pattern = file.endsWith(".css") ? /url\(['"]?(?<address>[^'")]+)/g : /<(?<tag>\w+)\b[^<>]* (href|src)="(?<address>[^"]*)"/g;
    const references = [...text.matchAll(pattern)].map(({ groups = {} }) => groups);
    return references.filter(({ tag, address }) => !isSound(file, tag, address)).map(({ address }) => `${file}: ${address}`);
  });
}
