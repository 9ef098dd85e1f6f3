// The pages that show a source file, or list a folder.
import { readFileSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";

import { addressFrom, filesUnder, isSpoiler, root } from "./course.js";
import { escaped } from "./markdown.js";

/** @type {Record<string, string>} The rest are scripts and lists with # comments, which read well as bash. */
const languages = { ".cpp": "cpp", ".hpp": "cpp", ".c": "c", ".js": "js", ".json": "json", ".md": "markdown", ".yml": "yaml", ".conf": "nginx" };

/** @param {string} code @param {string} language @returns {string} */
export function fenced(code, language) {
  const fence = `\`\`\`${code.match(/`+/g)?.sort().at(-1) ?? ""}`;
  return `${fence}${language}\n${code.trimEnd()}\n${fence}\n`;
}

/** Servers keep back a name that starts with a dot. @param {string} path @returns {string} */
export const sourcePageOf = (path) => `source/${path}.md`.replaceAll("/.", "/dot.");

/** @param {string} path @param {(path: string) => string} publish @returns {string} */
export function showSource(path, publish) {
  const heading = `# ${escaped(basename(path))}\n\n${escaped(path)}\n\n`;
  if (statSync(join(root, path)).isFile()) {
    return heading + fenced(readFileSync(join(root, path), "utf8"), languages[extname(path)] ?? "bash");
  }
  const entries = filesUnder(path).filter((file) => !isSpoiler(file)).map((file) =>
    `- [${escaped(file.slice(path.length + 1))}](${addressFrom(sourcePageOf(path), publish(file))})\n`);
  return heading + entries.join("");
}
