// The pages that show what `./workshop diff` does, and the links to them.
/** @import {Edit, Page} from "./markdown.js" */
import { execFileSync } from "node:child_process";
import { basename, join } from "node:path";

import { addressFrom, root } from "./course.js";
import { escaped, insertion } from "./markdown.js";
import { fenced } from "./source.js";

/** @type {Record<string, string[]>} The steps and stages that each lesson teaches. */
export const changes = {
  "step02_nonblocking/README.md": ["2"],
  "step03_loop/README.md": ["3"],
  "step04_callbacks/README.md": ["4"],
  "step05_errors/README.md": ["5"],
  "step06_reactor/README.md": ["6a"],
  "step06_reactor/timers.md": ["6b"],
  "step06_reactor/in_earnest.md": ["6c", "6d"],
  "step06_reactor/library.md": ["6e", "6f", "6g", "6h", "6"],
};

/** @param {string} step @returns {string} */
export const changePageOf = (step) => `changes/${step}.md`;

/** @param {string} step @returns {string} */
const nameOf = (step) => `${step.length > 1 ? "stage" : "step"} ${step}`;

/** @param {Page} page @returns {Edit[]} */
export function offerChanges({ path, text }) {
  const links = changes[path]?.map((step) => `[${nameOf(step)}](${addressFrom(path, changePageOf(step))})`);
  return links ? [insertion(text.length, `> Read the whole change as a diff: ${links.join(", ")}.`)] : [];
}

/** @param {string} step @param {Page} lesson @returns {string} */
export function showChange(step, lesson) {
  const diff = execFileSync(join(root, "workshop"), ["diff", step], { encoding: "utf8" });
  const [, ...parts] = diff.split(/^--- (.+)\n\+\+\+ (.+)\n/m);
  const blocks = [
    `# What ${nameOf(step)} changed`,
    `This is \`./workshop diff ${step}\`. Its lesson is [${escaped(lesson.title)}](${addressFrom(changePageOf(step), lesson.path)}).`,
  ];
  while (parts.length > 0) {
    const [before, after, hunks] = parts.splice(0, 3);
    const files = [before, after].filter((file) => file !== "/dev/null");
    const note = files.length === 2 ? files.join(" → ") : `${files[0]} ${files[0] === after ? "is new" : "is gone"}.`;
    blocks.push(`## ${escaped(basename(files[files.length - 1]))}`, escaped(note), fenced(hunks, "diff"));
  }
  return blocks.join("\n\n");
}
