// The course as one file to download, and the words that offer it.
/** @import {Edit, Page} from "./markdown.js" */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";

import { addressFrom, isPrivate, root } from "./course.js";
import { insertion, sectionsOf } from "./markdown.js";
import { fenced } from "./source.js";

export const archiveName = "unblock.tar.gz";

/** Those that a handout is made from, and that are still there. @returns {string[]} */
export function courseFiles() {
  const names = execFileSync("bash", ["-c", ". tools/workshop/handout.sh && list_course_files"], { cwd: root, encoding: "utf8" });
  return names.split("\0").filter((path) => path && !isPrivate(path) && existsSync(join(root, path)));
}

/** @param {string} book @param {string} scratch */
export function writeArchive(book, scratch) {
  for (const file of courseFiles()) cpSync(join(root, file), join(scratch, "unblock", file));
  execFileSync("tar", ["--numeric-owner", "-czf", join(book, archiveName), "-C", scratch, "unblock"]);
}

/** @param {Page} page @returns {Edit[]} */
export function offerArchive(page) {
  if (page.path !== "docs/getting.md") return [];
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  const blocks = [`**[Download the course](${addressFrom(page.path, archiveName)})**, and unpack it:`, fenced(`tar -xzf ${archiveName}`, "sh")];
  if (server && repository) blocks.push("Or clone it:", fenced(`git clone ${server}/${repository}.git unblock`, "sh"));
  const [{ body, to }] = sectionsOf(page);
  return [{ ...insertion(body, blocks.join("\n\n")), to }];
}
